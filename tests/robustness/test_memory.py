"""Work that is done again and again leaves nothing behind."""

import gc
import sys
from contextlib import suppress

import pytest

import csp_engine as csp

ROUNDS = 150
PUZZLE = """
    var x{0}[1..3] in 1..3
    rule distinct(x{0})
    clue x{0}[1] < x{0}[2]
    candidates {{ for i in 1..3 {{ clue x{0}[i] = value(x{0}[i]) }} }}
"""
WIDE = "var x, y in 0..100000\nrule 3 * x + 5 * y <= 47\nrule x * y > 2\nmaximize 2 * x + 3 * y"
STATES = 'state x{0} in 0..3 = 0\nmove "up" {{ when x{0} < 3\nset x{0} = x{0} + 1 }}\ngoal x{0} = 3'
BAD = ["var x{} in", "rule y{}", "var x{0}, y in 0..2**60\nrule x{0} * y = 7", "rules: [x{}"]


def fresh(number, text=PUZZLE):
    return csp.loads(text.format(number))


def fail(number):
    with suppress(csp.PuzzleError):
        fresh(number, BAD[number % len(BAD)]).solve()


def again(text):
    model = fresh(0, text)
    return lambda number: model.solve(seed=number).solutions[0].values


def growth(work):
    """In blocks of memory, once caches have filled."""
    blocks = []
    for first in 0, ROUNDS:
        for number in range(first, first + ROUNDS):
            work(number)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    return blocks[1] - blocks[0]


WORK = {
    "one model": again(PUZZLE),
    "one optimum": again(WIDE),
    "fresh loads": lambda number: fresh(number).solve().solutions[0].values,
    "check": lambda number: fresh(number).check(),
    "explain": lambda number: fresh(number).explain(),
    "generate": lambda number: fresh(number).generate(seed=number),
    "states": lambda number: fresh(number, STATES).solve().solutions[0].moves,
    "failing loads": fail,
}


@pytest.mark.parametrize("name", WORK)
def test_memory_does_not_grow(name):
    assert growth(WORK[name]) < ROUNDS // 2


def test_a_leak_would_be_seen():
    kept = []
    assert growth(lambda number: kept.append(fresh(number))) > ROUNDS
