"""Pictures are read back by their geometry, and compared with the puzzle's data and solution."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import csp_engine as csp
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.reasoning.explaining.telling.replay import Notes

ROOT = Path(__file__).parents[2]
CELL = 44


def parsed(svg):
    assert svg.startswith("<svg ")
    return ElementTree.fromstring(svg)


def of_class(root, kind):
    return [element for element in root.iter() if element.get("class") == kind]


def texts(root):
    return [element.text for element in root.iter() if element.tag.endswith("}text")]


def cell_at(x, y, size=CELL, left=0, top=0):
    return int((float(y) - top) // size) + 1, int((float(x) - left) // size) + 1


def written(root, kind, **where):
    return {
        cell_at(text.get("x"), float(text.get("y")) - 4, **where): text.text
        for group in of_class(root, kind)
        for text in group
    }


def starts(root, kind):
    """Where each stroke of the paths of a class begins."""
    courses = "".join(path.get("d") for path in of_class(root, kind))
    return [(float(x), float(y)) for x, y in re.findall(r"M(-?[\d.]+) (-?[\d.]+)", courses)]


def segments(root, kind):
    courses = "".join(path.get("d") for path in of_class(root, kind))
    found = re.findall(r"M([\d.]+) ([\d.]+)L([\d.]+) ([\d.]+)", courses)
    return [tuple(map(float, ends)) for ends in found]


def symbols(root, name):
    moves = [each.get("transform") for each in of_class(root, name.replace(" ", "-"))]
    return {cell_at(*re.match(r"translate\((\S+) (\S+)\)", move).groups()) for move in moves}


def filled(root, kind, **where):
    return {cell_at(x + 1, y + 1, **where) for x, y in starts(root, kind)}


def by_cell(grid):
    if isinstance(grid, dict):
        return grid
    return {(r, c): value for r, row in enumerate(grid, 1) for c, value in enumerate(row, 1)}


def drawn_in_source(name, param):
    """The marks of a bundled puzzle's picture, straight from its file."""
    source = (ROOT / "puzzles" / f"{name}.csp").read_text()
    lines = re.search(rf'param {param} = """\n(.*?)\n"""', source, re.DOTALL)[1].splitlines()
    rows = [line.split() for line in lines if line.strip()]
    return {point: mark for point, mark in by_cell(rows).items() if mark != "."}


def solved(puzzle, **params):
    model = puzzle if isinstance(puzzle, csp.Model) else csp.load(puzzle, **params)
    solution = model.solve().solutions[0]
    return solution, parsed(solution.to_svg()), parsed(model.to_svg())


def from_text(tmp_path, text):
    (tmp_path / "puzzle.csp").write_text(text, "utf-8")
    return csp.load(tmp_path / "puzzle.csp")


def borders(plan):
    """The sides that part two areas, as strokes."""
    across = {(r, c) for (r, c) in plan if plan.get((r, c + 1), plan[r, c]) != plan[r, c]}
    down = {(r, c) for (r, c) in plan if plan.get((r + 1, c), plan[r, c]) != plan[r, c]}
    return {(c * CELL, (r - 1) * CELL, c * CELL, r * CELL) for r, c in across} | {
        ((c - 1) * CELL, r * CELL, c * CELL, r * CELL) for r, c in down
    }


def inner_outlines(root, size):
    rim = (0, size * CELL)
    return {
        (x, y, u, v)
        for x, y, u, v in segments(root, "regions")
        if not ((x == u and x in rim) or (y == v and y in rim))
    }


BUNDLED = sorted(
    path.stem
    for path in (ROOT / "puzzles").iterdir()
    if not re.search(r"^states?\b", path.read_text(), re.MULTILINE)
)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_blank_scales_stands_alone_and_holds_nothing_found(name):
    model = csp.load(name)
    root = parsed(model.to_svg())
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    assert root[0].get("fill") == "#fff"
    assert model.title in " ".join(texts(root))
    assert not [e for e in root.iter() if e.get("id") or e.tag.endswith(("style", "script"))]
    for kind in ("found", "shaded", "lines", "star", "lamp", "ticks", "crosses"):
        assert not of_class(root, kind)


def test_digits_are_in_their_cells_with_givens_in_bold_and_boxes_outlined():
    solution, picture, blank = solved("thermo-sudoku")
    givens = drawn_in_source("thermo-sudoku", "givens")
    digits = {point: str(digit) for point, digit in by_cell(solution["digit"]).items()}
    assert written(picture, "given") == written(blank, "given") == givens
    assert written(picture, "found") == {p: d for p, d in digits.items() if p not in givens}
    assert of_class(picture, "given")[0].get("font-weight") == "bold"
    boxes = {(r, c): ((r - 1) // 3, (c - 1) // 3) for r, c in digits}
    assert inner_outlines(blank, 9) == borders(boxes)
    bulbs = {cell_at(x, y) for x, y in starts(blank, "bulb")}
    assert bulbs == {(2, 3), (4, 7), (5, 6), (6, 1), (6, 2), (9, 4)}


def test_jigsaw_regions_are_outlined_and_nothing_is_guessed(tmp_path):
    plan = [list(row) for row in ("aaab", "cabb", "ccdb", "cddd")]
    text = f"""
        var d[1..4, 1..4] in 1..4
        for area in regions({plan}) {{ rule distinct(d[area]) }}
        rule distinct(d[i, i] for i in 1..4)
        clue d[1, 1] > d[1, 2]
    """
    blank = parsed(from_text(tmp_path, text.replace("'", '"')).to_svg())
    assert inner_outlines(blank, 4) == borders(by_cell(plan))
    assert not texts(of_class(blank, "board")[0]) and not of_class(blank, "sign")
    assert {"distinct(d[i, i] for i in 1..4)", "d[1, 1] > d[1, 2]"} <= set(texts(blank))


def test_cages_have_their_targets():
    blank = parsed(csp.load("kenken").to_svg())
    plan = drawn_in_source("kenken", "cages")
    source = (ROOT / "puzzles" / "kenken.csp").read_text()
    signs = {"+": "+", "-": "\u2212", "*": "\u00d7"}
    wanted = {
        min(point for point in plan if plan[point] == cage): target
        + signs[sign] * (list(plan.values()).count(cage) > 1)
        for cage, target, sign in re.findall(r'(\w): \((\d+), "(.)"\)', source)
    }
    assert written(blank, "clue") == wanted
    assert inner_outlines(blank, 6) == borders(plan)


def test_sums_of_runs_stand_in_their_walls():
    solution, picture, _ = solved("kakuro")
    assert written(picture, "found") == {p: str(d) for p, d in solution["digit"].items()}
    sums = {"across": {}, "down": {}}
    for text in of_class(picture, "given")[0]:
        x, y = float(text.get("x")), float(text.get("y"))
        sums["across" if x % CELL > y % CELL else "down"][cell_at(x, y)] = text.text
    for way, found in sums.items():
        assert found == {p: n for p, n in drawn_in_source("kakuro", way).items() if n != "#"}


def test_views_stand_on_the_side_that_they_are_from():
    blank = parsed(csp.load("skyscrapers").to_svg())
    found = written(blank, "clue", left=-CELL, top=-CELL)
    assert found == drawn_in_source("skyscrapers", "grid")


def test_sandwich_sums_stand_before_their_lines():
    across, down = [0, 35, *[None] * 7], [*[None] * 8, 2]
    blank = parsed(csp.load("sandwich-sudoku", across=across, down=down).to_svg())
    assert written(blank, "clue") == {(1, 0): "0", (2, 0): "35", (0, 9): "2"}


@pytest.mark.parametrize(("name", "array"), [("hitori", "shaded"), ("nurikabe", "sea")])
def test_shading_lies_under_its_numbers(name, array):
    solution, picture, blank = solved(name)
    assert filled(picture, "shaded") == {p for p, on in by_cell(solution[array]).items() if on}
    assert written(picture, "given") == written(blank, "given") == drawn_in_source(name, "grid")


def test_every_way_to_a_solution_keeps_the_numbers():
    model = csp.load("hitori")
    picture = model.solve().solutions[0].to_svg()
    assert next(model.solutions()).to_svg() == model.check().solutions[0].to_svg() == picture


def test_lamps_and_numbered_walls():
    solution, picture, blank = solved("akari")
    plan = drawn_in_source("akari", "grid")
    assert filled(blank, "printed") == plan.keys()
    assert written(blank, "given") == {p: mark for p, mark in plan.items() if mark != "#"}
    lamps = symbols(picture, "lamp")
    assert lamps == {point for point, lit in solution["lamp"].items() if lit}


def test_runs_are_listed_in_order_before_their_lines():
    _, picture, _ = solved("nonogram", across=[[1, 2], []], down=[[1], [], [1], [1]])
    assert filled(picture, "shaded") == {(1, 1), (1, 3), (1, 4)}
    clues = of_class(picture, "clue")[0]
    in_order = sorted(clues, key=lambda text: (float(text.get("y")), float(text.get("x"))))
    assert [text.text for text in in_order] == ["1", "0", "1", "1", "1", "2", "0"]


def lines_of(root, margin):
    ends = [[round((at - margin) / CELL) + 1 for at in line] for line in segments(root, "lines")]
    return sorted(((y, x), (v, u)) for x, y, u, v in ends)


def test_a_loop_runs_round_its_numbers():
    solution, picture, blank = solved("slitherlink")
    assert lines_of(picture, 0) == sorted(edge for edge, on in solution["fence"].items() if on)
    assert written(blank, "given") == drawn_in_source("slitherlink", "grid")


def test_pearls_lie_on_a_loop_through_the_cells():
    solution, picture, blank = solved("masyu")
    assert lines_of(picture, 22) == sorted(edge for edge, on in solution["path"].items() if on)
    pearls = dict.fromkeys(symbols(blank, "white circle"), "W")
    pearls |= dict.fromkeys(symbols(blank, "black circle"), "B")
    assert pearls == drawn_in_source("masyu", "grid")


def test_bridges_are_single_or_double():
    solution, picture, blank = solved("bridges")
    spans = [edge for edge, count in solution["bridges"].items() for _ in range(count)]
    assert lines_of(picture, 22) == sorted(spans)
    assert written(blank, "given") == drawn_in_source("bridges", "grid")


def pairs_marked(root, kind):
    """The names of the row and the column of each mark in a staircase."""
    side, head = of_class(root, "staircase")[0][-2:]
    rows, columns = (
        {float(text.get("y")): text.text for g in part if g.tag.endswith("}g") for text in g}
        for part in (side, head)
    )

    def nearest(names, at):
        return names[min(names, key=lambda y: abs(y - 5 - at))]

    shift = 10 if kind == "changed" else 3  # from where the mark begins to the middle of its box
    return {
        frozenset([nearest(rows, y + shift), nearest(columns, x + shift)])
        for x, y in starts(of_class(root, "staircase")[0], kind)
    }


def test_a_logic_grid_is_a_staircase_and_a_table():
    solution, picture, blank = solved("einstein")
    rows = [[str(value) for value in row.values()] for row in solution["entities"]]
    together = {frozenset([a, b]) for row in rows for a in row for b in row if a != b}
    assert pairs_marked(picture, "ticks") == together
    assert len(pairs_marked(picture, "crosses") - together) == 15 * 20
    assert texts(of_class(picture, "table")[0])[6:] == [value for row in rows for value in row]
    assert "Who keeps the fish? German" in texts(picture)
    assert texts(of_class(blank, "table")[0])[6:] == list("12345")
    assert {"The Swede keeps a dog", "15.", "Who keeps the fish? __________"} <= set(texts(blank))


def notes_of(said, changed=(), before=None):
    notes = Notes()
    notes.said, notes.changed, notes.before = said, dict.fromkeys(changed, ()), before or {}
    return notes


def test_progress_highlights_only_the_marks_that_changed():
    model = csp.Model()
    model.entities({"seat": [1, 2, 3], "who": ["Ann", "Bo", "Cy"], "pet": ["cat", "dog", "eel"]})
    ann, cat = model._puzzle.unknowns[0], model._puzzle.unknowns[3]
    before = {ann: [1, 2], cat: [2, 3]}
    root = parsed(
        Illustrator(model._puzzle).progress_svg(notes_of(before | {ann: [1]}, [ann], before))
    )
    new = {frozenset(pair) for pair in [("Ann", "1"), ("Ann", "2"), ("Ann", "cat")]}
    assert pairs_marked(root, "changed") == new
    assert pairs_marked(root, "ticks") == {frozenset(["Ann", "1"])}
    assert len(pairs_marked(root, "crosses")) == 4


def test_progress_pencils_in_candidates():
    model = csp.Model()
    model.array("x", range(1, 5), range(1, 3), range(1, 3))
    a, b, c, _ = model._puzzle.unknowns
    root = parsed(
        Illustrator(model._puzzle).progress_svg(notes_of({a: {4, 2}, b: [3], c: range(1, 5)}, [b]))
    )
    assert texts(of_class(root, "pencil")[0]) == ["2", "4"]
    assert written(root, "pencil").keys() == {(1, 1)}
    assert written(root, "found") == {(1, 2): "3"}
    assert filled(root, "changed") == {(1, 2)}


def test_anything_else_is_a_table_with_its_objective_and_answers():
    source = (ROOT / "puzzles" / "knapsack.yaml").read_text().partition("draw:")[0]
    solution, picture, blank = solved(csp.loads(source))
    cells = texts(of_class(picture, "table")[0])
    assert [cell for cell in cells if cell in ("true", "false")] == [
        str(taken).lower() for taken in solution["take"].values()
    ]
    assert f"Objective: {solution.objective}" in texts(picture)
    assert f"Weight in kg: {solution.answers[0]}" in texts(picture)
    assert "Maximize sum(worth[g] for g in goods if take[g])" in texts(blank)
    assert "true" not in texts(blank)


@pytest.mark.parametrize(
    "clues",
    [
        "for i in 1..3 { clue sum(rows(x)[i]) = count(a > 0 for a in rows(art)[i]) }",
        "clue x[1, 1] or x[2, 2]",
        "for p in cells(x), q in neighbours(x, p) { rule x[p] or x[q] }",
    ],
)
def test_a_constant_that_holds_the_solution_stays_out_of_the_blank(tmp_path, clues):
    text = f"let art = [[7, 7, 0], [0, 8, 0], [9, 0, 9]]\nvar x[1..3, 1..3] in bool\n{clues}"
    assert not of_class(parsed(from_text(tmp_path, text).to_svg()), "given")


def test_a_clue_without_a_mark_is_written_out_and_a_dropped_one_is_gone():
    model = csp.load("slitherlink")
    model.drop("(1, 1) is fenced on 3 of its sides")
    model.assume("degree(fence, (1, 1)) > 0")
    blank = parsed(model.to_svg())
    assert (1, 1) not in written(blank, "given")
    assert "degree(fence, (1, 1)) > 0" in " ".join(texts(of_class(blank, "clues")[0]))


def test_a_rule_of_many_passes_is_written_once():
    text = 'var x in 0..50\nfor i in 1..36 {\nrule "not {i}": x != i\nrule "small": x < 9 + i\n}'
    lines = texts(of_class(parsed(csp.loads(text).to_svg()), "clues")[0])
    assert lines == ["1.", "not 1, and 35 more like it", "2.", "small"]


def test_users_text_stays_text():
    odd = '<b>&"'
    model = csp.Model(odd)
    first, second = model.entities({odd: [odd, "\x00\x1b"], "\uffff": ["</svg>", "\ud800"]})
    model.var("<i>", [odd])
    model.clue(first[odd] == first[odd], odd)
    model.rule(model["<i>"] == odd, f"{odd}!")
    model.ask(second["</svg>"], f"{odd}?")
    for root in solved(model)[1:]:
        assert {odd, "</svg>", "<i>", "\\x00\\x1b", "\\uffff", "\\ud800"} <= set(texts(root))
        assert {e.tag.split("}")[1] for e in root.iter()} == {"svg", "rect", "g", "path", "text"}


def test_wide_text_is_wrapped_within_the_picture():
    model = csp.Model()
    model.clue(model.var("x", range(3)) > 1, "\u732b" * 100)
    root = parsed(model.to_svg())
    lines = texts(of_class(root, "clues")[0])[1:]
    assert "".join(lines) == "\u732b" * 100
    assert max(map(len, lines)) * 14 < float(root.get("width"))


@pytest.mark.parametrize("axes", [[range(2_000)], [range(200), range(200)]])
def test_too_large_a_picture_is_refused_and_a_notebook_shows_text(axes):
    model = csp.Model()
    model.array("x", bool, *axes)
    with pytest.raises(csp.PuzzleError, match="too large to draw"):
        model.to_svg()
    assert model._repr_svg_() is None


def test_notebooks_show_pictures_and_say_what_is_left_out():
    model = csp.load("queens", n=4)
    result = model.solve(limit=None)
    assert model._repr_svg_() == model.to_svg()
    assert result.solutions[1]._repr_svg_() == result.solutions[1].to_svg()
    picture = parsed(result._repr_svg_())
    assert "The first of 2 solutions." in texts(picture)
    assert symbols(picture, "queen") == set(enumerate(result.solutions[0]["column"], 1))
    assert csp.load("queens", n=3).solve()._repr_svg_() is None
    assert csp.load("hanoi")._repr_svg_() is None
    assert of_class(parsed(csp.load("water-jugs").solve()._repr_svg_()), "state")


def test_the_picture_in_the_docs_is_up_to_date():
    """To renew it: csp solve einstein --svg docs/images/einstein.svg --force"""
    picture = csp.load("einstein").solve().solutions[0].to_svg()
    assert (ROOT / "docs" / "images" / "einstein.svg").read_text("utf-8") == f"{picture}\n"
