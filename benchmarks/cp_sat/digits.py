"""Puzzles whose cells hold digits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, permutations, product
from math import prod
from typing import Any

from grids import Cell, Params, cells, houses, views, visible

from cp_sat.solving import Encoding, integer_in, new_model, total

_LONGEST_TABLED_VIEW = 6


def sudoku(puzzle: Params) -> Encoding:
    n, box, givens = _sudoku_parts(puzzle)
    model, digit = _square(n, box, givens)
    return Encoding(model, list(digit.values()))


def boolean_sudoku(puzzle: Params) -> Encoding:
    """A Boolean for each digit that the givens leave open to a cell."""
    n, box, givens = _sudoku_parts(puzzle)
    model, groups = new_model(), houses(n, box)
    options = {p: set(range(1, n + 1)) for p in cells(n, n) if p not in givens}
    placed = [{givens[p] for p in group if p in givens} for group in groups]
    for group, digits in zip(groups, placed, strict=True):
        for cell in options.keys() & group:
            options[cell] -= digits
    holds = _one_hot(model, options)
    for group, digits in zip(groups, placed, strict=True):
        for d in set(range(1, n + 1)) - digits:
            model.add_exactly_one([holds[p][d] for p in group if d in options.get(p, ())])
    return _shown_by(model, holds, {p: givens.get(p, 0) for p in cells(n, n)})


def killer(puzzle: Params) -> Encoding:
    model, digit = _square(prod(puzzle["box"]), puzzle["box"], {})
    for group, target in _killer_cages(puzzle):
        _distinct_sum(model, [digit[p] for p in group], target)
    return Encoding(model, list(digit.values()))


def boolean_killer(puzzle: Params) -> Encoding:
    n = prod(puzzle["box"])
    rows = [(group, n * (n + 1) // 2) for group in houses(n, puzzle["box"])]
    return _digit_sets(n, _killer_cages(puzzle) + rows, cells(n, n))


def kakuro(puzzle: Params) -> Encoding:
    model, runs = new_model(), _kakuro_runs(puzzle)
    digit = {p: integer_in(model, sorted(own)) for p, own in _options(9, runs).items()}
    for group, target in runs:
        _distinct_sum(model, [digit[p] for p in group], target)
    return Encoding(model, [digit.get(p, 0) for p in cells(puzzle["rows"], puzzle["cols"])])


def boolean_kakuro(puzzle: Params) -> Encoding:
    return _digit_sets(9, _kakuro_runs(puzzle), cells(puzzle["rows"], puzzle["cols"]))


def kenken(puzzle: Params) -> Encoding:
    """A table for each cage, but for sums."""
    n = puzzle["rows"]
    model, digit = _square(n, None, {})
    for cage in puzzle["cages"]:
        held, op, target = [digit[r, c] for r, c in cage["cells"]], cage["op"], cage["target"]
        if op in "+=":
            model.add(total(held) == target)
        else:
            digits = [d for d in range(1, n + 1) if op != "*" or target % d == 0]
            rows = product(digits, repeat=len(held))
            model.add_allowed_assignments(held, [row for row in rows if makes(row, op, target)])
    return Encoding(model, list(digit.values()))


def skyscrapers(puzzle: Params, tables: bool = False) -> Encoding:
    """A running maximum along each view, or a table of the orders that fit a short one."""
    n = puzzle["rows"]
    model, digit = _square(n, None, _givens(puzzle["grid"]))
    for side, own in views(n).items():
        for view, wanted in zip(own, puzzle[side], strict=True):
            heights = [digit[p] for p in view]
            if wanted and tables and n <= _LONGEST_TABLED_VIEW:
                model.add_allowed_assignments(heights, orders(n, wanted))
            elif wanted:
                _seen(model, heights, wanted)
    return Encoding(model, list(digit.values()))


def _seen(model: Any, heights: Sequence[Any], wanted: int) -> None:
    n, tallest, seen = len(heights), heights[0], []
    for place, height in enumerate(heights[: wanted - 1]):
        model.add(height <= n - wanted + 1 + place)
    for height in heights[1:]:
        seen.append(model.new_bool_var(""))
        model.add(height > tallest).only_enforce_if(seen[-1])
        model.add(height < tallest).only_enforce_if(~seen[-1])
        before, tallest = tallest, model.new_int_var(1, n, "")
        model.add_max_equality(tallest, [before, height])
    model.add(total(seen) == wanted - 1)


@cache
def orders(n: int, wanted: int) -> list[tuple[int, ...]]:
    return [order for order in permutations(range(1, n + 1)) if visible(order) == wanted]


def makes(digits: Sequence[int], op: str, target: int) -> bool:
    if op == "*":
        return prod(digits) == target
    if op == "-":
        return 2 * max(digits) - sum(digits) == target
    if op == "/":
        return max(digits) ** 2 == target * prod(digits)
    return sum(digits) == target or any(makes(digits, other, target) for other in "*-/")


def _givens(grid: Sequence[Sequence[int]]) -> dict[Cell, int]:
    return {(r, c): d for r, row in enumerate(grid) for c, d in enumerate(row) if d}


def _sudoku_parts(puzzle: Params) -> tuple[int, Sequence[int], dict[Cell, int]]:
    if "puzzle" in puzzle:
        text = puzzle["puzzle"]
        return 9, (3, 3), {divmod(i, 9): int(d) for i, d in enumerate(text) if d not in ".0"}
    return prod(puzzle["box"]), puzzle["box"], _givens(puzzle["grid"])


def _square(
    n: int, box: Sequence[int] | None, givens: Mapping[Cell, int]
) -> tuple[Any, dict[Cell, Any]]:
    model = new_model()
    digit = {p: model.new_int_var(givens.get(p, 1), givens.get(p, n), "") for p in cells(n, n)}
    for group in houses(n, box):
        model.add_all_different([digit[p] for p in group])
    return model, digit


def _killer_cages(puzzle: Params) -> list[tuple[list[Cell], int]]:
    return [([(r, c) for r, c in cage["cells"]], cage["sum"]) for cage in puzzle["cages"]]


def _kakuro_runs(puzzle: Params) -> list[tuple[list[Cell], int]]:
    return [
        ([(r, c + i) if way == "a" else (r + i, c) for i in range(length)], target)
        for r, c, way, length, target in puzzle["runs"]
    ]


def _distinct_sum(model: Any, digits: Sequence[Any], target: int) -> None:
    model.add_all_different(digits)
    model.add(total(digits) == target)


@cache
def _sets(n: int, length: int, target: int) -> list[tuple[int, ...]]:
    return [own for own in combinations(range(1, n + 1), length) if sum(own) == target]


def _options(n: int, sums: Iterable[tuple[list[Cell], int]]) -> dict[Cell, set[int]]:
    """The digits that fit every sum that a cell is in."""
    options: dict[Cell, set[int]] = {}
    for group, target in sums:
        usable = {d for own in _sets(n, len(group), target) for d in own}
        for cell in group:
            options[cell] = options.get(cell, usable) & usable
    return options


def _digit_sets(n: int, sums: list[tuple[list[Cell], int]], board: list[Cell]) -> Encoding:
    """Each sum picks one set of digits, and each digit of that set picks one cell."""
    model = new_model()
    holds = _one_hot(model, _options(n, sums))
    for group, target in sums:
        picked = {own: model.new_bool_var("") for own in _sets(n, len(group), target)}
        model.add_exactly_one(picked.values())
        for d in range(1, n + 1):
            absent = [pick for own, pick in picked.items() if d not in own]
            if len(absent) < len(picked):
                model.add_exactly_one(absent + [holds[p][d] for p in group if d in holds[p]])
    return _shown_by(model, holds, dict.fromkeys(board, 0))


def _one_hot(model: Any, options: Mapping[Cell, set[int]]) -> dict[Cell, dict[int, Any]]:
    holds = {p: {d: model.new_bool_var("") for d in sorted(own)} for p, own in options.items()}
    for own in holds.values():
        model.add_exactly_one(own.values())
    return holds


def _shown_by(
    model: Any, holds: Mapping[Cell, Mapping[int, Any]], otherwise: Mapping[Cell, int]
) -> Encoding:
    shown = [
        total(list(holds[p].values()), list(holds[p])) if p in holds else fixed
        for p, fixed in otherwise.items()
    ]
    return Encoding(model, shown, literals=[x for own in holds.values() for x in own.values()])
