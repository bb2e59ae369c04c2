"""The weights of the regions that a graph's true edges make."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, zeros
from csp_engine.kernel.literals import Lit, View
from csp_engine.kernel.propagator import BOUNDS, SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE, Store
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.components import NO_EDGE, Components
from csp_engine.propagators.graph.reach import NO_NODE, NodeBounds, Reach

# A note is a step, plus its node, plus its edge.
_AT_LEAST: Final = 0
_AS_SMALL: Final = 1
_HEMMED_IN: Final = 2
_CUT: Final = 3
_WAY_OUT: Final = 4
_NODE: Final = 8
_EDGE: Final = 1 << 32

_SLACK: Final = 2  # how far past its least area a region's room is measured
_MAX_WAYS_OUT: Final = 3  # a region with more is not tested for one that it cannot do without
_MAX_USERS: Final = 4


@final
class Areas(Propagator):
    """Each node that has an area variable has the total weight of its region.

    A run looks only at the regions that a change touches, or that last found room where it was
    made. That can miss pruning, but not a broken constraint: the last change touches its region.
    """

    def __init__(
        self,
        store: Store,
        graph: Graph,
        literals: list[Lit],
        weights: vec[i64],
        areas: list[View | None],
        values: list[View | None],
        is_partition: bool,
    ) -> None:
        super().__init__(SLOW)
        self.regions = Components(graph, literals)
        self.weights = weights
        self.areas = NodeBounds(areas)
        self.reach = Reach(graph, literals, weights, self.areas, NodeBounds(values))
        self.is_partition = is_partition
        self.now = Reason(store)
        self.now.moment = MAX_MAGNITUDE
        size = graph.size
        # By region: its weight, the bounds that its nodes agree on, and a node with a variable.
        self.weight, self.low, self.high = zeros(size), zeros(size), zeros(size)
        self.anchor = zeros(size)
        self.settled = zeros(size)  # the last round that visited it
        self.users = vec[i64]([NO_NODE] * (_MAX_USERS * size))  # by node: who found room there
        self.ways_out = zeros(_MAX_WAYS_OUT)  # arcs
        for edge, literal in enumerate(literals):
            self.watch(literal.cell, EVERY, size + edge)
        for node in range(size):
            for view in (areas[node], values[node]):
                if view is not None:
                    self.watch(view.x, BOUNDS, node)

    def reset(self) -> None:
        for at in range(len(self.users)):
            self.users[at] = NO_NODE

    def propagate(self, store: Store) -> bool:
        graph = self.regions.graph
        self.regions.forget()
        for news in range(graph.size if self.stale else self.unread):
            tag = news if self.stale else self.inbox[news]
            if tag < graph.size:
                if not self._touch(store, tag):
                    return False
            else:
                end = 2 * (tag - graph.size)
                if not (
                    self._touch(store, graph.ends[end]) and self._touch(store, graph.ends[end + 1])
                ):
                    return False
        return True

    def _touch(self, store: Store, node: i64) -> bool:
        for at in range(_MAX_USERS * node, _MAX_USERS * (node + 1)):
            user = self.users[at]
            if user != NO_NODE and not self._visit(store, user):
                return False
        return self._visit(store, node)

    def _region(self, store: Store, node: i64) -> i64:
        regions, areas = self.regions, self.areas
        if regions.has(node):
            return regions.names[node]
        region = regions.find(store, node)
        weight: i64 = 0
        low: i64 = 0
        high: i64 = MAX_MAGNITUDE
        anchor: i64 = NO_NODE
        for at in range(region, regions.ends[region]):
            member = regions.members[at]
            weight += self.weights[member]
            if areas.has(member):
                least, most = store.bounds(areas.xs[member])
                low = max(low, least + areas.offsets[member])
                high = min(high, most + areas.offsets[member])
                anchor = member if anchor == NO_NODE else min(anchor, member)
        self.weight[region], self.anchor[region] = weight, anchor
        self.low[region], self.high[region] = max(low, weight), high
        return region

    def _visit(self, store: Store, node: i64) -> bool:
        region = self._region(store, node)
        if self.settled[region] == self.regions.round:
            return True
        self.settled[region] = self.regions.round
        if not self._share_bounds(store, region):
            return False
        ways = self._cut_misfits(store, region)
        return ways >= 0 and (
            self.anchor[region] == NO_NODE or self._find_room(store, region, ways)
        )

    def _share_bounds(self, store: Store, region: i64) -> bool:
        regions, areas = self.regions, self.areas
        for at in range(region, regions.ends[region]):
            node = regions.members[at]
            if areas.has(node):
                x, offset = areas.xs[node], areas.offsets[node]
                if not store.raise_lo(x, self.low[region] - offset, _AT_LEAST + _NODE * node):
                    return False
                if not store.lower_hi(x, self.high[region] - offset, _AS_SMALL + _NODE * node):
                    return False
        return True

    def _cut_misfits(self, store: Store, region: i64) -> i64:
        """Part it from regions that it cannot join. How many ways out are left; -1 if it fails."""
        regions, graph = self.regions, self.regions.graph
        ways: i64 = 0
        for at in range(region, regions.ends[region]):
            node = regions.members[at]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                edge = graph.edges[arc]
                if regions.is_off(store, edge):
                    continue
                other = self._region(store, graph.targets[arc])
                if other == region:
                    continue
                low = max(self.low[region], self.low[other])
                low = max(low, self.weight[region] + self.weight[other])
                if low <= min(self.high[region], self.high[other]):
                    if ways < _MAX_WAYS_OUT:
                        self.ways_out[ways] = arc
                    ways += 1
                elif not regions.put(store, edge, False, _CUT + _EDGE * edge):
                    return -1
        return ways

    def _find_room(self, store: Store, region: i64, ways: i64) -> bool:
        areas, reach, now, node = self.areas, self.reach, self.now, self.anchor[region]
        low, high = areas.lo(now, node), areas.hi(now, node)
        if high <= self.weight[region]:
            return True
        wanted = min(high, low + _SLACK)
        room = reach.measure(now, node, low, wanted, NO_EDGE, NO_NODE)
        if low > self.weight[region]:
            self._note_user(node)
        if room < wanted:
            note = _HEMMED_IN + _NODE * node
            if not store.lower_hi(areas.xs[node], room - areas.offsets[node], note):
                return False
        if low <= self.weight[region] or ways > _MAX_WAYS_OUT:
            return True
        graph = self.regions.graph
        for way in range(ways):
            arc = self.ways_out[way]
            edge = graph.edges[arc]
            if self.regions.is_on(store, edge):
                continue
            door = graph.targets[arc] if self.is_partition else i64(NO_NODE)
            if reach.measure(now, node, low, low, edge, door) >= low:
                self._note_user(node)
            elif not self.regions.put(store, edge, True, _WAY_OUT + _NODE * node + _EDGE * arc):
                return False
        return True

    def _note_user(self, user: i64) -> None:
        users, found = self.users, self.reach.found
        for at in range(found.count):
            first = _MAX_USERS * found.members[at]
            moving = user
            for slot in range(first, first + _MAX_USERS):
                users[slot], moving = moving, users[slot]
                if moving == user:
                    break

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        step, node, link = note % _NODE, note % _EDGE // _NODE, note // _EDGE
        areas, graph = self.areas, self.regions.graph
        x, offset = areas.xs[node], areas.offsets[node]
        if step == _AT_LEAST:
            self._cite_clash(why, node, NO_EDGE, 0, why.needed_lo(x, needed) + offset - 1)
        elif step == _AS_SMALL:
            self._cite_clash(
                why, node, NO_EDGE, why.needed_hi(x, needed) + offset + 1, MAX_MAGNITUDE
            )
        elif step == _CUT:
            self._cite_clash(why, graph.ends[2 * link], link, 0, MAX_MAGNITUDE)
        elif step == _HEMMED_IN:
            denied, low = why.needed_hi(x, needed) + offset + 1, areas.lo(why, node)
            self.reach.cite_walls(why, node, max(low, denied), NO_EDGE, NO_NODE)
            if low > denied:
                areas.cite_lo(why, node, low)
        else:
            edge, low = graph.edges[link], areas.lo(why, node)
            door = graph.targets[link] if self.is_partition else i64(NO_NODE)
            areas.cite_lo(why, node, low)
            self.reach.cite_walls(why, node, low, edge, door)
            if self.is_partition:
                inner = graph.ends[2 * edge] + graph.ends[2 * edge + 1] - door
                self.regions.cite_path(why, node, inner, NO_EDGE, NO_EDGE)

    def _cite_clash(self, why: Reason, start: i64, supposed: i64, low: i64, high: i64) -> None:
        """Cite the nearest part of a region that leaves it no area between these bounds."""
        regions, areas = self.regions, self.areas
        regions.start(start)
        raised_by: i64 = NO_NODE
        lowered_by: i64 = NO_NODE
        weight: i64 = 0
        visited: i64 = 0
        while max(low, weight) <= high:
            node = regions.members[visited]
            visited += 1
            weight += self.weights[node]
            if areas.has(node):
                least, most = areas.lo(why, node), areas.hi(why, node)
                if least > low:
                    low, raised_by = least, node
                if most < high:
                    high, lowered_by = most, node
            regions.grow(why, node, supposed, NO_EDGE)
        if low > high:
            weight = low
            if raised_by != NO_NODE:
                weight = high + 1
                areas.cite_lo(why, raised_by, weight)
                regions.cite_way_to(why, raised_by, supposed)
        else:
            for at in range(visited):
                if self.weights[regions.members[at]]:
                    regions.cite_way_to(why, regions.members[at], supposed)
        if lowered_by != NO_NODE:
            areas.cite_hi(why, lowered_by, weight - 1)
            regions.cite_way_to(why, lowered_by, supposed)
