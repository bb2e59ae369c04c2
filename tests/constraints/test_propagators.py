"""One harness for every propagator: whole solution sets and every reason, against brute force."""

import random

import pytest

from csp_engine.lowering.lower import Lowered
from csp_engine.model.deadline import Deadline
from tests.harness import check_every_way, ground

# Holes and negative values. Each seed deals them to a, b, c and d differently.
SMALL = ["-2..2", "[-3, -1, 0, 2]", "[0, 1, 3]", "1..4", "[-1, 1, 2]"]
WIDE = "var a in -35..35\nvar b in [-1, 0, 2]\nvar c, d in [-2, 3]"
WIDE_INDEX = "var a in -3..60\nvar b in [-58, 1, 4]"
GRID = "var a in 0..2\nvar b in 1..3\nvar c, d in [-2, 1, 3]"
LATIN = "var a, b, c in 1..6\nvar d in [1, 2, 4, 6]\nrule distinct(a, b, c, d)"

# The propagator that a condition must reach, and the declarations if not SMALL.
CASES = [
    ("Equal", "a = b + 1", None),
    ("NotEqual", "a != b - 1", None),
    ("BinaryTable", "2 * a = b + 1", None),
    ("BinaryTable", "abs(a - b) = 1", None),
    ("Table", "a * b - c = d", None),
    ("TernaryTable", "a * b = c + 1", None),
    ("TernaryTable", "abs(a - b) < c", None),
    (
        "TernaryTable",
        "table([a, b, c], [[1, 1, 1], [0, 2, 1], [2, 0, 2], [-1, 3, -1], [9, 1, 9]])",
        None,
    ),
    ("TernaryTable", "[4, -2, 4, 0, 7, 1, 1, 3, -2][3 * a + b] < c + d", GRID),
    ("TernaryTable", "[400, -2, 400, 0, 75, 1, 1, 3, -2][3 * a + b] > 70 * c + d", GRID),
    ("ConstantElement", "[4, -2, 4, 0, 7, 1, 1, 3, -2][3 * a + b + 1] < c + d", GRID),
    ("Table", "table([a, b, a], [[1, 1, 1], [0, 2, 1], [2, 0, 2], [-1, 3, -1], [9, 1, 9]])", None),
    ("Table", "table([a, b], [[-35, 0], [30, 2], [0, -1], [1, 2]])", WIDE),
    ("LinearLessEqual", "3 * a - 2 * b + c - a <= d + 1", None),
    ("LinearEqual", "a + 5 * b - c = 2 * d", WIDE),
    ("LinearEqual", "3 * a - 2 * b + c + (d > 0) in 1..2", None),
    ("ConstantElement", "[70, -5, 3, 70][c] + [1, 200, 9][a] < 20 * d + b", None),
    ("ConstantElement", "[7, -5, 3, 7, 0, 2][a + c] + d = b + 1", None),
    ("ConstantElement", "[k * k % 97 for k in 1..62][a] + b in 30..50", WIDE_INDEX),
    ("ConstantElement", "[k * k % 11 for k in 1..62][a] = b", WIDE_INDEX),
    ("Inverse", "inverse([a, b, c], [d, 4 - b, a + 1])", "var a, b, c, d in 0..3"),
    ("Inverse", "inverse([a, b, c], [d, a, e])", "var a, b, c, d, e in 1..3"),
    ("Timetable", "cumulative([a, b, c], [2, 3, 1], [2, d, 1], 3)", None),
    ("LinearLessEqual", "2 * (a > 0) + 3 * (b = 0) - (c > d) + [5, 1, 9][c] >= 4", None),
    ("LinearNotEqual", "a + 2 * b != c - d", None),
    ("LinearNotEqual", "a != 11 * b + c", WIDE),
    ("Cardinality", "exactly(2, [a > 0, b > 0, c = 1, d != 1, a < 2])", None),
    ("Cardinality", "count([a, b, c, d, a], 1) in 2..3", None),
    ("AllDifferent", "distinct(a, b, c, d)", None),
    ("AllDifferent", "distinct(a, b + 1, a - 1, 2)", None),
    ("AllDifferent", "distinct(a, b, c, d)", "var a, b in 1..4\nvar c in [1, 3]\nvar d in 1..3"),
    ("AllDifferent", "distinct(a, b, c, d, e, d + 2)", "var a, b, c in 1..4\nvar d, e in 2..6"),
    ("AllDifferent", "distinct(a, b, c)", "var a, b in [5, 100, 900]\nvar c in [5, 7, 900]"),
    ("WideAllDifferent", "distinct(a, b, c, a + 1)", WIDE),
    ("WideAllDifferent", "distinct(a, b + 70, c, d + 68)", None),
    ("WideAllDifferent", "distinct(a * 100, b * 200, 200)", WIDE),
    ("WideAllDifferent", "distinct(a + b, a - c, b - a, c + d, 0, 1)", WIDE),
    ("WideAllDifferent", "distinct(a + b + c, 2 * a + d, b, c, d + 1)", WIDE),
    ("WideAllDifferent", "distinct(9000 * b + c, 65 * c + d, 65 * d + b, 65 * b + 2)", WIDE),
    ("Element", "[a, b, 1, a][c] = d", None),
    ("Element", "[a, b, c][b + d] = c", WIDE),
    ("Element", "[a, b, 2][a] < b", WIDE_INDEX),
    ("Maximum", "max(a, b, -c) = d / 2", None),
    ("Maximum", "min(a, 7 * b, a - c) < d / 1", WIDE),
    ("Maximum", "abs(a - c) = 9 / 1 * b", WIDE),
    ("Maximum", "max(a, b) + max(a, b, c) - max(a, b, c, d) > min(a, b, c) / 2", None),
    ("Product", "a * b = c / d", None),
    ("Product", "a * c / 2 > 9 * b", WIDE),
    ("Square", "a * a / 2 < 50 * b + d", WIDE),
    ("Division", "a // b = c % d", None),
    ("Division", "a % (c + b) = a // (4 * d) - 1", WIDE),
    ("Precedence", "(a < b) + (b <= c - 1) + (a >= d + 2) + (b > a) + (b <= a) = 2", None),
    ("Precedence", "(a < b) + (c > a - 4) = 1", WIDE),
    ("Precedence", "(a < b) + (b < a) + (c <= a) + (b >= d) = 2", LATIN),
    ("AllDifferentSum", "a + b + c + d = 13", LATIN),
    ("AllDifferentSum", "a + b + d = 9 and a + c = 7", LATIN),
    ("PageChannel", "a in [-35, -1, 0, 1, 33] or a + 1 = 17 * b", WIDE),
]


def declarations(given, seed):
    domains = random.Random(seed).sample(SMALL, 4)
    return given or "\n".join(f"var {x} in {d}" for x, d in zip("abcd", domains, strict=True))


@pytest.mark.parametrize(("propagator", "condition", "given"), CASES)
def test_against_brute_force(propagator, condition, given):
    reached = set()
    for seed in range(1 if given else 2):
        check_every_way(declarations(given, seed), condition, seed)
        puzzle = ground(f"{declarations(given, seed)}\nrule {condition}")
        reached |= {type(p).__name__ for p in Lowered(puzzle, Deadline()).network.propagators}
    assert propagator in reached
