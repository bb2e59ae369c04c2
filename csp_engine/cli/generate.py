"""`csp generate`."""

from __future__ import annotations

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.files import check_format, check_target, make_folder, write_lines
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.pictures import picture_options, take_pictures, write_picture
from csp_engine.cli.reports import Report, print_text, tell, use_utf8
from csp_engine.cli.runs import Run
from csp_engine.cli.transcripts import in_turn
from csp_engine.loading.files import PuzzleFile
from csp_engine.model.deadline import MemoryLimitError, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.reasoning.explaining.grading import DIFFICULTIES
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.generating.generator import MAX_ATTEMPTS
from csp_engine.reasoning.generating.series import NewPuzzle, PuzzleSeries
from csp_engine.reasoning.generating.symmetry import SYMMETRIES
from csp_engine.render.json_text import encode, members
from csp_engine.render.scalars import harmless


@click.command()
@click.option(
    "--difficulty", type=click.Choice(DIFFICULTIES), help="Make puzzles that grade as this."
)
@click.option(
    "--symmetry", type=click.Choice(list(SYMMETRIES)), help="Place the clues in this pattern."
)
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Make N puzzles.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    metavar="PATH",
    help="Write to this file, or with --count or --each into this folder.",
)
@picture_options("the blank puzzle in this file, or several into this folder")
@click.option("--force", is_flag=True, help="Let --out and --svg overwrite files.")
@shared_options
def generate(
    difficulty: str | None,
    symmetry: str | None,
    count: int | None,
    out: Path | None,
    force: bool,
    **shared: Any,
) -> int:
    """Make new puzzles, each with one solution.

    PUZZLE has a `candidates` block. It is a .csp or YAML file, - for standard input, or a name
    from `csp list`, such as zebra-generator.
    """
    paths = ({} if out is None else {".csp": out}) | take_pictures(shared)
    options = Options(**shared)
    if options.algorithm != "auto" or options.branch != "auto" or options.memory is not None:
        raise click.UsageError("--algorithm, --branch and --memory do not apply to generate.")
    use_utf8()  # as puzzle files are
    is_series = count is not None or options.each is not None
    files = {
        suffix: _Files(path, suffix, force, is_series, count or 1, options.puzzle)
        for suffix, path in paths.items()
    }
    job = _Job(options, difficulty, symmetry, count or 1, files)
    return answer_all(options, job.answer, [job.check_files, job.deliver])


class _Files:
    """Where the puzzles go: one file, or numbered files in a folder."""

    def __init__(
        self, out: Path, suffix: str, force: bool, is_series: bool, count: int, puzzle: str
    ) -> None:
        self._out = out
        self._suffix = suffix
        self._force = force
        self._count = count
        self._stem = "puzzle" if puzzle == "-" else Path(puzzle).stem.removesuffix("-generator")
        self._written = 0
        self._is_folder = os.path.isdir(out) or (is_series and (count > 1 or not out.suffix))
        if self._is_folder and not os.path.isdir(out) and os.path.lexists(out):
            raise PuzzleError(f"`{out}` is not a folder", None, "several puzzles go into one")
        if not self._is_folder:
            check_format(out, suffix)

    def check(self) -> None:
        """Refuse the next instance's files before any work is spent on them."""
        if not self._is_folder:
            if self._written:
                raise PuzzleError(f"`{self._out}` holds only one puzzle", None, "name a folder")
            if os.path.lexists(self._out.parent):
                check_target(self._out, self._force)
        elif os.path.isdir(self._out):
            for number in range(self._count):
                check_target(self._path(self._written + number + 1), self._force)
        elif os.path.lexists(self._out.parent):
            check_target(self._out, False)

    def write(self, source: str) -> Path:
        path = self._path(self._written + 1)
        make_folder(path.parent)
        if self._suffix == ".csp":
            write_lines(path, [source.removesuffix("\n")], self._force)
        else:
            from csp_engine.pictures.puzzles import Illustrator

            blank = Illustrator(PuzzleFile.of_text(source).session({}).puzzle).blank_svg()
            write_picture(path, self._suffix, blank, self._force)
        self._written += 1
        return path

    def _path(self, number: int) -> Path:
        name = f"{self._stem}-{number:0{len(str(self._count))}}{self._suffix}"
        return self._out / name if self._is_folder else self._out


class _Job:
    def __init__(
        self,
        options: Options,
        difficulty: str | None,
        symmetry: str | None,
        count: int,
        files: dict[str, _Files],
    ) -> None:
        self._options = options
        self._difficulty = difficulty
        self._symmetry = symmetry
        self._count = count
        self._files = files
        self._made = 0  # for this instance
        self._printed = 0

    def answer(self, run: Run, report: Report) -> int:
        self._made = 0
        try:
            self._make_all(run, report)
        except NoPuzzleError as error:
            return self._stop(report, "none", f"No puzzle: {error}.", exits.NO_SOLUTION)
        except OutOfAttemptsError:
            cause = f"none of {MAX_ATTEMPTS} attempts graded as {self._difficulty}"
            return self._stop_short(report, cause, exits.LIMIT)
        except OutOfTimeError:
            cause = f"stopped at the time limit of {self._options.timeout:g} s"
            return self._stop_short(report, cause, exits.LIMIT)
        except (MemoryError, MemoryLimitError):
            return self._stop_short(report, "stopped at the memory limit", exits.LIMIT)
        except KeyboardInterrupt:
            return self._stop_short(report, "interrupted", exits.INTERRUPTED)
        finally:
            if self._options.stats:
                tell(f"puzzles: {self._made:,}, seconds: {run.stats().seconds:.3g}")
        return exits.ANSWERED

    def _make_all(self, run: Run, report: Report) -> None:
        if run.session is None:
            raise KeyboardInterrupt if run.limits.is_interrupted else OutOfTimeError
        in_turn(self.check_files)
        series = PuzzleSeries(
            run.session, self._options.seed, self._difficulty, run.limits, self._symmetry
        )
        graded = self._options.as_json and series.can_grade
        with closing(series.puzzles(self._count, graded, run.executor)) as puzzles:
            for made in puzzles:
                fields = _fields(made, report, graded) if self._options.as_json else ""
                in_turn(self.deliver, made.source, f"{len(made.clues):,}", fields)
                self._made += 1
                sys.stdout.flush()

    def check_files(self) -> None:
        for files in self._files.values():
            files.check()

    def deliver(self, source: str, clue_count: str, fields: str) -> None:
        paths = {suffix: files.write(source) for suffix, files in self._files.items()}
        path = paths.pop(".csp", None)
        for picture in paths.values():
            tell(f"Wrote {picture}.")
        if self._options.as_json:
            file = "" if path is None else f", {members({'file': str(path)})}"
            print(f"{{{fields}{file}}}")
        elif path is not None:
            print(f"Wrote {harmless(str(path))}, with {clue_count} chosen clues.")
        else:
            self._printed += 1
            if self._count > 1 or self._options.each is not None:
                print(f"{'' if self._printed == 1 else chr(10)}# Puzzle {self._printed}")
            print(source, end="")

    def _stop_short(self, report: Report, cause: str, status: int) -> int:
        message = f"Incomplete: {cause}, with {self._made:,} of {self._count:,} puzzles made."
        return self._stop(report, "unknown", message, status)

    def _stop(self, report: Report, verdict: str, message: str, status: int) -> int:
        """Each line of `--each` gets a line of JSON, even if it gave no puzzle."""
        if self._options.as_json and self._options.each is not None:
            in_turn(print_text, encode(report.identity | {"status": verdict}) + "\n")
        tell(message)
        return status


def _fields(made: NewPuzzle, report: Report, graded: bool) -> str:
    fields = {
        "source": made.source,
        "clues": made.clues,
        "solution": made.solution,
        "difficulty": made.difficulty if graded else None,
    }
    return members(report.identity | fields)
