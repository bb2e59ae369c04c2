"""`csp list`."""

from __future__ import annotations

from dataclasses import asdict, astuple

import click

from csp_engine.api.library import bundled_puzzles
from csp_engine.cli import exits
from csp_engine.cli.options import json_option
from csp_engine.cli.reports import output_style, use_utf8
from csp_engine.render.json_text import encode
from csp_engine.render.text import table


@click.command("list")
@json_option
def list_puzzles(as_json: bool) -> int:
    """Describe the bundled puzzles."""
    puzzles = bundled_puzzles()
    if as_json:
        use_utf8()
        print(encode({"puzzles": [asdict(puzzle) for puzzle in puzzles]}))
    else:
        rows = [("name", "title", "description"), *map(astuple, puzzles)]
        print("\n".join(table(rows, output_style(), headed=True)))
    return exits.ANSWERED
