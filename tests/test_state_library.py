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
    "lights-out": 5,
    "missionaries": 11,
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
