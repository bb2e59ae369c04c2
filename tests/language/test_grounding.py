"""What files mean: every assignment is tried with the evaluator, against plain Python."""

import itertools
from fractions import Fraction

import pytest

from csp_engine.language import files
from csp_engine.language.parsed import ParsedPuzzle, constant, find
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import BOOLEAN, MIXED, Call, Expr, Relation
from csp_engine.model.lists import flatten
from csp_engine.model.resolve import resolve
from csp_engine.model.source import Source
from csp_engine.model.values import Item


class Distinct(Relation):
    def build(self, arguments):
        return Call(self, [x.row if isinstance(x, Item) else x for x in flatten(arguments)], None)

    def holds(self, values, data):
        return len(set(values)) == len(values)


RELATIONS = {"distinct": Distinct("distinct")}


def opened(name):
    path = find(name)
    return ParsedPuzzle(files.read(path), path.parent)


def ground(text, **params):
    return ParsedPuzzle(Source("t.csp", text), None).ground(params, RELATIONS, Deadline())


def solutions(puzzle):
    for constraint in puzzle.constraints:
        assert constraint.condition in (True, False) or constraint.condition.kind == BOOLEAN
        assert_nothing_mixed(constraint.condition)
    for assignment in itertools.product(*[unknown.domain for unknown in puzzle.unknowns]):
        evaluator = Evaluator(assignment)
        if all(evaluator.value(each.condition) for each in puzzle.constraints):
            yield assignment


def assert_nothing_mixed(operand):
    if isinstance(operand, Expr):
        assert operand.kind != MIXED
        for argument in operand.args:
            assert_nothing_mixed(argument)


NUMBERS = """
var a, b, c in -1..3
let t = [6, 2, 9]
let g = [[1, 2], [3, none]]
let ragged = [[1], [2, 3], []]
let spots = [(0, 1), (2, 2), (1, 0)]
let m = {0: 5, 2: 7}
"""
T, G = {1: 6, 2: 2, 3: 9}, {(1, 1): 1, (1, 2): 2, (2, 1): 3, (2, 2): None}
RAGGED, SPOTS = {1: [1], 2: [2, 3], 3: []}, {1: (0, 1), 2: (2, 2), 3: (1, 0)}


@pytest.mark.parametrize(
    ("rule", "oracle"),
    [
        ("a - 2 * (b - c) + 1 = -a", lambda a, b, c: a - 2 * (b - c) + 1 == -a),
        ("a * b * 2 >= c / 2", lambda a, b, c: a * b * 4 >= c),
        ("a / b != 1", lambda a, b, c: b != 0 and a != b),
        ("not (a / b = 1)", lambda a, b, c: b == 0 or a != b),
        ("0 * (a / b) = 0", lambda a, b, c: b != 0),
        ("a // b = c % 2", lambda a, b, c: b != 0 and a // b == c % 2),
        ("a ** b > c", lambda a, b, c: (a, b) != (0, -1) and Fraction(a) ** b > c),
        ("0 <= a < b <= 2", lambda a, b, c: 0 <= a < b <= 2),
        ("a > 0 xor b > 0 xor c > 0", lambda a, b, c: (a > 0) ^ (b > 0) ^ (c > 0)),
        ("(a > 0 implies b > 0) iff c = 1", lambda a, b, c: (a <= 0 or b > 0) == (c == 1)),
        ("(a > 0) = b", lambda a, b, c: (a > 0) == b),
        ("(if b = 0 then c else a / b) = 1", lambda a, b, c: a == b if b else c == 1),
        ("min(a, b) + max([b, [c]]) = abs(a)", lambda a, b, c: min(a, b) + max(b, c) == abs(a)),
        ("number(a, b) = product(c, 4)", lambda a, b, c: 10 * a + b == 4 * c),
        ("t[a] != 9", lambda a, b, c: a in (1, 2)),
        ("get(t, a, c) = 2", lambda a, b, c: T.get(a, c) == 2),
        ("get(g, (a, b), 0) = c", lambda a, b, c: G.get((a, b), 0) == c),
        ("g[a, b] != c", lambda a, b, c: G.get((a, b), c) != c),
        ("g[a][b] = none", lambda a, b, c: (a, b) == (2, 2)),
        ("g[a, b] < c", lambda a, b, c: (G.get((a, b)) or 9) < c),
        ("g[a, b] not in [1, c]", lambda a, b, c: G.get((a, b), 1) not in (1, c)),
        ("count([g[a, b], c], 3) < 1", lambda a, b, c: G.get((a, b), 3) != 3 and c != 3),
        ("g[a, b] + 1 != c", lambda a, b, c: (G.get((a, b)) or c - 1) + 1 != c),
        ("abs(if a > 0 then none else b) = c", lambda a, b, c: a <= 0 and abs(b) == c),
        ('-(if a > 0 then b else "wall") != c', lambda a, b, c: a > 0 and -b != c),
        ("len(g[a]) != b", lambda a, b, c: a in (1, 2) and b != 2),
        ("len(ragged[a]) != b", lambda a, b, c: a in RAGGED and len(RAGGED[a]) != b),
        ("sum(ragged[a]) > b", lambda a, b, c: a in RAGGED and sum(RAGGED[a]) > b),
        ("count(ragged[a], b) = c", lambda a, b, c: a in RAGGED and RAGGED[a].count(b) == c),
        ("a / 2 in b..c", lambda a, b, c: a % 2 == 0 and b <= a // 2 <= c),
        ("a not in b..2 // c", lambda a, b, c: c != 0 and not b <= a <= 2 // c),
        ("b in ragged[a]", lambda a, b, c: b in RAGGED.get(a, [])),
        ("ragged[a, 2] = b", lambda a, b, c: (a, b) == (2, 3)),
        ("ragged[a][1] = b", lambda a, b, c: (a, b) in ((1, 1), (2, 2))),
        ("spots[a] = (b, c)", lambda a, b, c: SPOTS.get(a) == (b, c)),
        ("spots[a] != (b, c)", lambda a, b, c: SPOTS.get(a, (b, c)) != (b, c)),
        ("(a, b) + (1, 0) in spots", lambda a, b, c: (a + 1, b) in SPOTS.values()),
        ("[a, b, c] < [b, c, 1]", lambda a, b, c: [a, b, c] < [b, c, 1]),
        ("m[a] > 5 + b", lambda a, b, c: {0: 5, 2: 7}.get(a, -9) > 5 + b),
        ("a in 2..10 ** 30", lambda a, b, c: a >= 2),
        ("a / b not in []", lambda a, b, c: b != 0),
        ("a in [b, 1 / c]", lambda a, b, c: c != 0 and a in (b, Fraction(1, c))),
        ("count([a, b, c], 1) = a", lambda a, b, c: [a, b, c].count(1) == a),
        ("count([a / b, c], 1) = 0", lambda a, b, c: b != 0 and a != b and c != 1),
        ("count_distinct(a, b, c) = 2", lambda a, b, c: len({a, b, c}) == 2),
        ("count_distinct(a, b, c, a, b) = 2", lambda a, b, c: len({a, b, c}) == 2),
        ("index_of([a, b], c) != 1", lambda a, b, c: a != c == b),
        ("index_of(spots, (a, b)) = c", lambda a, b, c: SPOTS.get(c) == (a, b)),
        ("exactly(c, a > 0, b > 0)", lambda a, b, c: (a > 0) + (b > 0) == c),
        ("at_most(c, [a > 0, b > 0])", lambda a, b, c: (a > 0) + (b > 0) <= c),
        ("at_least(c, x > 0 for x in [a, b])", lambda a, b, c: (a > 0) + (b > 0) >= c),
        ("sum(t[x] for x in [a, b] if x > 0) = 6", lambda a, b, c: T.get(a, 0) + T.get(b, 0) == 6),
        ("all(x > c for x in [a, b] if x > 1)", lambda a, b, c: max(a, b) < 2 or min(x for x in (a, b) if x > 1) > c),  # noqa: E501
        ("any(x = c for x in [a, b] if x > 1)", lambda a, b, c: c > 1 and c in (a, b)),
    ],
)  # fmt: skip
def test_rules_on_numbers(rule, oracle):
    everything = list(itertools.product(range(-1, 4), repeat=3))
    wanted = [each for each in everything if oracle(*each)]
    assert list(solutions(ground(f"{NUMBERS}rule {rule}").puzzle)) == wanted
    unwanted = [each for each in everything if each not in wanted]
    assert list(solutions(ground(f"{NUMBERS}rule not ({rule})").puzzle)) == unwanted


GRID = "entities {\n who: Ann, Bob, Cy\n pet: dog, cat, eel\n age: 5, 7, 8\n}\n"


@pytest.mark.parametrize(
    ("clue", "oracle"),
    [
        ("Ann is dog", lambda pet, age: pet[0] == 1),
        ("cat is not age[7]", lambda pet, age: pet[1] != age[1]),
        ("dog is in [Ann, age[8]]", lambda pet, age: pet[0] in (1, age[2])),
        ('"dog" is not in [Ann, Cy]', lambda pet, age: pet[0] == 2),
        ("pair_up([Ann, Bob], [dog, age[5]])", lambda pet, age: {pet[0], age[0]} == {1, 2}),
        ("dog at Bob", lambda pet, age: pet[0] == 2),
        ("dog right of cat", lambda pet, age: pet[0] > pet[1]),
        ("dog directly left of age[5]", lambda pet, age: pet[0] + 1 == age[0]),
        ("dog next to cat", lambda pet, age: abs(pet[0] - pet[1]) == 1),
        ("pet of Bob = cat", lambda pet, age: pet[1] == 2),
        ("pet of Bob is not cat", lambda pet, age: pet[1] != 2),
        ("who of dog in [Ann, Cy]", lambda pet, age: pet[0] != 2),
        ("pet of Ann < pet of Bob", lambda pet, age: pet.index(1) < pet.index(2)),
        ("age of dog = age of cat + 2", lambda pet, age: (pet[0], pet[1]) == (age[1], age[0])),
        ("[dog, cat, eel][position(age[5])] is Ann", lambda pet, age: pet[age[0] - 1] == 1),
        ("all(p is not Ann for p in pet if p != dog)", lambda pet, age: pet[0] == 1),
    ],
)
def test_clues_on_a_logic_grid(clue, oracle):
    orders = list(itertools.permutations([1, 2, 3]))
    wanted = [pet + age for pet in orders for age in orders if oracle(pet, age)]
    assert list(solutions(ground(f"{GRID}clue {clue}").puzzle)) == wanted


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("circular entities {\n seat: 1..4\n who: A, B, C, D\n}\nclue A next to B", 16),
        ("circular entities {\n seat: 1..4\n who: A, B, C, D\n}\nclue A directly left of B", 8),
        ("entities {\n a: red, tan\n b: red, sky\n}\nclue a.red is b.red", 1),
        ("enum S: low, mid, high\nvar x, y in S\nrule x < y\nrule max(x, y) = high", 2),
        ("enum S: low, high\nvar v[S] in bool\nvar i in S\nrule v[i]", 4),
        ("var v[0..2] in 0..2\nrule v[v[0]] = 2 and index_of(v, 2) = 0", 3),
        ("var x, y in 1..3\nif x = 1 { rule y = 1 } else if x = 2 { rule y > 1 }", 6),
        ("var v[1..3] in 0..1\nfor i in 1..2 if v[i] = 1 { rule v[i + 1] = 1 }", 4),
        ("var e[lattice(2, 2)] in bool\nrule degree(e, (1, 1)) = sum(sides(e, (1, 1)))", 4),
        ("var e[lattice(2, 2)] in bool\nrule linked(e, (1, 2), (1, 1)) and e[(1, 1), (2, 1)]", 4),
        ("var g[1..2, 1..2] in 1..2\ngiven g from [[0, 2], [none, 1]]", 4),
        ("var g[1..2] in 0..2\ngiven g from [0, none]", 3),
        ("define sum(n) = if n = 0 then 0 else 1 + sum(n - 1)\nrule sum(900) = 900", 1),
        ("var x in 1..3\ncandidates { clue x = value(x) }", 3),
        ("var x in 0..1\nrule " + " + ".join(["x"] * 3000) + " = 3000", 1),
    ],
    ids=lambda value: str(value)[:40],
)  # fmt: skip
def test_counts(text, count):
    assert len(list(solutions(ground(text).puzzle))) == count


SQUARE = "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 / 3 + 2 / 3", 1),
        ("-7 // 2 + -7 % 2 + 2 ** -1", Fraction(-5, 2)),
        ("[true, false][1]", True),
        ("true + true", 2),
        ("false and 1 / 0 = 1", False),
        ('red = "red" and red != 1', True),
        ("{hare: 1}.hare", 1),
        ('f"{1 / 3} {9 / 2} {(1, none)} {true}"', "1/3 4.5 (1, none) true"),
        (f"{SQUARE}[1..2, 3] ++ {SQUARE}[2, 2..3]", [3, 6, 5, 6]),
        (f"{SQUARE}[[2, 3]]", 6),
        (f"{SQUARE}[[(1, 1), [3, 2]]]", [1, 8]),
        (f"{SQUARE}[2..3]", [[4, 5, 6], [7, 8, 9]]),
        (f"cols({SQUARE})[1] ++ windows({SQUARE}, 2, 2)[4]", [1, 4, 7, 5, 6, 8, 9]),
        (f"neighbours({SQUARE}, (1, 2))", [(1, 1), (1, 3), (2, 2)]),
        (f"len(around({SQUARE}, (1, 2)))", 5),
        (f"ray({SQUARE}, (1, 1), (1, 1))", [(2, 2), (3, 3)]),
        ('regions(picture(["aa", ".b"]))', [[(1, 1), (1, 2)], [(2, 2)]]),
        ('cells(picture(["10 x", "_ x"]), x)', [(1, 2), (2, 2)]),
        ('picture("12|.4 -+- 5678", 4)', [[1, 2, None, 4], [5, 6, 7, 8]]),
        ("pairs(1..3) ++ subsets(1..2, 2)", [(1, 2), (1, 3), (2, 3), [1, 2]]),
        ('zip(reverse(1..2), enumerate(chars("ab")))', [(2, (1, "a")), (1, (2, "b"))]),
        ("sorted([(2, 1), (1, 5)])", [(1, 5), (2, 1)]),
        ("len(1..10 ** 20)", 10**20),
    ],
)
def test_constants(text, value):
    found = constant(Source("--set", text))
    assert (found, type(found)) == (value, type(value))


DOUBLING = "let a0 = [1, 1]\n" + "".join(f"let a{k + 1} = [a{k}, a{k}]\n" for k in range(22))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GRID + "clue Ann is dgo", [":6:13:", "did you mean `dog`"]),
        (GRID + "clue Ann = dog", ["Ann is dog"]),
        (GRID + "clue Ann not in [dog, cat]", ["Ann is not in [dog, cat]"]),
        (GRID + "clue Ann is 7", ["age[7]"]),
        (GRID + "clue pet of Ann = Bob", ["never be `Bob`"]),
        (GRID + "clue pet[1] is Ann", ["never by position"]),
        ("entities {\n a: x, y\n b: x, z\n}\nclue distinct(x, z)", ["`a.x` or `b.x`"]),
        ("entities {\n who: Ann, Bob, Cy\n pet: dog, cat\n}", [":3:", "pet"]),
        ("circular " + GRID + "clue dog left of cat", ["circle"]),
        ("var x in 1..3\nrule x = 1 or 2", [":2:15:", "x in [1, 2]"]),
        ("var amount in 7..4", ["amount", "empty"]),
        ("var x in 1..3\nvar x in 1..3", [":2:", "already"]),
        ("param size\nvar x in 1..size", ["--set size"]),
        ('enum C: red, green\nvar x in C\nrule x in [red, "gren"]', ["did you mean `green`"]),
        ("enum C: red, green\nvar x in C\nrule (x, 1) = (1, 1)", ["cannot compare"]),
        ("hidden var h in 1..2\nask [h + 1]", ["hidden"]),
        ("var x in 1..2\nask [i for i in 1..2 if i = x]", ["filter"]),
        ("rule [1][0] = 1", ["start at 1"]),
        ("rule 1 / 0 = 1", ["division by zero"]),
        ("rule smu(1) = 1", ["did you mean `sum`"]),
        ("state x in 1..2 = 1", ["`state`"]),
        ("define f(n) = f(n + 1)\nrule f(1)", ["`f`", "limit"]),
        ("define f(n) = " + "[" * 150 + "f(n)" + "]" * 150 + "\nrule f(1)", ["limit"]),
        ("var g[1..100000, 1..100000] in bool", ["limit"]),
        ("for i in 1..10 ** 9 { rule true }", ["limit"]),
        ("ask [1 for i in 1..10000, j in 1..100000]", ["limit"]),
        ("ask 9 ** 9 ** 9", ["limit"]),
        ("define f(n) = f(n * n)\nask f(3)", ["limit"]),
        ("ask subsets(1..100, 50)", ["limit"]),
        (DOUBLING + "ask a22", ["limit"]),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_mistakes(text, words):
    with pytest.raises(PuzzleError) as caught:
        ground(text)
    assert caught.value.line is not None
    assert [word for word in words if word not in str(caught.value)] == []


def test_labels_and_warnings():
    puzzle = ground(
        'var v[1..2] in 1..2\nfor i in 1..2 { clue v[i] > 0\n rule "{v[i]} of {i}": i > 0 }\n'
        "given v from [none, 2]"
    ).puzzle
    labels = [each.label.text() for each in puzzle.constraints]
    assert labels == ["v[i] > 0 (i = 1)", "v[1] of 1", "v[i] > 0 (i = 2)", "v[2] of 2", "v[2] = 2"]
    assert [warning.split(":")[1] for warning in puzzle.warnings] == ["3"]


def test_asks_are_none_where_undefined():
    grounded = ground("param k = 1\nvar x in 0..1\nask [k / x, [none, (x, 2)][x + 1]]", k=0.1)
    asked = grounded.puzzle.asks[0].value
    assert resolve(asked, Evaluator([0])) == [None, None]
    assert resolve(asked, Evaluator([1])) == [Fraction(1, 10), (1, 2)]
    assert resolve(grounded.evaluate(Source("--assume", "x > k")), Evaluator([1])) is True


def test_params_keep_their_kinds():
    asked = ground("param p\nask p", p=[True, 1, 2.0, (0.5, "a")]).puzzle.asks[0].value
    assert repr(asked) == "[True, 1, 2, (Fraction(1, 2), 'a')]"


def test_shared_branches_of_mixed_kinds_are_compared_once():
    lets = "".join(f"let m{k + 1} = if b then m{k} else m{k}\n" for k in range(60))
    grounded = ground(f"var b in bool\nlet m0 = if b then 1 else none\n{lets}ask m60 = 1")
    asked = grounded.puzzle.asks[0].value
    assert [resolve(asked, Evaluator([b])) for b in (False, True)] == [False, True]


def test_the_deadline_stops_grounding():
    template = ParsedPuzzle(Source("t.csp", "for i in 1..100000 { rule i > 0 }"), None)
    with pytest.raises(OutOfTimeError):
        template.ground({}, RELATIONS, Deadline(0))


def test_includes(tmp_path):
    (tmp_path / "base.csp").write_text('title "Base"\nparam n = 2\nparam low = 1\nvar x in low..n')
    (tmp_path / "top.csp").write_text('title "Top"\ninclude "base" with n = 5\nrule x != 4')
    template = opened(tmp_path / "top.csp")
    assert (template.title, template.params) == ("Top", ["low"])
    assert list(solutions(template.ground({"low": 3}, RELATIONS).puzzle)) == [(3,), (5,)]
    with pytest.raises(PuzzleError, match="did you mean `low`"):
        template.ground({"lo": 3}, RELATIONS)


@pytest.mark.parametrize(
    ("name", "words"),
    [("../outer.csp", "outside"), ("link.csp", "outside"), ("top.csp", "itself"), ("x", "no file")],
)
def test_refused_includes(tmp_path, name, words):
    (tmp_path / "outer.csp").write_text("var x in bool")
    folder = tmp_path / "inner"
    folder.mkdir()
    (folder / "link.csp").symlink_to(tmp_path / "outer.csp")
    (folder / "top.csp").write_text(f'include "{name}"')
    with pytest.raises(PuzzleError, match=words):
        opened(folder / "top.csp")


def test_finding_bundled_puzzles():
    assert opened("queens").params == ["n"]
    with pytest.raises(PuzzleError, match="did you mean `einstein`"):
        opened("einstien")


def test_yaml_is_known_by_its_content():
    template = ParsedPuzzle(Source("<stdin>", "# two\nvariables:\n  x: 1..2\n"), None)
    assert list(solutions(template.ground({}, RELATIONS).puzzle)) == [(1,), (2,)]
