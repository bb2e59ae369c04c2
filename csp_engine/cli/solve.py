"""`csp solve`."""

from __future__ import annotations

from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.instances import answer_all
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.reports import Report
from csp_engine.cli.runs import Run


@click.command()
@click.option("--all", "every", is_flag=True, help="List every solution.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List at most N solutions.")
@shared_options
def solve(every: bool, limit: int | None, **shared: Any) -> int:
    """Find a solution, a best one, or the cheapest moves.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    if every and limit is not None:
        raise click.UsageError("give --all or --limit, not both.")
    most = None if every else limit or 1

    def answer(run: Run, report: Report) -> int:
        report.open_solutions(numbered=most != 1)
        with run.searching() as search:
            while search.found != most and (solution := search.next()) is not None:
                report.solution(solution)
        status = search.status()
        report.finish({"status": status}, _summary(search.found, search.complete, most), run)
        return run.exit_status(exits.NO_SOLUTION if status == "unsatisfiable" else exits.ANSWERED)

    return answer_all(Options(**shared), answer)


def _summary(found: int, complete: bool, most: int | None) -> str | None:
    if not found:
        return "No solution." if complete else None
    if most == 1:
        return None
    if complete:
        return "This is the only solution." if found == 1 else f"These are all {found:,} solutions."
    return f"{found:,} shown; there may be more."
