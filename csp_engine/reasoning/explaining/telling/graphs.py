"""The pattern of a deduction from `loop`, `acyclic`, `partition` or `connected`."""

from __future__ import annotations

from typing import Final, cast, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.evaluator import leaders
from csp_engine.model.expressions import Call
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.reasoning.explaining.deducing.deductions import (
    BRANCH,
    CLOSED_LOOP,
    CUT_OFF,
    DEAD_END,
    ENCLOSED,
    PLAIN,
    SMALL_LOOP,
    WAY_ON,
    Deduction,
    Facts,
)
from csp_engine.reasoning.explaining.deducing.ladder import Ladder

_RELATIONS: Final = ("loop", "acyclic", "partition", "connected")


@final
class GraphPatterns:
    def __init__(self, ladder: Ladder) -> None:
        self.knowledge = ladder.knowledge
        self.constraints = ladder.pieces.constraints
        self.regions = ladder.alone.regions
        self.literals: dict[int, list[tuple[int, int]]] = {}

    def recognise(self, deduction: Deduction) -> None:
        """Gives it its pattern, with the point where lines meet, or two things that are parted."""
        self.regions.recognise(deduction)
        pieces = deduction.pieces
        if deduction.pattern != PLAIN or len(pieces) != 1 or pieces[0] >= len(self.constraints):
            return
        call = self.constraints[pieces[0]].condition
        if not isinstance(call, Call) or call.relation.name not in _RELATIONS:
            return
        if pieces[0] not in self.literals:
            found = [self.knowledge.literal(operand) for operand in call.args]
            self.literals[pieces[0]] = [each or (CONSTANT, -1) for each in found]
        literals, name = self.literals[pieces[0]], call.relation.name
        if (CONSTANT, -1) in literals or deduction.cases or deduction.chain:
            return
        known = self._truths(literals, deduction.premises)
        news = {
            at: truth
            for at, truth in self._truths(literals, deduction.facts).items()
            if at not in known
        }
        if len(news) < len(deduction.facts) and not deduction.is_contradiction:
            return
        graph = call.data
        if isinstance(graph, Graph) and name != "connected":
            if name == "loop" and self._at_a_point(deduction, literals, graph, known | news):
                return
            deduction.pattern = _of_cycles(name, graph, known, news)
        if deduction.pattern == PLAIN and name in ("loop", "connected"):
            parted = _parted(graph, len(literals), known, news)
            if parted and all(literals[at][0] != CONSTANT for at in parted):
                deduction.pattern, deduction.cells = CUT_OFF, [literals[at][0] for at in parted]

    def _truths(self, literals: list[tuple[int, int]], facts: Facts) -> dict[int, bool]:
        truths: dict[int, bool] = {}
        for at, (cell, mask) in enumerate(literals):
            state = 1 if cell == CONSTANT else self.knowledge.state(cell, facts)
            if not state & mask or not state & ~mask:
                truths[at] = bool(state & mask)
        return truths

    def _at_a_point(
        self,
        deduction: Deduction,
        literals: list[tuple[int, int]],
        graph: Graph,
        truths: dict[int, bool],
    ) -> bool:
        edges = [at for at in truths if literals[at][0] != CONSTANT]
        for end in [2 * edges[0], 2 * edges[0] + 1] if edges else []:
            node = graph.ends[end]
            meeting = [
                int(graph.edges[arc]) for arc in range(graph.starts[node], graph.starts[node + 1])
            ]
            lines = [at for at in meeting if truths.get(at)]
            if set(edges) <= set(meeting) and (len(lines) > 1 or set(meeting) <= set(truths)):
                is_drawn = any(literals[at][0] in deduction.facts for at in lines)
                is_stuck = deduction.is_contradiction and len(lines) == 1
                deduction.pattern = (
                    WAY_ON if is_drawn or is_stuck else BRANCH if lines else DEAD_END
                )
                deduction.cells, deduction.values = [literals[edges[0]][0]], [end & 1]
                return True
        return False


def _of_cycles(name: str, graph: Graph, known: dict[int, bool], news: dict[int, bool]) -> int:
    ends = [int(end) for end in graph.ends]
    lines = [known.get(at, False) for at in range(len(ends) // 2)]
    regions = leaders(graph.size, ends, lines)
    if name == "partition":
        return ENCLOSED
    if len(set(regions)) + lines.count(True) > graph.size:
        return CLOSED_LOOP if news else SMALL_LOOP
    closing = [
        at for at in news if not news[at] and regions[ends[2 * at]] == regions[ends[2 * at + 1]]
    ]
    return SMALL_LOOP if news and len(closing) == len(news) else PLAIN


def _parted(data: object, count: int, known: dict[int, bool], news: dict[int, bool]) -> list[int]:
    """Two true members that nothing could join, were any one of the new facts false."""
    pair: list[int] = []
    for changed in list(news) or [-1]:
        truths = known | ({changed: not news[changed]} if news else {})
        regions = _regions(data, [truths.get(at, True) for at in range(count)])
        members = [at for at, truth in truths.items() if truth]
        if not pair and members:
            first = min([(at != changed, regions.count(regions[at]), at) for at in members])[2]
            pair = [first, *[at for at in members if regions[at] != regions[first]][:1]]
        near = changed if truths.get(changed) else pair[0] if pair else -1
        if len(pair) < 2 or regions[near] == regions[pair[1]]:
            return []
    return pair


def _regions(data: object, is_open: list[bool]) -> list[int]:
    """A leader for each edge of a graph, or for each cell of a grid of this width."""
    if isinstance(data, Graph):
        ends = [int(end) for end in data.ends]
        points = leaders(data.size, ends, is_open)
        return [points[end] for end in ends[::2]]
    width, count = cast(int, data), len(is_open)
    pairs = [(at, at + 1) for at in range(count) if (at + 1) % width]
    pairs += [(at, at + width) for at in range(count - width)]
    joins = [is_open[a] and is_open[b] for a, b in pairs]
    return leaders(count, [at for pair in pairs for at in pair], joins)
