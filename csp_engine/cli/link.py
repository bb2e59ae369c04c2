"""`csp link`."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.options import Options, instance_options
from csp_engine.cli.reports import Report
from csp_engine.cli.runs import Run
from csp_engine.loading.links import link_of


@click.command()
@instance_options
def link(**shared: Any) -> int:
    """Print a puzzle's puzz.link URL.

    PUZZLE is a genre from `csp list`, a file that includes one or came from its generator, or
    a link.
    """
    return answer_all(Options(**shared), partial(_answer, shared["as_json"]))


def _answer(as_json: bool, run: Run, report: Report) -> int:
    url = None
    if run.session is not None:
        with run.watching(), run.limits.until_reached():
            url = link_of(run.session, run.limits)
    report.finish({"link": url}, None if as_json else url, run, url is not None)
    return run.exit_status(exits.ANSWERED)
