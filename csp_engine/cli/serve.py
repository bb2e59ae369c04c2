"""`csp serve`."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Final

import click

from csp_engine.cli import exits
from csp_engine.cli.options import check_seconds
from csp_engine.loading.drafts import Draft
from csp_engine.model.errors import PuzzleError
from csp_engine.plugins.registry import load_plugin

_WEB_EXTRA: Final = ("nicegui", "psutil", "starlette", "uvicorn", "websockets")


@click.command(context_settings={"show_default": True})
@click.argument("puzzle", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    metavar="N",
    help="Listen on this port of 127.0.0.1, or on any free one for 0.",
)
@click.option(
    "--timeout",
    type=float,
    default=10,
    callback=check_seconds,
    metavar="SECONDS",
    help="Stop each check, explanation or generation after this long.",
)
@click.option(
    "--memory",
    type=click.IntRange(min=100),
    default=1024,
    metavar="MB",
    help="Stop a worker process that holds more megabytes than this.",
)
@click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="MODULE_OR_FILE",
    help="Load constraint types written in Python.",
)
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
    if not all(map(find_spec, _WEB_EXTRA)):
        hint = 'install it with `pip install "csp-engine[web]"`'
        raise PuzzleError("`csp serve` needs the `web` extra", None, hint)
    from csp_engine.playground.quota import Quota
    from csp_engine.playground.server import run_server

    for plugin in plugins:
        load_plugin(plugin)  # so that a faulty one is reported here, and not by each worker
    first = None if puzzle is None else Draft.read(puzzle)
    run_server(port, Quota(timeout, memory), plugins, first, open_browser=not no_browser)
    return exits.ANSWERED
