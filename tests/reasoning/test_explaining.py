"""Every step is checked with the plain evaluator: its premises alone must imply its facts."""

import itertools
import random

import pytest

import csp_engine as csp
from csp_engine.api.model import session_of
from csp_engine.language.reading.decoding import clean
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.walking import scope_of
from csp_engine.reasoning.explaining.grading import DIFFICULTIES, grade
from csp_engine.solving.limits import Limits

EASY_SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
PRICES = """
entities {
  name: Ann, Bob, Cy
  price: 10, 20, 30
  pet: dog, cat, "big fish"
}
clue price of Ann = price of dog + 10
clue price of cat > price of Bob
clue Cy is not dog
clue price of "big fish" != 30
"""
HALL_SET = """
var x[1..5] in 1..5
rule "apart": distinct(x)
clue x[1] <= 2
clue x[2] <= 2
clue x[1] < x[2]
clue x[3] + x[4] = 7
clue x[3] < x[4]
"""
PIGEONS = "var x[1..{n}] in 1..{n} - 1\nfor (a, b) in pairs(x) {{ rule a != b }}"
PUZZLES = {
    "prices": PRICES,
    "`of` leans on its category": "entities {\nname: Ann, Bob\nage: 7, 9\npet: dog, cat\n}\n"
    "clue age of Ann + 1 > age of Bob\nclue age of dog < 8",
    "a Hall set": HALL_SET,
    "wide": "var x, y in 1..70\nclue x + y = 90\nclue x - y = 30",
    "wide, with holes": "var x in 1..100\nclue x % 7 = 3\nclue x % 11 = 5\nclue x != 10",
    "creeping": "var x, y in 1..150\nclue x < y\nclue y < x",
    "sparse": "var x, y in [1, 100, 10000]\nclue x > y\nclue y != 1",
    "symbols": 'var a, b in ["red one", "if", "tan"]\nclue a != b\nclue b = "if"\nclue a != "tan"',
    "hidden": "var x in 1..9\nhidden var h, k in 1..3\nclue x = h * h + 5\nclue h > 1\nclue k > 1",
    "hidden, none": "var x in 1..1\nhidden var h[1..3] in 1..2\n"
    "for (a, b) in pairs(h) { rule a != b }",
    "false": "var x in 1..3\nclue x > 5",
    "several": "var x, y, z in 1..4\nrule distinct(x, y, z)\nclue x = 2\nclue y < z",
    "pigeons": PIGEONS.format(n=5),
    "one large rule": "var x[1..13] in bool\nrule all(x[i] != x[i + 1] for i in 1..12)\nclue x[1]",
    "a hidden chain": "var x[1..3] in bool\nhidden var h[1..3] in 0..2\nclue x[1]\n"
    "for i in 1..3 { rule x[i] iff h[i] > 0 }\nrule h[1] + h[2] = 1\nrule h[3] = h[1]",
    "a loop": "var e[lattice(3, 3)] in bool\nrule loop(e)\n"
    "clue exactly(3, sides(e, (1, 1)))\nclue exactly(0, sides(e, (2, 2)))",
}


def assignments(puzzle, conditions, also=()):
    """All ways to meet the conditions, each tested as soon as its unknowns have values."""
    values = [None] * len(puzzle.unknowns)
    scopes = [(condition, scope_of(condition)) for condition in conditions]
    scopes.sort(key=lambda pair: len(pair[1]))
    order = list(dict.fromkeys(itertools.chain(*[scope for _, scope in scopes], also)))
    due = [[] for _ in range(len(order) + 1)]
    for condition, scope in scopes:
        due[max((order.index(number) + 1 for number in scope), default=0)].append(condition)

    def extend(depth):
        if not all(Evaluator(values).value(condition) for condition in due[depth]):
            return
        if depth == len(order):
            yield values
            return
        for value in puzzle.unknowns[order[depth]].domain:
            values[order[depth]] = value
            yield from extend(depth + 1)

    return extend(0)


def read(model, texts):
    return [session_of(model).grounded.evaluate(clean("<fact>", text)) for text in texts]


def verify(model, steps):
    puzzle, established = model._puzzle, set()
    for step in steps:
        assert step.text.endswith(".")
        assert step.facts
        assert set(step.needs) <= established, step
        labels = {cited.label for cited in step.uses}
        used = [each.condition for each in puzzle.constraints if each.label.text() in labels]
        facts = read(model, step.facts)
        scope = [number for fact in facts for number in scope_of(fact)]
        for values in assignments(puzzle, used + read(model, step.needs), scope):
            assert all(Evaluator(values).value(fact) for fact in facts), (step, values)
        established.update(step.facts)
        named = {
            puzzle.unknowns[number]
            for each in read(model, step.facts + step.needs)
            for number in scope_of(each)
        }
        assert not any(unknown.hidden for unknown in named)


def verify_whole(model):
    explanation = model.explain()
    verify(model, explanation.steps)
    solutions = model.solve(limit=2).solutions
    assert explanation.verdict == ("none", "unique", "multiple")[len(solutions)]
    assert explanation.solved == (len(solutions) == 1)
    facts = [fact for step in explanation.steps for fact in step.facts]
    if explanation.verdict == "none":
        assert facts[-1] == "false"
    elif explanation.solved:
        shown = [each.number for each in model._puzzle.unknowns if not each.hidden]
        ways = assignments(model._puzzle, read(model, facts), shown)
        assert len({tuple(values[number] for number in shown) for values in ways}) == 1
    assert grade(model._puzzle, Limits()) == (explanation.difficulty, explanation.score)
    return explanation


def random_puzzle(seed):
    chance = random.Random(seed)
    forms = [
        "{} != {}", "{} < {}", "{} + {} = {} + 1", "distinct({}, {}, {})", "abs({} - {}) = 1",
        "{} = 2 or {} > {}", "{} * {} != {}", "max({}, {}) = {}", "{} = 1 iff {} != 3",
    ]  # fmt: skip
    clues = [
        f'clue "{at}": ' + chance.choice(forms).format(*chance.sample("abcde", 3))
        for at in range(chance.randint(4, 8))
    ]
    return csp.loads("\n".join(["var a, b, c, d, e in 1..4", *clues]))


@pytest.mark.parametrize("name", PUZZLES)
def test_each_step_follows_from_its_premises(name):
    model = csp.loads(PUZZLES[name])
    verify_whole(model)
    verify(model, model.explain(hint=True).steps)


def test_random_puzzles_reach_every_verdict_soundly():
    explanations = [verify_whole(random_puzzle(seed)) for seed in range(30)]
    assert {each.verdict for each in explanations} == {"none", "unique", "multiple"}
    assert {"alone", "together"} <= {step.rung for each in explanations for step in each.steps}


@pytest.mark.parametrize("seed", range(12))
def test_why_agrees_with_all_solutions(seed):
    model = random_puzzle(seed)
    explanation = model.explain(why="a + b > 4")
    verify(model, explanation.steps)
    verify(model, model.explain(hint=True).steps)
    truths = {each["a"] + each["b"] > 4 for each in model.solutions()}
    if truths:
        assert explanation.holds == (truths.pop() if len(truths) == 1 else None)


def test_einstein_reads_in_forty_steps():
    explanation = verify_whole(csp.load("einstein"))
    assert len(explanation.steps) <= 40
    step = next(step for step in explanation.steps if step.facts == ["blue at 2"])
    assert step.needs == ["Norwegian at 1"]
    assert [cited.label for cited in step.uses] == ["The Norwegian lives next to the blue house"]


def test_knights_and_a_small_sudoku():
    verify_whole(csp.load("knights-and-knaves"))
    assert verify_whole(csp.load("sudoku", box=2, givens="1.....2..3.....4")).steps


def test_a_custom_constraint():
    @csp.constraint
    def is_double_of(a: int, b: int) -> bool:
        return a == 2 * b

    model = csp.loads("var x, y, z in 1..7\nclue is_double_of(x, y)\nclue is_double_of(y, z)")
    assert verify_whole(model).solved


def test_case_analysis_is_said_openly():
    steps = csp.loads(PIGEONS.format(n=5)).explain().steps
    assert steps[-1].rung == "cases"
    assert "Only cases will do" in steps[-1].text
    assert "Case 1: if x[1] is 1, then" in steps[-1].text


def test_a_pair_is_harder_than_a_last_place():
    pair = csp.loads("var x[1..4] in 1..4\nrule distinct(x)\nclue x[1] < 3\nclue x[2] < 3")
    single = csp.loads("var x[1..4] in 1..4\nrule distinct(x)\nfor i in 1..3 { clue x[i] < 4 }")
    assert single.explain().difficulty == DIFFICULTIES[0]
    assert pair.explain().difficulty == DIFFICULTIES[1]
    assert pair.explain().score > single.explain().score


def test_a_hint_goes_beyond_the_givens_and_the_progress():
    model = csp.load("sudoku", givens=EASY_SUDOKU)
    (first,) = model.explain(hint=True).steps
    assert first.facts[0] not in [each.label.text() for each in model._puzzle.constraints]
    model.assume(first.facts[0])
    (second,) = model.explain(hint=True).steps
    assert second.facts != first.facts


def test_a_hint_points_out_wrong_progress():
    model = csp.load("einstein")
    model.assume("fish at 1")
    explanation = model.explain(hint=True)
    assert explanation.verdict == "none"
    assert "fish at 1" in [cited.label for cited in explanation.steps[0].uses]


@pytest.mark.parametrize(
    ("why", "fact", "most"),
    [
        ("blue at 2", "blue at 2", 2),
        ("Brit is red", "Brit is red", 1),
        ("Brit at 1", "not (Brit at 1)", 3),
        ("blue", "blue at 2", 2),
        ("colour of Norwegian", "colour of Norwegian = yellow", 9),
    ],
)
def test_why_gives_only_what_is_needed(why, fact, most):
    model = csp.load("einstein")
    steps = model.explain(why=why).steps
    verify(model, steps)
    assert fact in steps[-1].facts
    assert len(steps) <= most


def test_a_model_built_in_code():
    model = csp.Model()
    x, y = model.var("x", range(1, 4)), model.var("y", range(1, 4))
    model.clue(x > y + 1, "far apart")
    assert model.explain().steps[0].text == 'By "far apart", x is 3 and y is 1.'
    assert model.explain(why=y < 2).holds


def test_a_limit_gives_no_grade():
    explanation = csp.load("sudoku").explain(timeout=0)
    assert (explanation.complete, explanation.solved, explanation.score) == (False, False, None)


@pytest.mark.parametrize(
    ("name", "why", "message"),
    [
        ("hanoi", None, "state puzzle"),
        ("einstein", "3", "constant"),
        ("sudoku", "digit", "one value"),
    ],
)
def test_refusals(name, why, message):
    with pytest.raises(csp.PuzzleError, match=message):
        csp.load(name).explain(why=why)


def test_a_hint_calls_a_plain_contradiction_no_case_analysis():
    model = csp.load("einstein")
    model.assume("Norwegian at 2")
    explanation = model.explain(hint=True)
    verify(model, explanation.steps)
    assert explanation.difficulty != "expert"
    assert len(explanation.steps[0].uses) == 2
