"""`csp check`."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from csp_engine.api.answers import Answer
from csp_engine.api.checking import Check, Checker
from csp_engine.api.starting import new_search
from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.instances import answer_all
from csp_engine.cli.options import Options, shared_options
from csp_engine.cli.reports import Report, output_style
from csp_engine.cli.runs import Run
from csp_engine.render.checks import check_fields, check_text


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
    if answer_file == "-" and "-" in (options.puzzle, options.data, options.each):
        raise click.UsageError("only one of PUZZLE, --data, --each and --answer can be `-`.")
    with alarm(options.allowance()):
        proposed = None if answer_file is None else Answer.read(answer_file)

    return answer_all(options, partial(_answer, options, proposed))


def _answer(options: Options, proposed: Answer | None, run: Run, report: Report) -> int:
    found, model = Check(), run.model
    if model is not None:
        how = options.branch, options.seed, options.algorithm, options.memory
        checker = Checker(model, run.deadline, new_search(model, run.deadline, *how))
        with run.watching(checker):
            found = checker.run(proposed)
    text = None
    if not options.as_json:
        text = check_text(found, model.questions if model else [], output_style())
    report.finish(check_fields(found), text, run)
    return run.exit_status(exits.ANSWERED if found.verdict == "unique" else exits.NO_SOLUTION)
