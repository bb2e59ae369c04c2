"""The pattern of a deduction from an `area`: some region would be too small, or too large."""

from __future__ import annotations

from collections.abc import Collection
from typing import Final, cast, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Area, Expr, Regions, Unknown
from csp_engine.model.puzzle import Constraint
from csp_engine.reasoning.explaining.deducing.deductions import (
    PLAIN,
    TOO_LARGE,
    TOO_SMALL,
    WRONG_SIZE,
    Deduction,
    Facts,
)
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge

_MAX_PIECES: Final = 12
_MAX_VALUES: Final = 60


@final
class Measure:
    """A condition on one `area`, and on no unknown but the value in the area's own cell."""

    def __init__(self, condition: object, area: Area, graph: RegionGraph) -> None:
        self.condition = condition
        self.area = area
        self.graph = graph
        self.own = graph.cells[area.node] if graph.cells else None
        self.fitting: dict[object, list[int]] = {}  # the sizes that meet it, by that value

    def sizes(self, value: object, scratch: list[object]) -> list[int]:
        if value not in self.fitting:
            if isinstance(self.own, Unknown):
                scratch[self.own.number] = value
            self.fitting[value] = []
            counted = self.area.counted
            for size in range((len(self.graph.arcs) if counted is None else len(counted)) + 1):
                evaluator = Evaluator(scratch)
                evaluator.known[self.area] = size
                self.fitting[value] += [size] if evaluator.value(self.condition) else []
        return self.fitting[value]


@final
class RegionGraph:
    """Each arc leads to a node, if its operand has the region's value: true, for an edge."""

    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        self.cells = regions.args[len(regions.ends) // 2 :]
        self.arcs: list[list[tuple[int, object]]] = [[] for _ in range(regions.size)]
        for end, node in enumerate(regions.ends):
            other = regions.ends[end ^ 1]
            operand = self.cells[other] if self.cells else regions.args[end // 2]
            self.arcs[node].append((other, operand))


@final
class RegionPatterns:
    def __init__(self, knowledge: Knowledge, constraints: list[Constraint]) -> None:
        self.knowledge = knowledge
        self.constraints = constraints
        self.graphs: dict[Regions, RegionGraph] = {}
        self.nearby: dict[int, dict[int, list[int]]] = {}  # by a unit's first piece
        self.measures: dict[int, Measure | None] = {}
        # The case at hand: these facts, but one cell has only the values that it is said not to.
        self.facts: Facts = {}
        self.consulted: set[int] = set()  # unknowns, by number
        self.reasons: set[int] = set()  # that the last size rests on
        self.reached: list[int] = []  # the counted nodes in that size
        self.denied: dict[int, list[object]] = {}

    def measure(self, piece: int) -> Measure | None:
        if piece not in self.measures and piece < len(self.constraints):
            self.measures[piece] = self._read(self.constraints[piece].condition)
        return self.measures.get(piece)

    def _read(self, condition: object) -> Measure | None:
        leaves: dict[Expr, None] = {}
        waiting, seen = [condition], set[Expr]()
        while waiting:
            part = waiting.pop()
            if isinstance(part, (Area, Unknown)):
                leaves[part] = None
            elif isinstance(part, Expr) and part not in seen:
                seen.add(part)
                waiting += part.args
        area = next((leaf for leaf in leaves if isinstance(leaf, Area)), None)
        regions = None if area is None else area.args[0]
        if area is None or not isinstance(regions, Regions):
            return None
        if regions not in self.graphs:
            self.graphs[regions] = RegionGraph(regions)
        found = Measure(condition, area, self.graphs[regions])
        return found if all(leaf is area or leaf is found.own for leaf in leaves) else None

    def recognise(self, deduction: Deduction) -> None:
        """If one region's size is the reason for all its facts, notes the piece that asks it."""
        if deduction.pattern == PLAIN and not deduction.cases and not deduction.chain:
            self._choose(deduction, deduction.pieces[:_MAX_PIECES], deduction.premises)

    def restate(self, deduction: Deduction, unit: list[int]) -> None:
        """As `recognise`, from all that is known and any region nearby, for a plainer reason."""
        knowledge = self.knowledge
        if unit[0] not in self.nearby:
            self.nearby[unit[0]] = self._index(unit)
        numbers = [knowledge.numbers[cell] for cell in deduction.facts]
        near = [piece for number in numbers[:2] for piece in self.nearby[unit[0]].get(number, [])]
        if self._choose(deduction, near + deduction.pieces[:_MAX_PIECES], knowledge.facts):
            cells = [own for n in self.consulted for own in knowledge.cells(knowledge.xs[n])]
            deduction.premises = knowledge.about(cells + list(deduction.facts))
            deduction.pieces = [cast(int, deduction.values[0])]

    def _index(self, unit: list[int]) -> dict[int, list[int]]:
        """For each unknown, the pieces whose regions start beside it, and then at it."""
        index: dict[int, list[int]] = {}
        measures = [(piece, m) for piece in unit if (m := self.measure(piece)) is not None]
        beside = [(p, operand) for p, m in measures for _, operand in m.graph.arcs[m.area.node]]
        for piece, operand in beside + [(piece, measure.own) for piece, measure in measures]:
            if isinstance(operand, Unknown):
                index.setdefault(operand.number, []).append(piece)
        return index

    def _choose(self, deduction: Deduction, pieces: list[int], facts: Facts) -> bool:
        """A region whose value is known is the easiest to see."""
        self.facts = facts
        measures = [(p, m) for p in dict.fromkeys(pieces) if (m := self.measure(p)) is not None]
        for is_known in (True, False):
            for piece, measure in measures:
                self.denied, self.consulted = {}, set()
                if is_known == (not measure.graph.cells or _is_alone(self._left(measure.own))):
                    faults = self._faults(measure, deduction.facts)
                    if faults and PLAIN not in faults:
                        deduction.pattern = faults.pop() if len(faults) == 1 else WRONG_SIZE
                        deduction.values, deduction.ways = [piece], [self.reached]
                        return True
        return False

    def _faults(self, measure: Measure, facts: Facts) -> set[int]:
        knowledge, faults = self.knowledge, set[int]()
        for cell in facts:
            self.denied = {}
            if cell != CONSTANT:
                before, after = (
                    knowledge.candidates(cell, self.facts),
                    knowledge.candidates(cell, facts),
                )
                if isinstance(before, range) and before[measure.graph.regions.size :]:
                    return set()
                self.denied[knowledge.numbers[cell]] = [x for x in before if x not in after]
            values: Collection[object] = self._left(measure.own) if measure.graph.cells else [True]
            if (isinstance(values, range) and values[_MAX_VALUES:]) or len(values) > _MAX_VALUES:
                return set()
            if isinstance(measure.own, Unknown):
                self.consulted.add(measure.own.number)
            for value in values:
                faults.add(self._fault(measure, value))
                if PLAIN in faults:
                    return faults
        return faults

    def _fault(self, measure: Measure, value: object) -> int:
        fitting = measure.sizes(value, self.knowledge.scratch)
        is_small = not fitting or self._size(measure, value, False, fitting[0]) < fitting[0]
        is_large = not is_small and self._size(measure, value, True, fitting[-1] + 1) > fitting[-1]
        self.consulted |= self.reasons
        return TOO_SMALL if is_small else TOO_LARGE if is_large else PLAIN

    def _size(self, measure: Measure, value: object, is_sure: bool, enough: int) -> int:
        """Of what is sure to be in the region, or of what may be. It stops once it has enough."""
        counted, size, self.reasons, self.reached = measure.area.counted, 0, set(), []
        waiting, seen = [measure.area.node], {measure.area.node}
        while waiting and size < enough:
            node = waiting.pop()
            size += 1 if counted is None else counted.count(node)
            self.reached += [node] if counted is not None and node in counted else []
            for other, operand in measure.graph.arcs[node]:
                if other not in seen and self._can_join(operand, value, is_sure):
                    seen.add(other)
                    waiting.append(other)
        return size

    def _can_join(self, operand: object, value: object, is_sure: bool) -> bool:
        if isinstance(operand, Expr) and not isinstance(operand, Unknown):
            return not is_sure
        left = self._left(operand)
        joins = value in left and (_is_alone(left) or not is_sure)
        if isinstance(operand, Unknown) and joins == is_sure:
            self.reasons.add(operand.number)
        return joins

    def _left(self, operand: object) -> Collection[object]:
        if not isinstance(operand, Unknown):
            return () if isinstance(operand, Expr) else [operand]
        if operand.number in self.denied:
            return self.denied[operand.number]
        return self.knowledge.candidates(self.knowledge.xs[operand.number], self.facts)


def _is_alone(values: Collection[object]) -> bool:
    return not values[1:] if isinstance(values, range) else len(values) == 1
