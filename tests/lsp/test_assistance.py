"""Completion, hover, definitions and colours. In a text, `$` is the cursor."""

import re
from random import Random

import pytest

from csp_engine import resources
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.loading.drafts import bundled_drafts
from csp_engine.model.functions.table import FUNCTIONS
from csp_engine.model.marks import MARK_FORMS

GRID = """\
param n = 3
entities {
  seat: 1..n
  pet: dog, cat, "guinea pig"
}
# Not side by side.
define apart(a, b) = distance(a, b) > 1
var tip[1..n] in [low, high]
"""
YAML = "entities:\n  seat: 1..2\n  pet: [dog, guinea pig]\nlet:\n  two: 2\nclues:\n"


def offered(editor, text, name="puzzle.csp"):
    return {each.label: each for each in editor.ask("completion", text, name)}


@pytest.mark.parametrize(
    "rest",
    [
        "clue $",
        "clue dog is not $\nclue cat at 1",
        "clue distinct(dog, $\nclue cat at 1\nask n",
        "for k in 1..n {\n  clue (($",
        "clue ) (\nclue ] d$",
    ],
)
def test_items_names_and_functions_are_offered_in_a_broken_text(editor, rest):
    found = offered(editor, GRID + rest)
    assert {"dog", "pet", "n", "tip", "low", "apart", "odd", *FUNCTIONS} <= found.keys()
    assert found["guinea pig"].insert_text == '"guinea pig"'
    assert not {"a", "b", "clue"} & found.keys()


def test_what_is_offered_depends_on_the_place(editor):
    loop = GRID + "for (i, j) in pairs(1..n) {\n  let gap = j - i\n  clue %s\n}\nask %s"
    assert {"i", "j", "gap"} <= offered(editor, loop % ("$", "1")).keys()
    assert not {"i", "j", "gap"} & offered(editor, loop % ("true", "$")).keys()
    assert "each" in offered(editor, GRID + "ask sum(e$ for each in 1..n)")
    assert {"clue", "var", "goal", "when"} <= offered(editor, GRID + "c$").keys()
    assert offered(editor, GRID + "# a $") == {}
    assert offered(editor, GRID + 'clue "g$')["guinea pig"].insert_text == "guinea pig"
    assert {"digit", "box"} <= offered(editor, 'include "sudoku"\nclue $').keys()
    assert {"dog", "guinea pig", "two"} <= offered(editor, YAML + "  - dog is $", "a.yaml").keys()


def test_yaml_keys_and_files_to_include_are_offered(editor):
    assert {"variables", "clues"} <= offered(editor, YAML + "vari$", "a.yaml").keys()
    assert "two" in offered(editor, YAML + '  - "1 = tw$', "a.yaml")
    assert "its domain" in editor.ask("hover", "vari$ables:\n  x: 1..2", "a.yaml").contents.value
    (editor.folder / "base.csp").write_text("")
    assert {"base.csp", "sudoku"} <= offered(editor, 'include "$').keys()


def test_every_function_and_mark_has_its_docs(editor):
    found = offered(editor, "ask $")
    for name in [*FUNCTIONS, *BUILT_IN, *MARK_FORMS, "value"]:
        usage, meaning = found[name].documentation.value.split("\n\n")[:2]
        assert f"`{name}(" in usage and meaning.rpartition(": ")[2].strip(), name


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("rule dist$inct(tip)", "Holds when: No two are equal"),
        ("rule $odd(n)", "Not even."),
        ("rule apart$(dog, cat)", "# Not side by side.\ndefine apart(a, b) ="),
        ('clue "guinea p$ig" at 1', 'pet: dog, cat, "guinea pig"'),
        ("pre$fer dog at 1", "which a solution may break"),
        ("let sum = 2\nask s$um", "let sum = 2"),
        ("let sum = 2\nask s$um([sum])", "added up"),
        ('let odd = "```"\nask o$dd', '````csp\n# let, in puzzle.csp\nlet odd = "```"\n````'),
    ],
)
def test_hover(editor, rest, words):
    assert words in editor.ask("hover", GRID + rest).contents.value


@pytest.mark.parametrize(
    "text",
    [
        "param ^n = 2\nvar x in 1..$n",
        "let i = 1\nfor ^i in 1..2 { ask i$ }",
        "let ^i = 1\nfor i in 1..2 { ask i }\nask $i",
        "let a = 1\ndefine f(^a) = $a + 1",
        "let f = 1\ndefine ^f(a) = a\nask $f(f)",
        'enum Mood: "\N{FISH}", ^sad\nvar m in [sad]\nclue "\N{FISH}": m = s$ad',
        'for ^r in 1..2 { clue "row {r$}": true }',
        "draw text([k$ for ^k in 1..2], (1, 1))",
        "variables:\n  ^x: 1..3\nclues:\n  - x$ > 1",
    ],
)
def test_go_to_definition(editor, text):
    name = "a.yaml" if text.startswith("variables") else "a.csp"
    found = editor.ask("definition", text.replace("^", ""), name)
    above = text.replace("$", "").partition("^")[0].split("\n")
    place = len(above) - 1, len(above[-1].encode("utf-16-le")) // 2
    assert (found.uri, found.range.start.line, found.range.start.character) == (
        editor.uri(name),
        *place,
    )


def test_a_definition_may_be_in_an_included_file(editor):
    sudoku = resources.folder("puzzles") / "sudoku.csp"
    found = editor.ask("definition", 'include "sudoku"\nclue di$git[1, 1] = 5')
    assert found.uri == sudoku.as_uri()
    assert sudoku.read_text().split("\n")[found.range.start.line].startswith("var digit")
    (editor.folder / "my rules.csp").write_text("var x in 1..2")
    assert editor.ask("definition", 'include "my r$ules"').uri == editor.uri("my rules.csp")
    assert editor.ask("definition", "ask nob$ody") is None


def test_colours(editor):
    editor.write('let a = """\N{FISH}\nb""" # c')
    types = editor.types
    params = types.SemanticTokensParams(types.TextDocumentIdentifier(editor.uri("puzzle.csp")))
    data = editor.wait(editor.client.text_document_semantic_tokens_full_async(params)).data
    legend = editor.capabilities.semantic_tokens_provider.legend.token_types
    found = [(*data[k : k + 3], legend[data[k + 3]]) for k in range(0, len(data), 5)]
    assert found == [
        (0, 0, 3, "keyword"),
        (0, 8, 5, "string"),
        (1, 0, 4, "string"),
        (0, 5, 3, "comment"),
    ]


def test_any_bundled_puzzle_can_be_asked_about_while_it_is_cut_short(lsp_extra):
    from pygls.workspace import PositionCodec

    from csp_engine.lsp.assistance import Cursor
    from csp_engine.lsp.documents import Document

    random = Random(1)
    for draft in bundled_drafts():
        cut = random.randrange(len(draft.text))
        document = Document(draft.name, draft.text[:cut], PositionCodec())
        cursor = Cursor(document, document.position(cut))
        found = {each.label for each in cursor.completions()}
        cursor.hover(), cursor.definition()
        before, _, line = draft.text[:cut].rpartition("\n")
        if not re.search('[#"]', line):
            assert set(re.findall(r"(?m)^param (\w+) = \d+$", before)) <= found, draft.name
