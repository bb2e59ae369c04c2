"""Plans of search: they change the order of the solutions, as FlatZinc says, and nothing else."""

import itertools
import random

import pytest

from csp_engine.model.deadline import Deadline
from csp_engine.model.plans import VALUE_CHOICES, VARIABLE_CHOICES, Phase
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver
from csp_engine.testing.solutions import by_brute_force, by_search, check_solutions
from tests.harness import ground

# Small, table-coded, wide and Boolean.
MIXED = """
var a in [-1, 0, 2, 5]
{}var b in [-100, 0, 1, 300]
var c in 0..64
{}var d in bool
rule c % 16 = 3 or c = 64
rule a + b != c - 1 and (d or a > 0) and (b < 300 or c > 30)
"""


def planned(text, variable_choice, value_choice):
    puzzle = ground(text)
    puzzle.plan = [Phase(puzzle.unknowns, variable_choice, value_choice)]
    return puzzle


def in_order(puzzle, patience=10**9):
    solver = Solver(puzzle, Deadline())
    solver.search.policy.patience, solver.search.policy.small_tree = patience, 0
    return by_search(puzzle, solver, "auto", 0)


@pytest.mark.parametrize("hidden", [("", ""), ("hidden ", ""), ("", "hidden ")])
def test_no_plan_changes_the_solutions(hidden):
    text = MIXED.format(*hidden)
    expected = by_brute_force(ground(text))
    for choices in zip(itertools.cycle(VARIABLE_CHOICES), VALUE_CHOICES):
        check_solutions(planned(text, *choices), expected)


@pytest.mark.parametrize("value_choice", VALUE_CHOICES)
def test_a_plan_keeps_the_optimum(value_choice):
    text = "var x in 0..70\nvar y in 1..9\nrule x + 7 * y <= 80\nmaximize x * y"
    assert check_solutions(planned(text, "dom_w_deg", value_choice))


@pytest.mark.parametrize("patience", [0, 10**9])
@pytest.mark.parametrize("seed", range(6))
def test_input_order_is_lexicographic_even_while_learning(seed, patience):
    dice = random.Random(seed)

    def literal():
        i, j = dice.sample(range(1, 7), 2)
        return f"x[{i}] {dice.choice(['=', '<', '>'])} x[{j}] + {dice.randint(-1, 1)}"

    rules = [f"rule {literal()} or {literal()} or {literal()}" for _ in range(18)]
    text = "\n".join(["var x[1..6] in 1..3", *rules])
    expected = sorted(by_brute_force(ground(text)))
    assert in_order(planned(text, "input_order", "indomain_min"), patience) == expected
    assert in_order(planned(text, "input_order", "indomain_max"), patience) == expected[::-1]


@pytest.mark.parametrize("scale", [1, 30])
@pytest.mark.parametrize("declaration", ["var x in {}", "var x in 0..600\nrule not (x not in {})"])
@pytest.mark.parametrize(
    ("value_choice", "expected"),
    [
        ("indomain", [0, 1, 2, 9, 20]),
        ("indomain_middle", [9, 2, 1, 0, 20]),
        ("indomain_median", [2, 1, 9, 0, 20]),
        ("indomain_split", [0, 1, 2, 9, 20]),
        ("indomain_interval", [0, 1, 2, 9, 20]),
        ("indomain_reverse_split", [20, 9, 2, 1, 0]),
        ("outdomain_min", [20, 9, 2, 1, 0]),
        ("outdomain_max", [0, 1, 2, 9, 20]),
    ],
)
def test_the_order_of_values(value_choice, expected, declaration, scale):
    values = [value * scale for value in expected]
    puzzle = planned(declaration.format(sorted(values)), "input_order", value_choice)
    assert [x for (x,) in in_order(puzzle)] == values


def test_an_inner_value_of_a_vast_domain_is_reached():
    solver = Solver(planned("var x in 0..1000000", "input_order", "indomain_median"), Deadline())
    solver.restart("auto", 0)
    assert solver.next(Limits(), 1000).assignment() == [500000]


@pytest.mark.parametrize(
    ("variable_choice", "first"),
    [
        ("input_order", 0),
        ("first_fail", 1),
        ("anti_first_fail", 2),
        ("smallest", 3),
        ("largest", 4),
        ("max_regret", 4),
        ("occurrence", 5),
        ("most_constrained", 5),
        ("dom_w_deg", 5),
    ],
)
def test_the_choice_of_variable(variable_choice, first):
    domains = ["1..3", "1..2", "1..70", "[-500, -499, 0]", "[1, 200, 201]", "1..2"]
    lines = [f"var x{at} in {domain}" for at, domain in enumerate(domains)]
    lines += ["rule x5 + x0 != 4", "rule x5 + x2 != 4"]
    solver = Solver(planned("\n".join(lines), variable_choice, "indomain_min"), Deadline())
    solver.restart("auto", 0)
    assert solver.search.annotated.decision()[0] == solver.decoder.xs[first]


@pytest.mark.parametrize("goal", ["", "minimize 99 * x[3] - 7 * x[1] * x[6] - x[5] - 40 * x[2]"])
@pytest.mark.parametrize("hidden", ["", "hidden var h in 0..2\nrule (x[1] + x[4] + h) % 5 < 2"])
@pytest.mark.parametrize("value_choice", ["indomain_min", "indomain_reverse_split", None])
def test_learning_that_rests_and_resumes_loses_and_repeats_nothing(goal, hidden, value_choice):
    text = f"""
        var x[1..6] in 1..4
        {hidden}
        for i in 1..4 {{ rule (x[i] + 2 * x[i + 1] + x[i + 2] + x[1] * x[6]) % 3 != 1 }}
        rule sum(x) % 4 = 1
        {goal}"""
    puzzle = planned(text, "input_order", value_choice) if value_choice else ground(text)
    solver = Solver(puzzle, Deadline())
    search = solver.search
    search.policy.free_trial, search.policy.free_useful_skips = 1, 1000
    search.policy.patience = search.policy.patience_per_solution = search.policy.small_tree = 0
    search.policy.trial, search.policy.first_suspension, search.policy.useful_skips = 1, 1, 1000
    assert sorted(by_search(puzzle, solver, "auto", 0)) == sorted(by_brute_force(puzzle))


def test_phases_come_in_turn_and_the_rest_is_left_to_the_engine():
    puzzle = ground("var x, y, z in 1..3\nrule distinct(x, y, z)")
    x, _, z = puzzle.unknowns
    puzzle.plan = [Phase([z], "first_fail", "indomain_max"), Phase([x], "smallest", "indomain_max")]
    assert in_order(puzzle.extended([]))[:3] == [(2, 1, 3), (1, 2, 3), (3, 1, 2)]
