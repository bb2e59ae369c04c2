"""The first rung: what one piece implies, with what is known about its unknowns."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.puzzle import RULE, STRUCTURE
from csp_engine.reasoning.explaining.deducing.backbone import Backbone
from csp_engine.reasoning.explaining.deducing.cages import Cages
from csp_engine.reasoning.explaining.deducing.deductions import (
    GIVEN,
    PLAIN,
    Deduction,
    Facts,
    bits_of,
    contradiction,
    include,
    include_all,
)
from csp_engine.reasoning.explaining.deducing.houses import House, house_of
from csp_engine.reasoning.explaining.deducing.knowledge import PENCILLED
from csp_engine.reasoning.explaining.deducing.pieces import MAX_NEAR, Pieces
from csp_engine.reasoning.explaining.deducing.prover import IMPLIED, Prover
from csp_engine.reasoning.explaining.deducing.regions import RegionPatterns
from csp_engine.reasoning.explaining.deducing.tracer import Tracer
from csp_engine.solving.outcome import FAILURE, FIXPOINT

# What takes the search longer than this is not seen by looking at one constraint.
GLANCE: Final = 5
_MAX_FACTS: Final = 200
_MAX_STUDIED: Final = 5_000  # with more units, each question to the search costs too much
_OBSCURE: Final = 3  # as a size

# The turns of the queues. Values are crossed off first, and a whole board is looked at last.
_OUTRIGHT: Final = 0
_HOUSE: Final = 1
NEAR: Final = 2
_FAR: Final = 3


@final
class Alone:
    """Propagation finds the simplest deductions. For a piece of few unknowns, search finds all."""

    def __init__(self, pieces: Pieces, tracer: Tracer) -> None:
        self.pieces = pieces
        self.tracer = tracer
        self.knowledge = knowledge = tracer.knowledge
        self.units = pieces.units()
        self.cells = [
            [cell for number in scope for cell in knowledge.cells(knowledge.xs[number])]
            for scope in pieces.scopes
        ]
        self.houses: dict[int, House] = {}
        for piece, constraint in enumerate(pieces.constraints):
            house = house_of(knowledge, piece, constraint.condition)
            # A reader crosses off by the rules of the game unasked, but not by a clue.
            is_a_rule = constraint.role == (STRUCTURE if pieces.is_logic_grid else RULE)
            if house is not None and (is_a_rule or (house.cells[2:] and not pieces.is_logic_grid)):
                self.houses[piece] = house
        self.cages = Cages(knowledge, pieces, self.houses)
        self.regions = RegionPatterns(knowledge, pieces.constraints)
        self.readers: dict[int, list[int]] = {cell: [] for cell in knowledge.start}  # units
        for unit, members in enumerate(self.units):
            for cell in self.cells[members[0]]:
                self.readers[cell].append(unit)
        self.queues: list[deque[int]] = [deque(), deque(), deque(), deque()]
        self.turns = [self._turn(members[0]) for members in self.units]
        self.queued: set[int] = set()
        order = [(len(pieces.scopes[members[0]]), unit) for unit, members in enumerate(self.units)]
        for _, unit in sorted(order):
            self._enqueue(unit)
        self.put_off: list[Deduction] = []  # until no value is found without them
        self.backbones: dict[int, Backbone] = {}
        self.offers: dict[int, Deduction | None] = {}  # of the units whose scope has not changed

    def _turn(self, piece: int) -> int:
        size = len(self.pieces.scopes[piece])
        if piece in self.houses:
            return _HOUSE
        return _OUTRIGHT if size <= 1 else NEAR if size <= MAX_NEAR else _FAR

    def _enqueue(self, unit: int) -> None:
        if unit not in self.queued:
            self.queued.add(unit)
            self.queues[self.turns[unit]].append(unit)

    def add(self, deduction: Deduction) -> None:
        """Make a deduction of any rung known."""
        for cell in self.knowledge.add(deduction):
            for unit in self.readers[cell]:
                self.offers.pop(unit, None)
                self._enqueue(unit)

    @property
    def is_busy(self) -> bool:
        return bool(self.queued or self.put_off)

    def glance(self) -> None:
        """Make the simplest deductions of the next unit that is waiting."""
        if not self.queued:
            waiting, self.put_off = self.put_off, []
            for deduction in waiting:
                self.add(deduction)
            return
        unit = next(queue for queue in self.queues if queue).popleft()
        self.queued.remove(unit)
        members = self.units[unit]
        impossible = [piece for piece in members if self.tracer.is_impossible(piece)]
        if impossible:
            self.add(contradiction(impossible[:1], {}))
        elif members[0] in self.houses:
            self._glance_at_house(self.houses[members[0]])
        elif members[0] in self.cages.stated:
            found = self.cages.stated[members[0]].deduce(self.knowledge, self.knowledge.facts)
            self.offers[unit] = found if found.facts else None
            if found.is_simple:
                self.add(found)
        else:
            self._propagate(unit)

    def _glance_at_house(self, house: House) -> None:
        crossings = house.crossings()
        for crossing in crossings:
            self.add(crossing)
        if not crossings and not self.queues[_HOUSE] and (found := house.last_place()) is not None:
            self.add(found)

    def _propagate(self, unit: int) -> None:
        tracer, knowledge, members = self.tracer, self.knowledge, self.units[unit]
        cells = self.cells[members[0]]
        is_near = self.turns[unit] != _FAR
        outcome = tracer.start(members, knowledge.about(cells))
        if outcome is FAILURE:
            self.add(contradiction(members, tracer.refutation().premises))
        best: Deduction | None = None
        for found in self._traced(members, is_near) if outcome is FIXPOINT else []:
            found.pieces = found.pieces or members
            if len(members) == 1 and self.pieces.is_given(members[0]):
                found.pattern = GIVEN
            if found.is_simple and self.turns[unit] != _OUTRIGHT and self._is_slight(found):
                self.put_off.append(found)
            elif found.is_simple:
                self.add(found)
            elif best is None or self._weight(found) < self._weight(best):
                best = found
        if (not is_near or len(self.units) > _MAX_STUDIED) and unit not in self.queued:
            self.offers[unit] = best

    def _is_slight(self, deduction: Deduction) -> bool:
        """Whether it settles nothing, among more values than anyone pencils in."""
        knowledge, after = self.knowledge, deduction.facts.copy()
        for cell in deduction.facts:
            if knowledge.start[cell] > 0 and knowledge.start[cell].bit_count() <= PENCILLED:
                return False
            include_all(after, knowledge.about(knowledge.cells(cell)))
        return not any(knowledge.is_fixed(cell, after) for cell in deduction.facts)

    def _weight(self, deduction: Deduction) -> int:
        return deduction.size + (_OBSCURE if self._is_slight(deduction) else 0)

    def _traced(self, members: list[int], is_near: bool) -> list[Deduction]:
        """What the last propagation found. Facts that have the same reason are one deduction."""
        tracer, knowledge, own = self.tracer, self.knowledge, set(self.cells[members[0]])
        found: list[Deduction] = []
        for cell, payload in tracer.news():
            if cell not in own or knowledge.is_restless(cell):
                continue
            for part in bits_of(payload) if is_near and payload > 0 else [payload]:
                traced = tracer.trace({cell: part})
                if not is_near and len(tracer.links) > 1:  # it will follow from the first
                    continue
                if found and (found[-1].premises, found[-1].pieces) == (
                    traced.premises,
                    traced.pieces,
                ):
                    include(found[-1].facts, cell, part)
                else:
                    traced.size = knowledge.size_of(traced.premises)
                    found.append(traced)
                if is_near and found[-1].is_simple and not self._is_slight(found[-1]):
                    tracer.grant(cell, part)
        for each in found:
            self._judge_region(each, members)
        return found

    def _judge_region(self, deduction: Deduction, members: list[int]) -> None:
        """The propagator of areas sees further than a person does at a glance."""
        if self.regions.measure((deduction.pieces or members)[0]) is not None:
            self.regions.restate(deduction, members)
            deduction.size = 1 if deduction.pattern != PLAIN else max(deduction.size, _OBSCURE)

    def study(self, prover: Callable[[], Prover]) -> Deduction | None:
        """The smallest deduction that any one unit offers."""
        best: Deduction | None = None
        for each in self.houses.values():
            if (found := each.last_place()) is not None:
                return found
        for unit, members in enumerate(self.units):
            if unit not in self.offers:
                house = self.houses.get(members[0])
                self.offers[unit] = house.smallest_set() if house else self._offer(prover(), unit)
            offer = self.offers[unit]
            if offer is not None and (best is None or offer.size < best.size):
                best = offer
                if offer.size <= 1:
                    break
        return best

    def _offer(self, prover: Prover, unit: int) -> Deduction | None:
        """The unit's facts that share the smallest premises."""
        knowledge, members = self.knowledge, self.units[unit]
        cells = self.cells[members[0]]
        if unit not in self.backbones:
            self.backbones[unit] = Backbone(members, cells, GLANCE)
        known = knowledge.about(cells)
        facts = self.backbones[unit].find(prover, _MAX_FACTS)
        facts = [fact for fact in facts if not knowledge.is_restless(fact[0])]
        best: Deduction | None = None
        while facts and not (best is not None and best.size <= 1):
            shared: Facts = {facts[0][0]: facts[0][1]}
            premises = prover.fewest(known, shared, GLANCE)
            rest: list[tuple[int, int]] = []
            for cell, payload in facts[1:]:
                if prover.ask(premises, cell, payload, GLANCE) == IMPLIED:
                    include(shared, cell, payload)
                else:
                    rest.append((cell, payload))
            facts = rest
            size = 0 if CONSTANT in shared else knowledge.size_of(premises)
            if best is None or size < best.size:
                best = Deduction(shared, members, premises)
                best.size = size
        return best
