"""Four bundled generators' genres on CP-SAT, read from English labels or from givens.

Nothing here uses the engine: each model comes from the text of a generated file.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product
from time import perf_counter
from typing import Any

from ortools.sat.python import cp_model

from cp_sat.generated_boards import BY_TITLE
from cp_sat.solving import new_model, new_solver, up_to_two

_SECONDS = 60.0
_NO_LP = {"linearization_level": 0}


@dataclass(frozen=True)
class Genre:
    """A model of the rules. `add` gives it a clue, from the clue's label."""

    model: Any
    shown: list[Any]
    add: Callable[[str], Any]


def zebra(categories: list[list[str]]) -> Genre:
    model, n = new_model(), len(categories[0])
    house = {item: model.new_int_var(1, n, item) for items in categories for item in items}
    for items in categories:
        model.add_all_different([house[item] for item in items])

    def add(label: str) -> object:
        a, *rest = [house[word] for word in label.split() if word in house]
        if not rest:
            return model.add(a == int(label.split()[-1]))
        (b,) = rest
        if "directly left of" in label:
            return model.add(a + 1 == b)
        if "somewhere left of" in label:
            return model.add(a < b)
        if "next to" in label:
            return model.add_linear_expression_in_domain(
                a - b, cp_model.Domain.from_values([-1, 1])
            )
        return model.add(a != b if " is not " in label else a == b)

    return Genre(model, list(house.values()), add)


def sudoku() -> Genre:
    model = new_model()
    digit = {p: model.new_int_var(1, 9, "") for p in product(range(9), repeat=2)}
    for k in range(9):
        model.add_all_different([x for (r, _), x in digit.items() if r == k])
        model.add_all_different([x for (_, c), x in digit.items() if c == k])
        model.add_all_different([x for (r, c), x in digit.items() if r // 3 * 3 + c // 3 == k])

    def add(label: str) -> object:
        r, c, value = _numbers(label)
        return model.add(digit[r - 1, c - 1] == value)

    return Genre(model, list(digit.values()), add)


def knights(islanders: list[str]) -> Genre:
    model = new_model()
    knight = [model.new_bool_var(name) for name in islanders]

    def add(label: str) -> object:
        speaker, claim = label.split(" says: ")
        words = [speaker if word == "I" else word for word in re.findall(r"\w+", claim)]

        def fits(row: tuple[int, ...]) -> bool:
            named = [row[islanders.index(word)] for word in words if word in islanders]
            meant = [kind == ("knight" in claim) for kind in named]
            if "number" in words:
                is_true = sum(row) == int(words[-1])
            elif "one kind" in claim:
                is_true = named[0] == named[1]
            elif words[0] == "if":
                is_true = meant[1] or not meant[0]
            else:
                is_true = any(meant) if "or" in words else all(meant)
            return is_true == row[islanders.index(speaker)]

        rows = product((0, 1), repeat=len(islanders))
        return model.add_allowed_assignments(knight, [row for row in rows if fits(row)])

    return Genre(model, knight, add)


def slitherlink(height: int, width: int) -> Genre:
    model = new_model()
    points = {p: at for at, p in enumerate(product(range(1, height + 2), range(1, width + 2)))}
    arcs = [(at, at, model.new_bool_var("")) for at in points.values()]
    fence = {}
    for p in points:
        for q in [q for q in ((p[0] + 1, p[1]), (p[0], p[1] + 1)) if q in points]:
            there, back, fence[p, q] = (model.new_bool_var("") for _ in range(3))
            arcs += [(points[p], points[q], there), (points[q], points[p], back)]
            model.add(there + back == fence[p, q])
    model.add_circuit(arcs)
    model.add_bool_or(fence.values())

    def add(label: str) -> object:
        r, c, count = _numbers(label)
        corners = set(product((r, r + 1), (c, c + 1)))
        return model.add(sum(x for edge, x in fence.items() if corners >= set(edge)) == count)

    return Genre(model, list(fence.values()), add)


def read(source: str) -> Genre:
    """The model of a generated file, with its clues."""
    title = _title_of(source)
    if title == "Sudoku":
        genre = sudoku()
    elif title == "Slitherlink":
        genre = slitherlink(*map(int, re.findall(r"let (?:height|width) = (\d+)", source)))
    elif title == "Zebra puzzle":
        genre = zebra(categories_of(source))
    else:
        genre = knights(re.findall(r"enum Islander: (.*)", source)[0].split(", "))
    for label, bare in re.findall(r'^clue (?:"(.*)": .*|(.*))$', source, re.MULTILINE):
        genre.add(label or bare)
    return genre


def categories_of(source: str) -> list[list[str]]:
    """The items of a zebra puzzle, but for its house numbers."""
    return [line.split(", ") for line in re.findall(r"^  \w+: (.*)", source, re.MULTILINE)[1:]]


def solution(genre: Genre, settings: Mapping[str, object]) -> list[int] | None:
    solver = new_solver(settings, _SECONDS, enumerating=False)
    status = solver.solve(genre.model)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise SystemExit(f"CP-SAT gave no answer: {solver.status_name(status)}")
    return [solver.value(x) for x in genre.shown] if status == cp_model.OPTIMAL else None


def forbid(genre: Genre, values: list[int]) -> None:
    differs = [genre.model.new_bool_var("") for _ in values]
    for x, value, literal in zip(genre.shown, values, differs, strict=True):
        genre.model.add(x != value).only_enforce_if(literal)
    genre.model.add_bool_or(differs)


def is_unique(source: str) -> bool:
    if encoder := BY_TITLE.get(_title_of(source)):
        found_two = up_to_two(encoder(source), _NO_LP, False, perf_counter() + 10 * _SECONDS)
        if found_two is None:
            raise SystemExit("CP-SAT gave no answer in time")
        return len(found_two) == 1
    genre = read(source)
    found = solution(genre, {})
    if found is None:
        return False
    forbid(genre, found)
    return solution(genre, {}) is None


def _title_of(source: str) -> str:
    return str(re.findall(r'^title "(.*)"', source, re.MULTILINE)[0])


def _numbers(label: str) -> list[int]:
    return [int(word) for word in re.findall(r"\d+", label)]
