import re
from fractions import Fraction
from pathlib import Path

import pytest

import csp_engine as csp
from csp_engine.constraints.user_defined import UserType
from csp_engine.language.parsed import ParsedPuzzle
from csp_engine.model.expressions import Call
from csp_engine.model.source import Source
from csp_engine.propagators.user_defined import UserPropagator
from csp_engine.testing import check_propagator
from csp_engine.testing.reasons import check_reasons

PAGE = Path(__file__).parents[2] / "docs" / "custom-constraints.md"


def from_the_docs(name):
    text = re.search(rf"file={name}\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    Path(name).write_text(text)
    return name


def less(prune):
    return type("Less", (csp.Propagator,), {"holds": lambda _, a, b: a < b, "prune": prune})


def by_bounds(_, a, b):
    a.at_most(b.max)
    a.remove(b.max)
    b.at_least(a.min)
    b.remove(a.min)


def by_values(_, a, b):
    a.keep(v for v in a if v < b.max)
    b.remove(*[v for v in b if v <= a.min])


def test_sandwich_beats_its_predicate_on_nodes():
    csp.load_plugin(from_the_docs("sandwich.py"))
    from sandwich import Sandwich

    pruned = csp.load(from_the_docs("lunch.csp")).solve()
    csp.constraint(lambda line, total: Sandwich(line, total), name="sandwich")
    plain = csp.load("lunch.csp").solve()
    assert pruned.status == plain.status == "solved"
    assert pruned.stats.nodes * 10 < plain.stats.nodes


@pytest.mark.parametrize("prune", [by_bounds, by_values, lambda *_: None])
@pytest.mark.parametrize(
    "domains",
    [
        (range(-2, 4), range(-2, 4)),
        (range(130), {3, 70}),
        ({Fraction(1, 2), 1, Fraction(4, 3)}, bool),
    ],
)
def test_sound_pruning_passes(prune, domains):
    check_propagator(less(prune), *domains, predicate=lambda a, b: b > a, rounds=6)


@pytest.mark.parametrize(
    "prune",
    [
        lambda _, a, b: a.at_most(b.min - 1),
        lambda _, a, b: b.at_least(a.min + 2),
        lambda _, a, b: not (a.fixed and a.value == 2),
        lambda _, a, b: a.keep(range(a.min, a.min + len(a))),  # blind to holes
    ],
)
def test_unsound_pruning_is_caught(prune):
    with pytest.raises(AssertionError, match=r"(?s)`less` disagrees.*var x1 in \[.*less\(x1, x"):
        check_propagator(less(prune), range(5), range(5))


def test_a_wrong_meaning_is_caught():
    with pytest.raises(AssertionError, match=r"less\((\d), \1\) is False by `holds`"):
        check_propagator(less(by_bounds), range(3), range(3), predicate=lambda a, b: a <= b)


@pytest.mark.parametrize(("top", "inner_goes"), [(9, True), (200, True), (10**9, False)])
def test_what_a_domain_shows(top, inner_goes):
    seen = []

    class Probe(csp.Propagator):
        def holds(self, x, half, k):
            return x in (4, 6)

        def prune(self, x, half, k):
            if not seen:
                seen.append((x.bounds, len(x), half.max, k.value, x.fixed))
                x.keep(range(2, 10**10, 2)[:4] if inner_goes else range(2, 9, 2))
                x.remove(2, 5)
                half.at_most(Fraction(13, 4))
                seen.append((x.max, 5 in x, 2 in x))

    model = csp.Model()
    x = model.var("x", range(1, top + 1))
    model.rule(Probe(x, x / 2, "k"))
    assert sorted(solution["x"] for solution in model.solutions()) == [4, 6]
    assert seen[0] == ((1, top), top, Fraction(top, 2), "k", False)
    assert seen[1][1:] == (not inner_goes, False)


def test_a_swallowed_dead_end_still_counts():
    def careless(_, a, b):
        for step in (lambda: a.at_most(b.max - 1), lambda: b.at_least(a.min + 1)):
            try:  # noqa: SIM105
                step()
            except BaseException:
                pass

    check_propagator(less(careless), range(4), range(4), rounds=10)


def test_an_error_in_prune_names_the_constraint_and_line():
    less(lambda _, a, b: a.value)
    with pytest.raises(csp.PuzzleError, match="`less` raised ValueError") as caught:
        csp.loads("var x, y in 1..3\nrule less(x, y)").solve()
    assert caught.value.line == 2
    assert str(caught.value).count("File ") == 1


def test_a_propagator_needs_a_meaning():
    with pytest.raises(csp.PuzzleError, match="has no meaning"):
        type("Vague", (csp.Propagator,), {"prune": by_bounds})


class KernelAtMost:
    """`a <= b` on the kernel's own terms, with a reason of the test's choosing."""

    def __init__(self, cite):
        self.cite = cite
        self.relation = UserType("at_most", self)

    def build(self, arguments):
        return Call(self.relation, arguments, None)

    def post(self, builder, call, truth, guard):
        a, b = (builder.reader(operand).x for operand in call.args)
        bridge = UserPropagator(
            [a, b],
            lambda store: store.lower_hi(a, store.hi(b), 0),
            lambda why: self.cite(why, a, b),
        )
        builder.add(bridge, guard)


def audit(cite):
    template = ParsedPuzzle(Source("test.csp", "var x, y in 0..7\nrule at_most(x, y)"), None)
    puzzle = template.ground({}, {"at_most": KernelAtMost(cite).relation}).puzzle
    return check_reasons(puzzle, descents=40)


def test_the_audit_passes_a_right_reason():
    assert audit(lambda why, a, b: why.at_most(b, why.hi(b))) > 0


def test_the_audit_catches_a_wrong_reason():
    with pytest.raises(AssertionError, match="would lose a solution"):
        audit(lambda why, a, b: why.at_least(b, why.lo(b)))


def test_the_audit_catches_a_later_fact():
    with pytest.raises(AssertionError, match="did not hold when it narrowed"):
        audit(lambda why, a, b: why.at_most(b, why.store.hi(b)))
