"""A system whose states and moves are given by Python functions."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from numbers import Rational, Real
from typing import Any, cast

from csp_engine.model.constants import from_python
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Number
from csp_engine.model.labels import Label
from csp_engine.model.states import System, Transition

Successors = Callable[[Any], Iterable[Any]]
Cost = Callable[[Any, Any], object]
Estimate = Callable[[Any], object]


class FunctionSystem(System):
    """Calls a user's functions. What they raise passes through untouched."""

    def __init__(
        self,
        start: Hashable,
        successors: Successors,
        goal: object,
        cost: Cost | None,
        estimate: Estimate | None,
    ) -> None:
        super().__init__(start, cost is None, estimate is not None)
        self._successors = successors
        self._goal = goal
        self._cost = cost
        self._estimate = estimate
        self._deadline = Deadline()

    def heeding(self, deadline: Deadline) -> FunctionSystem:
        """A copy that looks at the clock for each state, as the functions may be slow."""
        timed = FunctionSystem(self.start, self._successors, self._goal, self._cost, self._estimate)
        timed._deadline = deadline
        return timed

    def successors(self, state: Hashable) -> list[Transition]:
        self._deadline.check()
        given = self._successors(state)
        if isinstance(given, (str, bytes)) or not isinstance(given, Iterable):
            raise PuzzleError(
                f"`successors({reprlib.repr(state)})` returned {reprlib.repr(given)}",
                None,
                "return the next states, or a mapping from moves to them; `[]` if there are none",
            )
        steps = []
        for move, target in given.items() if isinstance(given, Mapping) else _twice(given):
            check_state(target, "the successor")
            steps.append(Transition(Label(str(move)), target, self._cost_of(state, move)))
        return steps

    def is_goal(self, state: Hashable) -> bool:
        return bool(self._goal(state) if callable(self._goal) else state == self._goal)

    def estimate(self, state: Hashable) -> Number:
        if self._estimate is None:
            return 0
        return max(0, _exact(self._estimate(state), "estimate", state))

    def _cost_of(self, state: Hashable, move: object) -> Number:
        if self._cost is None:
            return 1
        cost = _exact(self._cost(state, move), "cost", state, move)
        if cost < 0:
            called = _as_called("cost", (state, move))
            raise PuzzleError(f"`{called}` returned {cost}, but a cost may not be negative")
        return cost


def _twice(states: Iterable[Any]) -> list[tuple[Any, Any]]:
    return [(state, state) for state in states]


def check_state(state: object, role: str) -> None:
    try:
        hash(state)
    except TypeError:
        hint = "use tuples for lists, and frozensets for sets"
        raise PuzzleError(f"{role} {reprlib.repr(state)} is not hashable", None, hint) from None


def _exact(value: object, function: str, *arguments: object) -> Number:
    """A function's result as an exact number. A float is read as it prints."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Rational):
        return cast(Number, from_python(value))
    if isinstance(value, (Real, Decimal)) and math.isfinite(value):
        return cast(Number, from_python(value if isinstance(value, Decimal) else float(str(value))))
    called = _as_called(function, arguments)
    raise PuzzleError(f"`{called}` returned {reprlib.repr(value)}, not a finite number")


def _as_called(function: str, arguments: tuple[object, ...]) -> str:
    return f"{function}({', '.join(map(reprlib.repr, arguments))})"
