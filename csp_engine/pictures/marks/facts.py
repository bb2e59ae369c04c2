"""A puzzle's constraints, split into the simple facts that a picture may be able to show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from csp_engine.model import expressions as ops
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Call, Expr, Sum, Unknown
from csp_engine.model.puzzle import CLUE, STRUCTURE, Constraint, Puzzle
from csp_engine.model.walking import conjuncts, subexpressions

# Looking and trying are optional: a clue that is not recognised is written out instead.
_MOST_WORK: Final = 3_000_000  # expressions visited
_DEEPEST: Final = 50


@dataclass(eq=False)
class Fact:
    """One part of a constraint's `and`. It is `drawn` once a picture has a mark for it."""

    condition: Expr
    source: Constraint
    drawn: bool = False

    @property
    def is_clue(self) -> bool:
        return self.source.role == CLUE

    def call(self, relation: str) -> Call | None:
        condition = self.condition
        if isinstance(condition, Call) and condition.relation.name == relation:
            return condition
        return None

    def given(self) -> tuple[Unknown, object] | None:
        """The unknown and the value, if the fact is just that it has that value."""
        match equation(self.condition):
            case Unknown() as unknown, value:
                return unknown, bool(value) if unknown.kind == ops.BOOLEAN else value
        return None

    def total(self) -> tuple[list[object], int] | None:
        """The terms and their sum, if the fact is just that."""
        match equation(self.condition):
            case Sum() as terms, int(target) if set(terms.weights) == {1}:
                whole = isinstance(terms.constant, int)
                return (terms.args, target - int(terms.constant)) if whole else None
            case Unknown() as unknown, int(target):
                return [unknown], int(target)
        return None


def equation(condition: object) -> tuple[Expr, object] | None:
    """The expression and the constant that a condition makes equal."""
    if isinstance(condition, Unknown):
        return condition, True
    if not isinstance(condition, Expr):
        return None
    if condition.op == ops.NOT and isinstance(condition.args[0], Unknown):
        return condition.args[0], False
    if condition.op == ops.EQUAL:
        for side, other in (condition.args, condition.args[::-1]):
            if isinstance(side, Expr) and not isinstance(other, Expr):
                return side, other
    return None


class Facts:
    """All that the rules and clues say, and a way to try a condition on chosen values."""

    def __init__(self, puzzle: Puzzle) -> None:
        stated = [each for each in puzzle.constraints if each.role != STRUCTURE]
        self.parts = {
            constraint: [
                Fact(part, constraint)
                for part in conjuncts(constraint.condition)
                if isinstance(part, Expr)
            ]
            for constraint in stated
        }
        self._assignment: list[object] = [None] * len(puzzle.unknowns)
        self._work_left = _MOST_WORK

    def __iter__(self) -> Iterator[Fact]:
        """Those that are not yet drawn."""
        return (fact for facts in self.parts.values() for fact in facts if not fact.drawn)

    def undrawn(self) -> list[Constraint]:
        return [
            constraint
            for constraint, facts in self.parts.items()
            if constraint.condition is False or not all(fact.drawn for fact in facts)
        ]

    def undrawn_clues(self) -> list[Constraint]:
        return [constraint for constraint in self.undrawn() if constraint.role == CLUE]

    def mark_drawn(self, constraint: Constraint) -> None:
        for fact in self.parts[constraint]:
            fact.drawn = True

    def scope(self, condition: object) -> list[Unknown]:
        """Its unknowns; none if it is too costly to try, or might run a user's code."""
        if not isinstance(condition, Expr) or condition.depth > _DEEPEST or self._work_left < 0:
            return []
        seen = subexpressions(condition)
        self._work_left -= sum(len(part.args) for part in seen)
        if any(part.op in (ops.CALL, ops.POWER) for part in seen):
            return []
        return sorted((e for e in seen if isinstance(e, Unknown)), key=lambda each: each.number)

    def verdicts(
        self, condition: object, scope: Sequence[Unknown], trials: Iterable[Sequence[object]]
    ) -> list[bool] | None:
        """Whether it holds with each list of values for its scope. None if that costs too much."""
        verdicts = []
        for values in trials:
            if self._work_left < 0:
                return None
            for unknown, value in zip(scope, values, strict=True):
                self._assignment[unknown.number] = value
            evaluator = Evaluator(self._assignment)
            verdicts.append(evaluator.value(condition) is True)
            self._work_left -= len(evaluator.known) + len(scope)
        return verdicts
