"""The entry point, and how every command ends."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from typing import NoReturn

import click

from csp_engine import __version__
from csp_engine.api.build import BUILD
from csp_engine.api.loading import PuzzleError
from csp_engine.cli import exits
from csp_engine.cli.count import count
from csp_engine.cli.graph import graph
from csp_engine.cli.hanoi import hanoi
from csp_engine.cli.list import list_puzzles
from csp_engine.cli.new import new
from csp_engine.cli.reports import tell
from csp_engine.cli.solve import solve


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> NoReturn:
        """Exit with the status that the command returns, or that its failure calls for."""
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except PuzzleError as error:
            tell(str(error))
            status = exits.BAD_INPUT
        except KeyboardInterrupt:
            tell("Incomplete: interrupted.")
            status = exits.INTERRUPTED
        except MemoryError:
            tell("Incomplete: out of memory.")
            status = exits.LIMIT
        except BrokenPipeError:
            _drop_output()
            status = exits.CLOSED_PIPE
        except OSError as error:
            _drop_output()
            tell(f"csp: {error}")
            status = exits.CANNOT_WRITE
        ctx.exit(status)


@click.group(
    "csp",
    cls=_Commands,
    commands=[solve, count, graph, hanoi, list_puzzles, new],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message=f"csp-engine %(version)s ({BUILD})")
def commands() -> None:
    """Solve puzzles written as constraints. Try `csp solve einstein`."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    commands(prog_name="csp")


def _drop_output() -> None:
    """Keep Python from failing again when it flushes standard output at exit."""
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
