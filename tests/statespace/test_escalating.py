"""Symmetry, operators, pages and pattern databases, against exhaustive search of small systems."""

import random
import re

import networkx as nx
import pytest

import csp_engine as csp
from csp_engine.model.deadline import MemoryLimitError
from csp_engine.solving.limits import Limits
from csp_engine.solving.routes import RouteEnumeration
from csp_engine.statespace.escalating.campaign import Patience
from csp_engine.statespace.escalating.shelf import Shelf
from csp_engine.statespace.escalating.study import Study
from csp_engine.statespace.finder import Finder
from csp_engine.statespace.space import NO_ESTIMATE
from tests.harness import ground
from tests.statespace.test_searches import graph_of, random_puzzle

HASTY = Patience(0, 3, [40, 40, 300, 300, 3000])


def sliding(dice):
    """Tiles, some alike, slide along the edges of a random graph, some of them one way."""
    tiles = [0, *[dice.choice([1, 2, 3, 4, 5, 6, 6]) for _ in range(5)]]
    edges = [(p, p % 6 + 1) for p in range(1, 7)]
    edges += [tuple(dice.sample(range(1, 7), 2)) for _ in range(5)]
    goal = dice.sample(list(enumerate(dice.sample(tiles, 6), 1)), dice.choice([3, 6, 6]))
    has_gap = dice.random() < 0.3
    return f"""
    state tile[1..6] in 0..6 = {tiles}
    {"state gap in 1..6 = 1" * has_gap}
    move "{{p}} {{q}}" for (p, q) in {edges} {{
      when {"gap = p" if has_gap else "tile[p] = 0"}
      set tile[p] = tile[q]
      set tile[q] = 0
      {"set gap = q" * has_gap}
      cost {dice.choice(["1", "1", "1", "tile[q]", "p / 2", "40 * tile[q] + 1"])}
    }}
    goal all(tile[p] = t for (p, t) in {goal})
    """


def permuting(dice):
    values = [dice.randint(1, 5) for _ in range(5)]
    cycles = [dice.sample(range(1, 6), dice.randint(2, 5)) for _ in range(3)]
    return f"""
    state x[1..5] in 1..5 = {values}
    state twist in 0..2 = 0
    move "{{c}}" for c in {cycles} {{
      for i in 1..len(c) {{ set x[c[i]] = x[c[i % len(c) + 1]] }}
      set twist = (twist + {dice.choice(["0", "len(c)", "x[1]"])}) % 3
    }}
    goal x = {dice.sample(values, 5)} and twist = 0
    {dice.choice(["", "always x[1] + x[2] != 7 or twist = 0"])}
    """


def towers(dice):
    """Pegs are alike unless a rule, a cost or the goal tells them apart."""
    pegs = dice.choice([4, 5])
    return f"""
    state peg[1..4] in 1..{pegs} = {[dice.randint(1, pegs) for _ in range(4)]}
    move "{{d}} {{to}}" for d in 1..4, to in 1..{pegs} {{
      when peg[d] != to and all(peg[s] != peg[d] and peg[s] != to for s in 1..d - 1)
      when {dice.choice(["true", "true", "d != 2 or to != 3", "(to - peg[d]) % 4 != 3"])}
      set peg[d] = to
      cost {dice.choice(["1", "1", "1", "d", "1 + (to = 2)"])}
    }}
    goal {dice.choice(["all(p = 1 for p in peg)", "peg[4] = 1", "peg[4] = peg[1] + 1"])}
    {dice.choice(["", "", "always peg[3] != 2 or peg[4] != 2"])}
    """


def pieces(dice):
    """Pieces on a ring, alike unless they jump differently."""
    jumps = [dice.choice([[1], [1], [-1, 1], [-1, 2]]) for _ in range(3)]
    apart = dice.choice(["distinct(at)", "all(a != b for (a, b) in pairs(at))"])
    goal = dice.choice(["at[1] = 0", "all(a >= 4 for a in at)", "sum(at) = 15", "at = [6, 4, 5]"])
    return f"""
    state at[1..3] in 0..6 = {dice.sample(range(7), 3)}
    state tired[1..3] in bool = false
    move "{{b}} {{jump}}" for b in 1..3, jump in {jumps}[b] {{
      when not tired[b]
      set at[b] = (at[b] + jump) % 7
      set tired[b] = at[b] = 3
    }}
    move "rest {{b}}" for b in 1..3 {{ set tired[b] = false }}
    always {apart}
    goal {goal}
    {dice.choice(["", "estimate at[2] < 4 and sum(at) < 6 and at[1] != 0"])}
    """


def arithmetic(dice):
    return random_puzzle(dice.randrange(1000)).replace("-600..600", "-9..9")


KINDS = [sliding, permuting, towers, pieces, arithmetic]


def cases(kind):
    """Each a system, its graph by the plain evaluator, and the cost from each state to a goal."""
    for seed in range(14):
        text = kind(random.Random(seed))
        system = ground(text).system
        if system.rules is None or not system.start_is_allowed:
            continue
        graph = graph_of(system)
        goals = [state for state in graph if system.is_goal(state)]
        to_go = nx.multi_source_dijkstra_path_length(graph.reverse(), goals) if goals else {}
        yield system, graph, to_go


def hasty(system, algorithm="auto", memory=100, pulse=lambda: None):
    finder = Finder(system, algorithm, memory, pulse)
    finder.patience = HASTY
    return finder


def studied(system):
    finder = Finder(system, "auto", 100, lambda: None)
    reachable = finder.explore()
    packed, nodes = reachable._space, reachable._nodes
    keys = [nodes.keys[at * packed.words : (at + 1) * packed.words] for at in range(nodes.count)]
    return Study(packed, finder.meter), finder.meter, {packed.state(key, 0): key for key in keys}


@pytest.mark.parametrize("kind", KINDS)
def test_no_database_overshoots_in_any_state(kind):
    exact = 0
    for system, _, to_go in cases(kind):
        study, meter, keys = studied(system)
        if study.anatomy is None:
            continue
        packed = study.space.packed
        shelf = Shelf(study.anatomy, packed.layout, meter.memory, HASTY.entries)
        while shelf.plans:
            shelf.grow(meter)
            for state, cost in to_go.items():
                bound = shelf.bound.value(keys[state], 0) if shelf.bound else 0
                assert bound <= cost * packed.scale
                exact += 1 < bound == cost * packed.scale
    assert exact > 20


@pytest.mark.parametrize("kind", KINDS)
def test_operators_give_the_same_edges_both_ways(kind):
    for system, graph, _ in cases(kind):
        study, _, keys = studied(system)
        edges, packed = study.space.edges, study.space.packed
        for state, key in list(keys.items())[::5]:
            edges.expand(key, 0, NO_ESTIMATE)
            after = {packed.state(edges.keys, at * edges.words) for at in range(edges.count)}
            assert after | {state} == {*graph.successors(state), state}
            if edges.is_reversible:
                edges.expand_back(key, 0)
                before = {packed.state(edges.keys, at * edges.words) for at in range(edges.count)}
                assert before & set(graph) | {state} == {*graph.predecessors(state), state}


@pytest.mark.parametrize("kind", KINDS)
def test_every_search_finds_a_real_cheapest_path(kind):
    for system, graph, to_go in cases(kind):
        best = to_go.get(system.start)
        for algorithm in ["auto", "astar", "dijkstra", "bfs", "bidirectional", "idastar"]:
            if algorithm == "idastar" and (best is None or best > 6):
                continue
            try:
                path = next(hasty(system, algorithm).paths(), None)
            except csp.PuzzleError:
                assert algorithm in ("bfs", "bidirectional")
                continue
            assert (path and path.cost) == best
            states = {system.start}
            for label in path.labels if path else []:
                edges = graph.out_edges(states, data="label")
                states = {target for _, target, said in edges if said == label}
            assert path is None or (path.end in states and system.is_goal(path.end))


@pytest.mark.parametrize("kind", [towers, pieces])
def test_the_states_of_a_class_are_equally_far_from_a_goal(kind):
    merged = 0
    for system, _, to_go in cases(kind):
        study, _, keys = studied(system)
        classes = {}
        for state, key in keys.items():
            study.space._settle(key, 0)
            assert classes.setdefault(tuple(key), to_go.get(state)) == to_go.get(state)
        merged += 2 * len(classes) < len(keys)
    assert merged


def test_a_mark_seven_layers_deeper_is_a_dead_end():
    text = """
    state n in 0..40 = 0
    state side in bool = false
    move "back" { set n = n - 6 }
    move "on" { set n = n + 1 }
    move "turn" { when n = 20
      set side = true }
    goal n = 30 and side
    """
    for algorithm in ("bfs", "bidirectional"):
        assert next(hasty(ground(text).system, algorithm).paths()).cost == 31


def test_a_move_may_permute_many_parts_and_be_searched_from_both_ends():
    assert csp.load("pocket-cube").solve(algorithm="bidirectional").solutions[0].cost == 11


def test_listing_and_counting_keep_every_state():
    system = ground(towers(random.Random(3))).system
    plain = Finder(system, "auto", 100, lambda: None)
    assert sorted(x.labels for x in hasty(system).paths()) == sorted(
        x.labels for x in plain.paths()
    )
    assert hasty(system).count() == plain.count()


FIFTEEN = """
state tile[1..4, 1..4] in 0..15 = [[14, 13, 15, 7], [11, 12, 9, 5], [6, 0, 2, 1], [4, 8, 10, 3]]
move "{tile[q]}" for p in cells(tile), q in neighbours(tile, p) {
  when tile[p] = 0
  set tile[p] = tile[q]
  set tile[q] = 0
}
goal flatten(tile) = 0..15
"""


def test_databases_are_shared_between_starts_but_not_between_goals():
    def solve(start, goal="0..15"):
        text = re.sub(r"= \[\[.*", f"= [{start}[4 * r - 3..4 * r] for r in 1..4]", FIFTEEN)
        building = []
        finder = Finder(ground(text.replace("= 0..15", f"= {goal}")).system, "astar", 100,
                        lambda: building.append(finder.meter.tabled))  # fmt: skip
        finder.patience = Patience(0, 0, [1 << 16])
        return next(finder.paths()).cost, any(building)

    assert solve([1, 2, 3, 0, *range(4, 16)]) == (3, True)
    assert solve([1, 2, 3, 7, 4, 5, 6, 0, *range(8, 16)]) == (4, False)
    assert solve(list(range(16)), [1, 2, 3, 0, *range(4, 16)]) == (3, True)


def test_an_interruption_ends_the_building_of_a_table():
    limits, interrupted = Limits(), []

    def watch():
        if limits.tabled > 1000:
            interrupted.append(limits.tabled)
            limits.interrupt()

    limits.progress = watch
    search = RouteEnumeration(ground(FIFTEEN).system, limits, "astar")
    search.finder().patience = Patience(0, 0, [1 << 28])
    assert search.take(1) == [] and limits.reached == "time"
    assert len(interrupted) == 1


def test_tables_stay_within_the_memory():
    held = []
    finder = Finder(ground(FIFTEEN).system, "astar", 2, lambda: held.append(finder.meter.held))
    finder.patience = Patience(0, 0, [1 << 28])
    with pytest.raises(MemoryLimitError):
        next(finder.paths())
    assert finder.nodes > 1000 and max(held) <= 2 << 20


def test_costs_that_no_search_meets_do_not_refine_the_unit():
    text = 'state n in 1..400 = 1\nmove "up" {\nset n = n + 1\ncost 1 / max(1, n - 9)\n}'
    assert next(hasty(ground(text + "\nalways n < 11\ngoal n = 10").system).paths()).cost == 9
