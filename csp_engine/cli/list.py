"""`csp list`."""

from __future__ import annotations

import shutil
import textwrap
from dataclasses import asdict

import click

from csp_engine.cli import exits
from csp_engine.cli.options import json_option
from csp_engine.cli.reports import output_style, use_utf8
from csp_engine.loading.library import Bundled, bundled_puzzles, by_kind
from csp_engine.render.json_text import encode


@click.command("list")
@json_option
def list_puzzles(as_json: bool) -> int:
    """Describe the bundled puzzles, kind by kind."""
    puzzles = bundled_puzzles()
    if as_json:
        use_utf8()
        print(encode({"puzzles": [asdict(puzzle) for puzzle in puzzles]}))
    else:
        print("\n".join(_listing(puzzles)))
    return exits.ANSWERED


def _listing(puzzles: list[Bundled]) -> list[str]:
    """Names down the left, and what is said of each wrapped to the terminal beside them."""
    style = output_style()
    margin = 2 + max(len(puzzle.name) for puzzle in puzzles)
    room = max(30, shutil.get_terminal_size((100, 24)).columns - margin)
    lines = []
    for kind, group in by_kind(puzzles).items():
        lines += [style.strong(kind), "-" * len(kind)]
        for puzzle in group:
            params = f" (params: {', '.join(puzzle.params)})" if puzzle.params else ""
            lines.append(style.strong(puzzle.name.ljust(margin)) + puzzle.title + params)
            lines += [" " * margin + line for line in textwrap.wrap(puzzle.description, room)]
        lines.append("")
    return [*lines, "Solve one with `csp solve NAME`; copy it with `csp new MINE --from NAME`."]
