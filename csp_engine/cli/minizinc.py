"""`csp minizinc`."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from csp_engine.cli import exits
from csp_engine.cli.files import check_target, write_lines
from csp_engine.cli.reports import tell
from csp_engine.minizinc.configuration import FILE_NAME, configuration, is_ours, user_folder
from csp_engine.minizinc.running import Flags, FlatZincRun
from csp_engine.model.errors import PuzzleError
from csp_engine.render.scalars import harmless
from csp_engine.solving.limits import Limits


@click.group()
def minizinc() -> None:
    """Run MiniZinc models with this engine."""


@minizinc.command()
@click.option(
    "--dir",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write csp.msc here, and not in ~/.minizinc/solvers.",
)
@click.option("--force", is_flag=True, help="Replace a csp.msc that is not this solver's.")
def register(folder: Path | None, force: bool) -> int:
    """Make `minizinc --solver csp` work."""
    path = (folder or user_folder()) / FILE_NAME
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PuzzleError(f"cannot make the folder `{path.parent}`: {error.strerror}") from None
    overwrite = force or is_ours(path)
    if os.path.lexists(path) and not overwrite:
        hint = "choose another `--dir`, or add `--force`"
        raise PuzzleError(f"`{path}` already exists, and is not this solver's", None, hint)
    check_target(path, overwrite)
    write_lines(path, [configuration()], overwrite)
    print(f"Wrote {harmless(str(path))}. Try `minizinc --solver csp model.mzn`.")
    if path.parent.absolute() != user_folder():
        print("MiniZinc looks there if MZN_SOLVER_PATH names the folder.")
    return exits.ANSWERED


@minizinc.command()
@click.argument("file", type=click.File("rb"))
@click.option("-a", "everything", is_flag=True, help="Print all solutions, or each better one.")
@click.option("-n", "most", type=click.IntRange(0), metavar="N", help="Stop after N solutions.")
@click.option("-i", "intermediate", is_flag=True, help="Print each better solution.")
@click.option("-f", "free", is_flag=True, help="Take the search annotations only as advice.")
@click.option(
    "-p", "jobs", type=click.IntRange(0), default=1, metavar="N", help="Search on N cores."
)
@click.option("-r", "seed", type=int, default=0, metavar="SEED", help="Vary the search.")
@click.option("-s", "statistics", is_flag=True, help="Print statistics.")
@click.option("-t", "limit", type=click.IntRange(0, 2**63), metavar="MS", help="The time limit.")
def solve(
    file: BinaryIO,
    everything: bool,
    most: int | None,
    intermediate: bool,
    free: bool,
    jobs: int,
    seed: int,
    statistics: bool,
    limit: int | None,
) -> int:
    """Solve a FlatZinc file. This is what MiniZinc runs."""
    limits = Limits(limit / 1000 if limit else None)
    if most is None:
        most = 0 if everything else 1
    cores = os.cpu_count() or 1
    jobs = min(jobs or cores, cores)
    flags = Flags(most or None, intermediate or everything, free, jobs, seed, statistics)
    run = FlatZincRun(flags, limits, sys.stdout, lambda warning: tell(f"Warning: {warning}"))
    text = file.read().decode("utf-8-sig", errors="replace")
    with _ending_on_signals(limits):
        run.solve(getattr(file, "name", "<stdin>"), text)
    return exits.ANSWERED  # MiniZinc takes any other status for a crash


@contextmanager
def _ending_on_signals(limits: Limits) -> Iterator[None]:
    """MiniZinc stops a solver by a signal, and still expects what it has found."""

    def end(*_: object) -> None:
        limits.interrupt()

    previous = {number: signal.signal(number, end) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
