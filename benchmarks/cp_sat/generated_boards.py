"""More of the bundled generators' genres on CP-SAT, read from what each blank shows.

Nothing here uses the engine, or a generated clue's formula: only its marks and givens.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping
from itertools import combinations, product
from typing import Any

from cp_sat import digits, loops, shading
from cp_sat.solving import Encoding, new_model

Cell = tuple[int, int]

_SIGNS = {"+": "+", "\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "*", "\N{DIVISION SIGN}": "/"}


def killer(source: str) -> Encoding:
    box = _let(source, "box")
    model, digit = _latin_square(box * box)
    for block in product(range(box), repeat=2):
        inside = [(r, c) for r, c in digit if ((r - 1) // box, (c - 1) // box) == block]
        model.add_all_different([digit[p] for p in inside])
    for cage, total in _marks(source, "cage"):
        model.add_all_different([digit[p] for p in cage])
        model.add(sum(digit[p] for p in cage) == total)
    return Encoding(model, list(digit.values()))


def kenken(source: str) -> Encoding:
    n = _let(source, "n")
    model, digit = _latin_square(n)
    for (cage,), (note, _) in zip(_marks(source, "borders"), _marks(source, "note"), strict=True):
        sign, target = _SIGNS[note[-1]], int(note[:-1])
        rows = product(range(1, n + 1), repeat=len(cage))
        fitting = [
            row
            for row in rows
            if (sum(row) == target if sign == "+" else digits.makes(row, sign, target))
        ]
        model.add_allowed_assignments([digit[p] for p in cage], fitting)
    return Encoding(model, list(digit.values()))


def futoshiki(source: str) -> Encoding:
    model, digit = _latin_square(_let(source, "n"))
    for place, value in _givens(source).items():
        model.add(digit[place] == value)
    for sign, (r, c) in _marks(source, "symbol"):
        first, second = digit[int(r), int(c)], digit[int(r + 0.5), int(c + 0.5)]
        model.add(first < second if sign in "<^" else first > second)
    return Encoding(model, list(digit.values()))


def skyscrapers(source: str) -> Encoding:
    n = _let(source, "n")
    model, height = _latin_square(n)
    for towers, (r, c) in _marks(source, "text"):
        line = [p for p in height if p[0] == r or p[1] == c]
        line.sort(reverse=n + 1 in (r, c))
        model.add_allowed_assignments([height[p] for p in line], digits.orders(n, towers))
    return Encoding(model, list(height.values()))


def binairo(source: str) -> Encoding:
    model, n = new_model(), _let(source, "size")
    bit = {p: model.new_bool_var("") for p in product(range(1, n + 1), repeat=2)}
    for place, value in _givens(source).items():
        model.add(bit[place] == value)
    for axis in (0, 1):
        lines = [[x for p, x in bit.items() if p[axis] == k] for k in range(1, n + 1)]
        for line in lines:
            model.add(2 * sum(line) == n)
            for k in range(n - 2):
                model.add_linear_constraint(sum(line[k : k + 3]), 1, 2)
        codes = [sum(x * 2**k for k, x in enumerate(line)) for line in lines]
        for one, other in combinations(codes, 2):
            model.add(one != other)
    return Encoding(model, list(bit.values()), boolean=True)


def masyu(source: str) -> Encoding:
    pearls = {place: symbol[0] for symbol, place in _marks(source, "symbol")}
    return loops.masyu(_board(source, pearls, "."))


def nurikabe(source: str) -> Encoding:
    return shading.nurikabe(_board(source, {p: size for size, p in _marks(source, "text")}, 0))


def fillomino(source: str) -> Encoding:
    """Each region is a tree whose root, its first cell, counts its cells."""
    model, givens = new_model(), _givens(source)
    board = list(product(range(1, _let(source, "height") + 1), range(1, _let(source, "width") + 1)))
    most = max(len(board) - len(givens), *givens.values())
    digit = {p: model.new_int_var(givens.get(p, 1), givens.get(p, most), "") for p in board}
    root = {p: model.new_int_var(0, at, "") for at, p in enumerate(board)}
    flow: dict[tuple[Cell, Cell], Any] = {}
    for p in board:
        for q in [q for q in ((p[0] + 1, p[1]), (p[0], p[1] + 1)) if q in digit]:
            is_joined, flow[p, q] = model.new_bool_var(""), model.new_int_var(-most, most, "")
            for values in (digit, root):
                model.add(values[p] == values[q]).only_enforce_if(is_joined)
                model.add(values[p] != values[q]).only_enforce_if(~is_joined)
            model.add(flow[p, q] == 0).only_enforce_if(~is_joined)
    for at, p in enumerate(board):
        is_root = model.new_bool_var("")
        model.add(root[p] == at).only_enforce_if(is_root)
        model.add(root[p] != at).only_enforce_if(~is_root)
        sent = sum(x if p == edge[0] else -x for edge, x in flow.items() if p in edge)
        model.add(sent == digit[p] - 1).only_enforce_if(is_root)
        model.add(sent == -1).only_enforce_if(~is_root)
    return Encoding(model, list(digit.values()), enumerable=False)


BY_TITLE: Mapping[str, Callable[[str], Encoding]] = {
    "Killer sudoku": killer,
    "KenKen": kenken,
    "Futoshiki": futoshiki,
    "Skyscrapers": skyscrapers,
    "Binairo": binairo,
    "Masyu": masyu,
    "Nurikabe": nurikabe,
    "Fillomino": fillomino,
}


def _latin_square(n: int) -> tuple[Any, dict[Cell, Any]]:
    model, sides = new_model(), range(1, n + 1)
    digit = {(r, c): model.new_int_var(1, n, "") for r in sides for c in sides}
    for axis, k in product((0, 1), sides):
        model.add_all_different([x for p, x in digit.items() if p[axis] == k])
    return model, digit


def _let(source: str, name: str) -> int:
    return int(re.findall(rf"^let {name} = (\d+)$", source, re.MULTILINE)[0])


def _marks(source: str, name: str) -> list[Any]:
    """The arguments of each such mark of a clue."""
    drawings = re.findall(r"^clue .* drawn as (.*)$", source, re.MULTILINE)
    calls: list[Any] = [call for each in drawings for call in _list_of(each)]
    return [list(map(ast.literal_eval, call.args)) for call in calls if call.func.id == name]


def _list_of(text: str) -> list[ast.expr]:
    parsed: Any = ast.parse(f"[{text}]", mode="eval").body
    return list(parsed.elts)


def _givens(source: str) -> dict[Cell, int]:
    found = re.findall(r"^clue \w+\[\(?(\d+), (\d+)\)?\] = (\d+)$", source, re.MULTILINE)
    return {(int(r), int(c)): int(value) for r, c, value in found}


def _board(source: str, clues: Mapping[Cell, object], blank: object) -> dict[str, Any]:
    rows, cols = _let(source, "height"), _let(source, "width")
    grid = [[clues.get((r, c), blank) for c in range(1, cols + 1)] for r in range(1, rows + 1)]
    return {"rows": rows, "cols": cols, "grid": grid}
