"""Pictures of a state puzzle's solution, read back as XML and compared with its states."""

import re
from xml.etree import ElementTree

import pytest

import csp_engine as csp
from csp_engine import resources
from csp_engine.pictures.canvas import HIGHLIGHT
from csp_engine.pictures.moves import moves_svg, state_drawer


def solved(name, **params):
    """A bundled puzzle, without the marks at its end."""
    (path,) = resources.folder("puzzles").glob(f"{name}.*")
    text = re.split(r"\n(?:for .*\s*(?:let .*\s*)?)?draw ", path.read_text("utf-8"))[0]
    return csp.loads(text, **params).solve().solutions[0]


def panels(svg):
    """For each state its caption, and each box's value, whether it is highlighted, and place."""
    found = []
    for state in ElementTree.fromstring(svg).iterfind(".//{*}g[@class='state']"):
        boxes = []
        for shape in state.iterfind("{*}g[@class='part']/*"):
            if shape.tag.endswith("rect"):
                boxes.append(
                    ["false", shape.get("fill") == HIGHLIGHT, shape.get("x"), shape.get("y")]
                )
            else:
                boxes[-1][0] = shape.text or "true"
        found.append((state.find("{*}text").text, boxes))
    return found


def flat(value):
    if isinstance(value, (dict, list)):
        entries = value.values() if isinstance(value, dict) else value
        return [leaf for entry in entries for leaf in flat(entry)]
    return [str(value).lower()]


@pytest.mark.parametrize(
    "name",
    ["hanoi", "water-jugs", "missionaries", "wolf-goat-cabbage", "bridge-and-torch", "lights-out"],
)
def test_each_state_is_shown_with_its_move_and_its_changes(name):
    solution = solved(name)
    states = [flat(state) for state in solution.states]
    captions = ["Start", *(f"{n}. {move}" for n, move in enumerate(solution.moves, 1))]
    steps = [state_drawer(solution)(index) for index in range(len(states))]
    assert len({ElementTree.fromstring(step).get("viewBox") for step in steps}) == 1
    for drawn in (panels(moves_svg(solution)), [panels(step)[0] for step in steps]):
        assert [caption for caption, _ in drawn] == captions
        for (_, boxes), before, after in zip(drawn, [states[0], *states], states, strict=False):
            expected = [[new, new != old] for old, new in zip(before, after, strict=True)]
            assert [box[:2] for box in boxes] == expected


def test_a_grid_is_a_grid():
    [(_, boxes)] = panels(state_drawer(solved("sliding-puzzle", tiles=[[1, 2, 3], [4, 0, 5]]))(1))
    assert [box[0] for box in boxes] == list("123450")
    assert (len({box[2] for box in boxes}), len({box[3] for box in boxes})) == (3, 2)


def test_in_a_list_that_shrinks_only_the_new_value_is_highlighted():
    solution = solved("twenty-four")
    for (_, boxes), move in zip(panels(moves_svg(solution))[1:], solution.moves, strict=True):
        assert [box[0] for box in boxes if box[1]] == [move.split(" = ")[1]]


@pytest.mark.parametrize("end", ['<b>&"', ('<b>&"', 1), (('<b>&"',), (2,)), frozenset(['<b>&"'])])
def test_any_state_from_python_is_drawn_and_markup_stays_text(end):
    solution = csp.state_puzzle((), lambda _: {'<b>&"': end}, goal=end).solve().solutions[0]
    for svg in (moves_svg(solution), state_drawer(solution)(1)):
        caption, boxes = panels(svg)[-1]
        assert caption == '1. <b>&"' and '<b>&"' in boxes[0][0]
        assert svg.startswith("<svg") and not any(s in svg for s in ("<b>", " id=", "<style"))


def test_too_many_moves_are_refused_but_each_step_can_be_shown():
    solution = csp.state_puzzle(0, lambda n: [n + 1], goal=1101).solve().solutions[0]
    with pytest.raises(csp.PuzzleError, match="1,101 moves are too many"):
        moves_svg(solution)
    assert panels(state_drawer(solution)(1101))[0][1][0][:2] == ["1101", True]
