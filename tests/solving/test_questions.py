"""`must`, `could`, `possible`, `knows` and wishes, against brute force in plain Python."""

import copy
import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import csp_engine as csp
from csp_engine import fn
from csp_engine.plugins import registry
from csp_engine.solving import optimising
from csp_engine.solving.build import BUILD

HEAD = "var a, b, c in 0..3\n"
WORLDS = list(itertools.product(range(4), repeat=3))
# Each reads the same in the language and in Python.
TERMS = ["a", "b", "c", "a + b", "a * c", "b - c", "abs(a - c)", "(a + b + c) % 3", "max(a, b)"]


def term(dice):
    text = dice.choice(TERMS)
    return text, eval(f"lambda a, b, c: {text}")


def condition(dice):
    text = " ".join(map(dice.choice, [TERMS, ["<", "==", "!=", ">="], TERMS + ["2"] * 4]))
    return text, eval(f"lambda a, b, c: {text}")


def terms(dice):
    (one, f), (other, g) = term(dice), term(dice)
    return (one, f) if dice.random() < 0.6 else (f"({one}, {other})", lambda *w: (f(*w), g(*w)))


def statement(dice, depth=2):
    """Its text, and a function from the worlds to those of them in which it holds."""
    kind = dice.choice(["knows", "knows", "that", "not", "or"]) if depth else "plain"
    if kind == "plain":
        text, holds = condition(dice)
        return text, lambda worlds: {w for w in worlds if holds(*w)}
    (seen, view), (inner, where) = terms(dice), statement(dice, depth - 1)

    def alike(w, worlds):
        return [other for other in worlds if view(*other) == view(*w)]

    if kind == "knows":
        text, value = terms(dice)
        return f"knows({seen}, {text})", lambda ws: {
            w for w in ws if len({value(*x) for x in alike(w, ws)}) == 1
        }
    if kind == "that":
        return f"knows_that({seen}, {inner})", lambda ws: (
            lambda true: {w for w in ws if true.issuperset(alike(w, ws))}
        )(where(ws))
    if kind == "not":
        return f"not ({inner})", lambda ws: set(ws) - where(ws)
    other, elsewhere = statement(dice, depth - 1)
    return f"({inner}) or ({other})", lambda ws: where(ws) | elsewhere(ws)


def world_of(solution):
    return tuple(solution.values.values())


def announce(worlds, clues):
    for _, where in clues:
        worlds = where(worlds)
    return worlds


def clue_text(clues):
    return "".join(f'clue "{n}": {text}\n' for n, (text, _) in enumerate(clues))


@pytest.mark.parametrize("seed", range(80))
def test_announcements(seed):
    dice = random.Random(seed)
    clues = [statement(dice, dice.randint(0, 2)) for _ in range(3)]
    (rule, holds), (asked, where) = condition(dice), statement(dice)
    model = csp.loads(f"{HEAD}{clue_text(clues)}rule {rule}\nask {asked}\nask must({asked})")
    start = {w for w in WORLDS if holds(*w)}
    worlds = announce(start, clues)
    true = where(worlds)
    found = {world_of(each): each.answers for each in model.solutions()}
    assert found == {w: [w in true, true == worlds] for w in worlds}

    def left(cited, kept):
        places = {int(each.label) for each in cited}
        return announce(start, [x for n, x in enumerate(clues) if (n in places) == kept])

    check = model.check()
    if start and not worlds:
        assert not left(check.conflict, True) and left(check.repair, False)
        assert all(left(set(check.conflict) - {each}, True) for each in check.conflict)
        fewer = itertools.combinations(clues, 4 - len(check.repair))
        assert not any(announce(start, kept) for kept in fewer)
    elif len(worlds) == 1:
        spare = [n for n in range(3) if announce(start, clues[:n] + clues[n + 1 :]) == worlds]
        assert [int(each.label) for each in check.redundant] == spare
        assert left(check.enough, True) == worlds
    elif worlds:
        assert list(check.candidates.values()) == [
            sorted(set(x)) for x in zip(*worlds, strict=True)
        ]


def random_aims(dice):
    """Their text, and the key by which less is better, with the objective as it is reported."""
    parts = [term(dice) for _ in range(dice.randint(0, 2))]
    wishes = [
        (Fraction(dice.randint(1, 6), 2), *condition(dice)) for _ in range(dice.randint(0, 9))
    ]
    sign = dice.choice([1, -1])
    text = "".join(f'prefer ({w}) "{n}": {x}\n' for n, (w, x, _) in enumerate(wishes))
    if parts:
        text += f"{'minimize' if sign > 0 else 'maximize'} ({', '.join(x for x, _ in parts)})\n"

    def broken(w):
        return [str(n) for n, (_, _, holds) in enumerate(wishes) if not holds(*w)]

    def scores(w, sign=1):
        weight = [sum(wishes[int(n)][0] for n in broken(w))] * bool(wishes)
        return [sign * value(*w) for _, value in parts] + weight

    return text, lambda w: scores(w, sign), scores, broken


@pytest.mark.parametrize("seed", range(80))
def test_objectives_wishes_and_questions(seed, monkeypatch):
    monkeypatch.setattr(optimising, "FIRST_BUDGET", 20 if seed % 2 else 10**6)  # so cores are used
    dice = random.Random(seed)
    (aims, key, scores, broken), (rule, holds) = random_aims(dice), condition(dice)
    (asked, is_true), (subject, value) = condition(dice), terms(dice)
    asks = f"ask must({asked})\nask could({asked})\nask possible({subject})"
    model = csp.loads(f"{HEAD}rule {rule}\n{aims}{asks}")
    allowed = [w for w in WORLDS if holds(*w)]
    best = [w for w in allowed if key(w) == min(map(key, allowed))]
    truths = [is_true(*w) for w in best]
    with ThreadPoolExecutor(2) as pool:
        solutions = list(model.solutions(seed=seed % 3, executor=None if seed % 5 else pool))
    assert sorted(map(world_of, solutions)) == best and model.count() == len(best)
    for each in solutions:
        reported = scores(world_of(each))
        assert each.objective == (reported if len(reported) > 1 else next(iter(reported), None))
        assert [wish.label for wish in each.broken] == broken(world_of(each))
        assert each.answers == [all(truths), any(truths), sorted({value(*w) for w in best})]
    assert model.check().verdict == ["none", "unique", "multiple"][min(len(best), 2)]


@pytest.mark.parametrize("seed", range(30))
def test_a_repair_is_smallest(seed):
    dice = random.Random(seed)
    clues = [condition(dice) for _ in range(14)]
    check = csp.loads(HEAD + clue_text(clues)).check()
    fewest = min(sum(not holds(*w) for _, holds in clues) for w in WORLDS)
    assert len(check.repair or []) == fewest
    kept = [
        holds
        for n, (_, holds) in enumerate(clues)
        if str(n) not in [x.label for x in check.repair or []]
    ]
    assert any(all(holds(*w) for holds in kept) for w in WORLDS)


def test_cores_prove_what_bounds_cannot():
    """Each triangle of wishes loses one. Bounds alone would try every way to spread the losses."""
    model = csp.loads("""
        var x[1..40, 1..3] in bool
        for i in 1..40, (p, q) in pairs(x[i]) { prefer (1 + i % 3) "apart": p != q }
    """)
    result = model.solve()
    assert (result.status, result.solutions[0].objective) == ("optimal", 80)
    assert result.stats.failures < 20_000


def test_parts_of_an_objective_may_each_be_vast():
    model = csp.loads("var x, y in 0..10 ** 15\nrule x + y <= 10 ** 15 + 7\nmaximize (x, y)")
    assert model.solve().solutions[0].objective == [10**15, 7]


def test_questions_never_list_the_solutions():
    model = csp.loads("""
        var x[1..20] in 0..9
        var colour in ["red", "blue", "green"]
        rule x[1] < 5 and colour != blue
        ask must(x[1] + x[2] < 14)
        ask len(possible(sum(x)))
        ask [i for i in 1..20 if not could(x[i] = 9)]
        ask possible(colour)
        ask possible(1 / (x[1] - 1))
    """)
    result = model.solve()
    thirds = [-1, Fraction(1, 3), Fraction(1, 2), 1]
    assert result.solutions[0].answers == [True, 176, [1], ["red", "green"], thirds]
    assert result.stats.nodes < 100_000


def test_a_limit_leaves_none(csp_command):
    schur = "could(all(x[a] != x[b] or x[a] != x[a + b] for a in 1..80, b in a..161 - a))"
    text = f"var x[1..161] in 1..5\nask x[1] > 0\nask must(x[1] > 0)\nask {schur}"
    run = csp_command("solve", "-", "--json", "--timeout", "1.5", text=text)
    assert '"answers": [true, true, null]' in run.stdout and '"complete": false' in run.stdout
    assert run.exit_code == 3 and "time limit" in run.stderr


def test_candidates_of_a_wide_unknown():
    check = csp.loads("var x, y in 0..10 ** 9\nrule x % 10 ** 8 = 7 and x < 3 * 10 ** 8").check()
    assert check.complete and check.candidates == {"x": [7, 10**8 + 7, 2 * 10**8 + 7], "y": None}


@pytest.mark.skipif(BUILD != "compiled", reason="too slow uncompiled")
def test_a_million_worlds():
    model = csp.loads("var x, y in 1..1000\nclue knows(x + y, x)")
    assert sorted(map(world_of, model.solutions())) == [(1, 1), (1000, 1000)]


def test_python_has_the_same_forms():
    model = csp.Model()
    w = model.array("w", bool, ["Ada", "Ben"], range(3))
    model.rule((sum(w["Ada", :]) == 1) & (sum(w[:, 0]) == 1) & fn.all(w["Ben", 1:]))
    model.clue(~fn.knows(w[:, 0], w["Ada", 1:3]))
    model.prefer(w["Ada", 0], "early", weight=2)
    model.ask([fn.must(w["Ben", 0]), ~fn.could(w["Ada", 0]), fn.possible(sum(w["Ada", ::2]))])
    for each in (model, copy.copy(model), pickle.loads(pickle.dumps(model))):
        solution = pickle.loads(pickle.dumps(each.solve().solutions[0]))
        assert solution.answers == [[True, True, [0, 1]]]
        assert [(wish.label, wish.kind) for wish in solution.broken] == [("early", "wish")]
    model.drop("early")
    assert model.solve().solutions[0].objective is None
    with pytest.raises(csp.PuzzleError, match="only in an `ask`"):
        model.clue(fn.must(w["Ada", 0]))
    with pytest.raises(csp.PuzzleError, match="not among"):
        w["Ada", 1:9]


def test_yaml_has_wishes():
    model = csp.loads("""
        variables: {x: 1..4}
        prefer:
          - x > 1
          - small: x < 4
          - {for: k in 2..3, weight: k, label: "not {k}", prefer: x != k}
          - {weight: 9, prefer: x != 1}
    """)
    [solution] = model.solutions()
    assert (solution["x"], [wish.label for wish in solution.broken]) == (4, ["small"])


@pytest.mark.parametrize(
    "fixed",
    ['for i in 1..2 { prefer i "up {i}": x[i] < x[i + 1] }', "clue not knows(x[1] + x[2], x[1])"],
)
def test_a_generator_keeps_wishes_and_announcements(fixed):
    offered = "candidates { for i in 1..3 { clue x[i] = value(x[i]) } }"
    text = f"var x[1..3] in 1..5\n{fixed}\n{offered}"
    made = csp.loads(text).generate()
    assert csp.loads(made.source).solve(limit=2).solutions == [made.solution]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rule must(a > 0)", "2:6 only in an `ask`"),
        ("let k = knows(a, b)", "2:9 use `define`"),
        ("rule knows(a, b)", "2:6 only in a clue"),
        ("prefer knows(a, b)", "2:8 only in a clue"),
        ("ask must(a)", "2:5 true or false"),
        ("hidden var h in bool\nask could(h)", "3:5 hidden"),
        ('prefer 0 "x": a = 1', "2:1 above 0"),
        ('prefer a "x": a = 1', "2:1 a constant"),
        ("prefer 3 a = 1", "2:10 needs a label"),
        ('prefer "x" 3: a = 1', "2:12 comes first"),
        ("minimize a, b", "2:11 `minimize (a, b)`"),
        ("minimize (a, maximize b)", "2:23 negate it"),
        ("clue knows_that(a, b)", "2:6 `knows(seen, value)`"),
        ("minimize [a, b]", "2:1 `(a, b)`"),
        ("minimize a\nminimize b", "3:1 `minimize (a, b)`"),
        ("candidates { prefer a = 1 }", "2:14 inside `candidates`"),
    ],
)
def test_a_mistake_is_placed_and_mended(text, words):
    with pytest.raises(csp.PuzzleError) as raised:
        csp.loads(HEAD + text)
    place, _, mend = words.partition(" ")
    assert f"<text>:{place}:" in str(raised.value) and mend in str(raised.value)


def test_an_announcement_is_not_blamed_for_an_earlier_conflict():
    model = csp.loads('var a in 1..2\nclue a = 1\nclue a = 2\nclue "innocent": knows(a, a)')
    assert "innocent" not in "".join(step.text for step in model.explain().steps)


def test_a_new_function_gives_way_to_a_plugin(monkeypatch):
    monkeypatch.setattr(registry._REGISTRY, "types", {})
    csp.constraint(lambda low, x, high: low < x < high, name="between")
    assert csp.loads("var x in 1..9\nrule between(2, x, 6)").count() == 3


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("var x in 1..2\nask x", "another answers differently:\n  x: 2\n"),
        ("var x[1..30] in 0..1\nask sum(x) = 30", "differently:\n  sum(x) = 30: true\n"),
        ("var x, y in 1..2\nrule x = 1\nask x", "x: 1\n"),
        ("var x in 1..2\nminimize x\nask x", "x: 1\n"),
        ('state x = 0\nmove "{d}" for d in [1, -1] { set x = d }\ngoal x != 0\nask x', "  x: -1\n"),
    ],
)
def test_solve_says_when_another_solution_answers_differently(csp_command, text, ending):
    run = csp_command("solve", "-", text=text)
    assert run.stdout.endswith(ending) and (run.exit_code, run.stderr) == (0, "")
