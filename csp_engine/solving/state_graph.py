"""The reachable graph of a state puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

from csp_engine.model.deadline import MEMORY_LIMIT, MemoryLimitError
from csp_engine.model.expressions import Number
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.solving.limits import LimitError
from csp_engine.solving.routes import Route, RouteEnumeration, shown_state

if TYPE_CHECKING:
    import networkx

_NODES_A_PULSE: Final = 256
# Roughly what networkx takes, in bytes, attributes included.
_NODE_BYTES: Final = 1_000
_EDGE_BYTES: Final = 600


class StateGraph:
    """Node 0 is the start. Make it and read it inside the search's `within_limits`."""

    def __init__(self, search: RouteEnumeration) -> None:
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

    def cheapest_path(self) -> tuple[list[int], Route | None]:
        """Its nodes and its moves, by the search's algorithm; none if no goal can be reached."""
        path = next(self._search.finder().paths(), None)
        if path is None:
            return [], None
        route = Route(self._search.system, path.labels, path.cost, path.end)
        states = [state for _, state, _ in self.nodes()]
        return [states.index(state) for state in route.states], route

    def _numbers(self) -> Iterator[int]:
        for node in range(self.size):
            if node % _NODES_A_PULSE == 0:
                self._search.pulse()
            yield node


def has_more_states(search: RouteEnumeration, most: int) -> bool:
    """Looks no further than that many, so it is quick even where the graph has no end."""
    system = search.system
    waiting = [system.start] if system.start_is_allowed else []
    seen = set(waiting)
    with DEEP_RECURSION:
        while waiting and len(seen) <= most:
            search.pulse()
            for step in system.successors(waiting.pop(0)):
                if step.state not in seen:
                    seen.add(step.state)
                    waiting.append(step.state)
    return len(seen) > most


def to_networkx(search: RouteEnumeration, title: str | None) -> networkx.MultiDiGraph[int]:
    import networkx

    with search.within_limits():
        graph = StateGraph(search)
        if graph.size * _NODE_BYTES + graph.edge_count * _EDGE_BYTES > search.memory << 20:
            raise MemoryLimitError
        built: networkx.MultiDiGraph[int] = networkx.MultiDiGraph(name=title or "")
        for node, state, is_goal in graph.nodes():
            built.add_node(node, state=state, goal=is_goal)
        for source, target, label, cost in graph.edges():
            built.add_edge(source, target, label=label, cost=cost)
        return built
    raise LimitError(search.limits.reached or MEMORY_LIMIT)
