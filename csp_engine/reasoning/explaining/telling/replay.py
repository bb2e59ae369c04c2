"""What a reader has on paper after each step."""

from __future__ import annotations

from collections.abc import Collection
from typing import final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import Constraint
from csp_engine.reasoning.explaining.deducing.deductions import Facts, include_all
from csp_engine.reasoning.explaining.deducing.houses import House
from csp_engine.reasoning.explaining.deducing.ladder import Ladder

Candidates = dict[Unknown, Collection[object]]  # an unknown that is missing is wholly open


@final
class Notes:
    def __init__(self) -> None:
        self.before: Candidates = {}
        self.said: Candidates = {}  # an unknown has one value only if a step has given it
        self.pencilled: Candidates = {}  # with what is taken in a house crossed off too
        self.changed: Candidates = {}  # with the values that the step has ruled out
        self.used: set[Unknown] = set()
        self.reasons: list[Constraint] = []  # but not those that only cross values off


@final
class Replay:
    def __init__(self, ladder: Ladder) -> None:
        self.knowledge = ladder.knowledge
        self.notes = Notes()
        self.said: Facts = {}
        self.pencilled: Facts = {}
        self.settled: set[int] = set()
        self.houses: dict[int, list[House]] = {}
        for house in ladder.alone.houses.values():
            for cell in house.cells:
                self.houses.setdefault(cell, []).append(house)

    def take(self, facts: Facts, used: list[int], reasons: list[Constraint]) -> Notes:
        knowledge, last, notes = self.knowledge, self.notes, Notes()
        notes.before, notes.reasons = last.said, reasons
        notes.said, notes.pencilled = last.said.copy(), last.pencilled.copy()
        notes.used = {knowledge.unknown(cell) for cell in used if cell != CONSTANT}
        self.notes = notes
        facts = {cell: lost for cell, lost in facts.items() if cell != CONSTANT}
        for cell, lost in facts.items():
            struck = lost & ~self.pencilled.get(cell, 0) or lost
            notes.changed[knowledge.unknown(cell)] = (
                knowledge.values(cell, struck) if lost > 0 else []
            )
        self._learn(facts)
        return notes

    def _learn(self, facts: Facts) -> None:
        knowledge, notes = self.knowledge, self.notes
        include_all(self.said, facts)
        crossed = facts.copy()
        for cell in facts:
            state = knowledge.state(cell, self.said)
            is_value = knowledge.is_fixed(cell, facts)
            self.settled.update(knowledge.cells(cell) if is_value else [])
            if is_value or (state > 0 and state & state - 1):
                notes.said[knowledge.unknown(cell)] = knowledge.values(cell, state)
            for house in self.houses.get(cell, []) if is_value else []:
                own = house.cells.index(cell)
                taken = house.view(self.said)[own]
                for at in range(len(house.cells)):
                    house.lose(crossed, at, 0 if at == own else taken)
        include_all(self.pencilled, crossed)
        for cell in crossed:
            notes.pencilled[knowledge.unknown(cell)] = knowledge.candidates(cell, self.pencilled)
