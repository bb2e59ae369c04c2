"""Every form of a logic grid, against a brute force that knows nothing of the engine."""

import itertools
import json
import random
from fractions import Fraction

import pytest

import csp_engine as csp
from csp_engine import fn

TIMES = {"9:00": 540, "9:45": 585, "13:15": 795}
BORN = {"March": 3, "May": 5, "July": 7}
ITEMS = {
    "who": ["Ann", "Bob", "Cy"],
    "time": list(TIMES),
    "born": list(BORN),
    "pet": ["dog", "cat", "eel", "hen"],
    "drink": ["tea", "milk"],
}
GRID = """entities {
  who: Ann, Bob, Cy
  ordered time: 9:00, 9:45, 13:15
  born: March = 3, May = 5, July = 7
  spare pet: dog, cat, eel, hen
  shared drink: tea, milk
}
"""
YAML = """
entities:
  who: [Ann, Bob, Cy]
  time: [9:00, 9:45, 13:15]
  born: {March: 3, May: 5, July: 7}
  pet: [dog, cat, eel, hen]
  drink: [tea, milk]
ordered: time
spare: pet
shared: [drink]
clues:
"""
WORLDS = [
    [dict(zip(ITEMS, row, strict=True)) for row in zip(who, TIMES, born, pet, drink, strict=True)]
    for who in itertools.permutations(ITEMS["who"])
    for born in itertools.permutations(BORN)
    for pet in itertools.permutations(ITEMS["pet"], 3)
    for drink in itertools.product(ITEMS["drink"], repeat=3)
]
EVERY = [item for items in ITEMS.values() for item in items]


def rows(world, item):
    return {place for place, row in enumerate(world) if item in row.values()}


def same(world, a, b):
    return bool(rows(world, a) & rows(world, b))


def placed(test, *items):
    """A test on the rows of items, which is false if one is left over."""
    return lambda w: all(rows(w, x) for x in items) and test(w, *[min(rows(w, x)) for x in items])


def random_clue(dice):
    """Its text, and its meaning."""
    a, b, c = (dice.choice(EVERY[:-2]) for _ in range(3))
    x, y, z = (dice.choice(EVERY) for _ in range(3))
    category, time, n = dice.choice(list(ITEMS)), dice.choice(list(TIMES)), dice.randint(1, 2)
    item = dice.choice(ITEMS[category])

    def rank(w, row):
        return ITEMS[category].index(w[row][category])

    def born(w, row):
        return BORN[w[row]["born"]]

    forms = [
        (f"{x} is {y}", lambda w: same(w, x, y)),
        (f"{x} is not {y}", lambda w: not same(w, x, y)),
        (f"{x} is in [{y}, {z}]", lambda w: same(w, x, y) or same(w, x, z)),
        (f"{x} is not in [{y}, {z}]", lambda w: not (same(w, x, y) or same(w, x, z))),
        (
            f"distinct({x}, {y}, {z})",
            lambda w: not (same(w, x, y) or same(w, x, z) or same(w, y, z)),
        ),
        (
            f"pair_up([{a}, {b}], [{x}, {y}])",
            lambda w: (
                not same(w, a, b)
                and ((same(w, a, x) and same(w, b, y)) or (same(w, a, y) and same(w, b, x)))
            ),
        ),
        (f"{a} at {time}", lambda w: same(w, a, time)),
        (f"{a} before {b}", placed(lambda w, i, j: i < j, a, b)),
        (f"{a} directly after {b}", placed(lambda w, i, j: i == j + 1, a, b)),
        (f"{a} next to {b}", placed(lambda w, i, j: abs(i - j) == 1, a, b)),
        (f"between({a}, {b}, {c})", placed(lambda w, i, j, k: j < i < k or k < i < j, a, b, c)),
        (f"position({a}, {category}) = {n}", placed(lambda w, i: rank(w, i) + 1 == n, a)),
        (
            f"distance({a}, {b}, {category}) != {n}",
            placed(lambda w, i, j: abs(rank(w, i) - rank(w, j)) != n, a, b),
        ),
        (f"{category} of {a} = {item}", placed(lambda w, i: w[i][category] == item, a)),
        (f"{category} of {a} != {item}", placed(lambda w, i: w[i][category] != item, a)),
        (
            f"{category} of {a} is {x}",
            lambda w: any(same(w, w[i][category], x) for i in rows(w, a)),
        ),
        (
            f"{category} of {a} != {category} of {b}",
            placed(lambda w, i, j: w[i][category] != w[j][category], a, b),
        ),
        (
            f"born of {a} = born of {b} + 2",
            placed(lambda w, i, j: born(w, i) == born(w, j) + 2, a, b),
        ),
        (f"born of {a} in 4..{5 * n}", placed(lambda w, i: 4 <= born(w, i) <= 5 * n, a)),
        (f"born of {a} not in [3, July]", placed(lambda w, i: born(w, i) == 5, a)),
        (
            f"max(born of {a}, May) > born of {b}",
            placed(lambda w, i, j: max(born(w, i), 5) > born(w, j), a, b),
        ),
        (
            f"minutes(time of {a}) - minutes(time of {b}) > 45",
            placed(lambda w, i, j: TIMES[w[i]["time"]] - TIMES[w[j]["time"]] > 45, a, b),
        ),
        (
            f"count(drink of p = tea for p in who) = {n}",
            lambda w: sum(row["drink"] == "tea" for row in w) == n,
        ),
        (
            f"(if {x} is {y} then tea else milk) is {a}",
            lambda w: same(w, "tea" if same(w, x, y) else "milk", a),
        ),
    ]
    text, meaning = dice.choice(forms)
    if dice.random() < 0.4:
        return f"not ({text})", lambda w: not meaning(w)
    return text, meaning


def random_puzzle(seed, most=3):
    dice = random.Random(seed)
    clues = [random_clue(dice) for _ in range(dice.randint(1, most))]
    worlds = [world for world in WORLDS if all(meaning(world) for _, meaning in clues)]
    return [text for text, _ in clues], worlds


def model_of(clues):
    return csp.loads(GRID + "".join(f"clue {clue}\n" for clue in clues))


def as_set(worlds):
    return {json.dumps(world) for world in worlds}


@pytest.mark.parametrize("seed", range(120))
def test_random_clues_mean_what_they_say(seed):
    clues, worlds = random_puzzle(seed)
    model = (
        model_of(clues) if seed % 4 else csp.loads(YAML + "".join(f"  - '{x}'\n" for x in clues))
    )
    found = [each["entities"] for each in model.solutions()]
    assert len(found) == len(worlds) and as_set(found) == as_set(worlds), clues


@pytest.mark.parametrize("seed", range(200, 225))
def test_check_and_explain_agree_with_brute_force(seed):
    clues, worlds = random_puzzle(seed, 6)
    model = model_of(clues)
    check = model.check(answer={"entities": (worlds or WORLDS)[0]})
    assert check.fits == bool(worlds)
    if len(worlds) > 1:
        for place, row in enumerate(check.candidates["entities"]):
            for category, items in row.items():
                taken = {world[place][category] for world in worlds}
                assert items == [item for item in ITEMS[category] if item in taken]
                forced = check.forced["entities"][place][category]
                assert forced == (items[0] if len(items) == 1 else None)
    facts = [fact for step in model.explain().steps for fact in step.facts]
    assert model_of(clues + facts).count() == len(worlds)
    assert "<svg" in model.to_svg()


def test_python_has_the_same_forms():
    model = csp.Model()
    who, time, born, pet, drink = model.entities(
        ITEMS | {"born": BORN}, ordered="time", spare="pet", shared=["drink"]
    )
    model.clue(who["Ann"].directly_before(pet["dog"]) & born.of(who["Cy"]).is_(drink["tea"]))
    model.clue(born.of(who["Bob"]) == born.of(pet["cat"]) + 2)
    model.clue(
        fn.between(who["Bob"], who["Ann"], who["Cy"]) | (fn.minutes(time.of(pet["eel"])) > 600)
    )
    text = model_of(
        [
            "Ann directly before dog and Cy is tea",
            "born of Bob = born of cat + 2",
            "between(Bob, Ann, Cy) or eel at 13:15",
        ]
    )
    found, expected = ([each["entities"] for each in x.solutions()] for x in (model, text))
    assert as_set(found) == as_set(expected) != set()


def test_tuples_and_equal_values():
    model = csp.loads("""
        entities {
          who: A, B, C
          flat: low = (1, 1), left = (2, 1), right = (2, 2)
          fee: adult = 2.5, senior = 2.5, child = 1
        }
        let (floor, side) = flat of A
        clue flat of A = flat of B + (1, 0) and side = 1 and (flat of C)[1] = floor
        clue fee of A = fee of B and A is not senior
        ask (flat of A, fee of A, 2 * fee of A, -flat of C, sorted(fee)[1])
    """)
    [solution] = model.solutions()
    assert solution.answers == [("left", "adult", Fraction(5), (-2, -2), "child")]


def test_a_circle_has_opposites():
    text = "circular entities {\n who: A, B, C, D\n ordered seat: 1..4\n}\nclue opposite(A, B)"
    seats = [[row["who"] for row in each["entities"]] for each in csp.loads(text).solutions()]
    assert len(seats) == 8 and all(abs(row.index("A") - row.index("B")) == 2 for row in seats)


def test_a_guessed_order_gets_one_warning():
    text = "entities {\n name: Ann, Bob\n house: 1..2\n}\n"
    text += "clue house[1] before Bob or Ann next to house[2]"
    [warning] = csp.loads(text).warnings
    assert "follow the first category, `name`" in warning and "`ordered" in warning
    assert not csp.loads(text.replace("house:", "ordered house:")).warnings


def test_the_new_words_are_still_names():
    text = """entities {
      ordered: 1..2
      spare: before, after
      shared: prefer, between
    }
    let m = {9:15, 1: 2}
    clue before before after and prefer is after
    ask (ordered of between, m[9])"""
    assert csp.loads(text).solve().solutions[0].answers == [(1, 15)]
    model = csp.loads("entities: {a: [1], spare part: [x]}")
    assert model.solve().solutions[0]["entities"] == [{"a": 1, "spare part": "x"}]
    assert "`spare: part`" in model.warnings[0]


@pytest.mark.parametrize("n", range(-1, 4))
def test_digits(n):
    model = csp.loads(f"var x in -20..120\nrule sum(digits(x, 2)) = {n}")
    assert {each["x"] for each in model.solutions()} == {
        x for x in range(100) if x // 10 + x % 10 == n
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ask 9:00 < 10:00", "not by the clock"),
        (
            "entities {\n t: 12:30, 1:15\n a: A, B}\nask minutes(t of A)",
            "follow the clock",
        ),
        (GRID + "clue born of Ann before born of Bob", "`position(a, born)`"),
        ("entities: {a: [x = 1, y = 2]}", "write a mapping"),
    ],
)
def test_what_may_not_mean_what_it_seems_gets_a_warning(text, words):
    assert words in csp.loads(text).warnings[0]


def test_a_time_that_is_no_item_is_compared_by_the_clock():
    model = model_of(["time of Ann > 9:10 and time of Ann < 10:00"])
    assert model.count() == len(WORLDS) // 3 and not model.warnings
    valued = csp.loads('entities: {a: {x: "(1, 2)", y: [3, 4]}}\nask: x + y')
    assert valued.solve().solutions[0].answers == [(4, 6)]


def test_minutes():
    times = {"0:00": 0, "12:05 am": 5, "9.15": 555, "noon": 720, "12 PM": 720, "2:30p.m.": 870}
    assert [fn.minutes(text) for text in times] == list(times.values())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("entities {\n a: A, B\n pet: c, d, e\n}", "3:2 `spare pet`"),
        ("entities {\n a: A, B\n pet: c\n}", "3:2 `shared pet`"),
        ("entities {\n a: A, B\n pet: c, c\n}", "3:2 `shared pet`"),
        ("entities {\n spare a: A, B\n}", "2:2 first category"),
        ("entities {\n orderd a: A, B\n}", "2:2 did you mean `ordered`"),
        ("entities {\n ordered a: A\n ordered b: B\n}", "1:1 `position(a, b)`"),
        ("entities {\n a: A = 1, B\n}", "2:12 `B = 1`"),
        ("entities {\n a: A = 1, B = (1, 2)\n}", "2:2 differ in shape"),
        ('entities {\n a: A = "x"\n}', "2:2 a number or a tuple"),
        ("entities {\n a: 9:15 am\n}", "2:10 needs quotes"),
        (GRID + "clue tea before Ann", "8:6 whoever has it"),
        (GRID + "clue who of tea is Ann", "8:6 is shared"),
        (GRID + "clue Ann is before Bob", "8:20 leave out `is`"),
        (GRID + "clue Ann is between Bob and Cy", "8:21 `between(a, b, c)`"),
        (GRID + "clue opposite(Ann, Bob)", "8:6 `circular entities"),
        (GRID + "clue time of Ann = time of Bob + 45", "8:20 `minutes(...)`"),
        (GRID + "clue pet of Ann + 1 = 2", "8:6 `position(a, category)`"),
        (GRID + "clue Ann at 9:30", "8:6 ordered category, `time`"),
        (GRID + "clue minutes(pet of Ann) = 1", "8:6 `dog` is not a time"),
        (GRID + "ask possible(Ann)", "8:5 `position(Ann)`"),
        ("circular entities {\n n: 1..3\n}\nclue opposite(n[1], n[2])", "4:6 circle of 3"),
        ("circular entities {\n n: 1..3\n}\nclue between(n[1], n[2], n[3])", "4:6 in a circle"),
        (GRID + "clue count(drink, tea) = 2", "8:6 `count(r is tea for r in"),
        (GRID + "clue born of Ann[1] = 2", "8:14 `(category of Ann)[1]`"),
        (GRID + "clue Ann before 10:00", "8:6 `minutes(category of a) <"),
        (GRID + "clue Ann is not next to Bob", "8:22 put `not` first"),
        ("entities: {a: [x], ordered t: [9:00]}\nclues: x at 9:00", "2:8 `ordered: t`"),
        ('prefer: [3 "big": true]', "1:10 `{weight: 3"),
        ("entities: {a: {x: (1, 1), y: (2, 1)}}", "1:34 in quotes"),
        ("ask digits(100, 2)", "1:5 in 2 digits"),
        ("entities: {a: [x]}\nordered: b", "2:10 no category `b`"),
    ],
)
def test_a_mistake_is_placed_and_mended(text, words):
    with pytest.raises(csp.PuzzleError) as raised:
        csp.loads(text)
    place, _, mend = words.partition(" ")
    assert f"<text>:{place}:" in str(raised.value) and mend in str(raised.value)


@pytest.mark.parametrize("seed", range(4))
def test_a_generated_grid_keeps_its_marks_and_values(seed):
    candidates = """candidates {
      for a in who ++ born ++ pet, b in pet ++ drink ++ time { clue a is b }
      for a in who, b in born { clue a before b }
      for a in who { clue born of a = value(born of a) }
    }"""
    made = csp.loads(GRID + candidates).generate(seed=seed)
    assert csp.loads(made.source).solve(limit=2).solutions == [made.solution]


@pytest.mark.parametrize("flags", list(itertools.product([False, True], repeat=3)))
def test_the_zebra_generator_has_each_style(flags):
    params = dict(zip(["magazine", "arrivals", "birthdays"], flags, strict=True))
    made = csp.load("zebra-generator", houses=4, categories=2, **params).generate(seed=3)
    model = csp.loads(made.source)
    assert model.solve(limit=2).solutions == [made.solution] and not model.warnings
    assert ("time" in made.solution["entities"][0]) == params["arrivals"]
