"""`csp serve`."""

from __future__ import annotations

import click

from csp_engine.cli import exits
from csp_engine.cli.options import worker_options
from csp_engine.model.extras import require_extra
from csp_engine.plugins.registry import load_plugin


@click.command(context_settings={"show_default": True})
@click.argument("puzzle", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    metavar="N",
    help="Listen on this port of 127.0.0.1, or on any free one for 0.",
)
@worker_options
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def serve(
    puzzle: str | None,
    port: int,
    timeout: float,
    memory: int,
    plugins: tuple[str, ...],
    no_browser: bool,
) -> int:
    """Open a playground in the browser, which checks a puzzle as you type.

    PUZZLE, to start with, is a .csp or YAML file, - for standard input, or a name from
    `csp list`. The page edits a copy of it.
    """
    require_extra("web", "`csp serve`")
    from csp_engine.editing.quota import Quota
    from csp_engine.playground.served import Served
    from csp_engine.playground.server import run_server

    for plugin in plugins:
        load_plugin(plugin)  # so that a faulty one is reported here, and not by each worker
    first = None if puzzle is None else Served(puzzle)
    run_server(port, Quota(timeout, memory), plugins, first, open_browser=not no_browser)
    return exits.ANSWERED
