"""Values are drawn from their shape."""

import pytest

from csp_engine.render.edges import draw_edges
from csp_engine.render.style import ASCII, BOXES, glyphs_for


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("ask [[true, true], [false, true]]", ["████", "· ██"]),
        ("ask [[true, 12], [3, none]]", ["███12", " 3  ·"]),
        ("ask {a: 4.25, b: 5, c: 1/3}", ["a  4.25", "b  5.00", "c   1/3"]),
        ("ask [[1, 2], [30, 4]]", [" 1  2", "30  4"]),
        ("var x[[(1, 1), (2, 1), (2, 2)]] in 7..7", ["7 ░░", "7 7"]),
        ("var e[lattice(2, 2)] in bool\nrule all(e)", ["┌───┐", "│   │", "└───┘"]),
        ("var e[lattice(1, 3)] in bool\nrule e[((1, 1), (1, 2))] and count(e) = 1", ["╶───╴   ·"]),
        ("var e[lattice(1, 3)] in 2..2", ["2═══4═══2"]),
        ("var e[lattice(1, 2)] in 5..5", ["((1, 1), (1, 2))  5"]),
        ("var e[pairs(1..3)] in bool\nrule e[(1, 3)] and count(e) = 1", ["1 - 3"]),
        ("var x[[(999999999, 1)]] in 7..7", ["(999999999, 1)  7"]),
    ],
)
def test_a_shape_is_drawn(csp, text, lines):
    prefix = "hidden var unused in 1..1\n"
    shown = csp("solve", "-", text=prefix + text).stdout.splitlines()[1:]
    assert shown == [f"  {line}" for line in lines]


def test_lines_that_cross_are_not_drawn():
    assert draw_edges({((1, 2), (3, 2)): 1, ((2, 1), (2, 3)): 1}, BOXES) is None


@pytest.mark.parametrize(("encoding", "glyphs"), [("utf-16", BOXES), ("cp1252", ASCII)])
def test_the_encoding_picks_the_glyphs(encoding, glyphs):
    assert glyphs_for(encoding) is glyphs


def test_an_ascii_output_gets_ascii_drawings(start):
    process = start("solve", "slitherlink", "--set", 'grid="4"', env={"PYTHONIOENCODING": "ascii"})
    assert process.communicate(timeout=30)[0].split()[2:] == [b"+---+", b"|", b"|", b"+---+"]
