"""More of the bundled generators' genres on CP-SAT, read from what each blank shows.

Nothing here uses the engine, or a generated clue's formula: only its marks and givens.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping
from itertools import combinations, product
from typing import Any

import networkx as nx

from cp_sat import digits, loops, shading
from cp_sat.solving import Answer, Clause, Encoding, new_model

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
    """An exact cover by regions up to the greatest given. What they leave must be larger ones."""
    model, givens = new_model(), _givens(source)
    board = nx.grid_2d_graph(
        range(1, _let(source, "height") + 1), range(1, _let(source, "width") + 1)
    )
    large = max(givens.values()) + 1
    has = {(p, size): model.new_bool_var("") for p in board for size in range(1, large + 1)}
    covers: dict[tuple[Cell, int], list[Any]] = {key: [] for key in has}
    for size in range(1, large):
        allowed = {p for p in board if givens.get(p, size) == size}
        regions = {frozenset([p]) for p in allowed}
        for _ in range(size - 1):
            regions = {r | {q} for r in regions for q in nx.node_boundary(board, r, allowed)}
        for region in regions:
            is_used = model.new_bool_var("")
            beside = [~has[q, size] for q in nx.node_boundary(board, region)]
            model.add_bool_and(beside).only_enforce_if(is_used)
            for p in region:
                covers[p, size].append(is_used)
    for p in board:
        model.add_exactly_one(has[p, size] for size in range(1, large + 1))
        for size in range(1, large):
            model.add_exactly_one([~has[p, size], *covers[p, size]])
    model.add_bool_and([has[given] for given in givens.items()])

    def too_small(answer: Answer) -> list[Clause]:
        left = [p for (p, size), value in zip(has, answer, strict=True) if value and size == large]
        return [
            [~has[p, large] for p in part] + [has[q, large] for q in nx.node_boundary(board, part)]
            for part in nx.connected_components(board.subgraph(left))
            if len(part) < large
        ]

    for p in board:
        model.add_bool_or([~has[p, large], *(has[q, large] for q in board[p])])
    return Encoding(model, list(has.values()), too_small, boolean=True, enumerable=False)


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
