"""Every new fact that some pieces imply about some cells."""

from __future__ import annotations

from typing import final

from csp_engine.kernel.store import CONSTANT, is_false_in
from csp_engine.reasoning.explaining.deducing.deductions import Facts, bits_of
from csp_engine.reasoning.explaining.deducing.prover import IMPLIED, REFUTED, Prover


@final
class Backbone:
    """Keeps the solutions that it has seen: while one still fits, its values need no question."""

    def __init__(self, pieces: list[int], cells: list[int], slices: int) -> None:
        self.pieces = pieces
        self.cells = cells
        self.slices = slices
        self.witnesses: list[list[int]] = []
        self.seen: Facts = {}  # each cell's values in the witnesses, or its least bound

    def find(self, prover: Prover, most: int) -> list[tuple[int, int]]:
        """The facts, stopping at `most`; or only the contradiction."""
        knowledge = prover.knowledge
        known = knowledge.about(self.cells)
        prover.use(self.pieces)
        fitting = [witness for witness in self.witnesses if self._fits(witness, known)]
        self.witnesses, self.seen = [], {}
        for witness in fitting:
            self._keep(witness)
        if not fitting:
            answer = self._ask(prover, known, CONSTANT, 1)
            if answer != REFUTED:
                return [(CONSTANT, 1)] if answer == IMPLIED else []
        found: list[tuple[int, int]] = []
        for cell in self.cells:
            if len(found) >= most:
                break
            state = knowledge.state(cell, known)
            if state < 0:
                bound = self._bound(prover, known, cell, state)
                if bound > state:
                    found.append((cell, bound))
                continue
            for bit in bits_of(state):
                if not bit & self.seen[cell] and self._ask(prover, known, cell, bit) == IMPLIED:
                    found.append((cell, bit))
        return found

    def _bound(self, prover: Prover, known: Facts, cell: int, state: int) -> int:
        """The best bound, by bisection. The first question is whether there is any."""
        proved, ceiling = state, self.seen[cell]
        while proved < ceiling:
            trial = proved + 1 if proved == state else (proved + ceiling + 1) // 2
            if self._ask(prover, known, cell, trial) == IMPLIED:
                proved = trial
            else:
                ceiling = min(trial - 1, self.seen[cell])
        return proved

    def _ask(self, prover: Prover, known: Facts, cell: int, payload: int) -> int:
        answer = prover.ask(known, cell, payload, self.slices)
        if answer == REFUTED:
            self._keep(prover.solution(self.cells))
        return answer

    def _keep(self, witness: list[int]) -> None:
        self.witnesses.append(witness)
        for place, cell in enumerate(self.cells):
            state = witness[place]
            seen = self.seen.get(cell, state)
            self.seen[cell] = seen | state if state > 0 else min(seen, state)

    def _fits(self, witness: list[int], known: Facts) -> bool:
        for place, cell in enumerate(self.cells):
            if cell in known and not is_false_in(witness[place], known[cell]):
                return False
        return True
