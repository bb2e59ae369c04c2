"""YAML puzzles against their text forms, and data files."""

import random
from fractions import Fraction

import pytest

from csp_engine.language.reading.data import read_data, read_line
from csp_engine.language.reading.decoding import clean
from csp_engine.language.reading.yaml_puzzle import parse_yaml
from csp_engine.model.errors import PuzzleError
from tests.language.syntax_trees import refusal, shape, text_shape

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("yaml", "text"),
    [
        (
            "maximize: total\nlet:\n  total: f(tip)\ndefine:\n  f(total): sum(total)\n"
            "variables:\n  tip[seats]: 0..n\nparams: {n: 3, seats: 1..m, m: 2}\ntitle: T",
            "title 'T'\nparam n = 3\nparam m = 2\nparam seats = 1..m\nvar tip[seats] in 0..n\n"
            "define f(total) = sum(total)\nlet total = f(tip)\nmaximize total",
        ),
        (
            "circular: true\nentities:\n  a: [NO, on, 1:30, 2024-01-05, 4.50, '7', 007, true]",
            "circular entities { a: NO, on, '1:30', '2024-01-05', 4.5, '7', '007', 'true' }",
        ),
        ("enums:\n\tE: [猫\uff0c狗, \u201cb c\u201d]", "enum E: 猫, 狗, 'b c'"),
        (
            "params:\n  a: '1..3'\n  b:\n  c: 2024-01-05\n  d: [(1, 2), (3, 4)]\n  e: |\n    1.\n"
            "  f: well-known\n  g: {k: 0.5}",
            "param a = '1..3'\nparam b\nparam c = '2024-01-05'\nparam d = [(1, 2), (3, 4)]\n"
            "param e = '1.\\n'\nparam f = 'well-known'\nparam g = {k: 0.5}",
        ),
        (
            "rules:\n  - for: s in xs\n    label: row {s}\n    rule: [s > 1, s < 5]\n"
            "clues:\n  - one: a is b\n  - if: a\n    clue: b\n    else: c\nask:\n  Who?: x",
            "for s in xs {\nrule 'row {s}': s > 1\nrule 'row {s}': s < 5\n}\n"
            "clue 'one': a is b\nif a { clue b } else { clue c }\nask 'Who?': x",
        ),
        (
            "given: {g: p}\ncandidates: [a]\nhidden:\n  x, y: [u, v]\n"
            "include: {file: f, with: {n: 2}}",
            "include 'f' with n = 2\nhidden var x, y in [u, v]\ngiven g from p\n"
            "candidates { clue a }",
        ),
        (
            "state:\n  w[js]: {in: 0..5, start: 0}\nmoves:\n  - label: fill {j}\n    for: j in js\n"
            "    set: {'w[j]': k}\n    when: k > 0\n    let: {k: 1}\n    cost: 2\ngoal: 4 in w",
            "state w[js] in 0..5 = 0\nmove 'fill {j}' for j in js {\nlet k = 1\nwhen k > 0\n"
            "set w[j] = k\ncost 2\n}\ngoal 4 in w",
        ),
    ],
    ids=range(7),
)
def test_gives_the_statements_of_the_text_form(yaml, text):
    assert shape(parse_yaml(clean("p.yaml", yaml))) == text_shape(text)


@pytest.mark.parametrize(
    "scalar",
    [
        "猫 < yy",
        "'x < yy'",
        '"\\"a\\" < yy"',
        "'''a'' < yy'",
        ">\n    x <\n    yy",
        "x <\n    yy",
        "&k x < yy",
    ],
)
def test_spans_point_into_the_file(scalar):
    _, rule = parse_yaml(clean("p.yaml", f"title: 斑马\nrules:\n  - {scalar}\n"))
    assert rule.value.operands[1].span.text == "yy"


@pytest.mark.parametrize(
    ("yaml", "words"),
    [
        ("rules: [a]\nrules: [b]", [":2:1:", "twice"]),
        ("varables: {x: bool}", ["unknown key", "`variables`"]),
        ("rules:\n  - for: i in xs\n    rul: i", [":3:5:", "`rule`"]),
        ("let: {a: min(x, y)}", ["comma"]),
        ("moves:\n  - {label: m, for: a in xs, b in ys}", ["comma"]),
        ("clues:\n  - Clue #1: a is b", ["comment"]),
        ("title: Puzzle #3", ["comment"]),
        ('clues:\n  - "Pall Mall" is bird', [":2:", "single quotes"]),
        ("rules:\n  - !x", ["`not`"]),
        ("rules:\n  - [a] = b", ["single quotes"]),
        ("rules:\n  - x && y", [":2:7:", "`and`"]),
        ("let: {a: b, b: a}", ["need each other"]),
        ("- a", ["not a list"]),
        ("title: a\n---\ntitle: b", ["second"]),
        ("title: a\x01", [":1:9:"]),
        ("a: &a [*a]", ["alias"]),
        (ALIASES, ["limit"]),
        ("a: " + "[" * 100_000, ["limit"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_mistakes_are_explained(yaml, words):
    message = refusal(parse_yaml, yaml)
    assert all(word in message for word in words), message


def test_damaged_yaml_is_parsed_or_refused():
    chance = random.Random(4)
    whole = (
        "params: {n: 3, g: [[1, a]]}\nentities:\n  s: 1..n\n  w: [A, 'b']\nlet:\n  t: >\n    n\n"
        "state:\n  x[s]: {in: bool, start: 0}\nrules:\n  - for: i in s\n    rule: i\n  - l {n}: A\n"
        'moves:\n  - label: "m\\n"\n    set: {x: 1}\ninclude: {file: f, with: {a: 1}}\n'
    )
    assert len(parse_yaml(clean("p", whole))) == 9
    for _ in range(1000):
        place = chance.randrange(len(whole))
        junk = "".join(chance.choices("\"'{}[]\n#\\ -?!&*|:,1\t猫", k=chance.randrange(3)))
        try:
            parse_yaml(clean("p", whole[:place] + junk + whole[place + chance.randrange(6) :]))
        except PuzzleError as error:
            assert str(error).startswith(f"p:{error.line}:")


def test_data_is_read_exactly():
    expected = {"a": [Fraction(1, 10), 2, None, True], "b": "no", "c": "007"}
    line = '{"a": [0.1, 2.0, null, true], "b": "no", "c": "007"}'
    for found in (
        read_data(clean("d.json", line)),
        read_line("d.jsonl", 1, line),
        read_data(clean("d.yaml", "{a: [0.1, 2.0, null, true], b: no, c: 007}")),
    ):
        assert found == expected
        assert [type(value) for value in found["a"][1::2]] == [int, bool]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ('{"a": 1, "a": 2}', "twice"),
        ('{"a": NaN}', "NaN"),
        ('{"a": 1e999999999}', "limit"),
        ('{"a": ' + "9" * 9000 + "}", "limit"),
        ('{"a": ' + "[" * 300 + "]" * 300 + "}", "limit"),
        ("[" * 100_000, "limit"),
        ("[1]", "mapping"),
        ('{"a": }', "JSON"),
    ],
    ids=range(8),
)
def test_bad_data_is_refused(text, word):
    assert word in refusal(read_data, text, "d.json")
    with pytest.raises(PuzzleError, match=f"d.jsonl:7:.*{word}"):
        read_line("d.jsonl", 7, text)
