"""Facts as conditions in the language."""

from __future__ import annotations

from typing import final

from csp_engine.kernel.store import CONSTANT
from csp_engine.language.reading.parse_table import RESERVED
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.printing import Printer, escaped, show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item
from csp_engine.reasoning.explaining.deducing.deductions import Facts
from csp_engine.reasoning.explaining.deducing.ladder import Ladder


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
        is_word = isinstance(value, str) and value.isidentifier() and value not in RESERVED
        if is_word and (self.uses.get(value) == 1 or value in self.enums):
            return str(value)
        return _literal(value)


def _literal(value: object) -> str:
    return f'"{escaped(value)}"' if isinstance(value, str) else show(value)


@final
class ConditionWriter:
    def __init__(self, ladder: Ladder) -> None:
        self.knowledge = knowledge = ladder.knowledge
        self.printer = FactPrinter(ladder.puzzle)
        # The cells of a logic grid's unknowns. Each is an item's row, or what a row picks.
        self.items: dict[int, Item] = {}
        self.picks: dict[int, tuple[Item, list[Item]]] = {}
        grid = ladder.puzzle.entities
        self.rows: list[Item] = [] if grid is None else grid.rows
        for category, items in grid.categories.items() if grid is not None else []:
            for item in items:
                if isinstance(item.slot, Unknown):
                    cells = knowledge.cells(knowledge.xs[item.slot.number])
                    self.items.update(dict.fromkeys(cells, item))
            for place, pick in enumerate(grid.picks.get(category, []) if grid else []):
                cells = knowledge.cells(knowledge.xs[pick.number])
                self.picks.update(dict.fromkeys(cells, (self.rows[place], items)))

    def is_clear(self, item: Item) -> bool:
        """Whether its name alone says which it is."""
        return isinstance(item.value, str) and self.printer.uses[item.value] == 1

    def _item(self, item: Item) -> str:
        if self.is_clear(item):
            return self.printer.text(item.value)
        return f"{item.category}[{_literal(item.value)}]"

    def term(self, cell: int) -> str:
        """An expression that has its unknown's value."""
        if cell in self.picks:
            row, items = self.picks[cell]
            return f"position({self._item(row)}, {items[0].category})"
        if cell in self.items:
            return f"position({self._item(self.items[cell])})"
        unknown = self.knowledge.unknown(cell)
        return unknown.name + (self.printer.text(list(unknown.index)) if unknown.index else "")

    def of(self, facts: Facts, unsettled: set[int]) -> list[str]:
        """One for each value, lost value or bound. The `unsettled` cells are given no value."""
        if CONSTANT in facts:
            return ["false"]
        texts: list[str] = []
        for cell in leading(facts):
            if cell not in unsettled and self.knowledge.is_fixed(cell, facts):
                texts += self._compared(cell, "=", self.knowledge.state(cell, facts))
            elif facts[cell] > 0:
                texts += self._compared(cell, "!=", facts[cell])
            else:
                for own in self.knowledge.cells(cell):
                    if own in facts:
                        texts += self._compared(own, "<=" if own & 1 else ">=", facts[own])
        return texts

    def among(self, cells: list[int], worlds: list[tuple[object, ...]], truth: bool) -> str:
        terms = self.printer.tuple_of([self.term(cell) for cell in cells])
        return f"{terms} {'in' if truth else 'not in'} {self.printer.text(list(worlds))}"

    def _compared(self, cell: int, operator: str, state: int) -> list[str]:
        values, term, item = (
            self.knowledge.values(cell, state),
            self.term(cell),
            self.items.get(cell),
        )
        if self.knowledge.unknown(cell).kind == BOOLEAN:
            return [term if values[0] else f"not {term}"]
        if item is not None and item.row is not item.slot and operator == "<=":  # may be left over
            return [f"not {term} > {value}" for value in values]
        if operator not in ("=", "!=") or (item is None and cell not in self.picks):
            return [f"{term} {operator} {self.printer.text(value)}" for value in values]
        if item is None:
            row, items = self.picks[cell]
            word = "is" if operator == "=" else "is not"
            return [f"{self._item(row)} {word} {self._item(x)}" for x in items_at(items, values)]
        name, sign = self._item(item), "" if operator == "=" else "not "
        rows = items_at(self.rows, values)
        texts = [f"{sign}{name} at {self.printer.text(row.value)}" for row in rows]
        if 0 in values:
            texts.insert(0, f"{name} is {'' if sign else 'not '}in {self.rows[0].category}")
        return texts


def leading(facts: Facts) -> list[int]:
    """One cell for each unknown, in the order of their declarations."""
    cells = sorted([cell for cell in facts if cell != CONSTANT])
    return [c for c in cells if facts[c] > 0 or c & 1 == 0 or c ^ 1 not in facts]


def items_at(items: list[Item], places: list[object]) -> list[Item]:
    return [items[place - 1] for place in places if isinstance(place, int) and place]
