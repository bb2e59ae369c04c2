"""The marks of a puzzle of lines: numbers in cells and on points, and pearls."""

from __future__ import annotations

import itertools
from collections import defaultdict

from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.pictures.marks.boards import STEPS, Edge, Lattice, Point, moved
from csp_engine.pictures.marks.facts import Facts

Arm = tuple[Point, int]  # a step from a point, and how many edges long the path is that way


def mark_lines(lattice: Lattice, facts: Facts) -> None:
    edges = {unknown: edge for edge, unknown in lattice.edges.items()}
    _mark_counts(lattice, facts, edges)
    for clue in facts.undrawn_clues():
        scope = facts.scope(clue.condition)
        if 1 < len(scope) <= 2 * len(STEPS) and all(
            u in edges and u.kind == BOOLEAN for u in scope
        ):
            pearl = _pearl(lattice, facts, clue.condition, {edges[u]: u for u in scope})
            if pearl is not None and lattice.pearls.setdefault(*pearl) == pearl[1]:
                facts.mark_drawn(clue)
    for fact in facts:
        unknown, value = fact.given() or (None, None)
        if unknown is not None and unknown in edges:
            fact.drawn = lattice.givens.setdefault(edges[unknown], value) == value


def _mark_counts(lattice: Lattice, facts: Facts, edges: dict[Unknown, Edge]) -> None:
    meeting: dict[Point, set[Edge]] = defaultdict(set)
    for edge in lattice.edges:
        for point in edge:
            meeting[point].add(edge)
    for fact in facts:
        terms, target = fact.total() or ([], 0)
        counted = {edges[term] for term in terms if isinstance(term, Unknown) and term in edges}
        if not counted or len(counted) != len(terms):
            continue
        corner = min(counted)[0]
        if counted == _sides(corner):
            fact.drawn = lattice.faces.setdefault(corner, target) == target
        for point in min(counted):
            if meeting[point] == counted and point not in lattice.degrees and not fact.drawn:
                lattice.degrees[point] = target
                fact.drawn = True


def _sides(corner: Point) -> set[Edge]:
    right, below, opposite = (moved(corner, step) for step in ((0, 1), (1, 0), (1, 1)))
    return {(corner, right), (corner, below), (right, opposite), (below, opposite)}


def _pearl(
    lattice: Lattice, facts: Facts, condition: object, scope: dict[Edge, Unknown]
) -> tuple[Point, bool] | None:
    """Tries a clue on each way through a point, to see if it is that of a pearl there."""
    for point in sorted({point for edge in scope for point in edge}):
        arms = {
            (step, length): edges
            for step in STEPS
            for length in (1, 2)
            if (edges := _arm_edges(point, step, length)) <= lattice.edges.keys()
        }
        if not scope.keys() <= set().union(*arms.values()):
            continue
        ways = [(a, b) for a, b in itertools.combinations(arms, 2) if a[0] != b[0]]
        trials = [[edge in arms[a] or edge in arms[b] for edge in scope] for a, b in ways]
        verdicts = facts.verdicts(condition, list(scope.values()), [[False] * len(scope), *trials])
        for turns in (False, True):
            if verdicts == [False, *(_suits_pearl(a, b, turns) for a, b in ways)] and any(verdicts):
                return point, turns
    return None


def _arm_edges(point: Point, step: Point, length: int) -> set[Edge]:
    path = sorted(moved(point, step, k) for k in range(length + 1))
    return set(itertools.pairwise(path))


def _suits_pearl(a: Arm, b: Arm, turns: bool) -> bool:
    is_straight, is_long = moved(a[0], b[0]) == (0, 0), a[1] == b[1] == 2
    return is_long and not is_straight if turns else is_straight and not is_long
