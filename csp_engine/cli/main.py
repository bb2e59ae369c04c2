"""The entry point, and how every command ends."""

from __future__ import annotations

import contextlib
import gc
import io
import os
import sys
from collections import UserDict
from collections.abc import Iterator
from importlib import import_module
from typing import Final, NoReturn, TextIO

import click

from csp_engine.cli import exits
from csp_engine.cli.reports import tell
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.solving.build import BUILD
from csp_engine.version import __version__

# Each command has a module of its name, which is imported only if it is needed.
_FUNCTIONS: Final = {
    "check": "check",
    "count": "count",
    "explain": "explain",
    "generate": "generate",
    "graph": "graph",
    "hanoi": "hanoi",
    "list": "list_puzzles",
    "minizinc": "minizinc",
    "new": "new",
    "serve": "serve",
    "solve": "solve",
}


class _OnDemand(UserDict[str, click.Command]):
    """The commands by name."""

    def __getitem__(self, name: str) -> click.Command:
        function = _FUNCTIONS[name]
        command: click.Command = getattr(import_module(f"csp_engine.cli.{name}"), function)
        return command

    def __contains__(self, name: object) -> bool:
        return name in _FUNCTIONS

    def __iter__(self) -> Iterator[str]:
        return iter(_FUNCTIONS)

    def __len__(self) -> int:
        return len(_FUNCTIONS)


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _writing():  # `--help` and `--version` print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> NoReturn:
        """Exit with the status that the command returns, or that its failure calls for."""
        with _writing():
            try:
                status = super().invoke(ctx)
            except PuzzleError as error:
                tell(str(error))
                status = exits.BAD_INPUT
            except KeyboardInterrupt:
                tell("Incomplete: interrupted.")
                status = exits.INTERRUPTED
            except OutOfTimeError:
                tell("Incomplete: stopped at the time limit, while reading.")
                status = exits.LIMIT
            except MemoryError:
                tell("Incomplete: out of memory.")
                status = exits.LIMIT
            sys.stdout.flush()
        ctx.exit(status)


@contextlib.contextmanager
def _writing() -> Iterator[None]:
    """Exit if the block's output cannot be written."""
    try:
        yield
    except OSError as error:
        has_left = isinstance(error, BrokenPipeError)
        _flush_or_drop(sys.stdout)
        if not has_left:
            with contextlib.suppress(OSError):
                tell(f"csp: {error}")
        _flush_or_drop(sys.stderr)
        sys.exit(exits.CLOSED_PIPE if has_left else exits.CANNOT_WRITE)


@click.group(
    "csp",
    cls=_Commands,
    commands=_OnDemand(),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message=f"csp-engine %(version)s ({BUILD})")
def commands() -> None:
    """Solve puzzles written as constraints. Try `csp solve einstein`."""


def main() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.freeze()  # the modules last until the end, so no collection need look through them
    with _writing():  # click prints usage errors itself
        commands(prog_name="csp")


def _flush_or_drop(stream: TextIO) -> None:
    """Keep Python from failing again when it flushes the stream at exit."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
