"""Deducing a puzzle's solution, always on the lowest rung that gives anything."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.reasoning.explaining.alone import Alone
from csp_engine.reasoning.explaining.backbone import Backbone
from csp_engine.reasoning.explaining.knowledge import (
    CASES,
    SUPPOSING,
    TOGETHER,
    Deduction,
    Knowledge,
    bits_of,
)
from csp_engine.reasoning.explaining.pieces import Pieces
from csp_engine.reasoning.explaining.prover import IMPLIED, Prover
from csp_engine.reasoning.explaining.tracer import Tracer
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import FAILURE, FIXPOINT
from csp_engine.solving.solver import UNLIMITED

# How a climb stands.
UNFINISHED: Final = "unknown"
SOLVED: Final = "unique"
AMBIGUOUS: Final = "multiple"
CONTRADICTED: Final = "none"

_FEW: Final = 4  # pieces that a person can take together
_SHORT: Final = 16  # with more pieces, a contradiction is no easier to find than by cases


@final
class Ladder:
    """The `extra` constraints get selectors after the pieces', and are never used to deduce."""

    def __init__(self, puzzle: Puzzle, limits: Limits, extra: list[Constraint]) -> None:
        refuse_unexplainable(puzzle)
        self.puzzle = puzzle
        self.extra = extra
        self.pieces = Pieces(puzzle, limits)
        self.every = list(range(len(self.pieces.constraints)))
        solver = self.pieces.solver([])
        self.decoder = solver.decoder
        self.knowledge = Knowledge(solver)
        self.tracer = Tracer(solver, self.knowledge, limits)
        self.alone = Alone(self.pieces, self.tracer)
        self.cells = list(self.knowledge.numbers)
        self.whole = Backbone(self.every, self.cells, UNLIMITED)
        self.verdict = UNFINISHED
        self._prover: Prover | None = None

    def prover(self) -> Prover:
        """It has a network of its own, so that what it learns never shortens a chain."""
        if self._prover is None:
            self._prover = Prover(
                self.pieces.solver(self.extra), self.knowledge, self.pieces.limits
            )
        return self._prover

    def climb(self) -> None:
        while self.verdict == UNFINISHED:
            self.advance()

    def advance(self) -> None:
        """Do a little work, which may add deductions or reach the verdict."""
        self.pieces.limits.check()
        if self.alone.queue:
            self.alone.glance()
        elif self._is_solved():
            self.verdict = SOLVED
        elif not self.alone.study(self.prover()):
            deduction = self._suppose() or self._take_cases()
            if deduction is None:
                self.verdict = AMBIGUOUS
            else:
                self.alone.add(deduction)
        if self.knowledge.is_contradicted:
            self.verdict = CONTRADICTED

    def open_cells(self) -> list[int]:
        knowledge = self.knowledge
        return [cell for cell in self.cells if not knowledge.is_fixed(cell, knowledge.facts)]

    def is_shown(self, cell: int) -> bool:
        return not self.puzzle.unknowns[self.knowledge.numbers[cell]].hidden

    def _is_solved(self) -> bool:
        cells = self.open_cells()
        if any(self.is_shown(cell) for cell in cells):
            return False
        if not cells:
            return self.tracer.start(self.every, self.knowledge.facts) is FIXPOINT
        self.prover().use(self.every)
        return self.prover().is_consistent(self.knowledge.facts)

    def _suppose(self) -> Deduction | None:
        """Of the values that fail when supposed, the one that takes the fewest pieces."""
        tracer, knowledge = self.tracer, self.knowledge
        outcome = tracer.start(self.every, knowledge.facts)
        if outcome is not FIXPOINT:
            return (
                _ranked(tracer.trace_failure(CONSTANT, 1, _SHORT)) if outcome is FAILURE else None
            )
        for cell, payload in tracer.news():
            if not knowledge.is_restless(cell):
                return _ranked(tracer.trace(cell, payload))
        trials: list[tuple[int, int]] = []
        for cell in self.open_cells():
            state = knowledge.state(cell, knowledge.facts)
            if state == tracer.store.state[cell] and not knowledge.is_restless(cell):
                trials += [(cell, part) for part in (bits_of(state) if state > 0 else [state + 1])]
        best: Deduction | None = None
        for cell, payload in trials:
            if tracer.deny(cell, payload) is not FAILURE:
                continue
            found = tracer.trace_failure(cell, payload, len(best.pieces) if best else _SHORT)
            if found is not None and (best is None or _length(found) < _length(best)):
                best = found
                if len(best.pieces) <= 2:
                    break
        return _ranked(best)

    def _take_cases(self) -> Deduction | None:
        """A fact that only search can show; if it can, the value that leads furthest."""
        prover, knowledge = self.prover(), self.knowledge
        prover.use(self.every)
        if not prover.is_consistent(knowledge.facts):
            return self.by_cases(CONSTANT, 1)
        for cell, payload in self._promising()[:1]:
            if prover.ask(knowledge.facts, cell, payload, UNLIMITED) == IMPLIED:
                return self.by_cases(cell, payload)
        facts = self.whole.find(prover, 1)
        if not facts:
            return None
        cell, payload = facts[0][0], 0
        for _, part in facts:
            payload |= part
        return self.by_cases(cell, payload)

    def _promising(self) -> list[tuple[int, int]]:
        """Facts that would settle an unknown as in the solution just found, the best first."""
        tracer, knowledge = self.tracer, self.knowledge
        cells = [cell for cell in self.open_cells() if knowledge.start[cell] > 0]
        values = self.prover().solution(cells)
        if tracer.start(self.every, knowledge.facts) is not FIXPOINT:
            return []
        ranked: list[tuple[int, int, int, int]] = []
        for place, cell in enumerate(cells):
            others = knowledge.state(cell, knowledge.facts) & ~values[place]
            tracer.deny(cell, values[place])
            ranked.append((len(bits_of(others)), -int(tracer.store.top), cell, others))
        return [(cell, others) for _, _, cell, others in sorted(ranked)]

    def refutation(self) -> Deduction:
        """Why a puzzle that is known to have no solution has none, with no steps before it."""
        traced = None
        if self.tracer.start(self.every, self.knowledge.facts) is FAILURE:
            traced = _ranked(self.tracer.trace_failure(CONSTANT, 1, _SHORT))
        return traced or self.by_cases(CONSTANT, 1)

    def by_cases(self, cell: int, payload: int) -> Deduction:
        """The facts stand in for the pieces on one small unknown, which they say in full."""
        knowledge, cells = self.knowledge, self.alone.cells
        pieces = [at for at in self.every if len(cells[at]) != 1 or at in self.alone.queued]
        deduction = Deduction(cell, payload, pieces, knowledge.facts.copy())
        deduction.rung = CASES
        return deduction


def refuse_unexplainable(puzzle: Puzzle) -> None:
    if puzzle.system is not None:
        hint = "`csp solve` gives its moves"
        raise PuzzleError("a state puzzle has no deductions to explain or grade", None, hint)
    if puzzle.optimises:
        hint = "put a rule that states the best value in place of the objective"
        span = puzzle.wishes[0].span if puzzle.objective is None else puzzle.objective.span
        if puzzle.objective is None:
            hint = "make clues of the wishes that are met, or leave them out with `--without`"
        message = "an optimum is found by search, so it cannot be explained or graded"
        raise PuzzleError(message, span, hint)


def _length(deduction: Deduction) -> int:
    """Orders deductions by their pieces, and then by their chains."""
    return (len(deduction.pieces) << 32) + len(deduction.chain)


def _ranked(deduction: Deduction | None) -> Deduction | None:
    if deduction is not None:
        deduction.rung = TOGETHER if len(deduction.pieces) <= _FEW else SUPPOSING
    return deduction
