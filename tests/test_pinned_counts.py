"""The work that each search does, node for node. Moving code or speeding it up changes none of it.

A change to the search itself may. Then `python -m tests.test_pinned_counts` writes the new counts,
and its commit says why they moved.
"""

import json
import zlib
from pathlib import Path

import pytest

import csp_engine as csp

PINS = Path(__file__).with_name("pinned_counts.json")

PROVED = """
    akari battleships binairo book-fair bridges einstein futoshiki hidato hitori job-shop kakuro
    kenken killer-sudoku knapsack masyu minesweeper nonogram nurikabe quiz rota round-table
    sandwich-sudoku send-more shikaku skyscrapers slitherlink star-battle sudoku tents
    thermo-sudoku word-sum hanoi water-jugs missionaries
"""
PIGEONS = "var p[1..8] in 1..7\nfor (a, b) in pairs(p) { rule abs(a - b) > 0 }"
RULER = """
    var mark[1..6] in 0..70
    rule mark[1] = 0 and increasing(mark)
    rule distinct(mark[j] - mark[i] for i in 1..6, j in i + 1..6)
    minimize mark[6]
"""
TASKS = """
    param hours = [3, 5, 2, 4, 6, 3, 2, 5]
    var start[1..8] in 0..100
    rule cumulative(start, hours, [2, 1, 3, 2, 1, 2, 3, 2], 4)
    minimize max(start[i] + hours[i] for i in 1..8)
"""
TOUR = """
    var next[1..7] in 1..7
    rule circuit(next)
    minimize sum([(i * j * 7 + i) % 19 for j in 1..7][next[i]] for i in 1..7)
"""
WIDE = "var x, y in 0..1000000000\nrule x + 3 * y <= 999999999\nmaximize min(x, y)"
HIDDEN = "var x[1..4] in 1..4\nhidden var h[1..3] in 0..3\nrule sum(x) = h[1] * h[2] + h[3] + 7"
FRACTIONS = "var a, b, c, d in 1..12\nrule distinct(a, b, c, d) and a / b + c / d = 1"


def work(result):
    return [result.stats.nodes, result.stats.failures]


def fingerprint(texts):
    return zlib.crc32("\n".join(texts).encode())


def told(name):
    steps = csp.load(name).explain().steps
    return [len(steps), fingerprint(step.text for step in steps)]


def made(name, **params):
    generated = csp.load(name, **params).generate(seed=3)
    return [len(generated.clues), fingerprint(generated.clues)]


CASES = {name: lambda n=name: work(csp.load(n).solve(limit=2)) for name in PROVED.split()}
CASES |= {
    "all queens": lambda: work(csp.load("queens", n=8).solve(limit=None)),
    "many queens": lambda: work(csp.load("queens", n=70).solve()),
    "seeded queens": lambda: work(csp.load("queens", n=20).solve(limit=3, seed=5)),
    "magic square": lambda: work(csp.load("magic-square", n=4).solve(limit=20)),
    "sudoku by clue": lambda: work(csp.load("sudoku").solve(limit=2, branch="clue")),
    "kakuro by domain": lambda: work(csp.load("kakuro").solve(limit=2, branch="domain")),
    "pigeons": lambda: work(csp.loads(PIGEONS).solve()),
    "ruler": lambda: work(csp.loads(RULER).solve(limit=None)),
    "tasks": lambda: work(csp.loads(TASKS).solve()),
    "tour": lambda: work(csp.loads(TOUR).solve()),
    "wide objective": lambda: work(csp.loads(WIDE).solve()),
    "hidden unknowns": lambda: work(csp.loads(HIDDEN).solve(limit=None)),
    "fractions": lambda: work(csp.loads(FRACTIONS).solve(limit=None)),
    "check einstein": lambda: work(csp.load("einstein").check()),
    "check slitherlink": lambda: work(csp.load("slitherlink").check()),
    "check queens": lambda: work(csp.load("queens", n=6).check()),
    "explain einstein": lambda: told("einstein"),
    "explain send-more": lambda: told("send-more"),
    "explain skyscrapers": lambda: told("skyscrapers"),
    "generate zebra": lambda: made("zebra-generator"),
    "generate sudoku": lambda: made("sudoku-generator"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_work_is_as_pinned(name):
    assert CASES[name]() == json.loads(PINS.read_text("utf-8"))[name]


if __name__ == "__main__":
    rows = [f"  {json.dumps(name)}: {count()}" for name, count in CASES.items()]
    PINS.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
