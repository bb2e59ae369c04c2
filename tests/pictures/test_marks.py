"""`draw` and `drawn as`, in text, YAML and Python."""

import copy
import pickle

import pytest

import csp_engine as csp
from csp_engine import mark
from csp_engine.model.marks import MARK_FORMS
from csp_engine.pictures.canvas import CONFLICT
from csp_engine.pictures.moves import state_drawer
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.pictures.symbols import COLOURS, SYMBOLS
from csp_engine.pictures.walkthrough import walk_through
from csp_engine.reasoning.explaining.explainer import Explainer
from csp_engine.solving.limits import Limits
from tests.pictures.test_puzzles import (
    ROOT,
    filled,
    inner_outlines,
    notes_of,
    of_class,
    parsed,
    segments,
    solved,
    symbols,
    texts,
    written,
)

GRID = "var x[1..2, 1..2] in bool\n"
TEXT = f"""{GRID}
clue "top": x[1, 1] and not x[1, 2]
  drawn as text(7, (1, 1)), symbol("cross", (1, 2))
rule "bottom": x[2, 1] and x[2, 2]
draw shade(x)
"""
YAML = """
variables:
  x[1..2, 1..2]: bool
clues:
  - top: x[1, 1] and not x[1, 2]
    drawn as: text(7, (1, 1)), symbol("cross", (1, 2))
rules:
  - bottom: x[2, 1] and x[2, 2]
draw: shade(x)
"""


def in_python():
    model = csp.Model()
    x = model.array("x", bool, range(1, 3), range(1, 3))
    marks = [mark.text(7, (1, 1)), mark.symbol("cross", (1, 2))]
    model.clue(x[1, 1] & ~x[1, 2], "top", drawn_as=marks)
    model.rule(x[2, 1] & x[2, 2], "bottom")
    model.draw(mark.shade(x))
    return model


def blank_of(text):
    return parsed(csp.loads(text).to_svg())


@pytest.mark.parametrize("make", [lambda: csp.loads(TEXT), lambda: csp.loads(YAML), in_python])
@pytest.mark.parametrize("twin", [lambda m: m, copy.copy, lambda m: pickle.loads(pickle.dumps(m))])
def test_marks_mean_the_same_everywhere_and_go_with_their_clue(make, twin):
    model = twin(make())
    _, picture, blank = solved(model)
    assert written(blank, "given") == {(1, 1): "7"} and symbols(blank, "cross") == {(1, 2)}
    assert texts(of_class(blank, "clues")[0]) == ["1.", "bottom"]
    assert not filled(blank, "shaded") and filled(picture, "shaded") == {(1, 1), (2, 1), (2, 2)}
    assert of_class(picture, "given")[0][0].get("fill") == "#fff"
    model.drop("top")
    assert "7" not in texts(parsed(twin(model).to_svg()))


def test_marks_added_to_a_loaded_model_are_copied():
    model = csp.loads(TEXT)
    model.draw(mark.symbol("star", (2, 2)))
    assert symbols(parsed(copy.copy(model).to_svg()), "star") == {(2, 2)}


def test_the_new_words_are_still_names():
    text = """
        var draw, drawn, as, on, corners in 0..1
        define text(a) = a = 1
        let path = 1
        rule text(draw) and drawn = as and on = path and corners = drawn drawn as text(as, (1, 1))
    """
    assert csp.loads(text).count() == 2
    assert csp.loads("variables: {x: 1..3}\nrules:\n- draw: x > 1\n- drawn as: x < 3").count() == 1


def test_solving_reads_no_mark():
    text = GRID + "for i in 1..10 ** 12 { draw text(i, (1, 1)) }\nrule x[1, 1] drawn as text(1 / 0)"
    assert csp.loads(text).count() == 8


def test_a_mark_appears_once_its_unknowns_are_known():
    model = csp.loads(
        GRID + 'for p in cells(x) { draw symbol(if x[p] then "falling" else "rising", p) }\n'
        'if x[1, 1] and x[1, 2] { draw text("both", (0, 1)) }\ngiven x from {(2, 2): false}'
    )
    blank = parsed(model.to_svg())
    assert symbols(blank, "rising") == {(2, 2)} and not of_class(blank, "clues")
    a, b, *_ = model._puzzle.unknowns
    half, whole = (
        parsed(Illustrator(model._puzzle).progress_svg(notes_of(known)))
        for known in ({a: [True]}, {a: [True], b: [True]})
    )
    assert symbols(half, "falling") == {(1, 1)} and not filled(half, "shaded")
    assert "both" in texts(whole) and "both" not in texts(half)


def test_a_given_that_shows_nothing_is_written_out():
    assert "dry" in texts(
        blank_of(
            GRID + 'clue "dry": not x[1, 1]\ndraw symbol(none, (1, 1))\n'
            'for p in cells(x) if x[p] { draw symbol("water", p) }'
        )
    )


def test_borders_of_an_edge_array_are_where_it_is_false():
    text = "var e[lattice(2, 2)] in bool\nrule all(e[k] iff k[1] != (1, 1) for k in lattice(2, 2))"
    _, picture, blank = solved(csp.loads(text + "\ndraw borders(e)"))
    assert inner_outlines(picture, 2) == {(44, 0, 44, 44), (0, 44, 44, 44)}
    assert not segments(picture, "lines") and not segments(blank, "regions")
    assert of_class(blank, "frame")[0].get("d") == "M0 0h88v88h-88z"


SUNS = """
var x[1..2, 1..2] in 1..2
define look(g) = [[if v = 1 then "sun" else "moon" for v in row] for row in g]
"""


def test_each_cell_of_a_given_has_its_own_marks():
    model = csp.loads(
        SUNS + "given x from [[1, 2], [2, 1]] drawn as symbol(look([[1, 2], [2, 1]]))"
    )
    model.drop("x[1, 1] = 1")
    _, picture, blank = solved(model)
    assert symbols(blank, "sun") == {(2, 2)}
    assert written(picture, "found").keys() == {(1, 1)}


def test_a_cell_that_its_given_does_not_mark_keeps_its_value():
    text = "variables:\n  x[1..2, 1..2]: 1..2\ngiven:\n  x: [[1, 0], [0, 2]]\n"
    blank = blank_of(text + '  drawn as: symbol("star", (1, 1))')
    assert symbols(blank, "star") == {(1, 1)} and written(blank, "given") == {(2, 2): "2"}


def test_marks_go_into_generated_files():
    text = SUNS + "candidates { given x from value(x) drawn as symbol(look(value(x))) }\n"
    text += 'for r in 1..2 {\nrule "row {r}": x[r, 1] != x[r, 2]\ndraw text(r, (r, 0))\n}'
    model = csp.loads(text)
    model.drop("row 1")
    blank = blank_of(model.generate().source)
    assert len(of_class(blank, "sun") + of_class(blank, "moon")) == 3
    assert written(blank, "clue") == {(1, 0): "1", (2, 0): "2"}
    made = csp.load("slitherlink-generator", height=3, width=3).generate()
    assert len(written(blank_of(made.source), "given")) == len(made.clues)


def test_a_step_and_a_conflict_light_the_marks_that_they_use():
    model = csp.loads(TEXT + 'clue "spare": x[2, 1] or x[1, 2] drawn as text(1, (2, 2))')
    explainer = Explainer(model._session, Limits())
    slides = walk_through(explainer, explainer.run(False, None))
    lit = {slide.uses[0].label: filled(parsed(slide.svg), "lit") for slide in slides}
    assert lit == {"top": {(1, 1), (1, 2)}, "bottom": set()}
    model.assume("x[1, 2] or not x[1, 1]")
    svg = Illustrator(model._puzzle).conflict_svg(model.check().conflict)
    assert filled(parsed(svg), "lit") == {(1, 1), (1, 2)}


def test_a_state_puzzle_is_drawn_in_each_state():
    model = csp.loads("""
        state at in 1..4 = 1
        move "hop" for k in 1..2 { set at = at + k }
        goal at = 4
        for c in 1..4 if c = at { draw box((1, c), (1, c), c) }
    """)
    solution = model.solve().solutions[0]
    wanted = [str(state["at"]) for state in solution.states]
    assert [texts(each)[1] for each in of_class(parsed(solution.to_svg()), "state")] == wanted
    steps = [parsed(state_drawer(solution._data)(k)) for k in range(3)]
    assert len({step.get("viewBox") for step in steps}) == 1
    assert [of_class(step, "box")[0].get("stroke") == CONFLICT for step in steps] == [
        False,
        True,
        True,
    ]
    assert texts(parsed(model.to_svg())) == ["1"]


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("draw txet(1, (1, 1))", "no mark `txet`", "did you mean `text`"),
        ("draw lines(x, 2)", "does not take 2 arguments", "`lines(edges)`"),
        ("draw x", "expected `(`", "a mark is a call"),
        ("ask x drawn as text(x)", "only a rule, a clue or a `given`", "`draw`"),
        ('draw symbol("stars", (1, 1))', "no symbol", "did you mean `star`"),
        ('draw shade("teal", (1, 1))', "no colour", '"grey"'),
        ('draw path([(1, 1)], "thermo")', "no style of path", "`thermometer`"),
        ("draw text(3)", "expected a grid", "`text(value, place)`"),
        ("draw text(3, 4)", "expected a place", "(row, column)"),
        ("draw lines(x)", "an array over edges", "lattice"),
        ("draw cage([(1, 1/2)])", "whole cells", "positions"),
        ("draw text(1, (10 ** 400, 1))", "too far away", "cells"),
    ],
)
def test_a_mistake_is_placed_and_has_a_mend(line, message, hint):
    with pytest.raises(csp.PuzzleError) as caught:
        blank_of(GRID + line)
    assert caught.value.line == 2 and message in caught.value.message and hint in caught.value.hint


def test_users_text_in_marks_stays_text():
    model, odd = csp.Model(), '<b>&"'
    model.draw(mark.text(odd, (1, 1)), mark.note(odd, (1, 2)), mark.cage([(2, 2)], odd))
    model.draw(mark.box((3, 1), (3, 2), odd), mark.caption(odd))
    assert texts(parsed(model.to_svg())).count(odd) == 5


def test_every_mark_symbol_and_colour_is_documented():
    page = (ROOT / "docs" / "pictures.md").read_text("utf-8")
    names = [f"`{name}(" for name in MARK_FORMS] + [f'`"{x}"`' for x in [*SYMBOLS, *COLOURS]]
    assert [name for name in names if name not in page] == []
