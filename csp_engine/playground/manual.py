"""The manual that ships with the package, as pages for the help links."""

from __future__ import annotations

import re
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Final

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from csp_engine import resources
from csp_engine.lexer import PuzzleLexer

_PAGE: Final = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/manual.css">
<nav><a href="/help/README.md#documentation">The manual</a></nav>
{body}"""


def pages() -> dict[str, Path]:
    """By their paths in a checkout, which their links rely on."""
    docs = resources.folder("docs")
    found = {f"docs/{path.name}": path for path in docs.glob("*.md")}
    return found | {"README.md": docs.with_name("README.md")}


def rendered(path: Path) -> str:
    markdown = MarkdownIt("js-default", {"highlight": _coloured})
    tokens = markdown.parse(path.read_text("utf-8"))
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", inside.content).lower().replace(" ", "-")
    body = markdown.renderer.render(tokens, markdown.options, {})
    return _PAGE.format(title=escape(tokens[1].content), body=body)


def _coloured(code: str, language: str, _: str) -> str:
    if language not in ("csp", "python", "yaml"):
        return ""
    lexer = PuzzleLexer() if language == "csp" else get_lexer_by_name(language)
    return highlight(code, lexer, HtmlFormatter(nowrap=True))
