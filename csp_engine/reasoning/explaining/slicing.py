"""Only the deductions that some facts need, each with only the premises that it needs."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.reasoning.explaining.alone import GLANCE
from csp_engine.reasoning.explaining.knowledge import (
    ALONE,
    CASES,
    Deduction,
    Facts,
    bits_of,
    include,
)
from csp_engine.reasoning.explaining.ladder import Ladder

# A premise of a case analysis stays unless so little search shows that it can go.
_CASE_SLICES: Final = 4


@final
class Slice:
    """Works back from what is wanted. A fact about a settled unknown is taken as its value."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.knowledge = knowledge = ladder.knowledge
        self.wanted: Facts = {}  # by deduction, the part of its fact that is needed
        self.is_hurried = False  # time ran out, so premises are left as they were found
        self.settled_at: dict[int, int] = {}
        for cell, history in knowledge.history.items():
            if history and cell != CONSTANT and knowledge.is_fixed(cell, knowledge.facts):
                for own in knowledge.cells(cell):
                    self.settled_at[own] = max(history[-1], self.settled_at.get(own, 0))

    def want(self, at: int) -> None:
        include(self.wanted, at, self.knowledge.deductions[at].payload)

    def want_facts(self, facts: Facts, now: int) -> Facts:
        """Gives the facts as they were established before this deduction, which may be stronger."""
        knowledge = self.knowledge
        stated: Facts = {}
        for cell, payload in facts.items():
            if self.settled_at.get(cell, now) < now:
                self.want(self.settled_at[cell])
                stated.update(knowledge.about(knowledge.cells(cell)))
                continue
            for at in knowledge.history[cell]:
                made = knowledge.deductions[at].payload
                part = made & payload if payload > 0 else made if made >= payload else 0
                if part and at < now:
                    include(self.wanted, at, part)
                    include(stated, cell, part)
                    if part < 0:
                        break
        return stated

    def deductions(self) -> list[Deduction]:
        """In order. One that settles a small unknown gives all its other values as lost."""
        kept: list[Deduction] = []
        for at in range(len(self.knowledge.deductions) - 1, -1, -1):
            if at in self.wanted:
                kept.append(self.tightened(self.knowledge.deductions[at], self.wanted[at], at))
        return kept[::-1]

    def tightened(self, found: Deduction, payload: int, now: int) -> Deduction:
        knowledge, cell = self.knowledge, found.cell
        settles = self.settled_at.get(cell, -1) == now
        premises = found.premises.copy()
        if settles and payload > 0:
            payload = knowledge.facts[cell]
            if payload != found.payload:
                include(premises, cell, payload & ~found.payload)
        deduction = Deduction(cell, payload, found.pieces, premises)
        deduction.rung, deduction.size, deduction.chain = found.rung, found.size, found.chain
        deduction.denied = found.denied
        if not self.is_hurried:
            try:
                self._minimise(deduction, now)
            except OutOfTimeError:
                self.is_hurried = True
        if settles and payload < 0:
            deduction.premises.update(knowledge.about([cell ^ 1]))
        deduction.premises = self.want_facts(deduction.premises, now)
        return deduction

    def _minimise(self, deduction: Deduction, now: int) -> None:
        cell, payload = deduction.cell, deduction.payload
        if deduction.rung == ALONE and not deduction.premises:
            return
        prover = self.ladder.prover()
        prover.use(deduction.pieces)
        slices = _CASE_SLICES if deduction.rung == CASES else GLANCE
        deduction.premises = prover.fewest(self._groups(deduction, now), cell, payload, slices)
        if deduction.rung == CASES:
            deduction.pieces = prover.fewest_pieces(deduction.premises, cell, payload, slices)

    def _groups(self, deduction: Deduction, now: int) -> list[Facts]:
        """The premises that may go one by one: values first, and the unknown's own losses last."""
        settled: list[Facts] = []
        others: list[Facts] = []
        own: list[Facts] = []
        for cell, payload in deduction.premises.items():
            if self.settled_at.get(cell, now) < now:
                settled.append(self.knowledge.about(self.knowledge.cells(cell)))
            else:
                parts = bits_of(payload) if payload > 0 else [payload]
                (own if cell == deduction.cell else others).extend([{cell: p} for p in parts])
        return settled + others + own
