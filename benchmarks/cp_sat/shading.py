"""Puzzles whose cells are marked or not."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from grids import Cell, Params, blocks, cells, components, fence, lines, neighbours, stretches

from cp_sat.solving import Answer, Clause, Encoding, new_model, total

_MOST_SHAPES = 300


def star_battle(puzzle: Params) -> Encoding:
    n = puzzle["rows"]
    model, star = _board(n, n)
    for group in lines(n, n) + _alike(star, lambda p: puzzle["regions"][p[0]][p[1]]):
        if puzzle["stars"] == 1:
            model.add_exactly_one([star[p] for p in group])
        else:
            model.add(total([star[p] for p in group]) == puzzle["stars"])
    for block in blocks(n, n):
        model.add_at_most_one([star[p] for p in block])
    return Encoding(model, list(star.values()), boolean=True)


def akari(puzzle: Params) -> Encoding:
    """Each stretch of floor holds one lamp or is dark, and no cell lies in two dark ones."""
    model, board = new_model(), cells(puzzle["rows"], puzzle["cols"])
    lamp = {(r, c): model.new_bool_var("") for r, c in board if puzzle["grid"][r][c] == "."}
    lit: dict[Cell, list[Any]] = {p: [] for p in lamp}
    for stretch in stretches(lamp, (0, 1)) + stretches(lamp, (1, 0)):
        holds = lamp[stretch[0]]
        if len(stretch) > 1:
            holds = model.new_bool_var("")
            model.add_exactly_one([~holds, *(lamp[p] for p in stretch)])
        for cell in stretch:
            lit[cell].append(holds)
    for clause in lit.values():
        model.add_bool_or(clause)
    for r, c in board:
        if (mark := puzzle["grid"][r][c]).isdigit():
            model.add(total([lamp[p] for p in neighbours((r, c), lamp)]) == int(mark))
    return Encoding(model, [lamp.get(p, 0) for p in board], literals=list(lamp.values()))


def hitori(puzzle: Params) -> Encoding:
    """Connectivity by lazy cuts: the shaded fence round a cut-off area is forbidden."""
    model, shaded = _board(puzzle["rows"], puzzle["cols"])
    for line in lines(puzzle["rows"], puzzle["cols"]):
        for p, q in pairwise(line):
            model.add_bool_or([~shaded[p], ~shaded[q]])
        for twins in _alike(line, lambda p: puzzle["grid"][p[0]][p[1]]):
            if len(twins) > 1:
                model.add_at_most_one([~shaded[p] for p in twins])
    for cell in shaded:
        model.add_bool_or([~shaded[p] for p in neighbours(cell, shaded)])

    def cuts(answer: Answer) -> list[Clause]:
        areas = sorted(components(_where(shaded, answer, 0)), key=len)
        return [[~shaded[p] for p in fence(area, shaded)] for area in areas[:-1]]

    return Encoding(model, list(shaded.values()), cuts, boolean=True)


def nonogram(puzzle: Params, automata: bool = False) -> Encoding:
    rows, cols = len(puzzle["row_clues"]), len(puzzle["col_clues"])
    model, mark = _board(rows, cols)
    clues = puzzle["row_clues"] + puzzle["col_clues"]
    for line, lengths in zip(lines(rows, cols), clues, strict=True):
        post = _runs_by_automaton if automata else _runs_by_order
        post(model, [mark[p] for p in line], [length for length in lengths if length])
    return Encoding(model, list(mark.values()), boolean=True)


def nurikabe(puzzle: Params, shapes: bool = False) -> Encoding:
    """A Boolean for each island that can reach a cell; the sea is joined up by lazy cuts.

    An island is connected by layers of distance from its number or, if asked and there are few
    enough, by picking one of its shapes.
    """
    rows, cols = puzzle["rows"], puzzle["cols"]
    model, sea = _board(rows, cols)
    sizes = {(r, c): size for r, c in sea if (size := puzzle["grid"][r][c])}
    owners = {p: [x] for p, x in sea.items()}
    layered = False
    for seed, size in sizes.items():
        others = sizes.keys() - {seed}
        room = sea.keys() - others - set(fence(others, sea))
        layers = [{seed}]
        while len(layers) < size:
            layers.append(layers[-1].union(fence(layers[-1], room)))
        owns = {p: model.new_bool_var("") for p in sorted(layers[-1])}
        model.add_bool_or([owns[seed]])
        model.add(total(list(owns.values())) == size)
        for cell, x in owns.items():
            owners[cell].append(x)
            for q in neighbours(cell, sea):
                model.add_bool_or([~x, sea[q], owns.get(q, False)])
        if shapes and (few := _shapes(seed, size, room)):
            _pick_shape(model, owns, few)
        else:
            _join_by_layers(model, owns, layers)
            layered = True
    for own in owners.values():
        model.add_exactly_one(own)
    for block in blocks(rows, cols):
        model.add_bool_or([~sea[p] for p in block])

    def escapes(area: set[Cell]) -> list[Clause]:
        """Water in an area too small for the whole sea must flow out of it."""
        exits = [sea[q] for q in fence(area, sea)]
        return [[~sea[p], *exits] for p in sorted(area)]

    def cuts(answer: Answer) -> list[Clause]:
        areas = sorted(components(_where(sea, answer, 1)), key=len)
        return [clause for area in areas[:-1] for clause in escapes(area)]

    if rows * cols - sum(sizes.values()) > 1:
        for cell in sea:
            model.add_bool_or(escapes({cell})[0])
    return Encoding(model, list(sea.values()), cuts, boolean=True, enumerable=not layered)


def _board(rows: int, cols: int) -> tuple[Any, dict[Cell, Any]]:
    model = new_model()
    return model, {p: model.new_bool_var("") for p in cells(rows, cols)}


def _where(board: Iterable[Cell], answer: Answer, wanted: int) -> list[Cell]:
    return [p for p, value in zip(board, answer, strict=True) if value == wanted]


def _alike(among: Iterable[Cell], key: Callable[[Cell], Hashable]) -> list[list[Cell]]:
    groups: dict[Hashable, list[Cell]] = {}
    for cell in among:
        groups.setdefault(key(cell), []).append(cell)
    return list(groups.values())


def _runs_by_automaton(model: Any, marks: Sequence[Any], lengths: Sequence[int]) -> None:
    pattern = [0] + [bit for length in lengths for bit in [1] * length + [0]]
    moves = [(state, bit, state + 1) for state, bit in enumerate(pattern[1:])]
    moves += [(state, 0, state) for state, bit in enumerate(pattern) if not bit]
    model.add_automaton(marks, 0, list(range(len(pattern)))[-2:], moves)


def _runs_by_order(model: Any, marks: Sequence[Any], lengths: Sequence[int]) -> None:
    """The order encoding of where each run starts, in clauses of at most three literals."""
    slack = len(marks) - sum(lengths) - len(lengths) + 1
    earliest, earlier = 0, list[Any]()
    ended: list[Any] = [True] * len(marks)  # for each cell: the run before has ended by then
    for length in lengths:
        late = [model.new_bool_var("") for _ in range(slack)]
        for a, b in (*pairwise(reversed(late)), *zip(earlier, late, strict=False)):
            model.add_implication(a, b)
        waiting = ([True] * earliest + late + [False] * len(marks))[: len(marks)]
        before, ended = ended, [False] * length + [_not(x) for x in waiting[:-length]]
        for mark, gap_open, not_begun, over in zip(marks, before, waiting, ended, strict=True):
            _add_clause(model, ~mark, _not(gap_open), _not(not_begun))
            _add_clause(model, mark, not_begun, over)
        earliest, earlier = earliest + length + 1, late
    for mark, over in zip(marks, ended, strict=True):
        _add_clause(model, ~mark, _not(over))


def _not(literal: Any) -> Any:
    return not literal if isinstance(literal, bool) else ~literal


def _add_clause(model: Any, mark: Any, a: Any, b: Any = False) -> None:
    if a is not True and b is not True:
        model.add_bool_or([x for x in (mark, a, b) if x is not False])


def _shapes(seed: Cell, size: int, room: set[Cell]) -> list[frozenset[Cell]]:
    """The islands that hold a cell, or none if there are too many."""
    shapes = {frozenset([seed])}
    for _ in range(size - 1):
        shapes = {shape | {p} for shape in shapes for p in fence(shape, room)}
        if len(shapes) > _MOST_SHAPES:
            return []
    return sorted(shapes, key=sorted)


def _pick_shape(model: Any, owns: Mapping[Cell, Any], shapes: Sequence[frozenset[Cell]]) -> None:
    picked = {shape: model.new_bool_var("") for shape in shapes}
    for cell, x in owns.items():
        model.add_exactly_one([~x, *(pick for shape, pick in picked.items() if cell in shape)])


def _join_by_layers(model: Any, owns: Mapping[Cell, Any], layers: Sequence[set[Cell]]) -> None:
    """A cell is within d steps if it is owned, and it or a neighbour is within d - 1."""
    near = {p: owns[p] for p in layers[0]}
    for steps, layer in enumerate(layers[1:], 2):
        nearer, near = near, {}
        for cell in sorted(layer):
            ways = [nearer[p] for p in (cell, *neighbours(cell, nearer)) if p in nearer]
            near[cell] = owns[cell] if steps == len(layers) else model.new_bool_var("")
            model.add_bool_or([~near[cell], *ways])
            if steps < len(layers):
                model.add_implication(near[cell], owns[cell])
