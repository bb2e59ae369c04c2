"""`csp lsp`."""

from __future__ import annotations

import click

from csp_engine import resources
from csp_engine.cli import exits
from csp_engine.cli.options import worker_options
from csp_engine.model.extras import require_extra


@click.command(context_settings={"show_default": True})
@worker_options
@click.option("--stdio", is_flag=True, expose_value=False, help="Ignored: some editors pass it.")
@click.option("--schema", is_flag=True, help="Only print the JSON Schema of YAML puzzles.")
def lsp(timeout: float, memory: int, plugins: tuple[str, ...], schema: bool) -> int:
    """Run a language server for an editor, on standard input and output."""
    if schema:
        print((resources.folder("grammar") / "puzzle.schema.json").read_text("utf-8"), end="")
        return exits.ANSWERED
    require_extra("lsp", "`csp lsp`")
    from csp_engine.editing.quota import Quota
    from csp_engine.lsp.server import run_server

    run_server(Quota(timeout, memory), plugins)
    return exits.ANSWERED
