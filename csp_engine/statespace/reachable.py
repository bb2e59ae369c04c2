"""The whole graph that can be reached from the start."""

from __future__ import annotations

from collections.abc import Hashable
from typing import final

from csp_engine.model.expressions import Number
from csp_engine.statespace.breadth_first import flood
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import Nodes
from csp_engine.statespace.paths import unscaled
from csp_engine.statespace.space import NO_ESTIMATE, Space


@final
class Reachable:
    """Node 0 is the start. Only the nodes are kept: edges are made again when asked for."""

    def __init__(self, space: Space, meter: Meter, start_is_allowed: bool) -> None:
        self._space = space
        self._nodes = Nodes(space, meter)
        self.edge_count = 0
        if start_is_allowed:
            self._nodes, _, edges = flood(space, meter, False)
            self.edge_count = edges
        self.size = int(self._nodes.count)

    def state(self, node: int) -> Hashable:
        return self._space.state(self._nodes.keys, node * self._space.words)

    def is_goal(self, node: int) -> bool:
        return self._space.is_goal(self._nodes.keys, node * self._space.words)

    def edges(self, node: int) -> list[tuple[str, int, Number]]:
        """Each move's label, target and cost."""
        space, nodes = self._space, self._nodes
        nodes.meter.step()
        space.expand(nodes.keys, node * space.words, NO_ESTIMATE)
        return [
            (
                space.label(nodes.keys, node * space.words, space.moves[at]),
                int(nodes.find(space.keys, at * space.words)),
                unscaled(space, space.costs[at]),
            )
            for at in range(space.count)
        ]
