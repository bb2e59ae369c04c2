"""`csp play`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click

from csp_engine.cli import exits
from csp_engine.cli.answering import answer_all
from csp_engine.cli.files import check_format, check_target, write_lines
from csp_engine.cli.options import Options, instance_options
from csp_engine.cli.reports import Report
from csp_engine.cli.runs import Run
from csp_engine.publishing.play import play_page


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The page to write.",
)
@click.option("--force", is_flag=True, help="Let --out replace a file.")
@instance_options
def play(out: Path, force: bool, **shared: Any) -> int:
    """Write one page, which needs no network, on which a person solves the puzzle.

    PUZZLE is a .csp or YAML file, a name from `csp list`, or a puzz.link URL.
    """
    options = Options(**shared)
    if options.each is not None:
        raise click.UsageError("a page holds one puzzle, so play cannot go with --each.")
    check_format(out, ".html")
    check_target(out, force)
    return answer_all(options, partial(_answer, options.as_json, out, force))


def _answer(as_json: bool, out: Path, force: bool, run: Run, report: Report) -> int:
    page = None
    if run.session is not None:
        with run.watching(), run.limits.until_reached():
            page = play_page(run.session, run.limits)
    if page is not None:
        write_lines(out, [page], force)
    text = None if as_json or page is None else f"Wrote {out}."
    report.finish({"file": None if page is None else str(out)}, text, run, page is not None)
    return run.exit_status(exits.ANSWERED)
