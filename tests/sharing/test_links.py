"""Links, held to the site's own code."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import csp_engine as csp
from csp_engine.links.genres import GENRES
from csp_engine.links.urls import read_link, write_link
from tests.conftest import CHECKOUT

PZPR = CHECKOUT / "build/pzpr/node_modules/pzpr"
SITE = "https://puzz.link/p?"
SMALL = "slither/3/3/j327d"
SHADING = ["aqre", "canal-view", "chocona", "heyawake", "hitori", "kuromasu", "kurotto", "lits"]
SHADING += ["nonogram", "norinori", "nurikabe", "nurimisaki", "shimaguni"]
LOOPS = ["balance-loop", "castle-wall", "country-road", "geradeweg", "masyu", "moon-or-sun"]
LOOPS += ["simple-loop", "slitherlink"]
NEWER = ["aqre", "araf", "balance-loop", "battleships", "canal-view", "castle-wall", "geradeweg"]
NEWER += ["magnets", "minesweeper", "nonogram", "nurimisaki", "simple-loop", "snake", "suguru"]
NEWER += ["tents"]


@pytest.fixture(scope="module")
def site():
    if not (shutil.which("node") and PZPR.is_dir()):
        pytest.skip("needs `node` on PATH, and `make pzpr`")
    command, pipe = ["node", Path(__file__).with_name("site.cjs"), PZPR], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as node:

        def ask(link, **answer):
            print(json.dumps({"link": link, **answer}), file=node.stdin, flush=True)
            reply = json.loads(node.stdout.readline())
            if reply is None and read_link(link)[0] in NEWER:
                pytest.skip("this genre is newer than the `pzpr` package")
            return reply

        yield ask


def body(link):
    return link.partition("?")[2].rstrip("/").split("/")[1:]


def flat(grid):
    return [value for row in grid for value in row]


@pytest.mark.parametrize("name", GENRES)
def test_a_link_gives_back_its_puzzle(name):
    model = csp.load(name)
    back = csp.load(model.to_link())
    assert [x.values for x in back.solve(limit=2).solutions] == [model.solve().solutions[0].values]


@pytest.mark.parametrize("name", GENRES)
def test_a_bundled_puzzle_comes_back_from_the_site(name, site):
    link = csp.load(name).to_link()
    seen = site(link)
    assert body(seen["link"]) == body(link)
    assert read_link(seen["link"]) == read_link(link)
    rooms = flat(read_link(link)[1].get("rooms", []))
    own = [[at for at, room in enumerate(rooms) if room == k] for k in set(rooms)]
    assert not rooms or sorted(own) == sorted(map(sorted, seen["rooms"]))


@pytest.mark.parametrize("name", SHADING + LOOPS)
def test_the_site_accepts_our_answer_and_no_less(name, site):
    model = csp.load(name)
    [values] = model.solve().solutions[0].values.values()
    if name in LOOPS:
        kind, marks = "lines", [edge for edge, is_used in values.items() if is_used]
    else:
        rows = enumerate(values, 1)
        kind, marks = "shaded", [(r, c) for r, row in rows for c, x in enumerate(row, 1) if x]
    assert site(model.to_link(), **{kind: marks})["isSolved"]
    assert not site(model.to_link(), **{kind: marks[1:]})["isSolved"]


@pytest.mark.parametrize(
    ("name", "most"), [("nurikabe", 300), ("slitherlink", 4), ("akari", 4), ("fillomino", 40)]
)
def test_random_boards_mean_the_same_on_the_site(name, most, site):
    draw = random.Random(name)
    for _ in range(25):
        height, width, share = draw.randint(1, 20), draw.randint(1, 20), draw.random() ** 3
        grid = [
            [draw.randint(1, most) if draw.random() < share else None for _ in range(width)]
            for _ in range(height)
        ]
        seen = site(write_link(name, {"grid": grid}))
        assert (seen["size"], seen["numbers"]) == ([height, width], [x or -1 for x in flat(grid)])
        assert read_link(seen["link"]) == (name, {"grid": grid})


@pytest.mark.parametrize(
    "pasted",
    [
        f"http://pzv.jp/p.html?{SMALL}",
        f"https://pzprxs.vercel.app/p?{SMALL}/",
        f"puzz.link/p?{SMALL}",
        f" <{SITE}{SMALL}>\r\n",
        SITE + SMALL.replace("slither", "slither_edit"),
        SITE + SMALL.replace("slither", "slitherlink_play"),
        SITE + SMALL.replace("/", "%2F"),
        f"{SITE}{SMALL}&fbclid=abc",
    ],
)
def test_a_link_as_people_paste_it(pasted):
    assert csp.load(pasted).to_link() == csp.loads(pasted).to_link() == SITE + SMALL


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("slither/3/3/j32", "cut off"),
        ("slither/3/3", "cut off"),
        ("slither/3/3/j327d3", "does not fit"),
        ("slither/3/3/j3!7d", "does not fit"),
        ("slither/v:/3/3/j327d", "variant"),
        ("slither/f/3/3/j327d", "variant"),
        ("slither/99999999/3/j327d", "side"),
        ("slither/0/3/j327d", "side"),
        ("slithr/3/3/j327d", "no bundled genre"),
        ("nurikabe/2/2/.i", "no number"),
        ("sudoku/6/6/zv", "not square"),
        ("", "no puzz.link URL"),
    ],
)
def test_a_bad_link_names_its_cause(query, cause):
    with pytest.raises(csp.PuzzleError, match=cause):
        csp.load(SITE + query)


@pytest.mark.parametrize("name", GENRES)
def test_a_link_cut_anywhere_is_never_another_puzzle(name):
    link = csp.load(name).to_link()
    for end in range(len(SITE), len(link)):
        try:
            genre, params = read_link(link[:end])
        except csp.PuzzleError:
            continue
        assert (genre, params) == read_link(link), link[:end]


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("sudoku", {"box": 2}),
        ("skyscrapers", {"n": 4}),
        *[(each, {"height": 5, "width": 6}) for each in ("slitherlink", "masyu", "nurikabe")],
        ("fillomino", {"height": 5, "width": 6}),
    ],
)
def test_a_generated_puzzle_has_a_link(name, params):
    made = csp.load(f"{name}-generator", **params).generate(seed=1)
    solutions = csp.load(csp.loads(made.source).to_link()).solve(limit=2).solutions
    assert [each.values for each in solutions] == [made.solution.values]


def test_another_puzzle_gets_no_link():
    with pytest.raises(csp.PuzzleError, match="no genre that has links"):
        csp.load("einstein").to_link()
    variant = csp.loads('include "sudoku" with box = 2, givens = none\nrule digit[1, 1] < 3')
    with pytest.raises(csp.PuzzleError, match="another puzzle"):
        variant.to_link()
