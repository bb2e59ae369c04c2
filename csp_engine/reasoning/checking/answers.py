"""A proposed answer, shaped like a solution's `values`, as conditions on the unknowns."""

from __future__ import annotations

import re
from typing import Any, Final

from csp_engine.language.reading import data, yaml_nodes
from csp_engine.loading.files import read_source
from csp_engine.model.comparisons import match
from csp_engine.model.entities import Entities
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import BOOLEAN, NUMBER, Unknown
from csp_engine.model.kinds import in_words
from csp_engine.model.logic import all_of, any_of
from csp_engine.model.logic_grid import together
from csp_engine.model.printing import quote, show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.source import Source, Span
from csp_engine.model.values import Array, Item, key_of

Path = tuple[object, ...]  # the keys and places that lead to a part of the answer

_OPEN: Final = "write `null` for a value that is left open"
_SHAPE: Final = "an answer is shaped like `values` in the output of `csp solve --json`"


class Answer:
    """The data as it was given, and the file that it came from, if any."""

    def __init__(self, values: object, source: Source | None = None) -> None:
        self.values = values
        self.source = source

    @classmethod
    def read(cls, name: str) -> Answer:
        """A JSON or YAML file, or standard input for `-`."""
        source = read_source(name)
        try:
            return cls(data.read_data(source), source)
        except PuzzleError as error:
            if error.message.startswith("expected a mapping"):
                raise PuzzleError("expected a mapping of unknowns", error.span, _SHAPE) from None
            raise

    def facts(self, puzzle: Puzzle) -> list[object]:
        """What the answer says, as Boolean operands."""
        reader = _AnswerReader(self, puzzle)
        reader.whole(self.values, ())
        return reader.facts

    def span(self, path: Path) -> Span | None:
        """Where a part stands in the file. JSON has no positions, but reads as YAML too."""
        if self.source is None:
            return None
        try:
            node = yaml_nodes.compose(self.source)
        except PuzzleError:
            node = None
        span = Span(self.source, 0, 1)
        for step in path:
            if isinstance(node, yaml_nodes.Sequence) and isinstance(step, int):
                node = node.items[step]
                span = node.span
            elif isinstance(node, yaml_nodes.Mapping):
                pairs = [pair for pair in node.pairs if step in (pair[0].text, pair[0].value())]
                if not pairs:
                    break
                key, node = pairs[0]
                span = Span(self.source, key.span.start, node.span.end)
        return span


class _AnswerReader:
    def __init__(self, answer: Answer, puzzle: Puzzle) -> None:
        self._answer = answer
        self._puzzle = puzzle
        self.facts: list[object] = []

    def whole(self, given: Any, path: Path) -> None:
        shown, grid = self._puzzle.shown, self._puzzle.entities
        if not isinstance(given, dict):
            message = f"expected a mapping of unknowns, but found {in_words(given)}"
            raise self._error(message, path, _SHAPE)
        if "values" not in shown and isinstance(given.get("values"), dict):
            return self.whole(given["values"], (*path, "values"))
        listed = given.get("solutions")
        if "solutions" not in shown and isinstance(listed, list) and len(listed) == 1:
            return self.whole(listed[0], (*path, "solutions", 0))
        for name, value in given.items():
            if name == "entities" and grid is not None:
                self._rows(grid, value, (*path, name))
            elif name in shown:
                self._part(shown[name], value, name, (*path, name))
            else:
                raise self._no_such_name(show(name), (*path, name))
        return None

    def _no_such_name(self, name: str, path: Path) -> PuzzleError:
        puzzle = self._puzzle
        if any(unknown.hidden and unknown.name == name for unknown in puzzle.unknowns):
            return self._error(f"`{name}` is hidden, so an answer cannot give it", path, None)
        names = [*(["entities"] if puzzle.entities else []), *puzzle.shown]
        hint = did_you_mean(name, names) or f"an answer may give {quote(names)}"
        return self._error(f"the puzzle has no unknown called `{name}`", path, hint)

    def _part(self, target: object, given: object, name: str, path: Path) -> None:
        if given is None:
            return
        if isinstance(target, Unknown):
            self.facts.append(match(target, self._value(target, given, path), True))
            return
        if isinstance(target, Array):
            keys, entries, is_range = target.axis.keys, target.entries, target.axis.is_range
        else:
            assert isinstance(target, list)
            keys, entries, is_range = list(range(1, len(target) + 1)), target, True
        for place, value, inside in self._entries(keys, is_range, given, name, path):
            self._part(entries[place], value, f"{name}[{show(keys[place])}]", inside)

    def _entries(
        self, keys: list[object], is_range: bool, given: object, name: str, path: Path
    ) -> list[tuple[int, object, Path]]:
        """For each entry that is given: its place in the array, its value and its path."""
        if isinstance(given, (list, tuple)) and is_range:
            if len(given) != len(keys):
                message = f"`{name}` has {len(keys)} entries, but the answer gives {len(given)}"
                raise self._error(message, path, _OPEN)
            return [(place, value, (*path, place)) for place, value in enumerate(given)]
        if isinstance(given, dict):
            pairs = [(key, value, (*path, key)) for key, value in given.items()]
        elif isinstance(given, list) and all(map(_is_pair, given)):
            pairs = [(key, value, (*path, at)) for at, (key, value) in enumerate(given)]
        else:
            shape = "a list" if is_range else "a mapping, or a list of `[index, value]`,"
            message = f"expected {shape} for `{name}`, but found {in_words(given)}"
            raise self._error(message, path, _SHAPE)
        places = _places(keys)
        found: dict[int, tuple[int, object, Path]] = {}
        for key, value, inside in pairs:
            place = _find(places, key)
            if place is None:
                raise self._not_among(key, f"an index of `{name}`", keys, inside)
            if place in found:
                raise self._error(f"`{name}[{show(key)}]` is given twice", inside, None)
            found[place] = place, value, inside
        return list(found.values())

    def _value(self, unknown: Unknown, given: object, path: Path) -> object:
        domain = unknown.domain
        value = given
        if unknown.kind == BOOLEAN:
            value = {"false": False, "true": True, "0": False, "1": True}.get(show(given))
        elif unknown.kind != NUMBER:
            value = show(given)  # YAML reads the symbol `1` as a number
        elif isinstance(given, str) and re.fullmatch(r"-?[0-9]{1,100}", given):
            value = int(given)
        elif type(given) is not int:
            value = None
        if value is None or value not in domain:
            choices = domain if isinstance(domain, range) else list(domain)
            raise self._not_among(given, f"a value of {quote(unknown)}", choices, path)
        return value

    def _rows(self, grid: Entities, given: object, path: Path) -> None:
        if given is None:
            return
        if not isinstance(given, list):
            message = f"expected a list of rows for `entities`, but found {in_words(given)}"
            raise self._error(message, path, _SHAPE)
        if len(given) > grid.size:
            message = f"the logic grid has {grid.size} rows, but the answer gives {len(given)}"
            raise self._error(message, path, None)
        first = grid.rows
        seen: set[Item] = set()
        for place, row in enumerate(given):
            inside = (*path, place)
            items = self._items(grid, row, inside)
            hint = None
            if items and len(given) == grid.size and not any(item in first for item in items):
                items.append(first[place])
                hint = f"a row that names no `{first[0].category}` goes by its place in the list"
            for item in items:
                if item in seen and item.holders is None:
                    message = f"the answer has the {item.category} {quote(item)} in two rows"
                    raise self._error(message, (*inside, item.category), hint)
                seen.add(item)
            items.sort(key=lambda item: (item not in first, item.holders is not None))
            if items and items[0].holders is None:
                self.facts += [together(item, items[0], True) for item in items]
            elif items:
                rows = [all_of([together(item, each, True) for item in items]) for each in first]
                self.facts.append(any_of(rows))

    def _items(self, grid: Entities, row: object, path: Path) -> list[Item]:
        if row is None:
            return []
        if not isinstance(row, dict):
            message = f"expected a mapping from categories to items, but found {in_words(row)}"
            raise self._error(message, path, _SHAPE)
        found = []
        for category, value in row.items():
            inside = (*path, category)
            if category not in grid.categories:
                raise self._not_among(category, "a category", list(grid.categories), inside)
            if value is not None:
                values = [item.value for item in grid.categories[category]]
                place = _find(_places(values), value)
                if place is None:
                    raise self._not_among(value, f"an item of `{category}`", values, inside)
                found.append(grid.categories[category][place])
        return found

    def _not_among(
        self, given: object, what: str, choices: list[Any] | range, path: Path
    ) -> PuzzleError:
        hint = f"it is one of {quote(choices)}"
        if isinstance(given, str) and isinstance(choices, list):
            hint = did_you_mean(given, [show(choice) for choice in choices]) or hint
        if given in (0, "", ".", "_", "?"):
            hint = _OPEN
        return self._error(f"{quote(given)} is not {what}", path, hint)

    def _error(self, message: str, path: Path, hint: str | None) -> PuzzleError:
        return PuzzleError(message, self._answer.span(path), hint)


def _is_pair(entry: object) -> bool:
    return isinstance(entry, (list, tuple)) and len(entry) == 2


def _places(keys: list[object]) -> dict[object, int]:
    """Each key's place, also by its text: JSON's keys are all texts, as are some fractions."""
    by_text: dict[object, int] = {show(key): place for place, key in enumerate(keys)}
    return by_text | {key_of(key): place for place, key in enumerate(keys)}


def _find(places: dict[object, int], given: object) -> int | None:
    return places.get(key_of(given), places.get(show(given)))
