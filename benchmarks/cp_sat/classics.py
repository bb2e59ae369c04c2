"""Einstein's riddle, queens and the knight's tour. As a program, it solves the riddle."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from math import inf

from ortools.sat.python import cp_model
from riddle import CATEGORIES, FIXED, LEFT_OF, NEXT_TO, SAME, fish_keeper

from cp_sat.solving import SETTINGS, Encoding, integer_in, new_model, total, up_to_two


def einstein(settings: Mapping[str, object]) -> list[str]:
    """Who keeps the fish, in each solution."""
    model = new_model()
    house = {item: model.new_int_var(1, 5, "") for items in CATEGORIES for item in items}
    for items in CATEGORIES:
        model.add_all_different([house[item] for item in items])
    for a, b in SAME:
        model.add(house[a] == house[b])
    for item, number in FIXED.items():
        model.add(house[item] == number)
    model.add(house[LEFT_OF[0]] + 1 == house[LEFT_OF[1]])
    one_apart = cp_model.Domain.from_values([-1, 1])
    for a, b in NEXT_TO:
        model.add_linear_expression_in_domain(house[a] - house[b], one_apart)
    answers = up_to_two(Encoding(model, list(house.values())), settings, True, inf) or []
    return [fish_keeper(dict(zip(house, answer, strict=True))) for answer in answers]


def queens(n: int) -> Encoding:
    """One integer a row, to be searched smallest domain first."""
    model = new_model()
    columns = [integer_in(model, range(1, n + 1)) for _ in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different([column + slope * row for row, column in enumerate(columns)])
    model.add_decision_strategy(columns, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MIN_VALUE)
    return Encoding(model, columns)


def boolean_queens(n: int) -> Encoding:
    """One Boolean a square."""
    model = new_model()
    board = [[model.new_bool_var("") for _ in range(n)] for _ in range(n)]
    for line in (*board, *zip(*board, strict=True)):
        model.add_exactly_one(line)
    for rows, offset in product((board, board[::-1]), range(1 - n, n)):
        model.add_at_most_one([rows[r][r + offset] for r in range(n) if 0 <= r + offset < n])
    return Encoding(model, [total(row, range(1, n + 1)) for row in board])


def knights_tour(n: int) -> Encoding:
    """Shows each square's successor; squares count from 0 in row order."""
    model = new_model()
    leaps = [(y, x) for y, x in product(range(-2, 3), repeat=2) if abs(y * x) == 2]
    arcs, successors = [], []
    for r, c in product(range(n), repeat=2):
        ends = [(r + y) * n + c + x for y, x in leaps if 0 <= r + y < n and 0 <= c + x < n]
        taken = [model.new_bool_var("") for _ in ends]
        arcs += [(r * n + c, end, arc) for end, arc in zip(ends, taken, strict=True)]
        successors.append(total(taken, ends))
    model.add_circuit(arcs)
    return Encoding(model, successors)


if __name__ == "__main__":
    print(*einstein(SETTINGS["lean"]))
