"""Every predicate against brute force, and random programs against that and against Gecode."""

import random

import pytest

from csp_engine.minizinc.predicates import PREDICATES
from csp_engine.model.plans import VALUE_CHOICES, VARIABLE_CHOICES
from tests.minizinc.oracle import MEANINGS, Problem, Var, written
from tests.minizinc.tools import COMPLETE, UNSATISFIABLE, needs_gecode, parsed, run, solve

CONNECTIVES = ["bool_and", "bool_or", "bool_xor", "array_bool_and", "array_bool_or"]
COMPARISONS = [f"int{lin}_{op}" for lin in ["", "_lin"] for op in ["eq", "ne", "le"]]
FUNCTIONS = ["int_abs", "int_plus", "int_min", "int_max", "int_times", "int_div", "int_mod"]


def check(problem, goal="satisfy"):
    expected, text = problem.solutions(), problem.text(goal)
    found, status = parsed(solve(text, "-a"))
    assert (sorted(found), status) == (expected, COMPLETE if expected else UNSATISFIABLE), text
    return len(expected)


def test_the_oracle_knows_every_predicate():
    assert set(MEANINGS) == set(PREDICATES)


@pytest.mark.parametrize("suffix", ["", "_reif", "_imp"])
@pytest.mark.parametrize("name", MEANINGS)
def test_a_predicate_means_what_it_should(name, suffix):
    rng = random.Random(name + suffix)
    tried = solved = 0
    while tried < 12 or solved < 4:
        booleans = 4 if "B" in MEANINGS[name][0] else 2
        problem = Problem(rng, 3 if booleans == 2 else 2, booleans)
        problem.add(name, suffix)
        solved += check(problem) > 0
        tried += 1
        assert tried < 500


@pytest.mark.parametrize("name", CONNECTIVES)
def test_a_connective_takes_its_result_without_a_suffix(name):
    rng = random.Random(name)
    for _ in range(12):
        problem = Problem(rng, 0, 4)
        problem.add(name, reified=True)
        check(problem)


@pytest.mark.parametrize("name", ["int_div", "int_mod", "int_pow"])
@pytest.mark.parametrize("is_folded", [False, True])
def test_signs_and_zero(name, is_folded):
    problem = Problem(random.Random(0), 0, 0)
    sizes = {"x": 5, "y": 6, "z": 9, "copy": 9}
    x, y, z, copy = [Var(n, tuple(range(-size, size + 1))) for n, size in sizes.items()]
    problem.integers = [x, y, z, copy]
    problem.hidden = {z} if is_folded else set()
    problem.calls = [("int_eq", [z, copy], None), (name, [x, y, z], z)]
    assert check(problem) > 50


def random_search(problem):
    rng = problem.rng
    stages = [
        f"{kind}_search({written(rng.sample(xs, 2))}, {rng.choice(VARIABLE_CHOICES)}, "
        f"{rng.choice(VALUE_CHOICES)}, complete)"
        for kind, xs in [("int", problem.integers), ("bool", problem.booleans)]
    ]
    return rng.choice(["", f":: seq_search([{', '.join(stages)}]) "])


@pytest.mark.parametrize("seed", range(10))
def test_definitions_may_chain_and_circle(seed):
    rng = random.Random(seed)
    found = 0
    for _ in range(15):
        problem = Problem(rng, 4, 3)
        for name in rng.sample(list(MEANINGS), 4):
            problem.add(name, rng.choice(["", "_reif", "_reif", "_imp"]))
        found += check(problem, random_search(problem) + "satisfy")
    assert found


def program_for_gecode(rng):
    """Too large for brute force. Each call defines a new variable, as MiniZinc's do."""
    problem = Problem(rng, 6, 2)
    for number in range(12):
        name = rng.choice([*COMPARISONS, *CONNECTIVES, *FUNCTIONS, "bool2int", "int_lin_eq"])
        args = problem.arguments(name)
        while [] in args or args[:1] == args[1:2]:  # Gecode mishandles some of these
            args = problem.arguments(name)
        new = Var(f"t{number}", tuple(range(rng.choice([-3, -200]), rng.choice([5, 200]))))
        if name == "int_lin_eq":
            args = [[*args[0], rng.choice([-1, 1])], [*args[1], new], args[2]]
        elif name in (*FUNCTIONS, "bool2int"):
            args[-1] = new
        else:
            new = Var(new.name, (False, True))
            args.append(new)
            name += "" if name in CONNECTIVES else "_reif"
        (problem.booleans if new.is_boolean else problem.integers).append(new)
        problem.hidden.add(new)
        problem.calls.append((name, args, new))
    problem.add("bool_clause")
    return problem


@needs_gecode
@pytest.mark.parametrize("seed", range(30))
def test_gecode_agrees(seed):
    problem = program_for_gecode(random.Random(seed))
    text = problem.text()
    ours, status = parsed(solve(text, "-a"))
    theirs, their_status = parsed(run(["fzn-gecode", "-a", "-"], text))
    assert (sorted(ours), status) == (sorted(set(theirs)), their_status)

    cost = problem.integers[-1]
    problem.hidden = set(problem.integers + problem.booleans) - {cost}
    text = problem.text(
        f"{random_search(problem)}{'minimize' if seed % 2 else 'maximize'} {cost.name}"
    )
    assert parsed(solve(text)) == parsed(run(["fzn-gecode", "-"], text))
