"""Models built in code."""

import operator
from fractions import Fraction
from itertools import product

import pytest

import csp_engine as csp
from csp_engine import fn

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def test_every_public_name_exists():
    assert all(getattr(csp, name) is not None for name in csp.__all__)


@pytest.mark.parametrize("op", ARITHMETIC + COMPARISONS)
def test_operators_mean_what_they_do_in_python(op):
    model = csp.Model()
    x, y = model.var("x", [-3, 2, 5]), model.var("y", [-2, 2, 3])
    solutions = list(model.solutions())
    assert len(solutions) == 9
    for s in solutions:
        a, b = s["x"], s["y"]
        assert s[[op(x, y), op(x, 2), op(2, y)]] == [op(a, b), op(a, 2), op(2, b)]


def test_the_other_operators():
    model = csp.Model()
    x, p = model.var("x", [-3]), model.var("p", bool)
    model.rule(p)
    s = model.solve().solutions[0]
    assert s[[-x, abs(x), x**2, x / 2, 1 / x, x * 0.1]] == [
        *(3, 3, 9),
        *(Fraction(-3, 2), Fraction(-1, 3), Fraction(-3, 10)),
    ]
    assert s[[~p, p & False, False | p, p ^ True, p.implies(x > 0), x.is_in([-3, 1])]] == [
        *(False, False, True, False, False, True)
    ]
    assert s[fn.if_else(p, x, 7)] == -3


def test_a_term_has_no_truth_value():
    x = csp.Model().var("x", range(9))
    with pytest.raises(TypeError, match="&"):
        assert 3 < x < 7


def test_a_long_python_sum_is_flat_and_partial_sums_stay_apart():
    model = csp.Model()
    x, y = model.var("x", range(3)), model.var("y", range(3))
    model.rule(sum([x, y] * 70_000) == 70_000 * 4)
    both = x + y
    more, less = both + 1, both - y
    assert [s[[both, more, less]] for s in model.solutions()] == [[4, 5, 2]]


def test_arrays_keep_their_own_indexes():
    model = csp.Model()
    sides = model.enum("Side", ["up", "down"])
    grid = model.array("grid", range(2), range(2), range(1, 3))
    side = model.array("side", sides, ["a", "b"])
    model.rule(fn.all(sum(line) == 1 for line in fn.rows(grid) + fn.cols(grid)))
    model.clue((grid[0, 1] == 1) & (side["a"] < side["b"]))
    model.ask(grid[1], label="last row")
    (solution,) = model.solutions()
    assert solution.values == {"grid": [[1, 0], [0, 1]], "side": {"a": "up", "b": "down"}}
    assert (model.questions, solution.answers) == (["last row"], [[0, 1]])


def test_hidden_unknowns_do_not_multiply_solutions():
    model = csp.Model()
    n, a = model.var("n", range(1, 4)), model.var("a", range(1, 4), hidden=True)
    model.rule(a < n)
    assert sorted(dict(s)["n"] for s in model.solutions()) == [2, 3]
    with pytest.raises(csp.PuzzleError, match="hidden"):
        model.ask(a + 1)


def test_a_logic_grid():
    model = csp.Model()
    seat, who, pet = model.entities(
        {"seat": range(1, 4), "who": ["Ann", "Bob", "Cy"], "pet": ["dog", "cat", "eel"]}
    )
    model.clue(who["Ann"].directly_left_of(who["Bob"]))
    model.clue(who["Cy"].left_of(who["Ann"]) & pet["dog"].at(1))
    model.clue(pet["cat"].next_to(pet["dog"]) & who["Bob"].is_not(pet["cat"]))
    model.ask([pet.of(who["Bob"]), seat.of(pet["cat"])])
    assert [s.answers for s in model.solutions()] == [[["eel", 2]]]


def test_an_objective_matches_brute_force():
    model = csp.Model()
    take = model.array("take", bool, range(4))
    weights, prices = [3, 4, 5, 6], [4, 5, 7, 8]
    model.rule(sum(map(operator.mul, weights, take)) <= 10)
    model.maximize(sum(map(operator.mul, prices, take)))
    best = max(
        sum(map(operator.mul, prices, chosen))
        for chosen in product([0, 1], repeat=4)
        if sum(map(operator.mul, weights, chosen)) <= 10
    )
    result = model.solve()
    assert (result.status, result.solutions[0].objective) == ("optimal", best)


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda m, x: m.rule(x + 1), "true or false"),
        (lambda m, x: m.var("x", [1]), "already"),
        (lambda m, x: m.var("x", [1], hidden=True), "already"),
        (lambda m, x: m.var("y", []), "empty"),
        (lambda m, x: m.rule(x == object()), "object"),
        (lambda m, x: x + "a", "number"),
        (lambda m, x: x + csp.Model().var("y", [1]), "another model"),
        (lambda m, x: csp.Model().rule(x == 1), "another model"),
        (lambda m, x: (m.minimize(x), m.maximize(x)), "objective"),
        (lambda m, x: x * float("inf"), "inf"),
    ],
)
def test_misuse_is_refused(misuse, words):
    model = csp.Model()
    with pytest.raises(csp.PuzzleError, match=words):
        misuse(model, model.var("x", range(3)))


def test_a_refused_declaration_leaves_no_trace():
    model = csp.Model()
    with pytest.raises(csp.PuzzleError):
        model.entities({"a": [1, 2], "b": ["x", "y"], "c": ["z"]})
    model.entities({"a": [1, 2], "b": ["x", "y"]})
    assert model.count() == 2


def test_an_unknown_cannot_take_the_logic_grids_place_in_a_solution():
    model = csp.Model()
    model.entities({"a": [1], "b": ["x"]})
    model.var("entities", [1])
    with pytest.raises(csp.PuzzleError, match="rename"):
        model.solve()
