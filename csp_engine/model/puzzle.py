"""A ground puzzle: every loop unrolled, every constant folded."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from csp_engine.model.arithmetic import negative, weighted_sum
from csp_engine.model.deadline import Deadline
from csp_engine.model.entities import Entities
from csp_engine.model.errors import describe
from csp_engine.model.expressions import Number, Query, Unknown
from csp_engine.model.labels import Label
from csp_engine.model.logic import negate
from csp_engine.model.marks import Drawing
from csp_engine.model.plans import Phase
from csp_engine.model.sayings import Saying
from csp_engine.model.source import Span
from csp_engine.model.walking import bottom_up, subexpressions

if TYPE_CHECKING:
    from csp_engine.model.states import System

# The roles of a constraint.
RULE: Final = 0
CLUE: Final = 1
STRUCTURE: Final = 2  # implied by a declaration, so never dropped: a category's rows differ
WISH: Final = 3  # may be broken, at a cost

_PICKLED: Final = (
    "title",
    "unknowns",
    "shown",
    "entities",
    "enums",
    "constraints",
    "objective",
    "wishes",
    "has_queries",
    "plan",
    "asks",
    "drawings",
    "sayings",
    "family",
)


@mypyc_attr(serializable=True)
class Constraint:
    def __init__(self, condition: object, role: int, label: Label, span: Span | None) -> None:
        self.condition = condition  # a Boolean operand
        self.role = role
        self.label = label
        self.span = span
        self.drawing: Drawing | None = None  # what it is `drawn as`


class Wish(Constraint):
    def __init__(self, condition: object, weight: Number, label: Label, span: Span | None) -> None:
        super().__init__(condition, WISH, label, span)
        self.weight = weight


class Ask:
    """One that needs `must` or its like to be read has no `value` until it is `reread`."""

    def __init__(self, value: object, label: Label, span: Span | None) -> None:
        self.value = value  # any value of the language
        self.label = label
        self.span = span
        self.reread: Callable[[Callable[[Query], object], Deadline], object] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return Ask, (self.value, self.label, self.span)


@mypyc_attr(serializable=True)
class Objective:
    """Assignments for which the value is undefined are no solutions."""

    def __init__(self, value: object, maximize: bool, span: Span | None) -> None:
        self.value = value  # a numeric operand, or a tuple of them in dictionary order
        self.maximize = maximize
        self.span = span

    def parts(self) -> list[object]:
        return list(self.value) if isinstance(self.value, tuple) else [self.value]


class Puzzle:
    def __init__(self) -> None:
        self.title: str | None = None
        self.unknowns: list[Unknown] = []
        self.shown: dict[str, object] = {}  # each `var` that is not hidden: an unknown or an array
        self.drawings: list[Drawing] = []  # of its `draw`s
        self.sayings: list[Saying] = []  # a later one overrules an earlier
        self.entities: Entities | None = None
        self.enums: dict[str, list[str]] = {}
        self.constraints: list[Constraint] = []
        self.objective: Objective | None = None
        self.wishes: list[Wish] = []  # they break its ties
        self.has_queries = False  # whether a clue or an `ask` may hold a `Query`
        self.announced: Puzzle | None = None  # kept by `solving.knowledge`, once it is frozen
        self.file_name: str | None = None
        self.plan: list[Phase] = []
        self.asks: list[Ask] = []
        self.system: System | None = None  # of a state puzzle, whose `asks` give only labels
        self.warnings: list[str] = []  # each as `errors.describe` gives it
        self.boards: dict[object, object] = {}  # kept by `functions.regions`, for areas to share
        self.family = b""  # shared with its copies, which take its terms; empty until it has one

    def __reduce__(self) -> tuple[object, ...]:
        """It travels without its `system`."""
        roots = [each.condition for each in [*self.constraints, *self.wishes]]
        roots += [each.value for each in self.asks]
        roots += [mark.arguments for each in self.drawings for mark in each.stated]
        roots.append(None if self.objective is None else self.objective.value)
        self.found_family()
        return _assembled, (bottom_up(roots), {name: getattr(self, name) for name in _PICKLED})

    def warn(self, message: str, span: Span | None, hint: str) -> None:
        """Once, however often the slip is met."""
        warning = describe(message, span, hint)
        if warning not in self.warnings:
            self.warnings.append(warning)

    def found_family(self) -> None:
        self.family = self.family or os.urandom(16)

    def shares(self, other: Puzzle, value: object) -> bool:
        """Whether a value of another puzzle means the same in this one, as in a copy."""
        if not self.family or self.family != other.family:
            return False
        own = self.unknowns
        unknowns = [part for part in subexpressions(value) if isinstance(part, Unknown)]
        return all(x.number < len(own) and _is_twin(x, own[x.number]) for x in unknowns)

    def extended(self, constraints: list[Constraint]) -> Puzzle:
        """A copy, with any more constraints, that later changes to this one do not reach."""
        copy = Puzzle()
        copy.title = self.title
        copy.unknowns = list(self.unknowns)
        copy.shown = dict(self.shown)
        copy.drawings = list(self.drawings)
        copy.sayings = list(self.sayings)
        copy.entities = self.entities
        copy.enums = dict(self.enums)
        copy.constraints = self.constraints + constraints
        copy.objective = self.objective
        copy.wishes = list(self.wishes)
        copy.has_queries = self.has_queries
        copy.file_name = self.file_name
        copy.plan = list(self.plan)
        copy.asks = list(self.asks)
        copy.family = self.family
        return copy

    def under(self, constraints: list[Constraint]) -> Puzzle:
        """The same unknowns, with these constraints alone and no objective."""
        bare = Puzzle()
        bare.unknowns, bare.enums, bare.constraints = self.unknowns, self.enums, constraints
        return bare

    @property
    def optimises(self) -> bool:
        return self.objective is not None or len(self.wishes) > 0

    def scores(self) -> list[object]:
        """The objective's parts, and then the weight of the broken wishes."""
        scores = [] if self.objective is None else self.objective.parts()
        if self.wishes:
            broken = [negate(wish.condition) for wish in self.wishes]
            scores.append(weighted_sum(broken, [wish.weight for wish in self.wishes]))
        return scores

    def costs(self) -> list[object]:
        """The scores, each signed so that less is better. An earlier one counts for more."""
        objective = self.objective
        maximised = len(objective.parts()) if objective is not None and objective.maximize else 0
        return [negative(x) if at < maximised else x for at, x in enumerate(self.scores())]

    def with_role(self, role: int) -> list[Constraint]:
        return [constraint for constraint in self.constraints if constraint.role == role]

    def apart_from(self, constraints: list[Constraint]) -> list[Constraint]:
        left_out = set(constraints)
        return [constraint for constraint in self.constraints if constraint not in left_out]


def _is_twin(a: Unknown, b: Unknown) -> bool:
    return (a.name, a.index, a.domain, a.hidden) == (b.name, b.index, b.domain, b.hidden)


def _assembled(_: object, fields: dict[str, object]) -> Puzzle:
    puzzle = Puzzle()
    for name, value in fields.items():
        setattr(puzzle, name, value)
    return puzzle


def unnamed(condition: object) -> Constraint:
    """A constraint of the engine's own, which is never shown."""
    return Constraint(condition, STRUCTURE, Label(""), None)
