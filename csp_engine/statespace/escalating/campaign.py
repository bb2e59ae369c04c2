"""The search for one cheapest path: plain at first, and with more help the longer it takes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.model.deadline import MemoryLimitError
from csp_engine.model.states import System
from csp_engine.model.walking import conjuncts
from csp_engine.statespace.best_first import BestFirst
from csp_engine.statespace.breadth_first import from_both_ends, from_the_start
from csp_engine.statespace.deepening import Deepening
from csp_engine.statespace.errors import RestartError
from csp_engine.statespace.escalating.dense import by_layers
from csp_engine.statespace.escalating.shelf import MOST_FAMILIES, Shelf, put_back, shelf_for
from csp_engine.statespace.escalating.study import Study, can_study
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.packed import PackedSpace
from csp_engine.statespace.space import Space

_BLIND: Final = ("bfs", "bidirectional")
_GUIDED: Final = ("astar", "idastar")
_PARTS_A_STATE: Final = 40  # so many conditions on several slots double the time of an expansion
_ENTRIES_A_STATE: Final = 8  # a search visits one state in the time that builds so many entries


@final
class Patience:
    """How many states a search visits before each step, and the size of each plan's databases.

    A size that is given twice is for two families that see different things.
    """

    def __init__(self, plain: int, blind: int, entries: list[int]) -> None:
        self.plain = plain
        self.blind = blind
        self.entries = entries


USUAL: Final = Patience(40_000, 1_000_000, [1 << 20, 1 << 20, 1 << 24, 1 << 24, 1 << 28])


@final
class Campaign:
    """Each step is an alarm within a search, which raises `RestartError` if it changes the plan."""

    def __init__(
        self, system: System, space: Space, meter: Meter, algorithm: str, patience: Patience
    ) -> None:
        self.system = system
        self.space = space
        self.meter = meter
        self.patience = patience
        self.is_free = algorithm == "auto"
        self.algorithm = self._choose() if self.is_free else algorithm
        # What to try next, each time that memory runs out.
        self.fallbacks = ["idastar"] if self.is_free and system.has_estimate else []
        self.study: Study | None = None
        self.shelf: Shelf | None = None
        self.must_grow = False

    def _choose(self) -> str:
        if self.system.has_estimate:
            return "astar"
        return self._blind(self.space) if self.system.unit_costs else "dijkstra"

    def _blind(self, space: Space) -> str:
        return "bidirectional" if len(space.goal) else "bfs"

    def run(self) -> list[vec[i64]]:
        """The keys along the path; none if there is no path."""
        if isinstance(self.space, PackedSpace) and can_study(self.space):
            always = len(conjuncts(self.space.rules.always)) - 1
            parts = sum([len(move.test.parts) + always for move in self.space.compiled])
            slowness = min(10, 1 + parts // _PARTS_A_STATE)
            self.meter.set_alarm(2 + self.patience.plain // slowness, self._take_up_study)
        try:
            while True:
                try:
                    return self._attempt()
                except RestartError:
                    pass
                except MemoryLimitError:
                    if not self.fallbacks:
                        raise
                    self.algorithm = self.fallbacks.pop(0)
                self.space.release(1)
        finally:
            self.meter.clear_alarm()
            if self.shelf is not None:
                put_back(self.shelf)

    def _attempt(self) -> list[vec[i64]]:
        study, shelf, meter = self.study, self.shelf, self.meter
        meter.held = 0 if shelf is None else shelf.bytes_held()
        if study is None:
            return self._search(self.space)
        if shelf is not None and self.algorithm in _GUIDED:
            return study.space.lifted(self._guided(study, shelf))
        if study.is_dense and self.algorithm in _BLIND:
            meter.clear_alarm()
            is_two_sided = self.algorithm == "bidirectional"
            return study.space.lifted(by_layers(study.space, study.pages(meter), is_two_sided))
        return study.space.lifted(self._search(study.space))

    def _search(self, space: Space) -> list[vec[i64]]:
        if self.algorithm == "bfs":
            return from_the_start(space, self.meter)
        if self.algorithm == "bidirectional":
            return from_both_ends(space, self.meter)
        if self.algorithm == "idastar":
            return Deepening(space, self.meter).run()
        search = BestFirst(space, self.meter, self.algorithm == "astar", False)
        search.run()
        return search.nodes.keys_back_from(search.goals[0])[::-1] if search.goals else []

    def _guided(self, study: Study, shelf: Shelf) -> list[vec[i64]]:
        """Larger databases are built once searches have taken as long as building them will."""
        meter = self.meter
        meter.clear_alarm()
        if shelf.plans and (self.must_grow or shelf.bound is None):
            study.space.bound = None
            shelf.grow(meter)
        self.must_grow, study.space.bound, meter.held = False, shelf.bound, shelf.bytes_held()
        if shelf.plans:
            due = shelf.next_entries() // _ENTRIES_A_STATE - shelf.searched
            meter.set_alarm(max(due, self.patience.plain), self._ask_for_more)
        before = meter.visited
        try:
            return self._search(study.space)
        finally:
            shelf.searched += meter.visited - before

    def _ask_for_more(self) -> None:
        self.must_grow = True
        raise RestartError

    def _take_up_study(self) -> None:
        packed, meter = self.space, self.meter
        assert isinstance(packed, PackedSpace)
        held, visited = meter.held, meter.visited
        try:
            study = Study(packed, meter)
        except MemoryLimitError:
            return
        finally:
            meter.held, meter.visited = held, visited
        if study.anatomy is not None and (self.is_free or self.algorithm in _GUIDED):
            self.shelf = shelf_for(
                study.anatomy, packed.layout, meter.memory, self.patience.entries
            )
        has_patterns = self.shelf is not None and bool(self.shelf.plans or self.shelf.bound)
        if self.is_free and self.algorithm in _BLIND:
            self.algorithm = self._blind(study.space)
            if has_patterns and not study.is_dense:
                meter.set_alarm(self.patience.blind, self._weigh_patterns)
                self.fallbacks = ["astar"]
        elif self.is_free and self.algorithm == "dijkstra" and has_patterns:
            self.algorithm = "astar"
        elif (
            self.is_free and self.algorithm == "astar" and study.is_dense and self.system.unit_costs
        ):
            self.fallbacks.insert(0, self._blind(study.space))
        self.study = study
        if study.is_quicker or (has_patterns and self.algorithm in _GUIDED):
            raise RestartError

    def _weigh_patterns(self) -> None:
        """Turn to A* if small databases see nearly as far as blind search has got."""
        shelf, study, meter = self.shelf, self.study, self.meter
        assert shelf is not None and study is not None
        while shelf.plans and len(shelf.families) < MOST_FAMILIES:
            held = shelf.bytes_held()
            shelf.grow(meter)
            meter.held += shelf.bytes_held() - held
        if (
            shelf.bound is not None
            and 4 * shelf.bound.value(study.space.start, 0) > 3 * meter.proved
        ):
            self.algorithm, self.fallbacks = "astar", [self.algorithm, "idastar"]
            raise RestartError
