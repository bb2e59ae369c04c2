"""Rules and clues as results name them."""

from __future__ import annotations

from dataclasses import dataclass

from csp_engine.model.puzzle import CLUE, Constraint
from csp_engine.solving.session import Session
from csp_engine.solving.variations import is_assumption


@dataclass(frozen=True, slots=True)
class Cited:
    """A rule or a clue. `file` is set if its line is in an included file."""

    label: str
    line: int | None
    kind: str
    file: str | None = None


def cite(session: Session, constraints: list[Constraint]) -> list[Cited]:
    own = None if session.recipe is None else session.recipe.file_name
    return [_cited(constraint, own) for constraint in constraints]


def _cited(constraint: Constraint, own_file: str | None) -> Cited:
    span = None if is_assumption(constraint) else constraint.span
    kind = "clue" if constraint.role == CLUE else "rule"
    if span is None:
        return Cited(constraint.label.text(), None, kind)
    file = None if span.source.name == own_file else span.source.name
    return Cited(constraint.label.text(), span.line, kind, file)
