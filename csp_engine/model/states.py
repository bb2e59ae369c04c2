"""A state puzzle, as the graph search sees it."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from mypy_extensions import mypyc_attr

from csp_engine.model.expressions import Number, Unknown
from csp_engine.model.labels import Label
from csp_engine.model.marks import Mark


class Transition:
    """A move that is available in some state. Its cost is not negative."""

    def __init__(self, label: Label, state: Hashable, cost: Number) -> None:
        self.label = label
        self.state = state
        self.cost = cost


class GroundMove:
    """One pass of a `move`, with operands over the slots as they are before it.

    It is available where `condition` is true, the values and the cost are defined, each value is
    in its slot's domain, and `always` holds afterwards. No slot is listed twice.
    """

    def __init__(
        self, condition: object, slots: list[int], values: list[object], cost: object
    ) -> None:
        self.condition = condition
        self.slots = slots
        self.values = values
        self.cost = cost


class Rules:
    """A system whose state is a value for each of some slots, which can be packed and compiled.

    A slot is an `Unknown`, numbered by its place. In an array, its index is its row and its place
    there, from 0. No operand is `MIXED`.
    """

    def __init__(self, slots: list[Unknown], start: list[object]) -> None:
        self.slots = slots
        self.start = start
        self.moves: list[GroundMove] = []
        self.always: object = True
        self.goal: object = False
        self.estimate: object = 0  # 0 where it is undefined


@mypyc_attr(allow_interpreted_subclasses=True)
class System:
    """States and the moves between them. With `rules`, search needs only the last two methods."""

    def __init__(self, start: Hashable, unit_costs: bool, has_estimate: bool) -> None:
        self.start = start
        self.unit_costs = unit_costs  # True promises that every move costs 1
        self.has_estimate = has_estimate
        self.start_is_allowed = True  # whether `always` holds there
        self.rules: Rules | None = None

    def heed(self, pulse: Callable[[], None] | None) -> None:
        """Call this now and then within a state that is slow to work out."""

    def successors(self, state: Hashable) -> list[Transition]:
        """The moves into states where `always` holds, in the same order every time."""
        raise NotImplementedError

    def is_goal(self, state: Hashable) -> bool:
        raise NotImplementedError

    def estimate(self, state: Hashable) -> Number:
        return 0

    def answers(self, state: Hashable) -> list[object]:
        """The value of each `ask`, or none where it is undefined."""
        return []

    def values(self, state: Hashable) -> dict[str, object]:
        """Each part of the state by name, as a value of the language."""
        return {}

    def marks(self, state: Hashable) -> list[Mark]:
        """What the `draw`s make of the state."""
        return []

    def state_of(self, assignment: list[object]) -> Hashable:
        """The state in which the slots have these values."""
        raise NotImplementedError

    def label(self, move: int, assignment: list[object]) -> str:
        """What `rules.moves[move]` is called when it is made from these values of the slots."""
        raise NotImplementedError
