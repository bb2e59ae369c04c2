"""`csp new`."""

from __future__ import annotations

import shlex

import click

from csp_engine.cli import exits
from csp_engine.cli.files import write_lines
from csp_engine.loading.library import new_file
from csp_engine.render.scalars import harmless


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "original",
    metavar="PUZZLE",
    help="Copy a puzzle from `csp list`, or a puzz.link URL.",
)
def new(name: str, original: str | None) -> int:
    """Write a puzzle file to start from. It never overwrites one.

    NAME gets a suffix if it has none; end it in .yaml for YAML.
    """
    file, text = new_file(name, original)
    write_lines(file, [text.removesuffix("\n")], overwrite=False)
    path = harmless(str(file))
    print(f"Wrote {path}. Try `csp solve {shlex.quote(path)}`.")
    return exits.ANSWERED
