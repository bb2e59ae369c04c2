"""The middle rungs: a value that fails, by propagation alone, once it is supposed."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import opposite
from csp_engine.reasoning.explaining.deducing.deductions import (
    ALONE,
    CASES,
    SUPPOSING,
    TOGETHER,
    Case,
    Deduction,
    Facts,
    bits_of,
    include,
)
from csp_engine.reasoning.explaining.deducing.knowledge import PENCILLED, Knowledge
from csp_engine.reasoning.explaining.deducing.tracer import Tracer
from csp_engine.solving.outcome import FAILURE, FIXPOINT

_FEW: Final = 4  # pieces that a person can take together
_SHORT: Final = 16  # with more pieces, a contradiction is no easier to find than by cases
_AT_ONCE: Final = 4  # a length that is not worth trying to beat
_MAX_NEWS: Final = 40


@final
class Supposer:
    def __init__(self, tracer: Tracer, every: list[int]) -> None:
        self.tracer = tracer
        self.knowledge = tracer.knowledge
        self.every = every

    def find(self, solutions: list[list[object]]) -> Deduction | None:
        """The one with the shortest argument. The values of these solutions are not tried."""
        tracer, knowledge = self.tracer, self.knowledge
        outcome = tracer.start(self.every, knowledge.facts)
        if outcome is not FIXPOINT:
            return self._ranked(tracer.refutation(), None) if outcome is FAILURE else None
        found = self._straight()
        if found is not None:
            return found
        shown, hidden = self._trials(solutions, False), self._trials(solutions, True)
        found = self._shortest(shown, _SHORT) or self._shortest(hidden, _SHORT)
        if found is not None and len(found.pieces) == 1:
            self._widen(found, shown)
        settling = [(c, p) for c, p in shown if p > 0 and knowledge.left(c).bit_count() == 2]
        return found or self._shortest(settling, len(self.every))

    def refutation(self) -> Deduction | None:
        """If propagation fails on what is known, how."""
        if self.tracer.start(self.every, self.knowledge.facts) is not FAILURE:
            return None
        return self._ranked(self.tracer.refutation(), None)

    def _straight(self) -> Deduction | None:
        """What several pieces give with nothing supposed, through what they have in common."""
        tracer, knowledge = self.tracer, self.knowledge
        news = [(c, p) for c, p in tracer.news() if not knowledge.is_restless(c)]
        best: Deduction | None = None
        for at, (cell, payload) in enumerate(news[:_MAX_NEWS]):
            facts = {cell: payload}
            facts.update([(c, p) for c, p in news[at + 1 : at + 2] if p < 0 and c == cell ^ 1])
            found = self._ranked(tracer.trace(facts), None)
            if best is None or _length(found) < _length(best):
                best = found
        return best

    def _trials(self, solutions: list[list[object]], is_hidden: bool) -> list[tuple[int, int]]:
        knowledge = self.knowledge
        trials: list[tuple[int, int]] = []
        for cell, number in knowledge.numbers.items():
            state = knowledge.left(cell)
            if knowledge.is_hidden(cell) != is_hidden or knowledge.is_fixed(cell, knowledge.facts):
                continue
            if state != self.tracer.store.state[cell] or knowledge.is_restless(cell):
                continue
            true = [solution[number] for solution in solutions]
            # Among very many values, ruling out one from the middle seldom leads anywhere.
            parts = bits_of(state) if state > 0 else [state + 1]
            for part in parts if len(parts) <= PENCILLED else parts[:2]:
                if knowledge.values(cell, part if part > 0 else state)[0] not in true:
                    trials.append((cell, part))
        return trials

    def _shortest(self, trials: list[tuple[int, int]], most: int) -> Deduction | None:
        tracer, knowledge = self.tracer, self.knowledge
        best: Deduction | None = None
        least = 0
        for cell, payload in trials:
            if tracer.deny(cell, payload) is not FAILURE or not tracer.traces_failure(most):
                continue
            found = Deduction({cell: payload}, sorted(tracer.used), tracer.premises)
            self._ranked(found, Case(denial(knowledge, cell, payload)))
            settles = payload > 0 and knowledge.left(cell).bit_count() == 2
            length = _length(found) + (0 if settles else 2)
            if best is None or length < least:
                best, least, most = found, length, min(most, length)
                if least <= _AT_ONCE:
                    break
        return best

    def _widen(self, found: Deduction, trials: list[tuple[int, int]]) -> None:
        """If a value fails at once against one piece, so may others for the same reason."""
        tracer = self.tracer
        if (
            len(found.cases[0].chain) > 1
            or tracer.start(found.pieces, found.premises) is not FIXPOINT
        ):
            return
        found.cases = []
        for cell, payload in trials:
            if tracer.deny(cell, payload) is FAILURE:
                include(found.facts, cell, payload)

    def _ranked(self, deduction: Deduction, case: Case | None) -> Deduction:
        """With the chain that has just been traced."""
        count, chain = len(deduction.pieces), list(self.tracer.chain().values())
        rung = TOGETHER if count <= _FEW else SUPPOSING if count <= _SHORT else CASES
        deduction.rung, deduction.size = (ALONE if count == 1 else rung), 3
        if case is None:
            deduction.chain = chain
        else:
            case.chain, deduction.cases = chain, [case]
        return deduction


def denial(knowledge: Knowledge, cell: int, payload: int) -> Facts:
    """The fact that another is false."""
    return (
        {cell: knowledge.start[cell] & ~payload} if payload > 0 else {cell ^ 1: opposite(payload)}
    )


def _length(deduction: Deduction) -> int:
    chain = deduction.cases[0].chain if deduction.cases else deduction.chain
    return len(deduction.pieces) + len(chain) // 2
