"""The pencil-puzzle genres against their plain checkers, which share no code with the engine."""

import random
from itertools import compress, product

import pytest

import csp_engine as csp
from csp_engine.loading.files import PuzzleFile
from tests.genres import CHECKERS, board

GRIDS = ("grid", "rooms", "arrows", "colours")
SIDES = ("top", "bottom", "left", "right")
# Their grids say what the board is, and hold no clue that can be left out.
FIXED_GRID = {"araf", "dominosa", "nurimisaki", "numberlink", "simple-loop", "snake", "tatamibari"}
FIXED_GRID |= {"moon-or-sun", "shakashaka", "str8ts", "thermometers", "yajilin"}
# A corner of their board is no puzzle of the genre, or has too many fillings to try.
NOT_CROPPED = {"dominosa", "easy-as-abc", "galaxies", "jigsaw-sudoku", "magnets", "str8ts"}
NOT_CROPPED |= {"numberlink", "snake", "thermometers"}


def default(genre):
    """Its params as plain data."""
    names = PuzzleFile.named(genre).params
    asks = [f"ask picture({name})" if name in GRIDS else f"ask {name}" for name in names]
    solution = csp.loads("\n".join([f'include "{genre}"', *asks])).solve().solutions[0]
    return dict(zip(names, solution.answers, strict=True))


def thinned(genre, params, dice):
    """With about half of its clues."""
    params = dict(params)
    for side in set(SIDES) & set(params):
        params[side] = [dice.choice([n, None]) for n in params[side]]
    if "grid" in params and genre not in FIXED_GRID:
        kept = [[dice.random() < 0.5 for _ in row] for row in params["grid"]]
        for name in {"grid", "arrows", "colours"} & set(params):
            params[name] = [
                [v if keep else None for v, keep in zip(*rows, strict=True)]
                for rows in zip(params[name], kept, strict=True)
            ]
    return params


@pytest.mark.parametrize("genre", sorted(CHECKERS))
def test_its_own_puzzle_has_one_solution(genre):
    model = csp.load(genre)
    (solution,) = model.solve(limit=2).solutions
    assert not model.warnings
    assert CHECKERS[genre](default(genre), **board.shown(solution))


@pytest.mark.parametrize("genre", sorted(CHECKERS))
def test_with_fewer_clues_each_solution_keeps_the_rules(genre):
    params = thinned(genre, default(genre), random.Random(genre))
    solutions = csp.load(genre, **params).solve(limit=40, seed=1).solutions
    assert solutions
    assert all(CHECKERS[genre](params, **board.shown(each)) for each in solutions)


def fillings(name, height, width, values):
    cells = list(product(range(1, height + 1), range(1, width + 1)))
    if name not in board.EDGE_ARRAYS:
        return [dict(zip(cells, row, strict=True)) for row in product(values, repeat=len(cells))]
    edges = [(p, q) for p in cells for q in board.neighbours(p) if p < q and q in cells]
    return [set(compress(edges, row)) for row in product([0, 1], repeat=len(edges))]


@pytest.mark.parametrize("genre", sorted(CHECKERS.keys() - NOT_CROPPED))
def test_on_a_small_board_it_finds_all_that_keep_the_rules(genre):
    whole, dice = default(genre), random.Random(genre)
    (name,) = csp.load(genre).solve().solutions[0].values
    height, width = (2, 2) if name == "digit" else (3, 3)
    every = fillings(name, height, width, range(5) if name == "digit" else [False, True])
    corners = genre in ("creek", "slant")
    for _ in range(4):
        params = thinned(genre, whole, dice)
        top, left = dice.randint(0, 2), dice.randint(0, 2)
        for grid in set(GRIDS) & set(params):
            rows = params[grid][top : top + height + corners]
            params[grid] = [row[left : left + width + corners] for row in rows]
        params |= {side: params[side][:3] for side in set(SIDES) & set(params)}
        if "rooms" in params:  # cropping may have cut a room in two
            marks = board.cells(params["rooms"])
            rooms = board.groups(marks, lambda p, q, marks=marks: marks[p] == marks[q])
            for number, room in enumerate(rooms):
                for r, c in room:
                    params["rooms"][r - 1][c - 1] = number
        solutions = csp.load(genre, **params).solve(limit=None).solutions
        found = [board.shown(each)[name] for each in solutions]
        expected = [each for each in every if CHECKERS[genre](params, **{name: each})]
        assert len(found) == len(expected), params
        assert all(each in expected for each in found), params


@pytest.mark.parametrize(
    ("genre", "name"),
    [("yin-yang", "grid"), ("tatamibari", "grid")]
    + [(genre, "colours") for genre in ("balance-loop", "castle-wall", "shingoki", "str8ts")],
)
def test_a_mark_that_the_genre_lacks_is_refused(genre, name):
    params = default(genre)
    params[name] = [[mark and "Z" for mark in row] for row in params[name]]
    with pytest.raises(csp.PuzzleError, match="Z"):
        csp.load(genre, **params)
