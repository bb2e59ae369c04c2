"""Deducing a puzzle's solution, always on the lowest rung that gives anything."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.reasoning.explaining.deducing.alone import Alone
from csp_engine.reasoning.explaining.deducing.arguing import Arguer
from csp_engine.reasoning.explaining.deducing.deductions import (
    CASES,
    PLAIN,
    Deduction,
    Facts,
)
from csp_engine.reasoning.explaining.deducing.houses import LARGEST_SET
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge
from csp_engine.reasoning.explaining.deducing.locking import Locking
from csp_engine.reasoning.explaining.deducing.outlook import BRIEF, Outlook
from csp_engine.reasoning.explaining.deducing.pieces import Pieces
from csp_engine.reasoning.explaining.deducing.prover import Prover
from csp_engine.reasoning.explaining.deducing.supposing import Supposer
from csp_engine.reasoning.explaining.deducing.tracer import Tracer
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import FIXPOINT

# How a climb stands.
UNFINISHED: Final = "unknown"
SOLVED: Final = "unique"
AMBIGUOUS: Final = "multiple"
CONTRADICTED: Final = "none"

_FEW_CASES: Final = 24  # counting those that are split again
_CHOOSING_FUEL: Final = 4_000_000


@final
class Ladder:
    """The `extra` constraints get selectors after the pieces', and are never used to deduce."""

    def __init__(self, puzzle: Puzzle, limits: Limits, extra: list[Constraint]) -> None:
        self.puzzle = puzzle
        self.extra = extra
        self.pieces = Pieces(puzzle, limits)
        self.every = list(range(len(self.pieces.constraints)))
        solver = self.pieces.solver([])
        self.knowledge = Knowledge(solver)
        self.tracer = Tracer(solver, self.knowledge, limits)
        self.alone = Alone(self.pieces, self.tracer)
        self.supposer = Supposer(self.tracer, self.every)
        self.cells = list(self.knowledge.numbers)
        self.verdict = UNFINISHED
        self._prover: Prover | None = None
        self._outlook: Outlook | None = None
        self._locking: Locking | None = None

    def prover(self) -> Prover:
        """It has a network of its own, so that what it learns never shortens a chain."""
        if self._prover is None:
            solver = self.pieces.solver(self.extra)
            self._prover = Prover(solver, self.knowledge, self.pieces.limits)
        return self._prover

    def outlook(self) -> Outlook:
        if self._outlook is None:
            self._outlook = Outlook(self.puzzle, self.pieces.limits)
        return self._outlook

    def climb(self) -> None:
        while self.verdict == UNFINISHED:
            self.advance()

    def advance(self) -> None:
        """Do a little work, which may add deductions or reach the verdict."""
        self.pieces.limits.check()
        if self.alone.is_busy:
            self.alone.glance()
        elif self._is_solved():
            self.verdict = SOLVED
        else:
            deduction = self._spot() or self._suppose()
            if deduction is None:
                self.verdict = AMBIGUOUS
            else:
                self.alone.add(deduction)
        if self.knowledge.is_contradicted:
            self.verdict = CONTRADICTED

    def open_cells(self) -> list[int]:
        """Those of the unknowns that are shown."""
        knowledge = self.knowledge
        cells = [cell for cell in self.cells if not knowledge.is_fixed(cell, knowledge.facts)]
        return [cell for cell in cells if not knowledge.is_hidden(cell)]

    def _is_solved(self) -> bool:
        knowledge = self.knowledge
        if self.open_cells():
            return False
        if all(knowledge.is_fixed(cell, knowledge.facts) for cell in self.cells):
            return self.tracer.start(self.every, knowledge.facts) is FIXPOINT
        return bool(self.outlook().first(1))

    def _spot(self) -> Deduction | None:
        """The smallest of what one piece offers and the patterns that span several."""
        best = self.alone.study(self.prover)
        # Among cages, one pair says what pointing would say twice over.
        is_pair = best is not None and best.pattern != PLAIN and bool(self.alone.cages.stated)
        if best is not None and best.size <= (2 if is_pair else 1):
            return best
        if self._locking is None:
            self._locking = Locking(self.knowledge, self.pieces, self.alone.houses)
        found = self._locking.find(1)
        if found is not None:
            return found
        left_over = self.alone.cages.best_left_over()
        if left_over is not None and (best is None or left_over.size < best.size):
            return left_over
        for size in range(2, LARGEST_SET + 1):
            best = best or self._locking.find(size)
        return best

    def _suppose(self) -> Deduction | None:
        """Only while a value is still to be found: most of a loose puzzle's cases lead nowhere."""
        outlook = self.outlook()
        solutions = outlook.first(2, BRIEF)
        if len(solutions) == 2 and not self._forced():
            return None
        found = self.supposer.find(solutions)
        if found is not None:
            return found
        if not outlook.first(1):
            return self.by_cases({CONSTANT: 1})
        forced = self._forced()
        return self._fewest_cases(forced, outlook.solutions[0]) if forced else None

    def _forced(self) -> list[int]:
        numbers, outlook = self.knowledge.numbers, self.outlook()
        return [cell for cell in self.open_cells() if outlook.is_forced(numbers[cell])]

    def _fewest_cases(self, cells: list[int], solution: list[object]) -> Deduction:
        """Of the values in the solution, one that leads far for the length of its argument."""
        tracer, knowledge = self.tracer, self.knowledge
        is_ready = tracer.start(self.every, knowledge.facts) is FIXPOINT
        ranked: list[tuple[int, int, int, int]] = []
        for cell in [cell for cell in cells if knowledge.start[cell] > 0]:
            bit = knowledge.bit(cell, solution[knowledge.numbers[cell]])
            rivals = knowledge.left(cell) & ~bit
            gain = len(tracer.news()) if is_ready and tracer.deny(cell, bit) is FIXPOINT else 0
            ranked.append((rivals.bit_count(), -gain, cell, rivals))
        ranked.sort()
        if not ranked:
            return self.by_cases(
                knowledge.confining(cells[0], {solution[knowledge.numbers[cells[0]]]})
            )
        best, least = self.by_cases({ranked[0][2]: ranked[0][3]}), 0.0
        stop_at = tracer.spent + _CHOOSING_FUEL
        for _, loss, cell, rivals in ranked:
            fuel = min(stop_at - tracer.spent, _CHOOSING_FUEL // 3)
            if fuel < 0:
                break
            found = self.by_cases({cell: rivals})
            if Arguer(tracer, found, _FEW_CASES, fuel).succeeds(self.cells):
                cost = sum([case.length() for case in found.cases]) ** 2 / (1 - loss)
                if not least or cost < least:
                    best, least = found, cost
        return best

    def by_cases(self, facts: Facts) -> Deduction:
        """What is known stands in for the pieces on one small unknown, which it says in full."""
        alone = self.alone
        waiting = {alone.units[unit][0] for unit in alone.queued}
        pieces = [at for at in self.every if len(alone.cells[at]) != 1 or at in waiting]
        deduction = Deduction(facts, pieces, self.knowledge.facts.copy())
        deduction.rung = CASES
        return deduction
