"""Lists the public surface, one fact a line.

`python -m tests.compatibility.surface` adds what is new to `surface.txt`. It takes nothing out.
"""

import inspect
import json
import shlex
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli import exits
from csp_engine.cli.main import commands
from csp_engine.plugins.registry import users_types

SNAPSHOT = Path(__file__).with_name("surface.txt")
MODULES = ("csp_engine", "csp_engine.hanoi", "csp_engine.lexer", "csp_engine.testing")
# Users make these. Every other class only comes back from a call.
CONSTRUCTED = ("Model", "Towers")
# Attributes that only an instance shows, and members that are not for users.
ATTRIBUTES = {
    "Generated": ("source", "clues", "solution"),
    "LimitError": ("limit", "found"),
    "PuzzleError": ("message", "hint"),
    "Towers": ("disks", "pegs", "names", "source", "target"),
}
INTERNAL = ("locate", "tokens")

RUNS = (
    "solve send-more",
    "solve knapsack",
    "solve water-jugs",
    "count queens --set n=4",
    "count queens --each -",
    "check einstein",
    "check queens --set n=4 --assume 'column[1] = 1'",
    "explain einstein --hint",
    "generate knights-and-knaves-generator",
    "hanoi --disks 2",
    "hanoi --disks 2 --length",
    "hanoi --disks 2 --compare",
    "graph hanoi",
    "list",
)
LINES = '{"id": 1, "n": 4}\n{"n": "many"}\n'
USERS_DATA = ("values", "forced", "answers")


def surface():
    facts = [*python_facts(), *command_facts("csp", commands), *json_facts(), *bundled_facts()]
    facts += [f"exit {status}" for name, status in vars(exits).items() if name.isupper()]
    return set(facts)


def snapshot():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


def python_facts() -> Iterator[str]:
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"python {module.__name__}.{name}"
            yield path
            if inspect.isfunction(value) or name in CONSTRUCTED:
                yield from argument_facts(path, value)
            if inspect.isclass(value):
                yield from member_facts(path, value)
    yield from (f"python csp_engine.fn.{name}" for name in {*dir(csp.fn)} - {*users_types()})


def member_facts(path, cls):
    ours = [each for each in cls.__mro__ if each.__module__.startswith("csp_engine")]
    # Of a library's class, such as `Exception`, the members are its own to keep.
    names = [name for each in ours for name in (*vars(each), *inspect.get_annotations(each))]
    names += ATTRIBUTES.get(cls.__name__, ())
    for name in names:
        if name[0] != "_" and name not in INTERNAL:
            yield f"{path}.{name}"
            if inspect.isfunction(getattr(cls, name, None)):
                yield from argument_facts(f"{path}.{name}", getattr(cls, name))


def argument_facts(path, function):
    arguments = [a for a in inspect.signature(function).parameters.values() if a.name != "self"]
    yield f"{path} needs {[a.name for a in arguments if is_needed(a)]}"
    for place, argument in enumerate(arguments, 1):
        default = argument.default
        shown = getattr(default, "__qualname__", repr(default))
        where = argument.kind.description
        where += f" {place}" if argument.kind < argument.VAR_POSITIONAL else ""
        yield f"{path}({argument.name}{'' if default is argument.empty else f'={shown}'}) {where}"


def is_needed(argument):
    is_variadic = argument.kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
    return argument.default is argument.empty and not is_variadic


def command_facts(path, command):
    yield f"command {path}"
    for parameter in command.params:
        takes = " VALUE" * (isinstance(parameter, click.Option) and not parameter.is_flag)
        for option in parameter.opts:
            yield f"command {path} {option}{takes}"
            for choice in getattr(parameter.type, "choices", ()):
                yield f"command {path} {option} {choice}"
    for name in getattr(command, "commands", ()):
        yield from command_facts(f"{path} {name}", command.commands[name])


def printed(line):
    run = CliRunner().invoke(commands, [*shlex.split(line), "--json"], input=LINES)
    return [json.loads(each) for each in run.stdout.splitlines()]


def json_facts():
    for line in RUNS:
        yield from key_facts(f"json {line}: ", printed(line))


def key_facts(path, value):
    if isinstance(value, list):
        for entry in value:
            yield from key_facts(path, entry)
    elif isinstance(value, dict):
        for key, entry in value.items():
            yield f"{path}{key}"
            if key not in USERS_DATA:
                yield from key_facts(f"{path}{key}.", entry)


def bundled_facts():
    """Users' files include these puzzles, set their params and use their unknowns."""
    for listed in printed("list")[0]["puzzles"]:
        path, model = f"bundled {listed['name']}", csp.load(listed["name"])
        yield path
        yield from (f"{path} param {name}" for name in listed["params"])
        yield from (f"{path} var {name}" for name in model._puzzle.shown)


if __name__ == "__main__":
    kept = snapshot() if SNAPSHOT.exists() else set()
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted(kept | surface())), "utf-8")
