"""Facts in the author's names: in words, and in the language."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import BOUND_SHIFT, CONSTANT
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.printing import Printer, escaped, show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item
from csp_engine.reasoning.explaining.knowledge import Facts, bits_of
from csp_engine.reasoning.explaining.ladder import Ladder

_RESERVED: Final = ("if", "not", "true", "false", "none")
_PLURALS: Final = {"is": "are", "goes": "go", "does": "do"}
_SHORTEST_RUN: Final = 4


@final
class FactPrinter(Printer):
    """Constants as the language reads them. A symbol that the puzzle declares goes bare."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.uses: dict[object, int] = {}  # how many categories have each item
        for items in puzzle.entities.categories.values() if puzzle.entities is not None else []:
            for item in items:
                self.uses[item.value] = self.uses.get(item.value, 0) + 1
        self.enums = {symbol for symbols in puzzle.enums.values() for symbol in symbols}

    def atom(self, value: object) -> str:
        is_word = isinstance(value, str) and value.isidentifier() and value not in _RESERVED
        if is_word and (self.uses.get(value) == 1 or value in self.enums):
            return str(value)
        return _literal(value)


def _literal(value: object) -> str:
    return f'"{escaped(value)}"' if isinstance(value, str) else show(value)


@final
class Names:
    def __init__(self, ladder: Ladder) -> None:
        self.knowledge = ladder.knowledge
        self.decoder = ladder.decoder
        self.puzzle = ladder.puzzle
        self.items: dict[int, Item] = {}  # by the number of the unknown that is its row
        self.rows: list[Item] = []
        self.printer = FactPrinter(self.puzzle)
        grid = self.puzzle.entities
        self.picks: dict[
            int, tuple[Item, list[Item]]
        ] = {}  # a row, and the items that it picks from
        if grid is not None:
            self.rows = grid.rows
            for category, items in grid.categories.items():
                self.items |= {x.slot.number: x for x in items if isinstance(x.slot, Unknown)}
                for place, pick in enumerate(grid.picks.get(category, [])):
                    self.picks[pick.number] = (grid.rows[place], items)
        self.is_numbered = all(row.value == row.row for row in self.rows)

    def item(self, cell: int) -> Item | None:
        return self.items.get(self.knowledge.numbers[cell])

    def subject(self, cell: int) -> str:
        item, number = self.item(cell), self.knowledge.numbers[cell]
        if number in self.picks:
            row, items = self.picks[number]
            return f"the {items[0].category} of {self._in_words(row)}"
        return show(self.puzzle.unknowns[number]) if item is None else self._in_words(item)

    def _in_words(self, item: Item) -> str:
        return show(item) if self._is_clear(item) else f"{item.category} {show(item)}"

    def _in_text(self, item: Item) -> str:
        if self._is_clear(item):
            return self.printer.text(item.value)
        return f"{item.category}[{_literal(item.value)}]"

    def value(self, cell: int, facts: Facts) -> str:
        """The value of a settled unknown, or an item's row."""
        return self._among(cell, self.values(cell, self.knowledge.state(cell, facts)))

    def words(self, facts: Facts) -> list[str]:
        """Clauses. Unknowns of which the same is said share one."""
        subjects: dict[str, list[str]] = {}
        for cell in self._leading(facts):
            subjects.setdefault(self.predicate(cell, facts), []).append(self.subject(cell))
        clauses: list[str] = []
        for predicate, names in subjects.items():
            verb, _, rest = predicate.partition(" ")
            clauses.append(f"{listed(names, 'and')} {_PLURALS[verb] if names[1:] else verb} {rest}")
        return clauses

    def predicate(self, cell: int, facts: Facts) -> str:
        state = self.knowledge.state(cell, facts)
        if self.knowledge.is_fixed(cell, facts):
            if self.item(cell) is not None and self.values(cell, state) == [0]:
                return "is left over"
            return f"{self.verb(cell, True)} {self.value(cell, facts)}"
        if state < 0:
            cells = [own for own in self.knowledge.cells(cell) if own in facts]
            ends = [self._among(own, self.values(own, facts[own])) for own in cells]
            if len(ends) == 2:
                return f"is from {ends[0]} to {ends[1]}"
            return f"is at {'most' if cell & 1 else 'least'} {ends[0]}"
        left, lost = self.values(cell, state), self.values(cell, facts[cell])
        if len(left) < len(lost) or (self.item(cell) is not None and 0 in lost):
            return f"{self.verb(cell, True)} {self._among(cell, left)}"
        return f"{self.verb(cell, False)} {self._among(cell, lost)}"

    def verb(self, cell: int, truth: bool) -> str:
        if self.item(cell) is None:
            return "is" if truth else "is not"
        if self.is_numbered:
            return "is in" if truth else "is not in"
        return "goes with" if truth else "does not go with"

    def expressions(self, facts: Facts) -> list[str]:
        """One condition in the language for each value, lost value or bound."""
        if CONSTANT in facts:
            return ["false"]
        texts: list[str] = []
        for cell in self._leading(facts):
            if self.knowledge.is_fixed(cell, facts):
                texts += self._compared(cell, "=", self.knowledge.state(cell, facts))
            elif facts[cell] > 0:
                texts += self._compared(cell, "!=", facts[cell])
            else:
                for own in self.knowledge.cells(cell):
                    if own in facts:
                        texts += self._compared(own, "<=" if own & 1 else ">=", facts[own])
        return texts

    def _compared(self, cell: int, operator: str, state: int) -> list[str]:
        unknown, item = self.puzzle.unknowns[self.knowledge.numbers[cell]], self.item(cell)
        values = self.values(cell, state)
        if unknown.number in self.picks:
            row, items = self.picks[unknown.number]
            if operator not in ("=", "!="):
                place = f"position({self._in_text(row)}, {items[0].category})"
                return [f"{place} {operator} {value}" for value in values]
            word = "is" if operator == "=" else "is not"
            return [f"{self._in_text(row)} {word} {self._in_text(x)}" for x in _at(items, values)]
        if item is None:
            name = unknown.name
            if unknown.index:
                name += self.printer.text(list(unknown.index))
            if unknown.kind == BOOLEAN:
                return [name if values[0] else f"not {name}"]
            return [f"{name} {operator} {self.printer.text(value)}" for value in values]
        name = self._in_text(item)
        if operator not in ("=", "!="):
            if item.row is not item.slot and operator == "<=":  # it may be left over
                return [f"not position({name}) > {value}" for value in values]
            return [f"position({name}) {operator} {value}" for value in values]
        sign = "" if operator == "=" else "not "
        texts = [
            f"{sign}{name} at {self.printer.text(row.value)}" for row in _at(self.rows, values)
        ]
        if 0 in values:
            texts.insert(0, f"{name} is {'' if sign else 'not '}in {self.rows[0].category}")
        return texts

    def _is_clear(self, item: Item) -> bool:
        return isinstance(item.value, str) and self.printer.uses[item.value] == 1

    def _leading(self, facts: Facts) -> list[int]:
        """One cell for each unknown, in the order of their declarations."""
        cells = sorted([cell for cell in facts if cell != CONSTANT])
        return [c for c in cells if facts[c] > 0 or c & 1 == 0 or c ^ 1 not in facts]

    def values(self, cell: int, state: int) -> list[object]:
        """The values in a mask, or the one at a bound."""
        number, decoder = self.knowledge.numbers[cell], self.decoder
        if state < 0:
            codes = [-(state + BOUND_SHIFT) if cell & 1 else state + BOUND_SHIFT]
        else:
            codes = [self.knowledge.value_of(cell, bit) for bit in bits_of(state)]
        codes = [code + decoder.offsets[number] for code in codes]
        if number in decoder.tables:
            codes = [decoder.tables[number][code] for code in codes]
        return [decoder.value(code, self.puzzle.unknowns[number].kind) for code in codes]

    def _among(self, cell: int, values: list[object]) -> str:
        number = self.knowledge.numbers[cell]
        if number in self.picks:
            values = [item.value for item in _at(self.picks[number][1], values)]
        if self.item(cell) is None:
            return listed(_runs(values), "or")
        rows = [row.value for row in _at(self.rows, values)]
        if not rows:
            return f"no {self.rows[0].category}"
        text = listed(_runs(rows) + ["none"] * (0 in values), "or")
        return text if isinstance(rows[0], str) else f"{self.rows[0].category} {text}"


def _at(items: list[Item], places: list[object]) -> list[Item]:
    return [items[place - 1] for place in places if isinstance(place, int) and place]


def listed(texts: list[str], word: str) -> str:
    if len(texts) < 2:
        return "".join(texts)
    comma = "," if any(f" {word} " in text or " or " in text for text in texts[:-1]) else ""
    return f"{', '.join(texts[:-1])}{comma} {word} {texts[-1]}"


def _runs(values: list[object]) -> list[str]:
    """The values, with a long run of integers as its ends."""
    texts: list[str] = []
    start = 0
    for end in range(1, len(values) + 1):
        last = values[end - 1]
        if end < len(values) and isinstance(last, int) and values[end] == last + 1:
            continue
        if end - start >= _SHORTEST_RUN:
            texts.append(f"{show(values[start])} to {show(last)}")
        else:
            texts += [show(value) for value in values[start:end]]
        start = end
    return texts
