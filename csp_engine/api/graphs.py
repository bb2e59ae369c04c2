"""The reachable graph of a state puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

from csp_engine.api.paths import PathSearch, shown_state
from csp_engine.api.results import LimitError
from csp_engine.api.search import MEMORY_LIMIT
from csp_engine.model.expressions import Number

if TYPE_CHECKING:
    import networkx

_NODES_A_PULSE: Final = 256
# Roughly what networkx takes, in bytes, attributes included.
_NODE_BYTES: Final = 1_000
_EDGE_BYTES: Final = 600


class StateGraph:
    """Node 0 is the start. Make it and read it inside the search's `within_limits`."""

    def __init__(self, search: PathSearch) -> None:
        self._search = search
        self._reachable = search.finder().explore()
        self.size = self._reachable.size
        self.edge_count = self._reachable.edge_count

    def goal_count(self) -> int:
        return sum(map(self._reachable.is_goal, self._numbers()))

    def nodes(self) -> Iterator[tuple[int, Any, bool]]:
        """Each one's number and state, and whether it is a goal."""
        for node in self._numbers():
            state = shown_state(self._search.system, self._reachable.state(node))
            yield node, state, self._reachable.is_goal(node)

    def edges(self) -> Iterator[tuple[int, int, str, Number]]:
        """Each one's source, target, label and cost."""
        for node in self._numbers():
            for label, target, cost in self._reachable.edges(node):
                yield node, target, label, cost

    def _numbers(self) -> Iterator[int]:
        for node in range(self.size):
            if node % _NODES_A_PULSE == 0:
                self._search.pulse()
            yield node


def to_networkx(search: PathSearch, title: str | None) -> networkx.MultiDiGraph[int]:
    import networkx

    with search.within_limits():
        graph = StateGraph(search)
        if graph.size * _NODE_BYTES + graph.edge_count * _EDGE_BYTES > search.memory << 20:
            raise LimitError(MEMORY_LIMIT)
        built: networkx.MultiDiGraph[int] = networkx.MultiDiGraph(name=title or "")
        for node, state, is_goal in graph.nodes():
            built.add_node(node, state=state, goal=is_goal)
        for source, target, label, cost in graph.edges():
            built.add_edge(source, target, label=label, cost=cost)
        return built
    raise LimitError(search.limit or MEMORY_LIMIT)
