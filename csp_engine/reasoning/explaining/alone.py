"""The first rung: what one piece implies, with what is known about its unknowns."""

from __future__ import annotations

from collections import deque
from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.reasoning.explaining.backbone import Backbone
from csp_engine.reasoning.explaining.knowledge import Deduction, Facts, beyond, bits_of
from csp_engine.reasoning.explaining.pieces import Pieces
from csp_engine.reasoning.explaining.prover import IMPLIED, Prover
from csp_engine.reasoning.explaining.tracer import Tracer
from csp_engine.solving.outcome import FIXPOINT

# What takes the search longer than this is not seen by looking at one constraint.
GLANCE: Final = 5
_MAX_FACTS: Final = 200


@final
class Alone:
    """Propagation is only a short cut to the simplest deductions: the backbone finds the rest."""

    def __init__(self, pieces: Pieces, tracer: Tracer) -> None:
        self.tracer = tracer
        self.knowledge = knowledge = tracer.knowledge
        self.cells = [
            [cell for number in scope for cell in knowledge.cells(knowledge.xs[number])]
            for scope in pieces.scopes
        ]
        self.readers: dict[int, list[int]] = {cell: [] for cell in knowledge.start}
        for piece, cells in enumerate(self.cells):
            for cell in cells:
                self.readers[cell].append(piece)
        order = sorted([(len(scope), piece) for piece, scope in enumerate(pieces.scopes)])
        self.queue = deque([piece for _, piece in order])
        self.queued = set(self.queue)
        self.backbones = [Backbone([at], cells, GLANCE) for at, cells in enumerate(self.cells)]
        self.offers: dict[int, list[Deduction]] = {}  # of the pieces whose scope has not changed

    def add(self, deduction: Deduction) -> None:
        """Make a deduction of any rung known."""
        self.knowledge.add(deduction)
        for piece in self.readers[deduction.cell]:
            self.offers.pop(piece, None)
            if piece not in self.queued:
                self.queued.add(piece)
                self.queue.append(piece)

    def glance(self) -> None:
        """Make the simplest deductions of the next piece in the queue."""
        tracer, knowledge = self.tracer, self.knowledge
        piece = self.queue.popleft()
        self.queued.remove(piece)
        if tracer.is_impossible(piece):
            self.add(Deduction(CONSTANT, 1, [piece], {}))
        elif tracer.start([piece], knowledge.about(self.cells[piece])) is FIXPOINT:
            for cell, payload in tracer.news():
                if piece in self.readers[cell] and not knowledge.is_restless(cell):
                    self._add_simple(piece, cell, payload)

    def _add_simple(self, piece: int, cell: int, payload: int) -> None:
        found: list[Deduction] = []
        for part in bits_of(payload) if payload > 0 else [payload]:
            deduction = self.tracer.trace(cell, part)
            if found and found[-1].premises == deduction.premises:
                found[-1].payload |= part
            else:
                found.append(deduction)
        for deduction in found:
            deduction.pieces = [piece]
            deduction.size = self.knowledge.size_of(deduction.premises)
            if deduction.size <= 1:
                self.add(deduction)

    def study(self, prover: Prover) -> bool:
        """Make the smallest deductions that any one piece offers; False if there is none."""
        best: list[Deduction] = []
        for piece in range(len(self.cells)):
            if piece not in self.offers:
                self.offers[piece] = self._offer(prover, piece)
            offer = self.offers[piece]
            if offer and (not best or offer[0].size < best[0].size or offer[0].cell == CONSTANT):
                best = offer
                if offer[0].size <= 1 or offer[0].cell == CONSTANT:
                    break
        for deduction in best:
            if beyond(self.knowledge.facts, deduction.cell, deduction.payload):
                self.add(deduction)
        return bool(best)

    def _offer(self, prover: Prover, piece: int) -> list[Deduction]:
        """The piece's deductions that share the smallest premises."""
        knowledge = self.knowledge
        known = knowledge.about(self.cells[piece])
        facts = self.backbones[piece].find(prover, _MAX_FACTS)
        facts = [fact for fact in facts if not knowledge.is_restless(fact[0])]
        best: list[Deduction] = []
        while facts and not (best and best[0].size <= 1):
            premises = self._smallest(prover, known, facts[0][0], facts[0][1])
            size = knowledge.size_of(premises)
            shared: Facts = {facts[0][0]: facts[0][1]}
            rest: list[tuple[int, int]] = []
            for cell, payload in facts[1:]:
                if prover.ask(premises, cell, payload, GLANCE) == IMPLIED:
                    shared[cell] = shared.get(cell, 0) | payload
                else:
                    rest.append((cell, payload))
            facts = rest
            if not best or size < best[0].size:
                best = [Deduction(cell, lost, [piece], premises) for cell, lost in shared.items()]
                for deduction in best:
                    deduction.size = size
        return best

    def _smallest(self, prover: Prover, known: Facts, cell: int, payload: int) -> Facts:
        """Premises about few unknowns, or else about few values."""
        knowledge = self.knowledge
        premises = prover.fewest(prover.by_unknown(known), cell, payload, GLANCE)
        size = knowledge.size_of(premises)
        if size > 1 and all(lost > 0 for lost in known.values()):
            others = prover.fewest(prover.by_value(known), cell, payload, GLANCE)
            if knowledge.size_of(others) < size:
                return others
        return premises
