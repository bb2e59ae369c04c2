"""`csp book`."""

from __future__ import annotations

import os
import re
from pathlib import Path

import click

from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.files import check_format, check_target, write_bytes
from csp_engine.cli.options import check_seconds, plugin_option
from csp_engine.cli.reports import tell
from csp_engine.language.files import puzzle_files
from csp_engine.loading.files import PuzzleFile
from csp_engine.model.deadline import MemoryLimitError, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.publishing.book import PAPERS, Entry, book_pdf, entry_of
from csp_engine.publishing.typesetting import check_installed
from csp_engine.solving.limits import Limits


@click.command()
@click.argument("puzzles", nargs=-1, required=True)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The PDF to write.",
)
@click.option(
    "--per-page",
    type=click.IntRange(1, 12),
    default=2,
    metavar="N",
    help="Put N boards on a page, not 2.",
)
@click.option("--paper", type=click.Choice(list(PAPERS)), default="a4", help="The default is a4.")
@click.option("--title", default="Puzzles", metavar="TEXT", help="For the title page.")
@click.option("--force", is_flag=True, help="Let --out replace a file.")
@click.option(
    "--timeout",
    type=float,
    callback=check_seconds,
    metavar="SECONDS",
    help="Stop if one puzzle takes longer to solve and grade.",
)
@plugin_option
def book(
    puzzles: tuple[str, ...],
    out: Path,
    per_page: int,
    paper: str,
    title: str,
    force: bool,
    timeout: float | None,
) -> int:
    """Make a PDF to print: rules, graded blanks, and the solutions at the back.

    Each of PUZZLES is a file, a folder of them, a name from `csp list`, or a puzz.link URL.
    """
    check_installed()
    check_format(out, ".pdf")
    check_target(out, force)
    entries: list[Entry] = []
    for name in [name for puzzle in puzzles for name in _names(puzzle)]:
        try:
            entries.append(_entry(name, Limits(timeout)))
        except (OutOfTimeError, MemoryLimitError) as stop:
            limit = "memory" if isinstance(stop, MemoryLimitError) else "time"
            tell(f"Incomplete: `{name}` reached the {limit} limit. `{out}` was not written.")
            return exits.LIMIT
    write_bytes(out, [book_pdf(entries, title, paper, per_page)], force)
    tell(f"Wrote {out}, with {len(entries):,} puzzle{'s' * (len(entries) != 1)}.")
    return exits.ANSWERED


def _names(puzzle: str) -> list[str]:
    """A folder's files go in order, with 10 after 9."""
    if not os.path.isdir(puzzle):
        return [puzzle]
    names = puzzle_files(Path(puzzle))
    if not names:
        raise PuzzleError(f"the folder `{puzzle}` has no puzzle files")
    names.sort(key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    return [os.path.join(puzzle, name) for name in names]


def _entry(name: str, limits: Limits) -> Entry:
    try:
        with alarm(limits):
            session = PuzzleFile.open(name).session({}, limits)
        entry = entry_of(session, limits)
    except PuzzleError as error:
        if error.file == name:
            raise
        raise PuzzleError(f"{name}: {error.message}", error.span, error.hint) from None
    for warning in session.puzzle.warnings:
        tell(f"warning: {warning}")
    if not entry.is_unique:
        tell(f"warning: {name} has several solutions, so it gets no grade, and only one is printed")
    return entry
