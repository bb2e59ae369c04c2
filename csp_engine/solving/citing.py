"""Rules and clues as results name them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from csp_engine.model.puzzle import CLUE, WISH, Constraint, Puzzle
from csp_engine.solving.variations import is_assumption


@dataclass(frozen=True, slots=True)
class Cited:
    """A rule, a clue or a wish. `file` is set if its line is in an included file."""

    label: str
    line: int | None
    kind: str
    file: str | None = None


def cite(puzzle: Puzzle, constraints: Iterable[Constraint]) -> list[Cited]:
    return [_cited(constraint, puzzle.file_name) for constraint in constraints]


def _cited(constraint: Constraint, own_file: str | None) -> Cited:
    span = None if is_assumption(constraint) else constraint.span
    kind = {CLUE: "clue", WISH: "wish"}.get(constraint.role, "rule")
    if span is None:
        return Cited(constraint.label.text(), None, kind)
    file = None if span.source.name == own_file else span.source.name
    return Cited(constraint.label.text(), span.line, kind, file)
