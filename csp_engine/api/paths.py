"""The search of a state puzzle, and the sequences of moves that it finds."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Final

from csp_engine.api.results import Solution
from csp_engine.api.search import MEMORY_LIMIT, TIME_LIMIT, Search
from csp_engine.api.states import FunctionSystem
from csp_engine.model.constants import to_python
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import Number
from csp_engine.model.states import System
from csp_engine.statespace.errors import MemoryLimitError
from csp_engine.statespace.finder import ALGORITHMS, DEFAULT_MEMORY, Finder

_OVERSHOT: Final = (
    "the estimate is above the true remaining cost in some state, so there may be cheaper moves; "
    "lower it, or choose the algorithm `dijkstra`"
)


def shown_state(system: System, state: Hashable) -> Any:
    """A state as users see it: their own object, or each `state` of a file by name."""
    return state if isinstance(system, FunctionSystem) else to_python(system.values(state))


class Route(Solution):
    """A sequence of moves from the start to a goal."""

    def __init__(self, system: System, labels: list[str], cost: Number, end: Hashable) -> None:
        self._system = system
        self._labels = labels
        self._cost = cost
        self._end = end

    @cached_property
    def values(self) -> dict[str, Any]:
        shown = shown_state(self._system, self._end)
        return {"state": shown} if isinstance(self._system, FunctionSystem) else dict(shown)

    @property
    def answers(self) -> list[Any]:
        return [to_python(answer) for answer in self._system.answers(self._end)]

    @property
    def moves(self) -> list[str]:
        return list(self._labels)

    @property
    def cost(self) -> Any:
        return self._cost.numerator if self._cost.denominator == 1 else self._cost

    @property
    def states(self) -> list[Any]:
        # Labels may fit several moves, so all are followed, each state with its cheapest parent.
        layers: list[dict[Hashable, tuple[Number, Hashable]]] = [{self._system.start: (0, None)}]
        for label in self._labels:
            layer: dict[Hashable, tuple[Number, Hashable]] = {}
            for state, (spent, _) in layers[-1].items():
                for step in self._system.successors(state):
                    cost, known = spent + step.cost, layer.get(step.state)
                    if step.label.text() == label and (known is None or cost < known[0]):
                        layer[step.state] = (cost, state)
            layers.append(layer)
        backwards = [self._end]
        for layer in reversed(layers[1:]):
            backwards.append(layer[backwards[-1]][1])
        return [shown_state(self._system, state) for state in reversed(backwards)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return (self._labels, self._cost) == (other._labels, other._cost)

    def __repr__(self) -> str:
        return f"Solution(moves={self._labels!r}, cost={self.cost!r})"


class PathSearch(Search):
    """A search for the cheapest sequences of moves."""

    def __init__(
        self, system: System, deadline: Deadline, algorithm: str, memory: int | None
    ) -> None:
        if algorithm not in ALGORITHMS:
            hint = did_you_mean(algorithm, [*ALGORITHMS]) or f"choose from {', '.join(ALGORITHMS)}"
            raise PuzzleError(f"there is no algorithm `{algorithm}`", None, hint)
        if memory is not None and not (isinstance(memory, int) and memory >= 1):
            raise ValueError("memory must be a whole number of megabytes, at least 1, or None")
        super().__init__(deadline)
        self.system = system
        self.memory = self.megabytes = memory or DEFAULT_MEMORY
        self._algorithm = algorithm
        self._finder: Finder | None = None
        self._routes: Iterator[Solution] | None = None
        self._over = False

    def next(self) -> Solution | None:
        if self._over:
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
        self._over = True
        self._finder = self._routes = None

    def finder(self) -> Finder:
        """Made late, as compiling the moves counts against the limits."""
        if self._finder is None:
            system = self.system
            if isinstance(system, FunctionSystem):
                system = system.heeding(self._deadline)
            self._finder = Finder(system, self._algorithm, self.memory, self.pulse)
        return self._finder

    def pulse(self) -> None:
        """Show progress, and raise if time is up."""
        self._take_stock()
        self._pause()

    @contextmanager
    def within_limits(self) -> Iterator[None]:
        """A limit ends the block and the search, and is noted in `limit`."""
        try:
            yield
        except OutOfTimeError:
            self.limit = TIME_LIMIT
        except MemoryLimitError:
            self.limit = MEMORY_LIMIT
        if self.limit is not None:
            self.close()

    def _is_optimal(self) -> bool:
        return self.warning is None

    def _finish(self) -> None:
        self.close()
        self.complete = self.warning is None

    def _take_stock(self) -> None:
        if self._finder is not None:
            self._nodes = self._finder.nodes
            if self._finder.overshot and self.found:
                self.warning = _OVERSHOT
