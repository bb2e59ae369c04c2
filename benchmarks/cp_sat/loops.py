"""Puzzles whose answer is one closed loop."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

from grids import STEPS, Cell, Edge, Params, cells, edge, sides

from cp_sat.solving import Answer, Clause, Encoding, new_model, total


def slitherlink(puzzle: Params, lazy: bool = False) -> Encoding:
    rows, cols = puzzle["rows"] + 1, puzzle["cols"] + 1
    model, line = _lattice(rows, cols)
    clues = [(sides(p), int(mark)) for p, mark in _marks(puzzle).items()]
    for around, wanted in clues:
        model.add(total([line[e] for e in around]) == wanted)
    if not lazy:
        return _by_circuit(model, line, rows, cols)

    def suffices(loop: set[Edge]) -> bool:
        return all(len(loop.intersection(around)) == wanted for around, wanted in clues)

    return _by_cuts(model, line, rows, cols, suffices)


def masyu(puzzle: Params, lazy: bool = False) -> Encoding:
    rows, cols = puzzle["rows"], puzzle["cols"]
    model, line = _lattice(rows, cols)
    never, pearls = model.new_constant(0), _marks(puzzle)
    for cell, colour in pearls.items():
        arms = [line.get(edge(cell, step), never) for step in STEPS]
        beyond = [line.get(edge(cell, step, 1), never) for step in STEPS]
        for way in (0, 1):
            if colour == "w":
                model.add(arms[way] == arms[way + 2])
                model.add_bool_or([~arms[way], ~beyond[way], ~beyond[way + 2]])
            else:
                model.add_exactly_one([arms[way], arms[way + 2]])
        if colour == "w":
            model.add_exactly_one(arms[:2])
        else:
            for arm, further in zip(arms, beyond, strict=True):
                model.add_implication(arm, further)
    if not lazy:
        return _by_circuit(model, line, rows, cols)
    return _by_cuts(
        model, line, rows, cols, lambda loop: pearls.keys() <= {p for e in loop for p in e}
    )


def _marks(puzzle: Params) -> dict[Cell, str]:
    grid = puzzle["grid"]
    return {(r, c): mark for r, row in enumerate(grid) for c, mark in enumerate(row) if mark != "."}


def _lattice(rows: int, cols: int) -> tuple[Any, dict[Edge, Any]]:
    model = new_model()
    edges = [edge(p, step) for p in cells(rows, cols) for step in STEPS[:2]]
    return model, {(p, q): model.new_bool_var("") for p, q in edges if q[0] < rows and q[1] < cols}


def _by_circuit(model: Any, line: Mapping[Edge, Any], rows: int, cols: int) -> Encoding:
    """Each edge is two arcs, and a point off the loop has an arc to itself."""
    number = {p: i for i, p in enumerate(cells(rows, cols))}
    arcs = [(i, i, model.new_bool_var("")) for i in number.values()]
    for (p, q), drawn in line.items():
        there, back = model.new_bool_var(""), model.new_bool_var("")
        model.add_exactly_one([there, back, ~drawn])
        arcs += [(number[p], number[q], there), (number[q], number[p], back)]
    model.add_circuit(arcs)
    model.add_bool_or(line.values())
    return Encoding(model, list(line.values()), boolean=True)


def _by_cuts(
    model: Any,
    line: Mapping[Edge, Any],
    rows: int,
    cols: int,
    suffices: Callable[[set[Edge]], bool],
) -> Encoding:
    """Degrees of 0 or 2, and lazy cuts. `suffices` tells if a loop alone meets the clues."""
    for point in cells(rows, cols):
        meeting = [line[e] for step in STEPS if (e := edge(point, step)) in line]
        for x in meeting:
            model.add_bool_or([~y if y is x else y for y in meeting])
        for three in combinations(meeting, 3):
            model.add_bool_or([~x for x in three])
    model.add_bool_or(line.values())

    def forbid(loop: set[Edge]) -> Clause:
        return [~line[e] for e in sorted(loop)]

    for cell in cells(rows - 1, cols - 1):
        if not suffices(square := set(sides(cell))):
            model.add_bool_or(forbid(square))

    def cuts(answer: Answer) -> list[Clause]:
        loops = _loops([e for e, drawn in zip(line, answer, strict=True) if drawn])
        if len(loops) == 1:
            return []
        # A loop that would do alone is forbidden only together with another.
        return [forbid(a | loops[i - 1] if suffices(a) else a) for i, a in enumerate(loops)]

    return Encoding(model, list(line.values()), cuts, boolean=True)


def _loops(edges: list[Edge]) -> list[set[Edge]]:
    left, loops = set(edges), []
    while left:
        loop = [left.pop()]
        for ends in loop:
            onward = {edge(p, step) for p in ends for step in STEPS} & left
            left -= onward
            loop += onward
        loops.append(set(loop))
    return loops
