"""What can be asked of a system: one cheapest path, all of them, or its graph."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Final, TypeVar, final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.states import System
from csp_engine.statespace.best_first import BestFirst
from csp_engine.statespace.errors import RescaleError
from csp_engine.statespace.escalating.campaign import USUAL, Campaign
from csp_engine.statespace.interned import InternedSpace
from csp_engine.statespace.layout import MAX_DOMAIN, size_of
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.packed import PackedSpace
from csp_engine.statespace.paths import Cheapest, Path, trace
from csp_engine.statespace.reachable import Reachable
from csp_engine.statespace.space import Space

ALGORITHMS: Final = ("auto", "bfs", "bidirectional", "dijkstra", "astar", "idastar")
DEFAULT_MEMORY: Final = 900  # megabytes, so that the whole process stays under a gigabyte

_Answer = TypeVar("_Answer")


@final
class Finder:
    def __init__(
        self, system: System, algorithm: str, memory: int, pulse: Callable[[], None]
    ) -> None:
        if algorithm in ("bfs", "bidirectional") and not system.unit_costs:
            message = f"`{algorithm}` finds the fewest moves, but these moves have costs"
            raise PuzzleError(message, None, "use `dijkstra`, or `auto`")
        self.system = system
        self.wanted = algorithm
        self.algorithm = algorithm
        self.overshot = False
        self.meter = Meter(memory << 20, pulse)
        self.scale = 1
        self.patience = USUAL

    @property
    def nodes(self) -> int:
        return self.meter.visited

    def paths(self) -> Iterator[Path]:
        """The first comes from the quickest search; only the others need every tie kept."""
        first = self._run(self._first) if self.system.start_is_allowed else None
        if first is None:
            return
        yield first
        if not self.overshot:
            for path in self._run(self._cheapest).paths():
                if path.labels != first.labels:
                    yield path

    def count(self) -> int:
        return self._run(self._cheapest).count() if self.system.start_is_allowed else 0

    def explore(self) -> Reachable:
        return self._run(self._reachable)

    def _run(self, search: Callable[[Space], _Answer]) -> _Answer:
        while True:
            self.meter.held = 0
            self.system.heed(self.meter.pulse)
            try:
                with DEEP_RECURSION:
                    return search(self._space())
            except RescaleError as error:
                self.scale = error.scale
            finally:
                self.system.heed(None)

    def _space(self) -> Space:
        rules = self.system.rules
        if rules is None or any(size_of(slot) > MAX_DOMAIN for slot in rules.slots):
            return InternedSpace(self.system, self.scale)
        return PackedSpace(self.system, rules, self.scale, self.meter)

    def _reachable(self, space: Space) -> Reachable:
        return Reachable(space, self.meter, self.system.start_is_allowed)

    def _cheapest(self, space: Space) -> Cheapest:
        estimated = self.system.has_estimate and self.wanted in ("auto", "astar", "idastar")
        self.algorithm = "astar" if estimated else "dijkstra"
        cheapest = Cheapest(BestFirst(space, self.meter, estimated, True))
        self.overshot = self.overshot or (estimated and cheapest.overshot)
        return cheapest

    def _first(self, space: Space) -> Path | None:
        if self.wanted == "bidirectional" and not len(space.goal):
            message = "a search from both ends needs one goal state, and moves that can be undone"
            hint = "give every `state` a small domain and a value in the `goal`, or use `bfs`"
            raise PuzzleError(message, None, hint)
        campaign = Campaign(self.system, space, self.meter, self.wanted, self.patience)
        keys = campaign.run()
        self.algorithm = campaign.algorithm
        if not keys:
            return None
        path, overshot = trace(space, keys, self.meter)
        self.overshot = overshot and self.algorithm in ("astar", "idastar")
        return path
