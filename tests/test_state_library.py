"""Every bundled state puzzle, against a known figure or its rules restated for networkx."""

from fractions import Fraction
from itertools import pairwise, permutations, product

import networkx as nx
import pytest

import csp_engine as csp

# The cost of each one's own instance.
COSTS = {
    "bridge-and-torch": 17,
    "hanoi": 7,
    "klotski": 116,
    "lights-out": 5,
    "missionaries": 11,
    "peg-solitaire": 5,
    "pocket-cube": 11,
    "rush-hour": 16,
    "sliding-puzzle": 31,
    "twenty-four": 3,
    "water-jugs": 6,
    "wolf-goat-cabbage": 7,
}


def solved(name, **params):
    model = csp.load(name, **params)
    result = model.solve()
    assert result.status in ("optimal", "unsatisfiable") and not model.warnings
    return result.solutions[0] if result.solutions else None


def cost(name, **params):
    solution = solved(name, **params)
    return None if solution is None else solution.cost


def distances(start, successors):
    graph, waiting = nx.DiGraph(), [start]
    graph.add_node(start)
    for state in waiting:
        for after in successors(state):
            if after not in graph:
                waiting.append(after)
            graph.add_edge(state, after)
    return nx.single_source_shortest_path_length(graph, start)


def changed(state, changes):
    return tuple(changes.get(place, value) for place, value in enumerate(state))


@pytest.mark.parametrize("name", COSTS)
def test_a_bundled_state_puzzle(name):
    assert cost(name) == COSTS[name]


@pytest.mark.parametrize(("pegs", "adjacent"), list(product([3, 4], [False, True])))
def test_hanoi_from_any_start(pegs, adjacent):
    def successors(state):
        for a, b in permutations(range(1, pegs + 1), 2):
            fits = a in state and (b not in state or state.index(a) < state.index(b))
            if fits and (abs(a - b) == 1 or not adjacent):
                yield changed(state, {state.index(a): b})

    for start, moves in sorted(distances((pegs,) * 3, successors).items())[::7]:
        assert cost("hanoi", pegs=pegs, start=list(start), adjacent=adjacent) == moves


def test_the_24_game_is_exact():
    hand = [3, 3, 8, 8]
    for move in solved("twenty-four").moves:
        a, op, b, _, result = (word.strip("()") for word in move.split())
        a, b = Fraction(a), Fraction(b)
        hand.remove(a)
        hand.remove(b)
        hand.append({"+": a + b, "-": a - b, "*": a * b, "/": a / b}[op])
        assert hand[-1] == Fraction(result)
    assert hand == [24]
    assert cost("twenty-four", cards=[1, 1, 1, 1]) is None


def test_river_crossings():
    assert csp.load("wolf-goat-cabbage").count() == 2
    assert csp.load("missionaries").count() == 4
    assert cost("missionaries", each=4) is None
    assert cost("missionaries", each=5, seats=3) == 11
    assert cost("bridge-and-torch", minutes=[1, 2, 5, 8]) == 15
    assert cost("bridge-and-torch", minutes=[1, 3, 6, 8, 12]) == 29


@pytest.mark.parametrize(("size", "target"), [([4, 9], 6), ([2, 6], 3), ([6, 10, 15], 7)])
def test_water_jugs(size, target):
    def successors(water):
        for a, b in permutations(range(len(size)), 2):
            amount = min(water[a], size[b] - water[b])
            for changes in ({a: 0}, {a: size[a]}, {a: water[a] - amount, b: water[b] + amount}):
                yield changed(water, changes)

    reached = distances((0,) * len(size), successors)
    fewest = min((moves for water, moves in reached.items() if target in water), default=None)
    assert cost("water-jugs", size=size, target=target) == fewest


def test_lights_out():
    board = nx.grid_2d_graph(2, 3)
    presses = distances(frozenset(), lambda lit: [lit ^ {p, *board[p]} for p in board])
    for marks in list(product("#.", repeat=6))[::5]:
        lit = frozenset(p for p, mark in zip(board, marks, strict=True) if mark == "#")
        grid = ["".join(marks[:3]), "".join(marks[3:])]
        assert cost("lights-out", grid=grid) == presses.get(lit)


@pytest.mark.parametrize("width", [2, 3])
def test_the_sliding_puzzle_at_other_sizes(width):
    def successors(tiles):
        gap = tiles.index(0)
        for place, tile in enumerate(tiles):
            if abs(place // width - gap // width) + abs(place % width - gap % width) == 1:
                yield changed(tiles, {gap: tile, place: 0})

    slides = distances((1, 2, 3, 4, 5, 0), successors)
    for tiles in list(permutations(range(6)))[::71]:
        rows = [list(tiles[a:b]) for a, b in pairwise(range(0, 7, width))]
        assert cost("sliding-puzzle", tiles=rows) == slides.get(tiles)


def test_an_unsolvable_fifteen_puzzle_is_ruled_out_at_once():
    swapped = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 15, 14, 0]]
    assert csp.load("sliding-puzzle", tiles=swapped).solve(timeout=20).status == "unsatisfiable"
    assert cost("sliding-puzzle", tiles=[*swapped[:2], [9, 10, 11, 0], [13, 14, 15, 12]]) == 1


def test_peg_solitaire():
    holes = list(product(range(3), range(4)))

    def successors(pegs):
        for (r, c), (down, right) in product(pegs, [(0, 1), (1, 0), (0, -1), (-1, 0)]):
            over, to = (r + down, c + right), (r + 2 * down, c + 2 * right)
            if over in pegs and to in holes and to not in pegs:
                yield pegs - {(r, c), over} | {to}

    outcomes = set()
    for gap in holes[::2]:
        marks = {**dict.fromkeys(holes, "o"), gap: "."}
        grid = ["".join(marks.get((r, c), "#") for c in range(5)) for r in range(3)]
        reached = distances(frozenset(holes) - {gap}, successors)
        fewest = min((moves for pegs, moves in reached.items() if len(pegs) == 1), default=None)
        assert cost("peg-solitaire", grid=grid) == fewest
        outcomes.add(fewest)
    assert outcomes == {None, 10}


@pytest.mark.parametrize(
    "grid",
    [
        "AA...B C..D.B CXXD.B C..D.. E...FF E.GGG.",
        "..A.. XXA.B ....B .CCC.",
        "..A. XXA. ..A.",
    ],
)
def test_rush_hour(grid):
    rows = grid.split()
    lot = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    names = ["X", *sorted(set(lot.values()) - {"X", "."})]

    def successors(cars):
        for k, car in enumerate(cars):
            free = set(lot).difference(*cars[:k], *cars[k + 1 :])
            down, right = car[1][0] - car[0][0], car[1][1] - car[0][1]
            for sign in (1, -1):
                slid = tuple((r + sign * down, c + sign * right) for r, c in car)
                if free.issuperset(slid):
                    yield changed(cars, {k: slid})

    reached = distances(tuple(tuple(p for p in lot if lot[p] == x) for x in names), successors)
    out = [moves for cars, moves in reached.items() if cars[0][-1][1] == len(rows[0]) - 1]
    assert cost("rush-hour", grid=rows) == min(out, default=None)


def test_klotski_s_blocks_never_overlap_or_leave_the_tray():
    sizes = dict(zip("AXBCDEFGHI", ["21", "22", "21", "21", "12", "21", *["11"] * 4], strict=True))
    states = solved("klotski").states
    for state in states:
        taken = [
            (state["row"][block] + r, state["column"][block] + c)
            for block, (height, width) in sizes.items()
            for r, c in product(range(int(height)), range(int(width)))
        ]
        assert len(set(taken) & set(product(range(1, 6), range(1, 5)))) == 18
    for before, after in pairwise(states):
        assert sum(abs(before[k][b] - after[k][b]) for k in before for b in sizes) == 1


def test_the_pocket_cube_undoes_a_turn_however_it_is_held():
    # The top has been turned clockwise, with red on top and white in front.
    net = ["..RR....", "..RR....", "WWGGYYBB", "BBWWGGYY", "..OO....", "..OO...."]
    assert solved("pocket-cube", net=net).moves == ["U'"]
