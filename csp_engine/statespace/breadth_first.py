"""Breadth-first search, from one end or from both. The order of the nodes is the queue."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import NONE, Nodes
from csp_engine.statespace.space import NO_ESTIMATE, Space


def flood(space: Space, meter: Meter, until_goal: bool) -> tuple[Nodes, i64, i64]:
    """The nodes, the first goal among them if one was asked for, and how many edges were seen."""
    nodes = Nodes(space, meter)
    nodes.reach(space.start, 0, NONE, 0)
    if until_goal and space.is_goal(space.start, 0):
        return nodes, 0, 0
    words = space.words
    edges: i64 = 0
    node: i64 = 0
    while node < nodes.count:
        depth = meter.proved = nodes.costs[node] + 1
        nodes.step()
        space.expand(nodes.keys, node * words, NO_ESTIMATE)
        edges += space.count
        for at in range(space.count):
            known = nodes.count
            found = nodes.reach(space.keys, at * words, node, depth)
            if until_goal and found == known and space.is_goal(nodes.keys, found * words):
                return nodes, found, edges
        node += 1
    return nodes, NONE, edges


def from_the_start(space: Space, meter: Meter) -> list[vec[i64]]:
    """The keys along a shortest path; none if there is no path."""
    nodes, goal, _ = flood(space, meter, True)
    return nodes.keys_back_from(goal)[::-1]


def from_both_ends(space: Space, meter: Meter) -> list[vec[i64]]:
    """Grows the smaller frontier by a whole layer at a time, so the first meeting is the best."""
    ahead, behind = Nodes(space, meter), Nodes(space, meter)
    ahead.reach(space.start, 0, NONE, 0)
    if ahead.find(space.goal, 0) != NONE:
        return [space.start]
    behind.reach(space.goal, 0, NONE, 0)
    done_ahead: i64 = 0
    done_behind: i64 = 0
    meter.proved = 0
    while done_ahead < ahead.count and done_behind < behind.count:
        meter.proved += 1
        if ahead.count - done_ahead <= behind.count - done_behind:
            end = ahead.count
            near, far = _grow_layer(space, ahead, behind, done_ahead, True)
            done_ahead = end
        else:
            end = behind.count
            far, near = _grow_layer(space, behind, ahead, done_behind, False)
            done_behind = end
        if near != NONE:
            return ahead.keys_back_from(near)[::-1] + behind.keys_back_from(far)[1:]
    return []


def _grow_layer(
    space: Space, nodes: Nodes, others: Nodes, first: i64, forward: bool
) -> tuple[i64, i64]:
    """Expand the nodes from `first` on; return a state that both sides have, as a node of each."""
    words = space.words
    end = nodes.count
    for node in range(first, end):
        nodes.step()
        if forward:
            space.expand(nodes.keys, node * words, NO_ESTIMATE)
        else:
            space.expand_back(nodes.keys, node * words)
        for at in range(space.count):
            known = nodes.count
            if nodes.reach(space.keys, at * words, node, 0) == known:
                met = others.find(space.keys, at * words)
                if met != NONE:
                    return known, met
    return NONE, NONE
