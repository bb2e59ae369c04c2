"""An argument for facts that are known to follow: a chain to them, or cases that each fail."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.reasoning.explaining.deducing.deductions import (
    Case,
    Deduction,
    Facts,
    bits_of,
    include_all,
)
from csp_engine.reasoning.explaining.deducing.supposing import denial
from csp_engine.reasoning.explaining.deducing.tracer import Tracer
from csp_engine.solving.outcome import FAILURE, FIXPOINT

FUEL: Final = 6_000_000  # for one argument
MAX_CASES: Final = 200
_MAX_SPLITS: Final = 40  # unknowns that are tried for each choice of cases


@final
class Arguer:
    """If it `succeeds`, the deduction is left with just the pieces and premises that it cites."""

    def __init__(self, tracer: Tracer, deduction: Deduction, most: int, fuel: int) -> None:
        self.tracer = tracer
        self.knowledge = tracer.knowledge
        self.deduction = deduction
        self.most = most  # cases
        self.stop_at = tracer.spent + fuel
        self.used: set[int] = set()
        self.premises: Facts = {}
        self.links: dict[int, Deduction] = {}  # that the open cases need, by their entries
        self.cells: list[int] = []
        self.count = 0

    def succeeds(self, cells: list[int]) -> bool:
        """`cells` are those that its pieces read."""
        tracer, deduction = self.tracer, self.deduction
        self.cells = [cell for cell in cells if self.knowledge.start[cell] > 0]
        deduction.chain, deduction.cases = [], []
        outcome = tracer.start(deduction.pieces, deduction.premises)
        is_whole = outcome is FAILURE or outcome is FIXPOINT
        if outcome is FAILURE:
            self._note(tracer.refutation())
        elif is_whole and deduction.is_contradiction:
            whole = Case({})
            is_whole, deduction.cases = self._split(whole, 2), whole.cases
        elif is_whole:
            for cell, payload in deduction.facts.items():
                is_whole = self._refute(cell, payload) and is_whole
        if is_whole:
            deduction.pieces, deduction.premises = sorted(self.used), self.premises
            deduction.chain = self._links_from(0)
        return is_whole

    def _refute(self, cell: int, payload: int) -> bool:
        tracer, is_whole = self.tracer, True
        for part in bits_of(payload) if payload > 0 else [payload]:
            tracer.network.undo_to(1)
            if tracer.holds({cell: part}):
                self._note(tracer.trace({cell: part}))
            else:
                self.deduction.cases.append(Case(denial(self.knowledge, cell, part)))
                is_whole = self._follow(self.deduction.cases[-1], cell, part, 2) and is_whole
        return is_whole

    def _follow(self, case: Case, cell: int, payload: int, level: int) -> bool:
        tracer = self.tracer
        outcome = tracer.deny(cell, payload, level)
        start = tracer.supposed
        self.count += 1
        if outcome is FAILURE:
            self._note(tracer.refutation())
        is_whole = outcome is FAILURE or (outcome is FIXPOINT and self._split(case, level + 1))
        case.chain = self._links_from(start - 1)
        if not is_whole:
            case.chain, case.cases = [], []
        return is_whole

    def _split(self, case: Case, level: int) -> bool:
        tracer = self.tracer
        cell = self._best_split(level)
        if cell == CONSTANT:
            return False
        left = int(tracer.store.state[cell])
        if lost := self.knowledge.start[cell] & ~left:
            self._note(tracer.trace({cell: lost}))
        for bit in bits_of(left):
            case.cases.append(Case(denial(self.knowledge, cell, bit)))
            if not self._follow(case.cases[-1], cell, bit, level):
                return False
        return True

    def _best_split(self, level: int) -> int:
        """The unknown with the fewest cases that do not fail at once, and that lead furthest."""
        tracer, store = self.tracer, self.tracer.store
        states = {cell: int(store.state[cell]) for cell in self.cells}
        narrow = [(self.knowledge.is_hidden(c), s.bit_count(), c) for c, s in states.items()]
        best = (0, 0, 0, CONSTANT)
        for _, size, cell in sorted([each for each in narrow if each[1] > 1])[:_MAX_SPLITS]:
            if tracer.spent > self.stop_at or self.count >= self.most:
                return CONSTANT
            alive = reach = 0
            for bit in bits_of(states[cell]):
                if tracer.deny(cell, bit, level) is not FAILURE:
                    alive, reach = alive + 1, reach + int(store.top)
            if best[3] == CONSTANT or (alive, size, -reach, cell) < best:
                best = (alive, size, -reach, cell)
            if alive == 0:
                break
        tracer.network.undo_to(level - 1)
        return best[3]

    def _note(self, traced: Deduction) -> None:
        self.used.update(traced.pieces)
        include_all(self.premises, traced.premises)
        self.links.update(self.tracer.chain())

    def _links_from(self, start: int) -> list[Deduction]:
        return [self.links.pop(entry) for entry in sorted(self.links) if entry >= start]
