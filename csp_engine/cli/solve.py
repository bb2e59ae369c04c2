"""`csp solve`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any, Final

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.files import check_format, check_target
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.pictures import picture_options, take_pictures, write_picture
from csp_engine.cli.reports import Report, TextReport, output_style, tell, tell_undrawn
from csp_engine.cli.runs import Run
from csp_engine.render.text import rival_text
from csp_engine.solving.enumeration import UNPROVED
from csp_engine.solving.solutions import Assignment, SolutionData

_LEAST_DOUBTING_SECONDS: Final = 0.2


@click.command()
@click.option("--all", "every", is_flag=True, help="List every solution.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List at most N solutions.")
@picture_options("the solution in this file")
@click.option("--blank", is_flag=True, help="With --svg, draw the puzzle unsolved, to print.")
@click.option("--force", is_flag=True, help="Let --svg replace a file.")
@shared_options
def solve(every: bool, limit: int | None, blank: bool, force: bool, **shared: Any) -> int:
    """Find a solution, a best one, or the cheapest moves.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    if every and limit is not None:
        raise click.UsageError("give --all or --limit, not both.")
    most = None if every else limit or 1
    pictures, options = take_pictures(shared), Options(**shared)
    if pictures:
        _check_one_picture(options, most, blank)
        for suffix, path in pictures.items():
            check_format(path, suffix)
            check_target(path, force)
        if blank:
            return answer_all(options, lambda run, _: _draw_blank(run, pictures, force))
    elif blank:
        raise click.UsageError("--blank needs --svg FILE.")

    return answer_all(options, partial(_answer, most, pictures, force))


def _answer(
    most: int | None, pictures: dict[str, Path], force: bool, run: Run, report: Report
) -> int:
    report.open_solutions(numbered=most != 1)
    solution = None
    with run.searching(most) as search:
        while search.found != most and (solution := search.next()) is not None:
            report.solution(solution)
    status = search.status()
    complete = search.complete
    summary = _summary(search.found, complete, most)
    if solution is not None and most == 1 and isinstance(report, TextReport):
        summary = _doubt(run, solution)
    report.finish({"status": status}, summary, run, complete)
    if pictures and not _draw_solution(run, solution, pictures, force):
        return run.exit_status(exits.LIMIT)
    return run.exit_status(exits.NO_SOLUTION if status == "unsatisfiable" else exits.ANSWERED)


def _doubt(run: Run, solution: SolutionData) -> str | None:
    """What another solution answers, if a search no longer than the first finds that it differs."""
    questions = [] if run.session is None else run.session.questions
    if not questions or run.limits.reached is not None:
        return None
    from csp_engine.solving.rivals import next_rival, rival_of

    seconds = max(run.stats().seconds, _LEAST_DOUBTING_SECONDS)
    rival = None
    with run.afterwards(seconds):
        rival = (
            rival_of(solution, run.limits)
            if isinstance(solution, Assignment)
            else next_rival(solution, run.search)
        )
    return None if rival is None else rival_text(solution, rival, questions, output_style())


def _check_one_picture(options: Options, most: int | None, blank: bool) -> None:
    if most != 1 or options.each is not None:
        raise click.UsageError(
            "--svg holds one picture, so it cannot go with --all, --limit or --each."
        )
    if blank and (options.as_json or options.stats):
        raise click.UsageError("--blank solves nothing, so it cannot go with --json or --stats.")


def _draw_blank(run: Run, paths: dict[str, Path], force: bool) -> int:
    if run.session is None:
        tell(f"Incomplete: {run.stopped_by()}. {_named(paths)} was not written.")
        return run.exit_status(exits.LIMIT)
    from csp_engine.pictures.puzzles import Illustrator

    draw = Illustrator(run.session.puzzle).blank_svg
    return exits.ANSWERED if _write(paths, run.drawn(draw), force) else exits.LIMIT


def _draw_solution(
    run: Run, solution: SolutionData | None, paths: dict[str, Path], force: bool
) -> bool:
    """False if time ran out on the picture."""
    from csp_engine.pictures.puzzles import solution_svg

    if solution is None:
        tell(f"{_named(paths)} was not written: no solution was found.")
        return True
    note = UNPROVED if run.search.unproved else None
    return _write(paths, run.drawn(partial(solution_svg, solution, note)), force)


def _named(paths: dict[str, Path]) -> str:
    return " or ".join(f"`{path}`" for path in paths.values())


def _write(paths: dict[str, Path], picture: str | None, force: bool) -> bool:
    for suffix, path in paths.items():
        if picture is None:
            tell_undrawn(path)
        else:
            write_picture(path, suffix, picture, force)
            tell(f"Wrote {path}.")
    return picture is not None


def _summary(found: int, complete: bool, most: int | None) -> str | None:
    if not found:
        return "No solution." if complete else None
    if most == 1:
        return None
    if complete:
        return "This is the only solution." if found == 1 else f"These are all {found:,} solutions."
    return f"{found:,} shown; there may be more."
