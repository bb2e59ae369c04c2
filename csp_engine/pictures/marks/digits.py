"""The marks of a grid of numbers: sums of runs, cages, regions, rises and clues at the side."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Final

from csp_engine.model import expressions as ops
from csp_engine.model.expressions import Expr
from csp_engine.pictures.marks.boards import Area, Board, Point, is_connected, is_in_line, moved
from csp_engine.pictures.marks.facts import Fact, Facts, equation

ACROSS: Final = (0, 1)
DOWN: Final = (1, 0)

_MOST_CAGE_TRIALS: Final = 1_500
_LONGEST_TRIED_LINE: Final = 16
_SHUFFLES: Final = 20

Measure = Callable[[Sequence[Any]], object]


def mark_digits(board: Board, facts: Facts) -> None:
    _mark_walls(board, facts)
    if board.walls:
        _mark_run_sums(board, facts)
    mark_line_totals(board, facts, rules_too=True)
    _mark_rises(board, facts)
    _mark_views(board, facts)
    _mark_cages(board, facts)
    _mark_regions(board, facts)


def line_end(points: Sequence[Point], at_start: bool) -> tuple[Point, Point]:
    """The cell at one end of a line, and the step outward from it."""
    first, last = min(points), max(points)
    onward = ACROSS if first[0] == last[0] else DOWN
    return (first, moved((0, 0), onward, -1)) if at_start else (last, onward)


def mark_line_totals(board: Board, facts: Facts, rules_too: bool) -> None:
    for fact in facts:
        terms, target = fact.total() or ([], 0)
        points = sorted(board.points(terms))
        if len(points) > 1 and board.is_line(points) and (rules_too or fact.is_clue):
            place = line_end(points, at_start=False)
            fact.drawn = board.beside.setdefault(place, [target]) == [target]


def _mark_walls(board: Board, facts: Facts) -> None:
    """Where rules make some cells 0 and forbid it in all the others, 0 stands for a wall."""
    zeros: dict[Point, Fact] = {}
    others: set[Point] = set()
    for fact in facts:
        scope = [] if fact.is_clue else facts.scope(fact.condition)
        for point in board.points(scope) if len(scope) == 1 else ():
            if fact.given() == (scope[0], 0):
                zeros[point] = fact
            elif 0 in scope[0].domain and facts.verdicts(fact.condition, scope, [[0]]) == [False]:
                others.add(point)
    if others and zeros.keys() | others == board.cells.keys():
        for point, fact in zeros.items():
            board.walls.add(point)
            fact.drawn = True


def _mark_run_sums(board: Board, facts: Facts) -> None:
    open_cells = board.cells.keys() - board.walls
    for fact in facts:
        terms, target = fact.total() or ([], 0)
        run = sorted(board.points(terms))
        for step in (ACROSS, DOWN) if run else ():
            wall = moved(run[0], step, -1)
            is_run = run == [moved(run[0], step, k) for k in range(len(run))]
            is_whole = wall in board.walls and moved(run[-1], step) not in open_cells
            if is_run and is_whole and not fact.drawn:
                fact.drawn = board.run_sums.setdefault((wall, step), target) == target


def _mark_rises(board: Board, facts: Facts) -> None:
    for fact in facts:
        if fact.condition.op == ops.LESS or fact.call("increasing"):
            path = board.points(fact.condition.args)
            gaps = {(abs(p[0] - q[0]), abs(p[1] - q[1])) for p, q in itertools.pairwise(path)}
            if gaps and gaps <= {ACROSS, DOWN, (1, 1)} and (len(path) > 2 or (1, 1) not in gaps):
                board.rising.append(path)
                fact.drawn = True


def _mark_views(board: Board, facts: Facts) -> None:
    """A clue on a whole line is tried on many orders of its digits, to see what it measures."""
    for clue in facts.undrawn_clues():
        scope = facts.scope(clue.condition)
        points = board.points(scope)
        if not (1 < len(points) <= _LONGEST_TRIED_LINE and board.is_line(points)):
            continue
        scope = [board.cells[point] for point in sorted(points)]
        digits = tuple(range(1, len(points) + 1))
        if any(tuple(unknown.domain[: len(digits) + 1]) != digits for unknown in scope):
            continue
        trials = _orders(len(digits))
        verdicts = facts.verdicts(clue.condition, scope, trials)
        for measure, at_start in ((_seen, True), (_seen_from_end, False), (_between, True)):
            target, place = _target(measure, trials, verdicts), line_end(points, at_start)
            if target is not None and board.beside.setdefault(place, [target]) == [target]:
                facts.mark_drawn(clue)
                break


def _seen(line: Sequence[int]) -> int:
    return len(set(itertools.accumulate(line, max)))


def _seen_from_end(line: Sequence[int]) -> int:
    return _seen(line[::-1])


def _between(line: Sequence[int]) -> int:
    start, end = sorted([line.index(1), line.index(len(line))])
    return sum(line[start + 1 : end])


@cache
def _orders(size: int) -> list[list[int]]:
    """Orders of 1..size among which each measure takes each of its values."""
    digits = list(range(1, size + 1))
    orders = [[*digits[:k], size, *digits[k:-1]] for k in range(size)]
    orders += [order[::-1] for order in orders]
    fillings: dict[int, list[int]] = {0: []}
    for digit in digits[1:-1]:
        fillings = {total + digit: [*some, digit] for total, some in fillings.items()} | fillings
    for some in fillings.values():
        orders.append([1, *some, size, *(d for d in digits[1:-1] if d not in some)])
    shuffler = random.Random(0)
    return orders + [shuffler.sample(digits, size) for _ in range(_SHUFFLES)]


def _target(
    measure: Measure, trials: Sequence[Sequence[Any]], verdicts: list[bool] | None
) -> int | None:
    """The whole number that the measure has in just those trials that passed."""
    if verdicts is None or True not in verdicts:
        return None
    target = measure(trials[verdicts.index(True)])
    if not isinstance(target, int | Fraction) or target.denominator != 1:
        return None
    return int(target) if [measure(trial) == target for trial in trials] == verdicts else None


def _mark_cages(board: Board, facts: Facts) -> None:
    taken: set[Point] = set()
    for fact in facts:
        area = frozenset(board.points(facts.scope(fact.condition)) if fact.is_clue else ())
        if len(area) > 1 and taken.isdisjoint(area) and is_connected(area):
            text = _cage_text(fact.condition, board, facts)
            if text is not None:
                board.cages[area] = text
                taken |= area
                fact.drawn = True
    if all(text.endswith("+") for text in board.cages.values()):
        board.cages = {area: text[:-1] for area, text in board.cages.items()}


def _cage_text(condition: Expr, board: Board, facts: Facts) -> str | None:
    scope = facts.scope(condition)
    match equation(condition):
        case Expr() as side, int(target) if len(board.points(side.args)) == len(scope):
            if side.op == ops.PRODUCT:
                return f"{target}\u00d7"
            if isinstance(side, ops.Sum) and set(side.weights) == {1}:
                return f"{target - side.constant}+"
    if condition.op == ops.OR:  # the sign is for the solver to find
        parts = [part for part in condition.args if isinstance(part, Expr) and equation(part)]
        texts = {_cage_text(part, board, facts) or "" for part in parts}
        if len({text[:-1] for text in texts - {""}}) == 1 and len(texts - {""}) > 1:
            return f"{max(texts)[:-1]}?"
    domains = [unknown.domain[: _MOST_CAGE_TRIALS + 1] for unknown in scope]
    is_positive = all(
        isinstance(value, int) and value > 0 for each in domains for value in each[:1]
    )
    if is_positive and math.prod(map(len, domains)) <= _MOST_CAGE_TRIALS:
        trials = list(itertools.product(*domains))
        verdicts = facts.verdicts(condition, scope, trials)
        for measure, sign in ((_difference, "\u2212"), (_quotient, "\u00f7")):
            if (found := _target(measure, trials, verdicts)) is not None:
                return f"{found}{sign}"
    return None


def _difference(values: Sequence[int]) -> int:
    return 2 * max(values) - sum(values)


def _quotient(values: Sequence[int]) -> Fraction:
    return Fraction(max(values) ** 2, math.prod(values))


def _mark_regions(board: Board, facts: Facts) -> None:
    """Groups of different digits are outlined while they fit together, and tinted after that."""
    groups: list[tuple[Area, Fact]] = []
    for fact in facts:
        area = frozenset(board.points(fact.condition.args) if fact.call("distinct") else ())
        if area and len(area) < len(board.cells):
            groups.append((area, fact))
    others: list[tuple[Area, Fact]] = []
    side = max(len(board.rows), len(board.columns))
    taken: set[Point] = set()
    for area, fact in sorted(groups, key=lambda group: -len(group[0])):
        is_run = bool(board.run_sums) and is_in_line(area)
        is_implied = len(area) == 1 or board.is_line(area) or is_run
        if is_implied or area in board.regions or (area in board.cages and len(area) < side):
            fact.drawn = True
        elif taken.isdisjoint(area) and is_connected(area):
            board.regions.append(area)
            taken |= area
            fact.drawn = True
        elif area in board.cages:
            fact.drawn = True
        elif len(area) == side:
            others.append((area, fact))
    tinted = {point for area, _ in others for point in area}
    if 2 * len(tinted) <= len(board.cells):  # any more would run together
        board.tinted = tinted
        for _, fact in others:
            fact.drawn = True
