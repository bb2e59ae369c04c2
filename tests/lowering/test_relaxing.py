import random

import pytest
from librt.vecs import vec
from mypy_extensions import i64

import csp_engine as csp
from csp_engine.lowering.gates import Gates
from csp_engine.lowering.knapsack import KnapsackSolver
from csp_engine.model.deadline import Deadline
from tests.harness import check


def dot(weights):
    return " + ".join(f"({weight}) * x[{at}]" for at, weight in enumerate(weights, 1))


def random_knapsack(dice):
    domain, count = dice.choice([("bool", 7), ("bool", 6), ("-1..2", 4), ("[0, 1, 4]", 4)])
    scale = dice.choice([1, 1, 1, 10**15])

    def weights():
        least = dice.choice([1, 1, -6])
        return [dice.randint(least * scale, 9 * scale) for _ in range(count)]

    lines = [f"var x[1..{count}] in {domain}"]
    for _ in range(dice.randint(1, 3)):
        row = dice.choice([weights(), weights(), [1] * count])
        lines.append(f"rule {dot(row)} {dice.choice(['<=', '<=', '>=', '>='])} {sum(row) // 2}")
    for _ in range(dice.randint(0, 2)):
        one, other = dice.sample(range(1, count + 1), 2)
        lines.append(f"rule x[{one}] {dice.choice(['=', '!=', '<='])} x[{other}]")
    lines.append(f"{dice.choice(['minimize', 'maximize'])} {dot(weights())}")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(80))
def test_all_optima_and_reasons_with_side_constraints(seed):
    check(random_knapsack(random.Random(seed)), seed, descents=6)


def best_by_table(values, weights, capacity, copies):
    best = [0] * (capacity + 1)
    for value, weight in list(zip(values, weights, strict=True)) * copies:
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]


@pytest.mark.parametrize("seed", range(24))
def test_a_plain_knapsack_is_proved_without_search(seed):
    dice = random.Random(seed)
    copies = dice.choice([1, 1, 3])
    weights = [dice.randint(1, 60) for _ in range(60)]
    values = [dice.choice([dice.randint(1, 60), w + 10, w + 10][seed % 3 :]) for w in weights]
    capacity = dice.randint(20, 900)
    goal = f"maximize {dot(values)}"
    if seed % 2:
        goal = f"var total in 0..100000\nrule total = {dot(values)}\nmaximize total"
    text = f"var x[1..60] in 0..{copies}\nrule {dot(weights)} <= {capacity}\n{goal}"
    result = csp.loads(text).solve()
    assert result.status == "optimal"
    assert result.solutions[0].objective == best_by_table(values, weights, capacity, copies)
    assert result.stats.nodes <= 2


def test_a_side_constraint_that_breaks_the_guess_costs_few_nodes():
    dice = random.Random(0)
    values, weights = ([dice.randint(10, 99) for _ in range(200)] for _ in range(2))
    rules = f"rule {dot([1, 1, *weights])} <= 500\nrule not (x[1] and x[2])"
    text = f"var x[1..202] in bool\n{rules}\nmaximize {dot([90, 80, *values])}"
    result = csp.loads(text).solve()
    assert result.solutions[0].objective == 90 + best_by_table(values, weights, 499, 1)
    assert result.stats.nodes < 1000


def test_several_rows():
    dice = random.Random(1)
    rows = [[dice.randint(1, 1000) for _ in range(16)] for _ in range(4)]
    rules = "\n".join(f"rule {dot(row)} <= 2400" for row in rows[1:])
    packings = [(0, 0, 0, 0)]
    for item in zip(*rows, strict=True):
        grown = [tuple(map(sum, zip(item, packing, strict=True))) for packing in packings]
        packings += [packing for packing in grown if max(packing[1:]) <= 2400]
    result = csp.loads(f"var x[1..16] in bool\n{rules}\nmaximize {dot(rows[0])}").solve()
    assert (result.status, result.solutions[0].objective) == ("optimal", max(packings)[0])


def test_the_objective_is_not_decided_before_its_terms():
    # Deciding the product first leaves a large number to factorise.
    text = "var x, y in 0..1000000\nrule x + y <= 100001\nmaximize x * y"
    result = csp.loads(text).solve()
    assert (result.status, result.solutions[0].objective) == ("optimal", 50000 * 50001)


def test_a_packing_cut_short_is_not_called_proved():
    weights = vec[i64](range(2, 82, 2))
    packer = KnapsackSolver(Gates(Deadline()), weights, weights, 501)
    assert not packer.solve(20)
    assert packer.solve(10**6)
    assert sum(w * taken for w, taken in zip(weights, packer.chosen(), strict=True)) == 500
