"""State puzzles from Python, with networkx as the oracle."""

import random
import time
import traceback
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import pytest

import csp_engine as csp

WALK = """
param n = 3
state r in 0..n = 0
state c in 0..n = 0
move "down" { set r = r + 1 }
move "right" { set c = c + 1 }
always not (r = 1 and c = 1)
goal r = n and c = n
ask "sum": r + c
"""


def random_graph(seed, weights):
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(14, 0.2, seed, directed=True)
    for _, _, data in graph.edges(data=True):
        data["weight"] = rng.choice(weights)
    return graph


def cheapest(graph, source, target, weight):
    if not nx.has_path(graph, source, target):
        return []
    return sorted(nx.all_shortest_paths(graph, source, target, weight))


def endless(**more):
    return csp.state_puzzle(1, lambda n: [2 * n, 2 * n + 1], 0, **more)


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "dijkstra", "astar", "idastar"])
@pytest.mark.parametrize("seed", range(12))
def test_cheapest_paths_are_those_of_networkx(seed, algorithm):
    weighted = algorithm != "bfs" and seed % 3 > 0
    graph = random_graph(seed, [1, 2, Fraction(3, 2)] if weighted else [1])
    remaining = nx.shortest_path_length(graph, target=13, weight="weight")
    model = csp.state_puzzle(
        0,
        graph.successors,
        13 if seed % 2 else lambda node: node == 13,
        cost=(lambda a, b: graph[a][b]["weight"]) if weighted else None,
        estimate=(lambda node: remaining.get(node, 0) // 2) if "star" in algorithm else None,
    )
    expected = cheapest(graph, 0, 13, "weight")
    result = model.solve(limit=None, algorithm=algorithm)
    assert (result.status, result.complete) == ("optimal" if expected else "unsatisfiable", True)
    assert sorted(solution.states for solution in result.solutions) == expected
    assert model.count(algorithm=algorithm) == len(expected)
    for solution in result.solutions:
        assert solution.moves == list(map(str, solution.states[1:]))
        assert (solution.cost, solution["state"]) == (remaining[0], 13)


def test_a_file_agrees_with_its_own_graph_and_with_one_built_apart():
    model = csp.loads(WALK)
    grid = nx.DiGraph(edge for edge in nx.grid_2d_graph(4, 4).edges if (1, 1) not in edge)
    graph = model.to_networkx()
    place = {node: (state["r"], state["c"]) for node, state in graph.nodes(data="state")}
    assert sorted((place[a], place[b]) for a, b in graph.edges()) == sorted(grid.edges)
    assert [place[node] for node, goal in graph.nodes(data="goal") if goal] == [(3, 3)]
    solutions = list(model.solutions())
    walks = [[(state["r"], state["c"]) for state in each.states] for each in solutions]
    assert sorted(walks) == cheapest(grid, (0, 0), (3, 3), None)
    for solution, walk in zip(solutions, walks, strict=True):
        assert solution.moves == ["down" if a[0] < b[0] else "right" for a, b in pairwise(walk)]
        assert (solution.cost, solution.answers, solution.values) == (6, [6], {"r": 3, "c": 3})


def test_a_start_that_is_ruled_out_reaches_nothing():
    model = csp.loads(WALK + "always r + c > 0")
    assert (model.solve().status, model.count()) == ("unsatisfiable", 0)
    assert len(model.to_networkx()) == 0


def test_a_start_that_is_a_goal_needs_no_moves():
    (solution,) = csp.state_puzzle("a", lambda _: [], "a").solutions()
    assert (solution.moves, solution.cost, solution.states) == ([], 0, ["a"])


def test_moves_are_labelled_and_costed_by_their_keys():
    prices = {"walk": 0.1, "ride": 0.3}
    model = csp.state_puzzle(
        0, lambda n: dict.fromkeys(prices, n + 1), 3, cost=lambda _, move: prices[move]
    )
    (solution,) = model.solutions()
    assert (solution.moves, solution.cost) == (["walk"] * 3, Fraction(3, 10))


def test_an_estimate_that_overshoots_is_not_trusted():
    model = csp.state_puzzle(0, lambda n: [n + 1], 3, estimate=lambda n: 10 * (3 - n))
    with pytest.warns(UserWarning, match="estimate"):
        result = model.solve(limit=None)
    assert (result.status, result.complete) == ("solved", False)


@pytest.mark.parametrize("role", ["successors", "goal", "cost", "estimate"])
def test_an_exception_keeps_its_traceback(role):
    def broken(*_):
        raise KeyError("mine")

    given = {"successors": lambda n: [n + 1], "goal": 3} | {role: broken}
    with pytest.raises(KeyError, match="mine") as caught:
        csp.state_puzzle(0, **given).solve()
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"start": [0]}, "not hashable"),
        ({"goal": {3}}, "not hashable"),
        ({"successors": lambda n: [[n]]}, "not hashable"),
        ({"successors": lambda n: None}, "returned None"),
        ({"cost": lambda *_: -1}, "negative"),
        ({"cost": lambda *_: "1"}, "not a finite number"),
        ({"estimate": lambda _: float("nan")}, "not a finite number"),
    ],
)
def test_bad_functions_are_named(given, message):
    with pytest.raises(csp.PuzzleError, match=message):
        csp.state_puzzle(**{"start": 0, "successors": lambda n: [n + 1], "goal": 3} | given).solve()


def test_limits_are_not_answers():
    result = endless().solve(timeout=0.05)
    assert (result.status, result.complete) == ("unknown", False)
    with pytest.raises(csp.LimitError, match="memory"):
        endless().count(memory=1)
    with pytest.raises(csp.LimitError, match="time"):
        endless().to_networkx(timeout=0.05)
    with pytest.raises(csp.LimitError, match="memory"):
        csp.loads(WALK, n=40).to_networkx(memory=2)


def test_a_slow_function_is_not_called_after_the_time_limit():
    calls = []

    def slow(n):
        calls.append(n)
        time.sleep(0.02)
        return [n + 1]

    assert csp.state_puzzle(0, slow, -1).solve(timeout=0.05).status == "unknown"
    assert len(calls) <= 3


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: csp.loads(WALK).solve(seed=1),
        lambda: csp.loads(WALK).count(branch="clue"),
        lambda: csp.loads(WALK).solve(algorithm="dfs"),
        lambda: csp.loads(WALK).assume("r = 1"),
        lambda: csp.loads(WALK).var("x", bool),
        lambda: csp.loads(WALK).minimize(1),
        lambda: csp.load("queens").solve(algorithm="bfs"),
        lambda: csp.load("queens").count(memory=10),
        lambda: csp.load("queens").to_networkx(),
    ],
)
def test_what_does_not_apply_is_refused(misuse):
    with pytest.raises(csp.PuzzleError, match=r"state|algorithm"):
        misuse()
