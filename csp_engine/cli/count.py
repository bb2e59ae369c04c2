"""`csp count`."""

from __future__ import annotations

from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.reports import Report
from csp_engine.cli.runs import Run
from csp_engine.model.printing import show


@click.command()
@shared_options
def count(**shared: Any) -> int:
    """Count the solutions, or the best ones.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    return answer_all(Options(**shared), _answer)


def _answer(run: Run, report: Report) -> int:
    with run.searching() as search:
        found = search.count()
    doubt = "at least" if search.warning is None else "perhaps"
    report.finish(
        {"count": found},
        show(found) if search.complete else f"{doubt} {found}",
        run,
        search.complete,
    )
    return run.exit_status(exits.ANSWERED)
