"""`csp check`."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.answering import answer_all
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.reports import Report, output_style
from csp_engine.cli.runs import Run
from csp_engine.reasoning.checking.answers import Answer
from csp_engine.reasoning.checking.checker import Checker, Diagnosis
from csp_engine.render.checks import check_fields, check_text
from csp_engine.solving.solutions import SolutionData


@click.command()
@click.option(
    "--answer",
    "answer_file",
    metavar="FILE",
    help="Name the clues that this answer breaks: JSON or YAML, whole or partial.",
)
@shared_options
def check(answer_file: str | None, **shared: Any) -> int:
    """Tell whether there is exactly one solution, and why.

    Names the clues that conflict, shows what is left open, or names the clues that can go.

    PUZZLE is a .csp or YAML file, - for standard input, or a name from `csp list`.
    """
    options = Options(**shared)
    if answer_file == "-" and "-" in options.files():
        raise click.UsageError("only one of PUZZLE, --data, --each and --answer can be `-`.")
    with alarm(options.allowance()):
        proposed = None if answer_file is None else Answer.read(answer_file)

    return answer_all(options, partial(_answer, options, proposed))


def _answer(options: Options, proposed: Answer | None, run: Run, report: Report) -> int:
    found: Diagnosis[SolutionData] = Diagnosis()
    session = run.session
    if session is not None:
        with run.watching():
            found = Checker(session, run.limits, options.as_json).check(
                run.start_search(), proposed
            )
    text = None
    if not options.as_json:
        text = check_text(found, session.questions if session else [], output_style())
    report.finish(check_fields(found), text, run, found.complete)
    return run.exit_status(exits.ANSWERED if found.verdict == "unique" else exits.NO_SOLUTION)
