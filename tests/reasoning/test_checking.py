"""`Model.check` against brute force, which knows only the evaluator."""

import random
from itertools import combinations, product

import pytest

import csp_engine as csp
from csp_engine.model.evaluator import UNDEFINED, Evaluator
from csp_engine.plugins import registry
from csp_engine.reasoning.subsets import minimal_subset

FORMS = [
    "{a} < {b}", "{a} != {b}", "{a} = {k}", "{a} != {k}", "{a} + {b} = {k} + 1", "{a} <= {k}",
    "p iff {a} > {b}", "p or {a} = {k}", "distinct(x, y, z)", "shares({a}, {b} + 1)", "not p",
    "s = red", "s = green implies {a} = {b}", "{a} * {b} > {k}", "{a} // ({b} - 1) = 1",
]  # fmt: skip
OBJECTIVES = ["minimize x + y - z", "maximize z", "maximize 2 * x - y + p", "minimize y / (z - 1)"]
SEEDS = range(250)


@pytest.fixture(autouse=True)
def with_a_custom_constraint(monkeypatch):
    monkeypatch.setattr(registry._REGISTRY, "types", {})

    @csp.constraint
    def shares(a: int, b: int) -> bool:
        return a % 2 == b % 2


class Brute:
    """A random puzzle. Each assignment is kept with the labels of what it meets."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        lines = ["var x, y in 1..3", f"{'hidden ' * (seed % 3 == 0)}var z in 1..3"]
        lines += ["var p in bool", "enum Colour: red, green", "var s in Colour"]
        goal = {"x": 1, "y": 3, "z": 2, "p": False, "s": "red"}
        facts = [f"{name} = {str(value).lower()}" for name, value in goal.items()]
        texts = dice.sample(facts, dice.choice([0, 3, 4, 5]))
        for _ in range(dice.randint(2, 6)):
            a, b = dice.sample("xyz", 2)
            texts.append(dice.choice(FORMS).format(a=a, b=b, k=dice.randint(1, 3)))
        dice.shuffle(texts)
        if seed % 2:
            texts = [
                t
                for t in texts
                if csp.loads("\n".join([*lines, *map("rule {}".format, [t, *facts])])).count()
            ]
        rules = len(texts) if seed % 7 == 0 else dice.randint(0, 2)
        labels = [f"c{at}" for at in range(len(texts))]
        self.every = set(labels)
        self.tested = set(labels[rules:]) or self.every
        self.fixed = self.every - self.tested
        for at, text in enumerate(texts):
            lines.append(f'{"rule" if at < rules else "clue"} "c{at}": {text}')
        if seed % 5 < 2:
            lines.append(dice.choice(OBJECTIVES))
        self.model = csp.loads("\n".join(lines))
        self.objective = self.model._puzzle.objective
        unknowns = self.model._puzzle.unknowns
        self.rows = [self._row(values) for values in product(*[u.domain for u in unknowns])]

    def _row(self, values):
        puzzle, value = self.model._puzzle, Evaluator(values).value
        shown = {u.name: values[u.number] for u in puzzle.unknowns if not u.hidden}
        met = {c.label.text() for c in puzzle.constraints if value(c.condition)}
        return shown, met, value(self.objective.value) if self.objective else 0

    def best(self, labels):
        """The optimum and its solutions, or None."""
        rows = [row for row in self.rows if labels <= row[1] and row[2] is not UNDEFINED]
        if not rows:
            return None
        best = (max if self.objective and self.objective.maximize else min)(r[2] for r in rows)
        return best, {tuple(shown.items()) for shown, _, value in rows if value == best}

    def meets(self, answer, labels):
        return any(answer.items() <= shown.items() and labels <= met for shown, met, _ in self.rows)


def labels(cited):
    return {each.label for each in cited}


def test_every_finding_agrees_with_brute_force():
    seen = set()
    for seed in SEEDS:
        brute = Brute(seed)
        check, whole = brute.model.check(), brute.best(brute.every)
        solutions = whole[1] if whole else set()
        seen.add((check.verdict, bool(brute.objective), seed % 3 == 0))
        assert check.complete
        assert check.verdict == ["none", "unique", "multiple"][min(2, len(solutions))], seed
        assert len({tuple(s.values.items()) for s in check.solutions} & solutions) == len(
            check.solutions
        )
        if check.verdict == "none":
            found = labels(check.conflict)
            fixed = brute.fixed if brute.best(brute.fixed) else set()
            assert found <= (brute.tested if brute.best(brute.fixed) else brute.fixed), seed
            assert brute.best(fixed | found) is None, seed
            assert all(brute.best(fixed | found - {c}) for c in found), seed
        elif check.verdict == "unique":
            spare = {c for c in brute.tested if brute.best(brute.every - {c}) == whole}
            assert labels(check.redundant) == spare, seed
            enough = labels(check.enough)
            assert brute.best(brute.fixed | enough) == whole, seed
            assert all(brute.best(brute.fixed | enough - {c}) != whole for c in enough), seed
            again = brute.model.check()
            assert (again.redundant, again.enough) == (check.redundant, check.enough)
        else:
            shared = set.intersection(*map(set, solutions))
            assert {pair for pair in check.forced.items() if pair[1] is not None} == shared, seed
    assert len(seen) == 12


def test_answers_agree_with_brute_force():
    seen = set()
    for seed in SEEDS:
        brute = Brute(seed)
        shown = brute.dice.choice(brute.rows)[0]
        answer = dict(brute.dice.sample(list(shown.items()), brute.dice.randint(1, len(shown))))
        check, whole = brute.model.check(answer=answer), brute.best(brute.every)
        assert check.fits == any(set(answer.items()) <= set(s) for s in (whole[1] if whole else ()))
        alone = {c for c in brute.every if not brute.meets(answer, {c})}
        found = labels(check.broken)
        if alone or check.fits:
            seen.add("alone" if alone else "fits")
            assert (found, check.broken_together) == (alone, False), seed
        elif brute.meets(answer, brute.every):
            seen.add("objective")
            assert [label.startswith("the objective") for label in found] == [True], seed
        else:
            seen.add("together")
            assert check.broken_together
            assert not brute.meets(answer, found), seed
            assert all(brute.meets(answer, found - {c}) for c in found), seed
    assert len(seen) == 4


def test_a_minimal_subset_prefers_earlier_items():
    for first, second in combinations(map(set, combinations(range(6), 3)), 2):
        found = minimal_subset(list(range(6)), lambda s: first <= set(s) or second <= set(s))  # noqa: B023
        assert found == sorted(min(first, second, key=lambda s: sorted(s, reverse=True)))


def test_only_the_water_clue_is_redundant_and_each_check_searches_afresh():
    model = csp.load("einstein")
    first, second = model.check(), model.check()
    assert labels(first.redundant) == {"The Blends smoker's neighbour drinks water"}
    assert len(first.enough) == 14
    assert (first.stats.nodes, first.stats.failures) == (second.stats.nodes, second.stats.failures)
    assert model.check(answer=first.solutions[0]).fits
    model.assume("German is fish")
    assert csp.Cited("German is fish", None, "clue") in model.check().redundant


def test_a_clue_on_hidden_unknowns_alone_is_redundant():
    check = csp.loads("var x in 1..2\nhidden var h in 1..2\nclue x = 1\nclue h = 1").check()
    assert check.redundant == [csp.Cited("h = 1", 4, "clue")]


def test_structure_is_never_blamed():
    text = "entities {\n n: 1..2\n pet: cat, dog\n}\nrule cat at 1\nrule dog at 1"
    assert labels(csp.loads(text).check().conflict) == {"cat at 1", "dog at 1"}


def test_a_given_is_a_clue_for_each_cell():
    model = csp.loads("var g[1..3] in 1..3\nrule distinct(g)\ngiven g from [1, 2, 1]")
    assert labels(model.check().conflict) == {"g[1] = 1", "g[3] = 1"}


def test_rules_are_still_tested_beside_an_assumption():
    model = csp.loads("var x in 1..3\nrule x > 1\nrule x < 9")
    model.assume("x = 1")
    assert labels(model.check().conflict) == {"x > 1", "x = 1"}


def test_wide_unknowns_are_forced_too():
    model = csp.loads("var x, y, z in 0..1000000\nrule x + y = 700001\nrule x - y = 1\nclue z < 5")
    assert model.check().forced == {"x": 350001, "y": 350000, "z": None}


def test_a_limit_is_no_verdict():
    check = csp.load("queens", n=30).check(timeout=0)
    assert (check.verdict, check.complete) == ("unknown", False)
