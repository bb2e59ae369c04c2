"""Every search, packed and not, against networkx on seeded random state puzzles."""

import random

import networkx as nx
import pytest

from csp_engine import PuzzleError
from csp_engine.model.deadline import MemoryLimitError
from csp_engine.statespace.finder import ALGORITHMS, Finder
from tests.harness import ground

NUMBERS = [
    "x", "y", "x + 1", "y - 1", "x + y", "2 * x - y", "x * y", "x // y", "(x + 2) % y",
    "min(x, y, 2)", "max(x, y) - 1", "(if on then x else y)", "[x, y, 3][y]", "x / y", "2", "0",
    "abs(x - y)", "index_of([y, 1, x], 1)", "y ** 2",
]  # fmt: skip
CONDITIONS = [
    "true", "on", "not on", "x < y", "x != 1", "x + y <= 3 or on", "on iff x > y", "side = up",
    "x + y in [1, 4]", "distinct(x, y, 1)", "[on, x = y][x]", "x > 0 and y != 2",
]  # fmt: skip
COSTS = ["1", "2", "abs(x) + 1", "0.5", "(y + 2) / 3"]


def random_puzzle(seed):
    dice = random.Random(seed)
    lines = [
        "enum Side: up, down",
        f"state x in {dice.choice(['-2..5', '0..3', '-600..600'])} = 1",
        f"state y in {dice.choice(['0..4', '[0, 1, 2, 4]'])} = 2",
        "state on in bool = false",
        "state side in Side = up",
        "always x in -4..8 and not (x = 3 and on)",
    ]
    for number in range(6):
        body = [f"when {dice.choice(CONDITIONS)}"]
        body += [
            f"set {name} = {dice.choice(NUMBERS)}" for name in dice.sample("xy", 1 + number % 2)
        ]
        body += [
            dice.choice(["set on = not on", "set side = if on then up else down", "when true"])
        ]
        body += [f"cost {dice.choice(COSTS)}"] * (seed % 3 == 0)
        lines += [f'move "{number % 5}" {{', *body, "}"]
    lines.append(
        dice.choice(["goal x = 0 and y = 1 and on and side = up", "goal x + y = 1 and on"])
    )
    lines += ["estimate ((not on) + (x + y != 1)) // 2 / 3"] * (seed % 2)
    return "\n".join(lines)


def graph_of(system):
    graph = nx.MultiDiGraph()
    graph.add_node(system.start)
    waiting = [system.start]
    while waiting:
        state = waiting.pop()
        for step in system.successors(state):
            if step.state not in graph:
                waiting.append(step.state)
            graph.add_edge(state, step.state, label=step.label.text(), weight=step.cost)
    return graph


def cheapest_sequences(system, graph):
    costs = nx.single_source_dijkstra_path_length(graph, system.start)
    best = min([cost for state, cost in costs.items() if system.is_goal(state)], default=None)
    found, waiting = set(), [(system.start, ())]
    while waiting and best is not None:
        state, labels = waiting.pop()
        if system.is_goal(state):
            found |= {labels} if costs[state] == best else set()
            continue
        for _, target, edge in graph.out_edges(state, data=True):
            if costs[state] + edge["weight"] == costs[target] <= best:
                waiting.append((target, (*labels, edge["label"])))
    return best, found


def finder(system, algorithm="auto", memory=100):
    return Finder(system, algorithm, memory, lambda: None)


@pytest.mark.parametrize("batch", range(6))
def test_against_networkx(batch):
    ran = set()
    for seed in range(12 * batch, 12 * batch + 12):
        packed, plain = ground(random_puzzle(seed)).system, ground(random_puzzle(seed)).system
        plain.rules = None
        graph = graph_of(plain)
        best, expected = cheapest_sequences(plain, graph)
        for system in (packed, plain):
            reachable = finder(system).explore()
            assert (reachable.size, reachable.edge_count) == (len(graph), graph.number_of_edges())
            assert finder(system).count() == len(expected)
            for algorithm in ALGORITHMS:
                if algorithm == "idastar" and best is None and len(graph) > 8:
                    continue
                try:
                    paths = list(finder(system, algorithm).paths())
                except PuzzleError:
                    assert algorithm in ("bfs", "bidirectional")
                    continue
                assert sorted(tuple(path.labels) for path in paths) == sorted(expected)
                assert {path.cost for path in paths} == ({best} if expected else set())
                ran |= {(algorithm, system.rules is not None)} if expected else set()
    assert {("bfs", True), ("astar", True), ("idastar", True), ("dijkstra", False)} <= ran


SLIDER = """
state tile[1..2, 1..4] in 0..7 = [[7, 6, 5, 4], [3, 2, 0, 1]]
move "{tile[q]}" for p in cells(tile), q in neighbours(tile, p) {
  when tile[p] = 0
  set tile[p] = tile[q]
  set tile[q] = 0
}
goal flatten(tile) = [7, 0, 3, 4, 6, 2, 1, 5]
"""
HOME = "let home = [(1, 2), (2, 3), (2, 2), (1, 3), (1, 4), (2, 4), (2, 1), (1, 1)]\n"
MANHATTAN = """estimate sum(
  abs(home[tile[r, c] + 1][1] - r) + abs(home[tile[r, c] + 1][2] - c)
  for (r, c) in cells(tile) if tile[r, c] != 0)"""


def test_from_both_ends_and_by_an_estimate_updated_term_by_term():
    system = ground(SLIDER + HOME + MANHATTAN).system
    searches = {name: finder(system, name) for name in ALGORITHMS}
    costs = {name: next(search.paths()).cost for name, search in searches.items()}
    assert set(costs.values()) == {costs["bfs"]}
    assert searches["bidirectional"].nodes < searches["bfs"].nodes > searches["astar"].nodes
    assert not any(search.overshot for search in searches.values())


COUNTER = 'state n in 0..10**9 = 0\nmove "up" for k in 1..2 { set n = n + k }\ngoal n = 40000'


def test_the_memory_limit_ends_in_an_error_or_in_ida_star():
    with pytest.raises(MemoryLimitError):
        next(finder(ground(COUNTER).system, memory=1).paths())
    fan = COUNTER.replace("1..2", "1..40").replace("40000", "48000")
    search = finder(ground(fan + "\nestimate (48039 - n) // 40").system, memory=1)
    assert (next(search.paths()).cost, search.algorithm) == (1200, "idastar")


def test_an_estimate_that_overshoots_is_noticed():
    search = finder(ground(COUNTER.replace("40000", "6") + "\nestimate 6 - n").system)
    assert next(search.paths()).cost == 3
    assert search.overshot


def test_a_cycle_of_free_moves_cannot_be_counted():
    text = 'state a, b in bool = false\nmove "a" {\nset a = not a\ncost 0\n}\n'
    system = ground(text + 'move "b" { set b = true }\ngoal b').system
    assert next(finder(system).paths()).cost == 1
    with pytest.raises(PuzzleError, match="endless"):
        finder(system).count()
