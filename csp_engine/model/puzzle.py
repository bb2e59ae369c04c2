"""A ground puzzle: every loop unrolled, every constant folded."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from csp_engine.model.expressions import Unknown
from csp_engine.model.labels import Label
from csp_engine.model.plans import Phase
from csp_engine.model.source import Span
from csp_engine.model.values import Item

if TYPE_CHECKING:
    from csp_engine.model.states import System

# The roles of a constraint.
RULE: Final = 0
CLUE: Final = 1
STRUCTURE: Final = 2  # implied by a declaration, so never dropped: a category's rows differ


@mypyc_attr(serializable=True)
class Constraint:
    def __init__(self, condition: object, role: int, label: Label, span: Span | None) -> None:
        self.condition = condition  # a Boolean operand
        self.role = role
        self.label = label
        self.span = span


class Ask:
    def __init__(self, value: object, label: Label, span: Span | None) -> None:
        self.value = value  # any value of the language
        self.label = label
        self.span = span


@mypyc_attr(serializable=True)
class Objective:
    """Assignments for which the value is undefined are no solutions."""

    def __init__(self, value: object, maximize: bool, span: Span | None) -> None:
        self.value = value  # a numeric operand
        self.maximize = maximize
        self.span = span


class Entities:
    """A logic grid. The first category's rows are constants, the others' are unknowns in 1..n."""

    def __init__(self, categories: dict[str, list[Item]], circular: bool) -> None:
        self.categories = categories
        self.circular = circular

    @property
    def size(self) -> int:
        """The number of rows."""
        return len(next(iter(self.categories.values())))


@mypyc_attr(serializable=True)
class Puzzle:
    def __init__(self) -> None:
        self.title: str | None = None
        self.unknowns: list[Unknown] = []
        self.shown: dict[str, object] = {}  # each `var` that is not hidden: an unknown or an array
        self.named: dict[str, object] = {}  # all that its file names, which a picture may show
        self.entities: Entities | None = None
        self.enums: dict[str, list[str]] = {}
        self.constraints: list[Constraint] = []
        self.objective: Objective | None = None
        self.plan: list[Phase] = []
        self.asks: list[Ask] = []
        self.system: System | None = None  # of a state puzzle, whose `asks` give only labels
        self.warnings: list[str] = []  # each as `errors.describe` gives it

    def extended(self, constraints: list[Constraint]) -> Puzzle:
        """A copy, with any more constraints, that later changes to this one do not reach."""
        copy = Puzzle()
        copy.title = self.title
        copy.unknowns = list(self.unknowns)
        copy.shown = dict(self.shown)
        copy.named = self.named
        copy.entities = self.entities
        copy.enums = dict(self.enums)
        copy.constraints = self.constraints + constraints
        copy.objective = self.objective
        copy.plan = list(self.plan)
        copy.asks = list(self.asks)
        return copy

    def under(self, constraints: list[Constraint]) -> Puzzle:
        """The same unknowns, with these constraints alone and no objective."""
        bare = Puzzle()
        bare.unknowns, bare.enums, bare.constraints = self.unknowns, self.enums, constraints
        return bare

    def with_role(self, role: int) -> list[Constraint]:
        return [constraint for constraint in self.constraints if constraint.role == role]

    def apart_from(self, constraints: list[Constraint]) -> list[Constraint]:
        left_out = set(constraints)
        return [constraint for constraint in self.constraints if constraint not in left_out]


def unnamed(condition: object) -> Constraint:
    """A constraint of the engine's own, which is never shown."""
    return Constraint(condition, STRUCTURE, Label(""), None)
