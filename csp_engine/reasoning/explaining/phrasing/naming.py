"""Facts in words: the author's `say`, or else what the solver sees."""

from __future__ import annotations

import re
from typing import Final, final

from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.printing import show
from csp_engine.model.sayings import Phrasebook
from csp_engine.model.values import Item
from csp_engine.reasoning.explaining.deducing.deductions import Facts
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.phrasing.conditions import ConditionWriter, items_at, leading
from csp_engine.reasoning.explaining.phrasing.lists import cell_runs, listed, value_runs
from csp_engine.reasoning.explaining.phrasing.places import Places

_PLURALS: Final = {
    **{"is": "are", "goes": "go", "does": "do", "has": "have"},
    **{"holds": "hold", "can": "can"},
}
_LONGEST_LIST: Final = 9
_STATEMENT: Final = re.compile(r"(.+?) ((?:is|has|holds) .+)")
# What is said of a Boolean that is drawn so, if it is false and if it is true.
_LOOKS: Final = {
    "shade": ("is unshaded", "is shaded"),
    "lines": ("is crossed out", "is drawn"),
    "borders": ("is drawn", "is crossed out"),
}


@final
class Names:
    def __init__(self, ladder: Ladder) -> None:
        self.knowledge = ladder.knowledge
        self.conditions = conditions = ConditionWriter(ladder)
        self.items, self.picks, self.rows = conditions.items, conditions.picks, conditions.rows
        self.is_numbered = all(row.value == row.row for row in self.rows)
        self.places = Places(ladder.puzzle)
        self.near: list[int] = []  # what the step at hand is about
        self.phrasebook = Phrasebook(ladder.puzzle.sayings)

    def _said(self, cell: int, value: object) -> str | None:
        return self.phrasebook.words(self.knowledge.unknown(cell), value)

    def is_speakable(self, cell: int) -> bool:
        """A hidden unknown is spoken of only if the author has given it words."""
        unknown = self.knowledge.unknown(cell)
        return not unknown.hidden or unknown.number in self.phrasebook.sayings

    def subject(self, cell: int) -> str:
        unknown = self.knowledge.unknown(cell)
        if cell in self.picks:
            row, items = self.picks[cell]
            return f"the {items[0].category} of {self._item(row)}"
        if cell in self.items:
            return self._item(self.items[cell])
        said = self._said(cell, None)
        if said is not None:
            return said
        if unknown in self.places.edges:
            return self.places.lines([unknown], [], False)[0]
        return self.places.cell(unknown) if unknown in self.places.cells else show(unknown)

    def subjects(self, cells: list[int], word: str) -> str:
        return listed(cell_runs([self.subject(cell) for cell in cells]), word)

    def _item(self, item: Item) -> str:
        return show(item) if self.conditions.is_clear(item) else f"{item.category} {show(item)}"

    def value(self, cell: int, facts: Facts) -> str:
        """The value of a settled unknown, or an item's row."""
        return self.among(cell, self.knowledge.values(cell, self.knowledge.state(cell, facts)))

    def words(self, facts: Facts, pencil: Facts | None = None) -> str:
        """Unknowns of which the same is said share a clause.

        Given the reader's `pencil` marks, it says what is left where that is shorter.
        """
        groups: dict[tuple[str, str], list[tuple[Unknown, str]]] = {}
        for cell in [cell for cell in leading(facts) if self.is_speakable(cell)]:
            unknown = self.knowledge.unknown(cell)
            subject, predicate = self._statement(cell, facts, pencil)
            array = unknown.name if subject is None else ""
            groups.setdefault((predicate, array), []).append((unknown, subject or ""))
        clauses: list[str] = []
        for (predicate, array), members in groups.items():
            verb, _, rest = predicate.partition(" ")
            if array:
                context = [self.knowledge.unknown(cell) for cell in self.near]
                names, is_plural = self.places.lines(
                    [unknown for unknown, _ in members], context, predicate == "is drawn"
                )
            else:
                names = listed(cell_runs([subject for _, subject in members]), "and")
                is_plural = len(members) > 1 and bool(members[0][1])
            clause = f"{names} {_PLURALS[verb] if is_plural else verb} {rest}"
            clauses.append(clause if array or members[0][1] else predicate)
        return listed(clauses, "and")

    def _statement(self, cell: int, facts: Facts, pencil: Facts | None) -> tuple[str | None, str]:
        """The subject is None for an edge, and empty if the author's sentence has none."""
        knowledge, unknown = self.knowledge, self.knowledge.unknown(cell)
        is_edge = unknown in self.places.edges and self._said(cell, None) is None
        subject = None if is_edge else self.subject(cell)
        if unknown.kind != BOOLEAN:
            return subject, self._predicate(cell, facts, pencil)
        truth = bool(knowledge.values(cell, knowledge.state(cell, facts))[0])
        said = self._said(cell, truth)
        if said is None:
            return subject, _LOOKS.get(self.places.look(unknown), ("is false", "is true"))[truth]
        parts = _STATEMENT.fullmatch(said)
        return ("", said) if parts is None or parts[1] == "there" else (parts[1], parts[2])

    def _predicate(self, cell: int, facts: Facts, pencil: Facts | None) -> str:
        knowledge = self.knowledge
        state = knowledge.state(cell, facts)
        if knowledge.is_fixed(cell, facts):
            if cell in self.items and knowledge.values(cell, state) == [0]:
                return "is left over"
            return f"{self.verb(cell, True)} {self.value(cell, facts)}"
        if state < 0:
            cells = [own for own in knowledge.cells(cell) if own in facts]
            ends = [self.among(own, knowledge.values(own, facts[own])) for own in cells]
            if len(ends) == 2:
                return f"is from {ends[0]} to {ends[1]}"
            return f"is at {'most' if cell & 1 else 'least'} {ends[0]}"
        left, lost = knowledge.values(cell, state), knowledge.values(cell, facts[cell])
        if cell in self.items and (len(left) < len(lost) or 0 in lost):
            return f"{self.verb(cell, True)} {self.among(cell, left)}"
        if cell not in self.items and pencil is not None:
            pencilled = knowledge.values(cell, knowledge.state(cell, pencil) & state)
            left = pencilled if pencilled[1:] else left  # only a step of its own gives a value
            every = knowledge.values(cell, knowledge.start[cell])
            is_ranged = len(every) > _LONGEST_LIST and len(value_runs(left)) == 1 < len(left)
            if is_ranged and len(lost) > 1 and (left[0] == every[0] or left[-1] == every[-1]):
                end = f"most {left[-1]}" if left[0] == every[0] else f"least {left[0]}"
                return f"is at {end}"
            is_shorter = len(value_runs(left)) <= max(len(value_runs(lost)), min(len(lost), 4))
            if len(left) == 2 or (is_shorter and len(lost) > 1 and len(left) > 1):
                return f"can only be {self.among(cell, left)}"
        return f"{self.verb(cell, False)} {self.among(cell, lost)}"

    def verb(self, cell: int, truth: bool) -> str:
        if cell not in self.items:
            return "is" if truth else "is not"
        if self.is_numbered:
            return "is in" if truth else "is not in"
        return "goes with" if truth else "does not go with"

    def among(self, cell: int, values: list[object], word: str = "or") -> str:
        if cell in self.picks:
            values = [item.value for item in items_at(self.picks[cell][1], values)]
        if cell not in self.items:
            named: list[object] = [self._said(cell, value) or value for value in values]
            return listed(value_runs(named), word)
        rows = [row.value for row in items_at(self.rows, values)]
        if not rows:
            return f"no {self.rows[0].category}"
        text = listed(value_runs(rows) + ["none"] * (0 in values), word)
        return text if isinstance(rows[0], str) else f"{self.rows[0].category} {text}"
