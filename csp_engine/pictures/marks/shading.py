"""The marks of a grid of Booleans: runs, regions, walls, and numbers in and beside the cells.

A number is taken from the puzzle's constants only where the clues bear it out, as a constant
grid might as well be the solution.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Final

from csp_engine.model.expressions import Call
from csp_engine.pictures.marks.boards import (
    STEPS,
    Area,
    Board,
    Point,
    is_connected,
    is_in_line,
    moved,
)
from csp_engine.pictures.marks.digits import line_end, mark_line_totals
from csp_engine.pictures.marks.facts import Fact, Facts

Plan = dict[Point, int]

_AROUND: Final = (*STEPS, (-1, -1), (-1, 1), (1, -1), (1, 1))
_NEIGHBOURHOODS: Final = (STEPS, _AROUND, (*_AROUND, (0, 0)))


def mark_shading(board: Board, facts: Facts, constants: Iterable[object]) -> None:
    plans = [plan for constant in constants if (plan := _numbers_in(constant, board))]
    _mark_runs(board, facts)
    _mark_regions(board, facts)
    _mark_walls(board, facts)
    _mark_neighbour_counts(board, facts, plans)
    mark_line_totals(board, facts, rules_too=False)
    for plan in [] if board.regions else plans:
        if not board.numbers:
            _mark_repeats(board, facts, plan)
        if not board.numbers:
            _mark_sizes(board, facts, plan)


def _numbers_in(constant: object, board: Board) -> Plan:
    """The integers of a grid that has the board's size."""
    if not (isinstance(constant, list) and len(constant) == len(board.rows)):
        return {}
    if not all(isinstance(row, list) and len(row) == len(board.columns) for row in constant):
        return {}
    return {
        (r, c): cell
        for r, row in zip(board.rows, constant, strict=True)
        for c, cell in zip(board.columns, row, strict=True)
        if type(cell) is int
    }


def _mark_runs(board: Board, facts: Facts) -> None:
    for fact in facts:
        call = fact.call("runs")
        points = board.points(call.args) if call else []
        is_line = len(points) > 1 and points == sorted(points) and board.is_line(points)
        if call and is_line and isinstance(call.data, list):
            lengths = call.data or [0]
            place = line_end(points, at_start=True)
            fact.drawn = board.beside.setdefault(place, lengths) == lengths


def _mark_regions(board: Board, facts: Facts) -> None:
    """Areas with the same count, which together cover the board once."""
    areas: dict[Area, Fact] = {}
    targets = set()
    totals = [(fact, total) for fact in facts if (total := fact.total()) is not None]
    lines = set()
    for fact, (terms, target) in totals:
        area = frozenset(board.points(terms))
        if area and board.is_line(area) and area not in lines:
            lines.add(area)  # a region may be a whole line, but then it is stated twice
        elif area and len(area) < len(board.cells) and is_connected(area):
            areas[area] = fact
            targets.add(target)
    covered = Counter(point for area in areas for point in area)
    if len(targets) == 1 and covered == Counter(board.cells.keys()):
        board.regions = list(areas)
        for fact in areas.values():
            fact.drawn = True


def _mark_walls(board: Board, facts: Facts) -> None:
    """Cells that the rules keep empty, unless the puzzle is about areas that they belong to."""
    if any(isinstance(fact.condition, Call) for fact in facts) or board.beside or board.regions:
        return
    for fact in facts:
        unknown, value = fact.given() or (None, None)
        if value is False and not fact.is_clue:
            for point in board.points([unknown]):
                board.walls.add(point)
                fact.drawn = True


def _mark_neighbour_counts(board: Board, facts: Facts, plans: list[Plan]) -> None:
    open_cells = board.cells.keys() - board.walls
    counts = [
        (fact, points, total[1])
        for fact in facts
        if fact.is_clue and (total := fact.total()) and (points := board.points(total[0]))
    ]
    best: dict[Point, tuple[Fact, int]] = {}
    for steps in _NEIGHBOURHOODS:  # all of a puzzle's numbers count the same neighbours
        found: dict[Point, tuple[Fact, int]] = {}
        for fact, points, target in counts:
            centres = [
                centre
                for centre in (moved(points[0], step) for step in steps)
                if centre not in found
                and (centre in board.walls if board.walls else centre in open_cells)
                and {moved(centre, step) for step in steps} & open_cells == set(points) & open_cells
            ]
            centres.sort(key=lambda centre: all(plan.get(centre) != target for plan in plans))
            if centres:
                found[centres[0]] = (fact, target)
        best = max(best, found, key=len)
    # Where every number's own cell is said to be empty, the numbers say that too.
    empty = {
        points[0]: fact
        for fact, points, target in counts
        if fact.given() and target == 0 and points[0] in best
    }
    implied = list(empty.values()) if len(empty) == len(best) else []
    if 2 * len(best) <= len(counts) - len(implied):  # a likeness by chance
        return
    for centre, (fact, target) in best.items():
        board.numbers[centre] = target
        fact.drawn = True
    for fact in implied:
        fact.drawn = True


def _mark_repeats(board: Board, facts: Facts, plan: Plan) -> None:
    """A full grid of numbers, where the clues are about those that repeat in a line."""
    if plan.keys() != board.cells.keys() or len(set(plan.values())) <= 2:
        return
    repeats: dict[Fact, list[Point]] = {}
    for fact in facts:
        points = board.points(facts.scope(fact.condition))
        if len(points) > 1 and is_in_line(points) and len({plan[p] for p in points}) == 1:
            repeats[fact] = points
    clues = {fact for fact in facts if fact.is_clue and fact.given() is None}
    tally = Counter((axis, point[axis], plan[point]) for point in plan for axis in (0, 1))
    repeated = {p for p in plan if any(tally[axis, p[axis], plan[p]] > 1 for axis in (0, 1))}
    are_all_named = repeated == {point for points in repeats.values() for point in points}
    if repeats and clues <= repeats.keys() and (clues or are_all_named):
        board.numbers = plan
        for fact in repeats:
            fact.drawn = True


def _mark_sizes(board: Board, facts: Facts, plan: Plan) -> None:
    """Scattered numbers, which are just the targets of counts over other unknowns."""
    numbers = {point: number for point, number in plan.items() if number > 0}
    counts = [
        (fact, total[1])
        for fact in facts
        if (total := fact.total()) and len(total[0]) > 1 and not board.points(total[0])
    ]
    if numbers and Counter(numbers.values()) == Counter(target for _, target in counts):
        board.numbers = numbers
        for fact, _ in counts:
            facts.mark_drawn(fact.source)
