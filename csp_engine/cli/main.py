"""The commands by name, and how each ends."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections import UserDict
from collections.abc import Iterator
from importlib import import_module
from typing import Any, Final, NoReturn, TextIO

import click

from csp_engine.cli import exits
from csp_engine.cli.reports import tell
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.solving.build import BUILD
from csp_engine.version import __version__

# Each has a module and a function of its name. The module is imported only if it is needed.
_NAMES: Final = (
    "book check count explain generate graph hanoi link list lsp minizinc new play serve solve"
)


class _OnDemand(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        function = "list_puzzles" if name == "list" else self.data[name]
        return getattr(import_module(f"csp_engine.cli.{name}"), function)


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
    commands=_OnDemand({name: name for name in _NAMES.split()}),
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
    with _writing():  # click prints usage errors itself
        commands(prog_name="csp")


def _flush_or_drop(stream: TextIO) -> None:
    """Keep Python from failing again when it flushes the stream at exit."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
