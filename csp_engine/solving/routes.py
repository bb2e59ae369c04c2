"""The search of a state puzzle, and the sequences of moves that it finds."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Final

from csp_engine.model.constants import to_python
from csp_engine.model.deadline import StoppedError
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import Number
from csp_engine.model.states import System
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.limits import Limits
from csp_engine.solving.solutions import SolutionData
from csp_engine.statespace.finder import ALGORITHMS, DEFAULT_MEMORY, Finder
from csp_engine.statespace.functions import FunctionSystem

_OVERSHOT: Final = (
    "the estimate is above the true remaining cost in some state, so there may be cheaper moves; "
    "lower it, or choose the algorithm `dijkstra`"
)


def shown_state(system: System, state: Hashable) -> Any:
    """A state as users see it: their own object, or each `state` of a file by name."""
    return state if isinstance(system, FunctionSystem) else to_python(system.values(state))


class Route(SolutionData):
    """A sequence of moves from the start to a goal."""

    def __init__(self, system: System, labels: list[str], cost: Number, end: Hashable) -> None:
        self.system = system
        self._labels = labels
        self._cost = cost
        self.end = end

    @cached_property
    def values(self) -> dict[str, Any]:  # type: ignore[override]
        shown = shown_state(self.system, self.end)
        return {"state": shown} if isinstance(self.system, FunctionSystem) else dict(shown)

    @property
    def answers(self) -> list[Any]:  # type: ignore[override]
        return [to_python(answer) for answer in self.system.answers(self.end)]

    @property
    def moves(self) -> list[str]:
        return list(self._labels)

    @property
    def cost(self) -> Any:
        return self._cost.numerator if self._cost.denominator == 1 else self._cost

    @property
    def states(self) -> list[Any]:
        # Labels may fit several moves, so all are followed, each state with its cheapest parent.
        layers: list[dict[Hashable, tuple[Number, Hashable]]] = [{self.system.start: (0, None)}]
        for label in self._labels:
            layer: dict[Hashable, tuple[Number, Hashable]] = {}
            for state, (spent, _) in layers[-1].items():
                for step in self.system.successors(state):
                    cost, known = spent + step.cost, layer.get(step.state)
                    if step.label.text() == label and (known is None or cost < known[0]):
                        layer[step.state] = (cost, state)
            layers.append(layer)
        backwards = [self.end]
        for layer in reversed(layers[1:]):
            backwards.append(layer[backwards[-1]][1])
        return [shown_state(self.system, state) for state in reversed(backwards)]


class RouteEnumeration(Enumeration):
    """The cheapest sequences of moves."""

    def __init__(self, system: System, limits: Limits, algorithm: str) -> None:
        if algorithm not in ALGORITHMS:
            hint = did_you_mean(algorithm, [*ALGORITHMS]) or f"choose from {', '.join(ALGORITHMS)}"
            raise PuzzleError(f"there is no algorithm `{algorithm}`", None, hint)
        memory = limits.megabytes
        if memory is not None and not (isinstance(memory, int) and memory >= 1):
            raise ValueError("memory must be a whole number of megabytes, at least 1, or None")
        super().__init__(limits, optimises=True)
        self.system = system
        self.memory = limits.megabytes = memory or DEFAULT_MEMORY
        self._algorithm = algorithm
        self._finder: Finder | None = None
        self._routes: Iterator[Route] | None = None

    def next(self) -> Route | None:
        if self.is_over:
            return None
        with self.within_limits():
            self.pulse()
            if self._routes is None:
                paths = self.finder().paths()
                self._routes = (Route(self.system, p.labels, p.cost, p.end) for p in paths)
            route = next(self._routes, None)
            if route is not None:
                self.found += 1
                self._take_stock()
                return route
            self._finish()
        return None

    def count(self) -> int:
        with self.within_limits():
            self.pulse()
            self.found = self.finder().count()
            self._finish()
        return self.found

    def close(self) -> None:
        self._take_stock()
        self.is_over = True
        self._finder = self._routes = None

    def finder(self) -> Finder:
        """Made late, as compiling the moves counts against the limits."""
        if self._finder is None:
            system = self.system
            if isinstance(system, FunctionSystem):
                system = system.heeding(self.limits)
            self._finder = Finder(system, self._algorithm, self.memory, self.pulse)
        return self._finder

    def pulse(self) -> None:
        """Show progress, and raise if time is up."""
        self._take_stock()
        self.limits.poll()

    @contextmanager
    def within_limits(self) -> Iterator[None]:
        """A limit ends the block and the search."""
        try:
            yield
        except StoppedError as stop:
            self.limits.reached = stop.limit
            self.close()

    def _finish(self) -> None:
        self.close()
        self.complete = self.warning is None

    def _take_stock(self) -> None:
        if self._finder is not None:
            self.limits.nodes = self._finder.nodes
            self.limits.tabled = self._finder.meter.tabled
            if self._finder.overshot and self.found:
                self.warning = _OVERSHOT
