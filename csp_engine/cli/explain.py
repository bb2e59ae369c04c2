"""`csp explain`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.files import check_format, check_target, write_lines
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.reports import Report, output_style, tell_undrawn
from csp_engine.cli.runs import Run
from csp_engine.reasoning.explaining.explainer import Explainer, Explanation
from csp_engine.render.explanations import explanation_fields, explanation_text


@click.command()
@click.option("--hint", is_flag=True, help="Give only the next step. Add progress with --assume.")
@click.option("--why", metavar="EXPR", help="Give only the steps that this fact or value needs.")
@click.option(
    "--html",
    "page",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also write a page that steps through the deductions.",
)
@click.option("--force", is_flag=True, help="Let --html replace a file.")
@shared_options
def explain(hint: bool, why: str | None, page: Path | None, force: bool, **shared: Any) -> int:
    """Show how a person gets to the solution, and how hard that is.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    options = Options(**shared)
    if hint and why is not None:
        raise click.UsageError("give --hint or --why, not both.")
    if page is not None:
        if options.each is not None:
            raise click.UsageError("--html shows one puzzle, so it cannot go with --each.")
        check_format(page, ".html")
        check_target(page, force)

    return answer_all(options, partial(_answer, options.as_json, hint, why, page, force))


def _answer(
    as_json: bool,
    hint: bool,
    why: str | None,
    page: Path | None,
    force: bool,
    run: Run,
    report: Report,
) -> int:
    found, html, questions = Explanation(), None, []
    if run.session is not None:
        explainer, questions = Explainer(run.session, run.limits), run.session.questions
        with run.watching():
            found = explainer.run(hint, why)
        if page is not None:
            from csp_engine.pictures.page import explanation_page

            html = run.drawn(partial(explanation_page, explainer, found, hint, why))
            if html is not None:
                write_lines(page, [html], force)
    text = None if as_json else explanation_text(found, questions, hint, why, output_style())
    report.finish(explanation_fields(found), text, run, found.complete)
    if page is not None and html is None and not run.limits.is_interrupted:
        tell_undrawn(page)
        return exits.LIMIT
    return run.exit_status(exits.NO_SOLUTION if found.verdict == "none" else exits.ANSWERED)
