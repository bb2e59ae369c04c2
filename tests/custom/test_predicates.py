import itertools
import math
from fractions import Fraction

import pytest

import csp_engine as csp
from csp_engine.model import deadline
from csp_engine.solving import limits
from csp_engine.testing.reasons import check_reasons
from csp_engine.testing.solutions import check_solutions


@pytest.mark.parametrize("form", ["{}", "not {}", "count([flag, {}]) = 1", "flag implies {}"])
@pytest.mark.parametrize(
    ("unknowns", "call"),
    [
        ("var x, y in 1..6", "odd_total([x, y, 3])"),
        ("var x in 1..6", "odd_total([x, x, x * x])"),
        ("var x in 1..70\nvar y in 1..3", "odd_total([x, y])"),
        ("var x, y in 0..3", "odd_total([x / y, x / 2])"),
        ("var x in 0..4\nlet ws = [3, 4, 5]", "odd_total([ws[x], flag])"),
    ],
)
def test_a_predicate_means_the_same_every_way(unknowns, call, form):
    @csp.constraint
    def odd_total(xs):
        return sum(xs) % 2 == 1

    puzzle = csp.loads(f"var flag in bool\n{unknowns}\nrule {form.format(call)}")._puzzle
    assert check_solutions(puzzle)
    check_reasons(puzzle, descents=3)


def test_arguments_arrive_as_plain_values():
    seen = []

    @csp.constraint
    def spy(*arguments):
        seen.append(repr(arguments))
        arguments[0].clear()
        return True

    text = """
        enum Pet: cat, dog
        var g[1..2, 1..1] in 4..4
        var pet in Pet
        var b in bool
        var age[Pet] in 7..7
        rule spy(g, pet, b, g[1, 1] / 3, (true, 1, none), age, 1..3)
    """
    assert csp.loads(text).count() == 4
    rest = (Fraction(4, 3), (True, 1, None), {"cat": 7, "dog": 7}, range(1, 4))
    expected = {repr(([[4], [4]], pet, b, *rest)) for pet in ("cat", "dog") for b in (False, True)}
    assert set(seen) == expected


def test_from_python_on_terms_and_on_constants():
    @csp.constraint
    def coprime(xs, also=1):
        return math.gcd(*xs, also * 6) == 1

    assert coprime([5]) is True
    assert coprime([5], also=5) is False
    model = csp.Model()
    x = model.var("x", range(1, 12))
    model.rule(coprime((v for v in [x]), also=5) & csp.fn.coprime([x]) & ~coprime([x * 2]))
    assert sorted(solution["x"] for solution in model.solutions()) == [1, 7, 11]


def test_repeated_calls_share_a_table_but_models_do_not():
    calls, gap = [], 1

    @csp.constraint
    def step(a, b, kind):
        calls.append(kind)
        return b - a == (gap if kind is True else 2)

    text = "var x[1..5] in 1..9\nfor i in 1..3 { rule step(x[i], x[i + 1], true) }\n"
    assert csp.loads(text + "rule step(x[4], x[5], 1)").count() == 4
    assert len(calls) == 2 * 81
    gap = 2
    assert csp.loads(text + "rule step(x[4], x[5], 1)").count() == 1


def test_an_undefined_argument_never_reaches_the_predicate():
    @csp.constraint
    def known(w):
        return {3: True, 9: False}[w]

    assert csp.loads("var i in 0..3\nlet ws = [3, 9]\nrule not known(ws[i])").count() == 3


@pytest.mark.parametrize(
    "text", ["var x, y in 1..50\nrule slow(x, y)", "var x, y in 1..500\nrule slow(x, y)"]
)
def test_a_slow_predicate_heeds_each_timeout(text, monkeypatch):
    ticks = []
    for module in (deadline, limits):
        monkeypatch.setattr(module, "perf_counter", lambda: len(ticks))

    @csp.constraint
    def slow(x, y):
        ticks.append(x)
        return x + y == 100

    model = csp.loads(text)
    for _ in range(2):
        ticks.clear()
        assert model.solve(timeout=5).status == "unknown"
        assert len(ticks) == 5
        assert model.solve().status == "solved"


@pytest.mark.parametrize("domain", ["1..1", "1..3", "1..300"])
@pytest.mark.parametrize("result", [None, 1, "yes"])
def test_a_result_must_be_a_boolean(domain, result):
    csp.constraint(lambda x: result, name="vague")
    with pytest.raises(csp.PuzzleError, match="not True or False") as caught:
        csp.loads(f"var x in {domain}\nrule vague(x)").solve()
    assert caught.value.line == 2


def test_wrong_arguments_are_refused():
    csp.constraint(lambda a, b: True, name="pair")
    with pytest.raises(csp.PuzzleError, match=r"write `pair\(a, b\)`"):
        csp.loads("var x in 1..2\nrule pair(x)")


@pytest.mark.parametrize("name", ["distinct", "sum", "not", "two words", None])
def test_unusable_names_are_refused(name):
    with pytest.raises(csp.PuzzleError, match="another name"):
        csp.constraint(lambda x: True, name=name)


def test_a_large_call_is_forward_checked():
    csp.constraint(lambda xs: sum(xs) == 7, name="seven")
    result = csp.loads("var x[1..3] in 1..25\nrule seven(x)").solve(limit=None)
    wanted = [list(xs) for xs in itertools.product(range(1, 8), repeat=3) if sum(xs) == 7]
    assert sorted(solution["x"] for solution in result.solutions) == wanted
    assert result.stats.nodes < 25**3 / 4


def test_a_limit_inside_a_predicate_is_not_its_fault():
    @csp.constraint
    def struck(x):
        raise deadline.OutOfTimeError

    assert csp.loads("var x in 1..3\nrule struck(x)").solve().status == "unknown"
