"""Paths in the author's terms: one from its keys, or all the cheapest."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import whole
from csp_engine.model.expressions import Number
from csp_engine.statespace.best_first import BestFirst
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import NONE
from csp_engine.statespace.space import NO_ESTIMATE, Space, same_key

Group = frozenset[int]  # the nodes that one sequence of labels can lead to
_BYTES_AN_EDGE = 300


@final
class Path:
    def __init__(self, labels: list[str], cost: Number, end: Hashable) -> None:
        self.labels = labels
        self.cost = cost
        self.end = end


def unscaled(space: Space, cost: int) -> Number:
    return cost if space.scale == 1 else cast(Number, whole(Fraction(cost, space.scale)))


def trace(space: Space, keys: list[vec[i64]], meter: Meter) -> tuple[Path, bool]:
    """The path through these keys, and whether the estimate overshoots anywhere along it."""
    labels: list[str] = []
    cost = highest = 0
    for place, key in enumerate(keys):
        meter.step()
        highest = max(highest, cost + int(space.estimate(key, 0)))
        if place + 1 < len(keys):
            space.expand(key, 0, NO_ESTIMATE)
            best: i64 = NONE
            for at in range(space.count):
                arrives = same_key(space.keys, at * space.words, keys[place + 1], 0, space.words)
                if arrives and (best == NONE or space.costs[at] < space.costs[best]):
                    best = at
            if best == NONE:
                raise PuzzleError("the successors of a state changed during the search")
            cost += int(space.costs[best])
            labels.append(space.label(key, 0, space.moves[best]))
    return Path(labels, unscaled(space, cost), space.state(keys[-1], 0)), highest > cost


@final
class Cheapest:
    """The graph of all cheapest paths, read so that equal sequences of labels are one."""

    def __init__(self, search: BestFirst) -> None:
        search.run()
        self.space = search.space
        self.nodes = search.nodes
        self.cost = min([int(self.nodes.costs[goal]) for goal in search.goals] or [0])
        self.goals = {goal for goal in search.goals if self.nodes.costs[goal] == self.cost}
        self.useful = set(self.goals)
        self.overshot = False
        self.branches: dict[Group, list[tuple[str, Group]]] = {}
        waiting = list(self.goals)
        while waiting:
            node = waiting.pop()
            self.nodes.step()
            rest = self.space.estimate(self.nodes.keys, node * self.space.words)
            self.overshot = self.overshot or self.nodes.costs[node] + rest > self.cost
            for parent in [int(self.nodes.parents[node]), *search.ties.get(node, [])]:
                if parent != NONE and parent not in self.useful:
                    self.useful.add(parent)
                    waiting.append(parent)

    def _branches(self, group: Group) -> list[tuple[str, Group]]:
        if group not in self.branches:
            space, nodes = self.space, self.nodes
            targets: dict[str, set[int]] = {}
            for node in sorted(group - self.goals):
                nodes.step()
                space.expand(nodes.keys, node * space.words, NO_ESTIMATE)
                for at in range(space.count):
                    target = int(nodes.find(space.keys, at * space.words))
                    if target == node or target not in self.useful:
                        continue
                    if nodes.costs[node] + space.costs[at] == nodes.costs[target]:
                        label = space.label(nodes.keys, node * space.words, space.moves[at])
                        targets.setdefault(label, set()).add(target)
            nodes.meter.trade(0, _BYTES_AN_EDGE * (1 + len(targets)))
            self.branches[group] = [(label, frozenset(each)) for label, each in targets.items()]
        return self.branches[group]

    def count(self) -> int:
        counts: dict[Group, int] = {}
        opened: set[Group] = set()
        waiting: list[tuple[Group, bool]] = [(frozenset([0]), False)]
        while waiting:
            group, is_ready = waiting.pop()
            if is_ready:
                ends_here = 0 if group.isdisjoint(self.goals) else 1
                counts[group] = ends_here + sum([counts[to] for _, to in self._branches(group)])
            elif group not in counts:
                if group in opened:
                    hint = "give some move of the cycle a cost above 0"
                    message = "a cycle of free moves makes the cheapest sequences endless in number"
                    raise PuzzleError(message, None, hint)
                opened.add(group)
                waiting.append((group, True))
                waiting.extend([(to, False) for _, to in self._branches(group)])
        return counts[frozenset([0])]

    def paths(self) -> Iterator[Path]:
        self.count()
        labels: list[str] = []
        waiting: list[tuple[int, str, Group]] = [(0, "", frozenset([0]))]
        while waiting:
            depth, label, group = waiting.pop()
            self.nodes.step()
            del labels[depth:]
            labels.append(label)
            if not group.isdisjoint(self.goals):
                end = self.space.state(self.nodes.keys, min(group & self.goals) * self.space.words)
                yield Path(labels[1:], unscaled(self.space, self.cost), end)
            waiting.extend([(depth + 1, each, to) for each, to in self._branches(group)[::-1]])
