import random
import re
from importlib.metadata import entry_points
from pathlib import Path

import pytest
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String

from csp_engine.lexer import PuzzleLexer
from tests.conftest import WANTED

ROOT = Path(__file__).parents[1]


def tokens(text):
    return [(kind, word) for _, kind, word in PuzzleLexer().get_tokens_unprocessed(text) if word]


@pytest.mark.parametrize("path", sorted((ROOT / "puzzles").glob("*.csp")), ids=lambda p: p.stem)
def test_a_bundled_puzzle_has_no_stray_character(path):
    assert [word for kind, word in tokens(path.read_text("utf-8")) if kind is Error] == []


def test_every_word_of_the_grammar_is_marked():
    grammar = (ROOT / "grammar" / "puzzle.lark").read_text("utf-8")
    wanted = set(re.findall(r'"([a-z]{2,})"', grammar))
    text = (
        "\n".join(wanted)
        + "\nclue a next to b or a directly left of b or a right of b drawn as c(d) on corners"
    )
    marked = [word for kind, word in tokens(text) if kind in Keyword or kind in Operator.Word]
    assert set(" ".join(marked).split()) == wanted


@pytest.mark.parametrize(
    ("text", "kind", "word"),
    [
        ("rule cost > 3", Name, "cost"),
        ("entities {\n  state: Ohio, Utah\n}", Name, "state"),
        ("for x in 1..3 { clue x }", Keyword, "clue"),
        ("var x in 1..3", Number, "1"),
        ("clue red is orange", Name, "orange"),
        ('clue "a # b": x  # why', Comment.Single, "# why"),
        ('clue f"row {r}": x', String.Interpol, "{r}"),
        ('title f"open\nrule x', Keyword, "rule"),
        ("define twice(x) = 2 * x", Name.Function, "twice"),
    ],
)
def test_a_word_is_marked_by_its_place(text, kind, word):
    assert (kind, word) in tokens(text)


def test_any_text_comes_back_whole():
    draw = random.Random(1)
    pieces = [*"\"'{}\\#\n f1.é\0", '"""', "rule", "define "]
    for _ in range(500):
        text = "".join(draw.choices(pieces, k=12))
        assert "".join(word for _, word in tokens(text)) == text


@pytest.mark.skipif(WANTED == "source", reason="only an installed package has entry points")
def test_pygments_finds_it():
    assert entry_points(group="pygments.lexers")["csp"].load() is PuzzleLexer
