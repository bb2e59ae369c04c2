"""Text to syntax tree, against Python's parser and lark's."""

import ast
import json
import random
from fractions import Fraction

import lark
import pytest

from csp_engine import resources
from csp_engine.language import syntax
from csp_engine.language.reading import tables
from csp_engine.language.reading.decoding import clean
from csp_engine.language.reading.parser import parse_expression, parse_text
from csp_engine.model.errors import PuzzleError
from tests.language.syntax_trees import refusal, shape, text_shape

GRAMMAR = resources.folder("grammar") / "puzzle.lark"
EVERYTHING = """title "t"
param n = 8
enum E : a , b
hidden var x , g [ 1 .. n , E ] in 1 .. 9
circular entities { c : a , "b" , 3 }
include "f" with n = 2 , m = { a : 1 }
define f ( a , b ) = if a then - b ** 2 else [ a ] ++ [ ]
for ( i , j ) in f ( x ) , k in E if i < j { rule "l" : a is not in [ b ] xor not a next to b }
if x { clue a directly left of b } else if y { ask c of a } else { let z = m . a }
given g from n
candidates { clue f ( 1 , x for x in E for y in E ) implies true iff ( 1 , ) not in x }
state s [ E ] in 1 .. 2 = none
move "m" for i in E { set s [ i ] = 1 + 2 * 3 }
goal x at 3"""


def expression(text):
    return parse_expression(clean("e", text))


def test_saved_tables_are_the_built_ones(tmp_path):
    (tmp_path / "tables.json").write_text(json.dumps(built := tables.build(GRAMMAR)))
    assert tables.load(tmp_path) == built


def test_accepts_what_lark_accepts():
    # Lark looks for no collisions between tokens that have possessive repeats.
    grammar = GRAMMAR.read_text().replace("*+", "*")
    oracle = lark.Lark(grammar, parser="lalr", strict=True, start="file")
    chance = random.Random(1)
    words = [word for word in EVERYTHING.split() if word not in ("if", "not", "true", "none")]
    lines = [line for line in EVERYTHING.split("\n") if not {"if", "not"} & set(line.split())]
    oracle.parse(EVERYTHING)
    assert len(text_shape(EVERYTHING)) == 14
    verdicts = []
    for _ in range(1500):
        line = chance.choice(lines).split()
        place = chance.randrange(len(line))
        line[place : place + chance.randrange(2)] = chance.sample(words, chance.randrange(2))
        text = " ".join(line)
        try:
            oracle.parse(text)
            expected = True
        except lark.UnexpectedInput:
            expected = False
        try:
            text_shape(text)
            accepted = True
        except PuzzleError as error:
            if any(word in error.message for word in ("chain", "inside", "`set` takes", "`spare`")):
                continue  # checks beyond the grammar
            accepted = False
        # lark knows no word boundaries, so it reads `include` as `in clude`.
        if "include" not in text[1:]:
            assert accepted == expected, text
        verdicts.append(accepted)
    assert 100 < sum(verdicts) < 1400


def test_damaged_text_is_parsed_or_refused():
    chance = random.Random(2)
    for _ in range(600):
        place = chance.randrange(len(EVERYTHING))
        junk = "".join(chance.choices("\"'{}()[]\n#\\ f.!&:,=1e\u201c\uff08\u732b\u0301\x01", k=2))
        try:
            assert text_shape(EVERYTHING[:place] + junk + EVERYTHING[place + 2 :])
        except PuzzleError as error:
            assert str(error).startswith(f"p.csp:{error.line}:")
            assert "_NL" not in str(error)


def bracketed(node):
    if isinstance(node, syntax.Name):
        return node.name
    if isinstance(node, syntax.Unary):
        return f"(-{bracketed(node.operand)})"
    if isinstance(node, syntax.Binary):
        return f"({bracketed(node.left)} ** {bracketed(node.right)})"
    text = bracketed(node.operands[0])
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        text = f"({text} {operator} {bracketed(operand)})"
    return text


def test_arithmetic_groups_as_in_python():
    chance = random.Random(3)
    for _ in range(300):
        text = "a"
        for name in "bcdef":
            text += chance.choice([" + ", " - ", " * ", " / ", " // ", " % ", " ** "])
            text += chance.choice(["", "-"]) + name
            text = f"({text})" if chance.random() < 0.2 else text
        assert ast.dump(ast.parse(bracketed(expression(text)))) == ast.dump(ast.parse(text))


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("rule a iff b implies c implies d", "rule a iff (b implies (c implies d))"),
        ("rule a or b and not c = d", "rule a or (b and (not (c = d)))"),
        ("rule x in [0] ++ 1..n - 1", "rule x in ([0] ++ (1..(n - 1)))"),
        ("rule p of a[1] + 2 == q", "rule (p of (a[1])) + 2 = q"),
        ("rule left left of right", 'rule "left" left of "right"'),
        ("rule a +\n b # c\n\n # d\n and c\n or d", "rule a + b and c or d"),
        ("let m = {\n a: 1,\n b: 2,\n}", "let m = {a: 1, b: 2}"),
        ("if a {\n rule b\n}\nelse { rule c }", "if a { rule b } else {\nrule c\n}"),
        ("let x = if a then\n b\n else\n c", "let x = if a then b else c"),
        ("ask [a for a in p for b in q if c if d,]", "ask [a for a in p, b in q if c and d]"),
        ("entities {\n a: to\n or: in, at,\n}", "entities {\n a: 'to'\n 'or': 'in', 'at' }"),
        ("ask f(1_000, 6.00, 1e3,)", "ask f(1000, 6, 1000)"),
        ("move 'm' { set a[i].b = 1 }", "move 'm' { set a[i, 'b'] = 1 }"),
    ],
)
def test_spellings_agree(text, same):
    assert text_shape(text) == text_shape(same)


def test_literals_and_templates():
    values = shape(expression('[4.50, true, none, "a\\"\\u00e9\\|", """\\n""", ""]'))["items"]
    assert values == [Fraction(9, 2), True, None, 'a"\u00e9\\|', "\\n", ""]
    assert values[1] is True
    (rule,) = parse_text(clean("p", 'rule "{{row}} {r + 1}!": (a) or (b)'))
    assert rule.label.texts == ["{row} ", "!"]
    assert [rule.label.holes[0].span.text, rule.value.span.text] == ["r + 1", "(a) or (b)"]


def test_long_chains_are_flat():
    for operator in ("+", "*", "and", "or", "++", "<"):
        assert expression(f" {operator} ".join(["x"] * 3000)).depth == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rule a && b", [":1:8:", "`and`"]),
        ("rule a || b", ["`or`"]),
        ("rule !a", ["`not`"]),
        ("rule a ^ 2 = 4", ["`**`"]),
        ("rule a -> b", ["`implies`"]),
        ("rule a <> b", ["`!=`"]),
        ("rule a\u2264b", [":1:7:", "`<=`"]),
        ("rule a;", ["one statement a line"]),
        ("rule a // some words", ["`#`"]),
        ("rule x in {1, 2}", ["[1, 2]"]),
        ("x + y = 3", ["`rule x + y = 3`"]),
        ("rul x = 3", ["did you mean `rule`"]),
        ("constraint x = 3", ["did you mean `rule`"]),
        ("rule (x + 1 = 2\nrule x > 0", [":1:6:", "`(` is never closed"]),
        ("for i in xs {\nrule i", [":1:13:", "never closed"]),
        ("rule f(x]", [":1:7:", "`)`"]),
        ('\ntitle "abc\nrule x', [":2:7:", "never closed"]),
        ('let p = """\nabc', [":1:9:", "never closed"]),
        ("rule a != b != c", ["distinct(a, b, c)"]),
        ("rule a < b > c", ["a < b and b > c"]),
        ("rule a is b is c", ["a is b and b is c"]),
        ("rule 1 + if a then 1 else 2 = 2", ["parentheses"]),
        ("rule a if b else c", ["if condition then"]),
        ("rule red orange", [":1:10:", "`orange`"]),
        ("clue a is next to b", ["leave out `is`"]),
        ("clue a nxt to b", ["`next`"]),
        ("var x = 1..3", ["var x in"]),
        ("var none in bool", ["reserved"]),
        ("rule 2x = 4", ["`*`"]),
        ("for i, j in xs { rule i }", ["for (a, b) in"]),
        ("for i in xs:\n rule i", ["`{ }`"]),
        ("rule\nrule x", [":1:5:", "a value"]),
        ("rule x +\nrule y", ["unfinished"]),
        ('rule "a {b": x', [":1:9:", "{{"]),
        ('rule "a {b c}": x', [":1:12:"]),
        ("rule a\u3002", ["ideographic full stop"]),
        ("for i in xs { var x in bool }", ["inside `for`"]),
        ("when x", ["`move`"]),
        ("rule " + "(" * 100_000, ["limit"]),
        ("rule " + "-" * 300 + "x", ["limit"]),
        ("rule x" + "[1]" * 300, ["limit"]),
        ("if a {" * 300 + "}" * 300, ["limit"]),
        ("ask " + "9" * 5000, ["limit"]),
        ("ask 1e999999999", ["limit"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_mistakes_are_explained(text, words):
    message = refusal(parse_text, text)
    assert all(word in message for word in words), message
