"""The engine's findings, as messages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Final

from csp_engine.editing.quota import Message
from csp_engine.loading.drafts import Draft
from csp_engine.model.errors import PuzzleError
from csp_engine.pictures.walkthrough import Slide
from csp_engine.reasoning.checking.checker import Diagnosis
from csp_engine.render.checks import check_text
from csp_engine.render.scalars import inline
from csp_engine.render.style import BOXES, Style
from csp_engine.render.text import labelled_answers
from csp_engine.solving.citing import Cited
from csp_engine.solving.solutions import SolutionData

PLAIN: Final = Style(BOXES)
_LISTED: Final = re.compile(r"  (line (\d+)|\S+) +(.*)")
_MOST_CHARACTERS: Final = 200_000
_MOST_ANSWERS: Final = 8
_LINE: Final = 60


def error_message(error: PuzzleError, draft: Draft) -> Message:
    """Its place is marked only if it is in the draft, and not in an included file."""
    message: Message = {"kind": "error", "message": error.message, "hint": error.hint}
    span = error.span
    if span is None:
        return message
    if error.file != draft.name:
        return message | {"place": f"{Path(span.source.name).name}:{span.line}"}
    place = {"line": span.line, "column": span.column, "length": span.end - span.start}
    return message | place | {"rename": draft.fitting_name()}


def warning_message(warning: str, name: str) -> Message:
    first, *rest = warning.split("\n")
    placed = re.fullmatch(rf"{re.escape(name)}:(\d+):\d+: (.*)", first)
    if placed is None:
        return {"kind": "warning", "message": warning}
    hint = " ".join(rest[2:]).strip()  # after the line and its caret
    return {"kind": "warning", "line": int(placed[1]), "message": placed[2], "hint": hint}


def figure(
    caption: str, svg: str | None, solution: SolutionData | None, questions: Sequence[str]
) -> Message:
    """A picture, under those of the solution's answers that fit on a line."""
    asked = [] if solution is None else labelled_answers(solution, questions)
    rows = [(label, text) for label, value in asked if len(text := inline(value)) <= _LINE]
    return {"kind": "figure", "caption": caption, "answers": rows[:_MOST_ANSWERS], "svg": svg}


def frame(slide: Slide) -> Message:
    return {"kind": "frame", "text": slide.text, "svg": slide.svg, "lines": own_lines(slide.uses)}


def note(text: str) -> Message:
    return {"kind": "note", "text": text, "items": []}


def as_text(text: str) -> Message:
    cut = "\n…" if len(text) > _MOST_CHARACTERS else ""
    return {"kind": "text", "text": text[:_MOST_CHARACTERS] + cut}


def marks(style: str, cited: Sequence[Cited]) -> Message:
    clues = [asdict(each) for each in _shortened(cited)]
    return {"kind": "lines", "style": style, "lines": own_lines(cited), "clues": clues}


def own_lines(cited: Sequence[Cited]) -> list[int]:
    return sorted({each.line for each in cited if each.line and each.file is None})


def clue_notes(check: Diagnosis[SolutionData]) -> Iterator[Message]:
    """What `csp check` says of the clues, with each list's lines apart for the page to link."""
    if check.verdict not in ("none", "unique"):
        return
    bare: Diagnosis[SolutionData] = Diagnosis(check.verdict, complete=check.complete)
    bare.conflict, bare.redundant = _shortened(check.conflict), _shortened(check.redundant)
    bare.enough = None if check.enough is None else _shortened(check.enough)
    bare.repair = None if check.repair is None else _shortened(check.repair)
    for paragraph in check_text(bare, [], PLAIN).split("\n\n")[1:]:
        heading, *lines = paragraph.split("\n")
        items = [
            {"line": int(found[2] or 0), "place": found[1], "label": found[3]}
            for found in map(_LISTED.fullmatch, lines)
            if found
        ]
        yield note(heading) | {"items": items}


def _shortened(cited: Sequence[Cited]) -> list[Cited]:
    return [replace(each, file=each.file and Path(each.file).name) for each in cited]
