"""Generated files, read back and checked by brute force or by the genre's rules."""

import random
from collections import Counter
from itertools import product

import pytest

import csp_engine as csp
from csp_engine.api.model import session_of
from csp_engine.links.urls import read_link
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.evaluator import Evaluator
from csp_engine.plugins import registry

SMALL = {
    "zebra-generator": {"houses": 3, "categories": 2},
    "sudoku-generator": {"box": 2},
    "knights-and-knaves-generator": {"islanders": 4},
    "slitherlink-generator": {"height": 3, "width": 3},
}
BOARDS = {
    "killer-sudoku-generator": {"box": 2},
    "kenken-generator": {"n": 4},
    "futoshiki-generator": {"n": 4},
    "skyscrapers-generator": {"n": 4},
    "binairo-generator": {"size": 6},
    "masyu-generator": {"height": 6, "width": 6},
    "nurikabe-generator": {"height": 5, "width": 6},
    "fillomino-generator": {"height": 4, "width": 5, "largest": 5},
}
ODD = ['a "b"', "back\\slash", "{brace}", "if", "挪威", "“curly”", "x # y", "tab\t", "it's", "in"]
CANDIDATES = [
    "for i in 1..n, j in 1..n if i != j { clue x[i] < x[j] }",
    'for i in 1..n { clue "{names[i]} {{is}} {value(x[i])}": x[i] - 2 = value(x[i] - 2) }',
    "for (a, b) in pairs(x) { let s = a + b\n clue s / 2 = value(s / 2) }",
    "for e in [x[1] * 2, -x[2]] { clue e * e <= value(e) ** 2 }",
    "for (k, e) in enumerate([v + 1 for v in x]) { clue e - k >= value(e) - k }",
    "for k in 1..n { clue all(x[i] >= value(x[i]) for i in 1..k) }",
    "clue sum(value(x[i]) for i in 1..n if x[i] > 1) = value(sum(v for v in x if v > 1))",
    "for i in 1..n if x[i] > 1 { if x[1] = 2 { clue x[i] = 2 } else { clue x[i] = 3 } }",
    'for s in Odd { clue "not {s}": pick != s }',
    "for i in 1..n { clue i = 1 or x[i - 1] != value(x[i - 1]) + 1 }",
    "for i in 1..n { clue (if i < n then x[i + 1] else x[1]) in {a: 1..2}.a }",
    "clue (h = value(h)) and x[1] % 2 = h",
    "for (a, b) in pairs(x) { clue one_apart(a, b)\n clue not one_apart(a, b) }",
    "for v in 1..3 { clue count(x, v) = count(value(x), v) }",
]


def brute_force(puzzle, without=None):
    """The shown part of each solution."""
    conditions = [each.condition for each in puzzle.constraints if each is not without]
    return {
        tuple(value for value, x in zip(values, puzzle.unknowns, strict=True) if not x.hidden)
        for values in product(*[x.domain for x in puzzle.unknowns])
        if all(map(Evaluator(values).value, conditions))
    }


def read_back(made):
    model = csp.loads(made.source)
    assert model.solve(limit=2).solutions == [made.solution], made.source
    assert "candidates" not in made.source
    return model


@pytest.mark.parametrize("name", SMALL)
def test_a_bundled_generator_gives_minimal_puzzles(name):
    generator = csp.load(name, **SMALL[name])
    for seed in range(4):
        made = generator.generate(seed=seed)
        assert not read_back(made).warnings
        for label in made.clues:
            model = csp.loads(made.source)
            model.drop(label)
            assert len(model.solve(limit=2).solutions) == 2


@pytest.mark.parametrize("seed", range(40))
def test_a_random_generator(seed, monkeypatch):
    monkeypatch.setattr(registry._REGISTRY, "types", {})

    @csp.constraint
    def one_apart(a: int, b: int) -> bool:
        return abs(a - b) == 1

    draw = random.Random(seed)
    lines = draw.sample(CANDIDATES, 4)
    lines += ["clue pick = value(pick)", "for v in x { clue v >= value(v) and v <= value(v) }"]
    text = (
        'title "{a} \\"title\\""\nparam names\nparam n = 2\nenum Odd: names\nvar pick in Odd\n'
        "var x[1..n] in 1..3\nhidden var h in 0..1\nclue sum(x) > 3\n"
        "candidates {\n" + "\n".join(lines) + "\n}"
    )
    made = csp.loads(text, names=draw.sample(ODD, 3), n=3).generate(seed=seed)
    model = read_back(made)
    assert model.title == '{a} "title"'
    puzzle = model._puzzle
    assert len(brute_force(puzzle)) == 1
    chosen = puzzle.constraints[1:]
    assert [each.label.text() for each in chosen] == made.clues
    assert all(len(brute_force(puzzle, each)) > 1 for each in chosen)


def test_a_puzzle_depends_only_on_its_seed_and_number():
    used, fresh = (csp.load("zebra-generator", houses=4, categories=2) for _ in range(2))
    sources = [used.generate(seed=7, number=k).source for k in (1, 2, 3)]
    assert len(set(sources)) == 3
    assert fresh.generate(seed=7, number=3).source == sources[2]
    assert fresh.generate(seed=8, number=3).source != sources[2]


def test_a_numerous_kind_does_not_swamp_the_others():
    model = csp.loads(
        """var x[1..8] in bool
        candidates {
          for i in 1..8 { clue "few": x[i] = value(x[i]) }
          for i in 1..8, _ in 1..100 { clue "many": x[i] = value(x[i]) }
        }"""
    )
    assert Counter(model.generate().clues)["few"] in (3, 4, 5)


@pytest.mark.parametrize(("houses", "categories"), [(1, 1), (2, 6), (11, 1)])
def test_a_zebra_of_any_size(houses, categories):
    made = csp.load("zebra-generator", houses=houses, categories=categories).generate()
    rows = read_back(made).solve().solutions[0]["entities"]
    assert (len(rows), len(rows[0])) == (houses, categories + 1)


def test_includes_are_resolved_and_their_names_kept_apart(tmp_path):
    (tmp_path / "base.csp").write_text(
        "param top\nlet n = 2\ndefine f(a) = a + n\nvar x[1..n] in 1..top\nrule f(x[1]) > 3"
    )
    (tmp_path / "main.csp").write_text(
        'let n = 4\ndefine f(a) = a * n\ninclude "base.csp" with top = n\n'
        "if n > 3 { let n = 1\n rule x[2] > n }\n"
        "candidates { for v in x { clue f(v) = value(f(v)) } }\nask n"
    )
    model = read_back(csp.load(tmp_path / "main.csp").generate())
    assert model.solve().solutions[0].answers == [4]
    model.drop(*[each.label.text() for each in model._puzzle.constraints[2:]])
    assert model.count() == 9


def test_yaml_gives_text_and_items_stay_items():
    model = csp.loads(
        """
entities: {seat: 1..3, name: [NO, Ann Lee, in], price: [10, 20, 4.5], pet: [NO, dog, cat]}
candidates:
  - for: x in name ++ pet
    clue: x is value(price of x)
  - for: x in price
    clue: x at value(seat of x)
"""
    )
    for seed in range(3):
        read_back(model.generate(seed=seed))


def test_what_is_dropped_or_assumed_is_written():
    model = csp.loads(
        'var x[1..3] in 1..3\nfor i in 1..3 { rule "r{i}": x[i] != 2 }\n'
        "candidates { given x from value(x) }"
    )
    model.drop("r2")
    model.assume("x[2] = 2")
    made = model.generate()
    assert made.solution["x"][1] == 2
    assert len(made.clues) == 2
    read_back(made)


def test_a_rule_among_the_candidates_shapes_only_the_hidden_solution():
    made = csp.loads(
        "var x in 1..9\ncandidates { let v = value(x)\n rule x = 7\n clue x = v }"
    ).generate()
    assert made.clues == ["x = 7"]
    assert "rule" not in made.source


def test_only_an_optimum_is_hidden():
    text = "var x[1..3] in 0..1\nrule sum(x) < 3\nmaximize sum(x)\n"
    read_back(csp.loads(text + "candidates { given x from value(x) }").generate())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("var x in 1..2", "no `candidates` block"),
        ("var x, y in 1..2\ncandidates { clue x = value(x) }", "leave several solutions"),
        ("var x in 1..2\nrule x > 2\ncandidates { clue x = 1 }", "no solution"),
        ("var x in 1..2\ncandidates { clue x = value(x, x) }", "value"),
        ("var x in 1..2\ncandidates { clue x = z }", "not declared"),
        ("var x in 1..2\ndefine f() = value(x)\ncandidates { clue x = f() }", "only in a"),
        ("state x in 1..2 = 1\nmove 'm' { set x = 2 }\ngoal x = 2", "state puzzle"),
    ],
)
def test_a_bad_generator(text, message):
    with pytest.raises(csp.PuzzleError, match=message):
        csp.loads(text).generate()


def test_value_means_nothing_once_a_puzzle_is_made():
    model = csp.loads("var x in 1..2\ncandidates { clue x = value(x) }")
    model.generate()
    with pytest.raises(csp.PuzzleError, match="only in a"):
        model.assume("x = value(x)")
    model.clue(model["x"] == 1)
    with pytest.raises(csp.PuzzleError, match="built in code"):
        model.generate()


def test_a_difficulty_is_met_or_a_limit_is_raised():
    made = csp.load("zebra-generator", houses=4, categories=3).generate(difficulty="easy")
    assert read_back(made).explain().difficulty == made.difficulty == "easy"
    trivial = csp.loads("var x in 1..2\ncandidates { clue x = value(x) }")
    with pytest.raises(csp.LimitError, match="attempt"):
        trivial.generate(difficulty="expert")
    with pytest.raises(csp.LimitError, match="time"):
        trivial.generate(timeout=0)


def test_a_generator_still_works_after_a_time_limit_inside_a_define(monkeypatch):
    model = csp.loads(
        "var x in 1..2\ndefine slow(v) = v + 0 * sum(i % 2 for i in 1..5000)\n"
        "candidates { clue slow(x) = value(x) }"
    )

    def check(_):
        if session_of(model).grounded.grounder.reader.open_calls:
            raise OutOfTimeError

    monkeypatch.setattr(Deadline, "check", check)
    with pytest.raises(csp.LimitError):
        model.generate()
    monkeypatch.undo()
    read_back(model.generate())


def test_a_change_to_the_model_reaches_the_next_puzzle():
    model = csp.loads("var x in 1..9\ncandidates { clue x = value(x) }")
    first = model.generate().solution["x"]
    model.assume(f"x != {first}")
    assert f"clue x != {first}" in model.generate().source


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("half-turn", lambda r, c: (10 - r, 10 - c)),
        ("quarter-turn", lambda r, c: (c, 10 - r)),
        ("mirror", lambda r, c: (r, 10 - c)),
        ("diagonal", lambda r, c: (c, r)),
    ],
)
@pytest.mark.parametrize(
    ("name", "params"), [("sudoku", {}), ("slitherlink", {"height": 9, "width": 9})]
)
def test_clues_are_placed_with_the_symmetry(name, params, symmetry, image):
    made = csp.load(f"{name}-generator", **params).generate(symmetry=symmetry)
    [grid] = [x for x in read_link(read_back(made).to_link())[1].values() if isinstance(x, list)]
    places = {(r, c) for r in range(1, 10) for c in range(1, 10) if grid[r - 1][c - 1] is not None}
    assert len(places) == len(made.clues) < 70
    assert {image(*place) for place in places} == places


@pytest.mark.parametrize(
    ("name", "params", "cause"),
    [
        ("zebra", {}, "no board"),
        ("slitherlink", {"width": 4}, "square"),
        ("kenken", {"n": 4}, "`always`"),
    ],
)
def test_a_symmetry_that_cannot_be(name, params, cause):
    with pytest.raises(csp.PuzzleError, match=cause):
        csp.load(f"{name}-generator", **params).generate(symmetry="diagonal")


def test_each_difficulty_hides_another_solution():
    generator = csp.load("sudoku-generator")
    made = [generator.generate(difficulty=each) for each in (None, "easy", "medium")]
    assert len({str(each.solution.values) for each in made}) == 3


def test_comments_draws_and_says_are_written():
    source = (
        csp.loads(
            """var x[1..2, 1..2] in 1..2
        # No digit repeats.
        for row in rows(x) { rule distinct(row) }  # across
        draw symbol("star", (1, 3))
        say x[p]: "the gem at {cell(p)}"
        candidates { given x from value(x) }"""
        )
        .generate()
        .source
    )
    assert all(text in source for text in ("# No digit repeats.", "# across", 'symbol("star"'))
    assert "the gem at" in csp.loads(source).explain().steps[-1].text


def test_an_always_clue_is_written_though_it_is_redundant():
    text = 'var x in 1..3\ncandidates {{ always "kept": {}\n clue x = value(x) }}'
    assert "kept" in csp.loads(text.format("x > 0")).generate().clues
    with pytest.raises(csp.PuzzleError, match="false of a hidden solution"):
        csp.loads(text.format("x != value(x)")).generate()
