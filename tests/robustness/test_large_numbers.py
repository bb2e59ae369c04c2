"""Near the ends of machine words, an answer is exact or the puzzle is refused."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, product

import pytest

import csp_engine as csp
from tests.minizinc.tools import command, parsed
from tests.robustness.edges import NAMES, EdgePuzzle

EDGES = [2**power + shift for power in (31, 32, 59, 60, 61, 62, 63, 64) for shift in (-1, 0)]


def solutions(text, **options):
    """None if the numbers are refused."""
    try:
        found = csp.loads(text).solve(limit=None, **options).solutions
    except csp.PuzzleError as error:
        assert "2**61" in error.message and error.line
        return None
    return sorted(tuple(solution.values[name] for name in NAMES) for solution in found)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_random_puzzles(first):
    answered = 0
    with ThreadPoolExecutor(1) as pool:
        for number in range(first, first + 100):
            puzzle = EdgePuzzle(random.Random(number))
            seed, executor = [0, 2**62, 2**63 - 1][number % 3], None if number % 10 else pool
            found = solutions(puzzle.text, seed=seed, executor=executor)
            assert found in (None, puzzle.solutions()), puzzle.text
            answered += found is not None
    assert answered > 40


def test_a_limit_may_lie_far_past_a_sum_that_was_narrowed():
    text = f"""
        var a in [-2, 0, 1, {2**61 - 2}]
        var b, c in {2**61}..{2**61 + 2}
        rule circuit([a + 2, b - {2**61 - 2}, c - {2**61}])
        rule {2**60} * a - {2**61 - 3} * b = {1 - 2**60} * c or a - 3 <= b or b - 3 <= a
    """
    assert solutions(text) == [(0, 2**61 + 1, 2**61 + 1)]


def cheapest(start, cost, algorithm):
    """Five steps up: one short move and two long ones are the cheapest."""
    text = f"""
        state x in {start}..{start + 5} = {start}
        move "short" {{ when x < {start + 5}
          set x = x + 1
          cost {cost} }}
        move "long" {{ when x * x * x < {(start + 4) ** 3}
          set x = x + 2
          cost {2 * cost - 1} }}
        goal x * {start} = {(start + 5) * start}
        estimate ({start + 5} - x) * {cost - 1}
    """
    found = csp.loads(text).solve(algorithm=algorithm).solutions[0]
    return found.cost, found.values["x"]


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "astar", "idastar"])
def test_the_values_and_costs_of_states(algorithm):
    for start in [*EDGES, *(-edge for edge in EDGES)]:
        assert cheapest(start, 2, algorithm) == (8, start + 5)
    for cost in 2**31, 2**32, 2**49:
        assert cheapest(1, cost, algorithm) == (5 * cost - 2, 6)
    for cost in EDGES[4:]:
        with pytest.raises(csp.PuzzleError, match="past the limit"):
            cheapest(1, cost, algorithm)


@pytest.mark.parametrize("big", [*EDGES, *(-edge for edge in EDGES)])
def test_flatzinc_constants(big):
    calls = {
        f"int_lin_le([{big}, {-big}], [x, y], {big})": lambda x, y: big * (x - y) <= big,
        f"int_lin_ne([{big}, 1], [x, y], {big})": lambda x, y: big * x + y != big,
        f"int_lin_eq([1, 1], [x, y], {big})": lambda x, y: False,
        f"int_div(x, {big}, y)": lambda x, y: y == 0,
        f"int_mod(x, {big}, y)": lambda x, y: y == x,
        f"int_times(x, {big}, y)": lambda x, y: x == y == 0,
        f"int_max(x, {big}, y)": lambda x, y: max(x, big) == y,
        f"array_int_element(x, [{big}, 1], y)": lambda x, y: (x, y) == (2, 1),
    }
    for call, holds in calls.items():
        text = f"var -2..2: x :: output_var; var -2..2: y :: output_var; constraint {call};"
        run = command("solve", "-a", "-", text=f"{text} solve satisfy;")
        pairs = [(x, y) for x, y in product(range(-2, 3), repeat=2) if holds(x, y)]
        if run.exit_code == 0:
            assert sorted(parsed(run.stdout)[0]) == sorted(
                (f"x = {x};", f"y = {y};") for x, y in pairs
            )
        else:
            assert run.exit_code == 2 and abs(big) > 2**32, call


@pytest.mark.parametrize("power", [31, 50, 53, 56])
def test_a_knapsack_whose_items_differ_by_less_than_a_float_can_tell(power):
    rng = random.Random(power)
    for _ in range(10):
        weights, profits = [
            [rng.choice([1, 2, 3]) * 2**power + rng.randint(-3, 3) for _ in range(6)] for _ in "wp"
        ]
        room = sum(rng.sample(weights, 3)) + rng.randint(-2, 2)
        model = csp.loads(f"""
            var x[1..6] in 0..1
            rule sum({weights}[i] * x[i] for i in 1..6) <= {room}
            maximize sum({profits}[i] * x[i] for i in 1..6)
        """)
        fitting = [xs for xs in product([0, 1], repeat=6) if sum(compress(weights, xs)) <= room]
        gains = [sum(compress(profits, xs)) for xs in fitting]
        found = [each.objective for each in model.solve(limit=None).solutions]
        assert found == [max(gains)] * gains.count(max(gains))


@pytest.mark.parametrize("base", [-3, -2, 2, 3, 2**15, -(2**20), 2**30])
def test_unknown_exponents(base):
    most = max(n for n in range(62) if (abs(base) + 1) ** n < 2**59)
    text = (
        f"var a in {base}..{base + 1}\nvar b in 0..{most}\nvar c in -2**60..2**60\nrule c = a ** b"
    )
    powers = [(a, b, a**b) for a in (base, base + 1) for b in range(most + 1)]
    assert solutions(text) == powers
