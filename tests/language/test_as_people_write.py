"""Forms that people try, from the text to the solutions."""

import io

import pytest

import csp_engine as csp
from csp_engine.language.reading.data import read_data, read_line
from csp_engine.language.reading.decoding import stream_lines
from csp_engine.model.source import Source

GRID = "entities {\n who: Ann, Bob\n pet: dog, cat\n age: 5, 7\n}\n"
COLON = "\uff1a"


def answers(text):
    return [solution.answers for solution in csp.loads(text).solutions()]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            GRID + 'clue Ann is cat\nclue dog is age[5]\nask f"{who of cat} is {age of cat}"',
            "Ann is 7",
        ),
        ('var x in 1..1\nask if x = 1 then f"{[x / 2, 1 / (x - 1)]}" else 0', "[0.5, none]"),
        ('var c in ["red", "green"]\nrule c != red\nask c', "green"),
        ('var g[1..3] in 1..2\ngiven g from picture("1.2")\nrule g[2] = 1\nask g', [1, 1, 2]),
        ("enum K: a, b\nvar g[K] in 1..2\ngiven g from {b: 1, a: 2}\nask g[a] - g[b]", 1),
        ('ask picture("1 ·\\n· 2")', [[1, None], [None, 2]]),
        ("var k in 2..2\nask [(1, 1) + k * (0, -1), (1, 2) * 3]", [(1, -1), (3, 6)]),
        ("enum K: z, m, a\nvar g[1..3] in K\nrule increasing(g)\nask g", ["z", "m", "a"]),
        ("enum K: z, m, a\nvar x in K\nrule not increasing(z, x, a) and x != z\nask x", "a"),
        (
            'let g = picture("1#\\n.3")\nvar x[[(2, 2), (2, 1), (1, 1)]] in 1..3\n'
            "given x from g\nrule distinct(x)\nask flatten(x)",
            [3, 2, 1],
        ),
        ('var x[[(2, 2), (3, 1)]] in 1..3\ngiven x from picture("31")\nask x[(3, 1)]', 1),
        ('ask picture("| 1 | 2 |\\n|===|===|\\n| = | 4 |", 2)', [[1, 2], ["=", 4]]),
        ('let g = picture("1#\\n.4")\nvar r, c in 1..2\nminimize -g[r, c]\nask r + c', 4),
        ("variables: {x: 1..2}\nrules:\n- if: x = 1\n  then: x > 2\nask: x", 2),
        ("variables;\n  x;1..3\nrules;\n  - big;x > 2\nask;x".replace(";", COLON), 3),
        ("params;\n  p;\n  - a;b\nask;p".replace(";", COLON), [f"a{COLON}b"]),
        ("params:\n  p: |-\n    a;b\nask: p".replace(";", COLON), f"a{COLON}b"),
    ],
)
def test_the_one_answer(text, wanted):
    assert answers(text) == [[wanted]]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("clue Ann is left of dog", "leave out `is`"),
        ("clue Ann is not directly right of dog", "leave out `is`"),
        ("clue Ann not next to dog", "put `not` first"),
        ("clue Ann is dog, Bob is cat", "join conditions with `and`"),
        ("clue pet[Ann] = dog", "`pet of Ann`"),
        ("clue Ann.pet = dog", "`pet of Ann`"),
        ("clue distinct(Ann, 5)", "`age[5]`"),
        ("clue age of Ann = 5 // comment", "starts with `#`"),
        ("var entities in 1..2", "rename"),
        ("ask sum(1..age of Ann)", "with a filter"),
        ('clue f"{age of Ann}" = "5"', "can only be asked for"),
        ('ask "3" + 1', "digits are text"),
        ('ask "Mon".."Wed"', "run of symbols"),
        ("ask (1, 2) * (3, 4)", "expected a number"),
        ("ask count(age of x for x in who, n)", "needs brackets"),
        ("clue x is dog for x in who", "`all(e for x in xs)`"),
        ('clue increasing("up", age of Ann)', "to order with the other"),
        ("ask {x: 1 for x in who}", "only lists"),
    ],
)
def test_a_slip_is_placed_and_advised_on(line, advice):
    with pytest.raises(csp.PuzzleError) as caught:
        csp.loads(GRID + line)
    assert caught.value.line == 6 and advice in str(caught.value)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('var g[1..2, 1..3] in 1..2\ngiven g from picture("1.2 ..1")', "`picture(text, 3)`"),
        ('var g[cells(picture(".."))] in bool\nask rows(g)', "both axes"),
        ('var g[[(1, 1), (3, 1)]] in 1..2\ngiven g from picture("12\\n21")', "3"),
        ('var g[1..2] in ["a", "b"]\nrule increasing(g)', "no order"),
    ],
)
def test_a_misshapen_array_is_advised_on(text, advice):
    with pytest.raises(csp.PuzzleError) as caught:
        csp.loads(text)
    assert caught.value.line == 2 and advice in f"{caught.value.message} {caught.value.hint}"


def test_increasing_orders_symbols_in_python_too():
    model = csp.Model()
    model.enum("Size", ["small", "medium", "large"])
    model.rule(csp.fn.increasing(model.array("x", ["small", "medium", "large"], range(2))))
    found = {tuple(solution["x"]) for solution in model.solutions()}
    assert found == {("small", "medium"), ("small", "large"), ("medium", "large")}


def test_distinct_on_whole_lines_gets_one_warning_whose_advice_works():
    grid = "var g[1..2, 1..2] in 0..1\n"
    (warning,) = csp.loads(grid + "for k in 1..2 { rule distinct(rows(g)) }").warnings
    within, between = warning.split("`")[3::2]
    assert [csp.loads(f"{grid}rule {rule}").count() for rule in (within, between)] == [4, 12]
    assert not csp.loads(grid + "rule distinct(rows(g)[1])").warnings


def test_a_text_cannot_show_a_hidden_unknown():
    with pytest.raises(csp.PuzzleError, match="hidden"):
        csp.loads('hidden var x in 1..2\nask f"{x}"')


def test_a_pasted_code_fence_is_named():
    with pytest.raises(csp.PuzzleError, match="Markdown"):
        csp.loads("```yaml\ntitle: x\n```")


def test_an_empty_puzzle_gets_a_warning():
    assert "empty" in csp.loads("\n").warnings[0]


def test_texts_in_data_are_composed_and_spaced_as_a_puzzles_are():
    assert read_data(Source("d.json", '{"e\\u0301": ["e\\u0301"]}')) == {"é": ["é"]}
    assert read_line("d.jsonl", 1, '{"a":\xa0"b\xa0c"}') == {"a": "b c"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_streamed_lines(encoding, end):
    stream = io.BufferedReader(io.BytesIO(f'{{"a": "é"}}{end}{{}}'.encode(encoding)))
    assert [line.decode() for line in stream_lines(stream)] == ['{"a": "é"}\n', "{}"]


@pytest.mark.parametrize(
    ("step", "levels"),
    [
        ("abs(@ - y) + 0", 990),
        ("@ * y", 1990),
        ("if y = 1 then @ else x", 1990),
        ("if y = 1 then @ else none", 1990),
        ("(@ = 1 or x = 1) and y = 1", 490),
    ],
)
def test_the_deepest_expressions_are_solved_and_shown(step, levels):
    lets = [f"let a{n + 1} = {step.replace('@', f'a{n}')}" for n in range(levels)]
    last = f"a{levels}"
    text = "\n".join(
        ["var x, y in 0..1", "let a0 = x", *lets, f"rule {last} * y = 1", f"ask {last}"]
    )
    assert answers(text) == [[1]]


def test_a_vast_filtered_loop_is_refused_before_it_starts():
    with pytest.raises(csp.PuzzleError, match="past the limit"):
        csp.loads("ask [i for i in 1..40_000_000 if i < 0]")


def test_lines_go_on_across_the_batches_of_a_long_text():
    assert answers("var x in 0..1\nrule x = 1" + "\n  and true" * 12_000 + "\nask x") == [[1]]


@pytest.mark.parametrize("written", ["f'a{1}'", 'f"""a{1}"""', 'f"a{1}"'])
def test_an_f_string_takes_any_quotes(written):
    assert csp.loads(f"var x in 1..1\nask {written}").solve().solutions[0].answers == ["a1"]


def test_a_recursive_define_remembers_its_results_but_tells_true_from_one():
    text = """var x in 1..1
define fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)
define echo(v, n) = if n = 0 then f"{v}" else echo(v, n - 1)
ask [fib(80), echo(1, 3), echo(true, 3)]"""
    assert csp.loads(text).solve().solutions[0].answers == [[23416728348467685, "1", "true"]]
