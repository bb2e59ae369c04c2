"""Inputs that once crashed a reader, or took it endless time or memory."""

import tracemalloc
import unicodedata

import pytest

import csp_engine as csp
from csp_engine.language.reading.decoding import composed
from tests.fuzz.outcomes import ANSWER, REFUSED, outcome_of
from tests.fuzz.readers import READERS

PATIENCE = 20  # seconds of processor time; each of these needs under one
DOUBLING = "".join(f"float: a{n + 1} = [a{n},a{n}];" for n in range(60))

FAULTS = {
    "endless accents": ("text", "ask 1 # a" + "\u0301\u0316" * 200_000, ANSWER, "1"),
    "escaped quotes": ("text", "ask " + '"a\u201d\\' * 100_000, REFUSED, "unexpected character"),
    "a choice as in Python": ("text", "ask 1 if true else 2", REFUSED, "condition comes first"),
    "a filter with no loop": ("text", "ask 1 if true", REFUSED, "expected an operator or the end"),
    "maps compared": ("text", "ask 76 + ({1: 2, 3: 4} = {3: 4, 1: 2})", ANSWER, "77"),
    "a loop over a Boolean": ("text", "ask [n for n in 1 = 2]", REFUSED, "but found `false`"),
    "a large pattern, negated": (
        "text",
        'var x[1..13] in 0..1\nrule not regex(x, "(' + ".|" * 900 + '.)* 1")',
        ANSWER,
        "0",
    ),
    "a state with no parts": (
        "text",
        'state lit[1..0] in bool = true\nmove "a" for k in 1..0 { set lit[k] = false }\n'
        "goal not any(lit)",
        ANSWER,
        "0",
    ),
    "a backward range": ("regex", "[3-1]", REFUSED, "write `1-3`"),
    "arrays that double": (
        "flatzinc",
        f"float: a0 = 1.0; {DOUBLING} constraint int_eq(1,1) :: defines_var(a60); solve satisfy;",
        REFUSED,
        "an array cannot hold an array",
    ),
}
LONG = {
    "comments": "#\n" * 100_000 + "$",
    "a string": 'ask "\u00e9' + "a" * 200_000 + '" $',
    "an open string": "ask \u201c" + "a" * 200_000,
    "a number": "ask " + "1_" * 100_000 + "1",
    "a class": 'ask regex([1], "[' + "0-999 " * 5_000 + '")',
}


@pytest.mark.parametrize("name", FAULTS)
def test_ends_well(name):
    reader, text, kind, words = FAULTS[name]
    found = outcome_of(READERS[reader], text.encode(), 600, PATIENCE)
    assert found.kind == kind, found.details
    assert words in found.text


@pytest.mark.parametrize("name", LONG)
def test_a_long_token_takes_little_memory(name):
    csp.loads("ask regex([1], '1')")  # imports, and builds the parser's tables
    tracemalloc.start()
    try:
        with pytest.raises(csp.PuzzleError):
            csp.loads(LONG[name])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 6_000_000


def test_text_in_pieces_is_composed_as_a_whole_is():
    text = "e\u0301" + "\u2500" * 450 + "o\u0302\u0323 \u1100\u1161"
    assert composed(text) == unicodedata.normalize("NFC", text)


def test_a_boolean_is_not_offered_as_the_end_of_a_range():
    with pytest.raises(csp.PuzzleError, match="constant list of indexes") as caught:
        csp.loads("var xs[true] in bool")
    assert caught.value.hint is None
