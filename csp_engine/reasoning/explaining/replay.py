"""What a reader knows after each step: the values that each unknown may still take."""

from __future__ import annotations

from collections.abc import Collection
from typing import final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.expressions import Unknown
from csp_engine.reasoning.explaining.knowledge import Deduction, Facts, include
from csp_engine.reasoning.explaining.ladder import Ladder
from csp_engine.reasoning.explaining.naming import Names
from csp_engine.reasoning.explaining.steps import Grouper, Inference

Candidates = dict[Unknown, Collection[object]]  # an unknown that is missing is wholly open


@final
class Replay:
    def __init__(self, ladder: Ladder) -> None:
        self._candidates: Candidates = {}
        self._ladder = ladder
        self._names = Names(ladder)
        self._facts: Facts = {}
        # Steps leave it to the reader to cross off a value that is taken.
        self._crossings: dict[int, list[Deduction]] = {}
        grouper = Grouper(ladder)
        for deduction in ladder.knowledge.deductions:
            if grouper.is_crossing(deduction):
                for cell in deduction.premises:
                    self._crossings.setdefault(cell, []).append(deduction)

    def take(self, steps: list[Inference]) -> tuple[Candidates, Candidates, list[Unknown]]:
        """Learn some steps. Gives the values before and after, and what the last is about."""
        for step in steps[:-1]:
            self._follow(step)
        before = self._candidates.copy()
        self._follow(steps[-1])
        about = {self._unknown(cell): None for cell in steps[-1].facts if cell != CONSTANT}
        # A step may spell out a crossing off that the reader has made already.
        for cell, lost in steps[-1].facts.items():
            if cell != CONSTANT and lost > 0:
                unknown = self._unknown(cell)
                if before.get(unknown) == self._candidates[unknown]:
                    before[unknown] = [*before[unknown], *self._names.values(cell, lost)]
        return before, self._candidates.copy(), list(about)

    def _follow(self, step: Inference) -> None:
        for cell, payload in step.facts.items():
            if cell != CONSTANT:
                self._learn(cell, payload)
                if self._ladder.knowledge.is_fixed(cell, self._facts):
                    for crossing in self._crossings.pop(cell, []):
                        self._learn(crossing.cell, crossing.payload)

    def _learn(self, cell: int, payload: int) -> None:
        include(self._facts, cell, payload)
        knowledge = self._ladder.knowledge
        state = knowledge.state(cell, self._facts)
        if state >= 0 or knowledge.is_fixed(cell, self._facts):
            self._candidates[self._unknown(cell)] = self._names.values(cell, state)

    def _unknown(self, cell: int) -> Unknown:
        return self._ladder.puzzle.unknowns[self._ladder.knowledge.numbers[cell]]
