"""What if? A puzzle with an assumption added, or with some constraints left out."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from csp_engine.language import syntax
from csp_engine.language.grounding.labels import SourceLabel
from csp_engine.language.parsed import Grounded
from csp_engine.language.reading.decoding import clean
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.labels import Label
from csp_engine.model.puzzle import CLUE, STRUCTURE, Constraint
from csp_engine.model.source import Span

_ASSUMED: Final = "<assumption>"
_CELL: Final = re.compile(r"\br(\d+)c(\d+)\b")


def assumption(grounded: Grounded, text: str) -> Constraint:
    """The clue that a text in the language states, read as if it ended the puzzle's file."""
    source = clean(_ASSUMED, text)
    span = Span(source, 0, len(source.text))
    try:
        condition = grounded.evaluate(source, syntax.CLUE)
    except PuzzleError as error:
        raise error.locate(span) from None
    return Constraint(condition, CLUE, Label(source.text.strip()), span)


def is_assumption(constraint: Constraint) -> bool:
    return constraint.span is not None and constraint.span.source.name == _ASSUMED


def without(constraints: list[Constraint], labels: Iterable[str]) -> list[Constraint]:
    """The constraints that go by none of the labels. Each label must match one."""
    names = [_names(constraint) for constraint in constraints]
    dropped: set[int] = set()
    places: dict[str, list[int]] = {}
    for place, own in enumerate(names):
        for name in own:
            places.setdefault(_key(name), []).append(place)
    for label in labels:
        matches = places.get(_key(label), [])
        droppable = [place for place in matches if constraints[place].role != STRUCTURE]
        if matches and not droppable:
            raise PuzzleError(f"`{label}` follows from a declaration, so it cannot be left out")
        if not matches:
            raise PuzzleError(
                f"no rule or clue is called `{label}`", None, _hint(label, constraints)
            )
        dropped.update(droppable)
    return [constraint for place, constraint in enumerate(constraints) if place not in dropped]


def _names(constraint: Constraint) -> list[str]:
    """Its label. Without one, its bare source text also names it, and all passes of its loop."""
    label = constraint.label
    return [label.text(), label.span.text] if isinstance(label, SourceLabel) else [label.text()]


def _key(label: str) -> str:
    """A cell may be written as `r3c4` or as `(3, 4)`."""
    return "".join(unicodedata.normalize("NFC", _CELL.sub(r"(\1,\2)", label)).split())


def _hint(label: str, constraints: list[Constraint]) -> str:
    choices = [each.label.text() for each in constraints if each.role != STRUCTURE]
    if not choices:
        return "the puzzle has none"
    holding = [choice for choice in choices if label.casefold() in choice.casefold()]
    if holding:
        return f"did you mean `{holding[0]}`?"
    return did_you_mean(label, choices) or f"give a whole label, such as `{choices[-1]}`"
