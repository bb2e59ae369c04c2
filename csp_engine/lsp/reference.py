"""What the manual's tables say of each function, mark and statement."""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Final

from csp_engine import resources
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.model.functions.table import FUNCTIONS
from csp_engine.model.marks import MARK_FORMS
from csp_engine.plugins.definitions import Definition
from csp_engine.plugins.registry import users_types

_OF_STATEMENTS: Final = ("Statement", "In a `move`")
_VERBS: Final = ("Gives", "Draws", "Holds")  # a heading that opens so reads on into its cells


@dataclass(frozen=True)
class Topic:
    """`meanings` has a paragraph of Markdown for each row that shows the word."""

    kind: str
    forms: tuple[str, ...]
    meanings: tuple[str, ...]


@cache
def functions() -> dict[str, Topic]:
    found = _topics("language.md", "function", {*FUNCTIONS, *BUILT_IN}, r"(\w+)\(")
    found |= _topics("generating.md", "function", {"value"}, r"(\w+)\(")
    found = _topics("pictures.md", "mark", set(MARK_FORMS), r"(\w+)\(") | found
    for name, each in users_types().items():
        if isinstance(each.definition, Definition):
            form, doc = (
                f"{name}{each.definition.signature}",
                inspect.getdoc(each.definition.meaning),
            )
            found[name] = Topic("plugin", (form,), (f"`{form}`\n\n{doc or ''}".strip(),))
    return found


@cache
def statements() -> dict[str, Topic]:
    opening = r"(?:\u2026 )?([a-z]+)\b(?!\()"
    pages = ("state-puzzles.md", "language.md")
    moves, rest = (_topics(page, "statement", None, opening, _OF_STATEMENTS) for page in pages)
    return rest | moves


@cache
def yaml_keys() -> dict[str, Topic]:
    schema = json.loads((resources.folder("grammar") / "puzzle.schema.json").read_text("utf-8"))
    return {
        key: Topic("statement", (f"{key}:",), (part["description"],))
        for key, part in schema["properties"].items()
    }


def _topics(
    page: str, kind: str, names: set[str] | None, opening: str, table: tuple[str, ...] = ("",)
) -> dict[str, Topic]:
    found: dict[str, Topic] = {}
    for headings, cells in _rows(page):
        forms: dict[str, list[str]] = {}
        for form in re.findall(r"`([^`]+)`", cells[0]) if headings[0].startswith(table) else []:
            if (word := re.match(opening, form)) and (names is None or word[1] in names):
                forms.setdefault(word[1], []).append(form)
        verb = f"{headings[-1]}: " if headings[-1].startswith(_VERBS) else ""
        for name, own in forms.items():
            before = found.get(name, Topic(kind, (), ()))
            meaning = f"{cells[0]}\n\n{verb}{cells[-1]}"
            found[name] = Topic(kind, (*before.forms, *own), (*before.meanings, meaning))
    return found


def _rows(page: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each row of each table, with its headings. A link leaves only its words."""
    text = (resources.folder("docs") / page).read_text("utf-8")
    text = re.sub(r"\[([^][]+)\]\([\w.#-]+\)", r"\1", text)
    for table in re.findall(r"(?m)(?:^\|.*\n)+", text):
        headings, _, *rows = (
            [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
            for line in table.splitlines()
        )
        yield from ((headings, row) for row in rows)
