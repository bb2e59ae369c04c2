"""Random expressions, built and then evaluated, against the same sums done in plain Python."""

import itertools
import operator
import random
from fractions import Fraction

import pytest

from csp_engine.model import arithmetic, comparisons
from csp_engine.model.declarations import declare_var
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.printing import show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.resolve import resolve


def compared(relation):
    return lambda a, b: a is not None and b is not None and relation(a, b)


def computed(function, divides=False):
    return lambda a, b: None if None in (a, b) or (divides and b == 0) else function(a, b)


OPERATORS = [
    (arithmetic.add, computed(operator.add)),
    (arithmetic.subtract, computed(operator.sub)),
    (arithmetic.multiply, computed(operator.mul)),
    (arithmetic.divide, computed(Fraction, divides=True)),
    (arithmetic.floor_divide, computed(operator.floordiv, divides=True)),
    (arithmetic.modulo, computed(operator.mod, divides=True)),
    (lambda a, b: arithmetic.minimum([a, b]), computed(min)),
    (comparisons.equal, compared(operator.eq)),
    (comparisons.not_equal, compared(operator.ne)),
    (comparisons.less, compared(operator.lt)),
    (comparisons.at_most, compared(operator.le)),
    (lambda a, b: comparisons.member(a, [b, 1]), compared(lambda a, b: a in (b, 1))),
    (lambda a, b: comparisons.member(a, [b, 1], False), compared(lambda a, b: a not in (b, 1))),
]


def random_expression(rng, unknowns, depth):
    """What the builders make, and a Python function of the assignment."""
    if depth == 0:
        unknown = rng.choice(unknowns)
        return unknown, lambda values: values[unknown.number]
    build, oracle = rng.choice(OPERATORS)
    sides = [random_expression(rng, unknowns, rng.randrange(depth)) for _ in range(2)]
    if rng.random() < 0.4:
        constant = rng.choice([0, 1, -2, True, False, Fraction(1, 2)])
        sides[rng.randrange(2)] = constant, lambda values: constant
    (a, left), (b, right) = sides
    return build(a, b), lambda values: oracle(left(values), right(values))


def test_random_expressions_keep_their_meaning():
    rng = random.Random(1)
    unknowns = declare_var(Puzzle(), "v", [range(1, 3)], range(-2, 3))
    checked = 0
    for _ in range(600):
        try:
            built, oracle = random_expression(rng, unknowns, 4)
        except PuzzleError as error:
            assert error.message == "division by zero"
            continue
        checked += 1
        for values in itertools.product(range(-2, 3), repeat=2):
            assert resolve(built, Evaluator(values)) == oracle(values)
    assert checked > 500


def test_a_sum_built_term_by_term_stays_shallow():
    x = declare_var(Puzzle(), "x", [], range(3))
    total = 0
    for _ in range(20_000):
        total = arithmetic.add(total, x)
    assert resolve(total, Evaluator([2])) == 40_000


@pytest.mark.parametrize(
    ("value", "text"),
    [(Fraction(-1, 40), "-0.025"), (Fraction(8, 3), "8/3"), ([True, None], "[true, none]")],
)
def test_show(value, text):
    assert show(value) == text


def test_show_takes_numbers_that_str_refuses():
    assert show(10**5000) == "1" + "0" * 5000
