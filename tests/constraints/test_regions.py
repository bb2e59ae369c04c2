"""Areas, joins, cycles, leading runs and shapes, against networkx and the plain evaluator."""

import pickle
import random
from itertools import compress, product

import networkx as nx
import pytest

import csp_engine as csp
from csp_engine.lowering.lower import Lowered
from csp_engine.model.deadline import Deadline
from tests.harness import check, check_every_way, ground

EDGES = "var e[lattice(2, 4)] in bool"
SHADED = "var g[1..3, 1..3] in bool"
DIGITS = "var g[1..2, 1..3] in 1..3"
CORNERS = "[(1, 1), (2, 2), (1, 3)]"


def answer(expression, declarations=""):
    return csp.loads(f"{declarations}\nask {expression}").solve().solutions[0].answers[0]


@pytest.mark.parametrize(
    ("declarations", "condition"),
    [
        (EDGES, "acyclic(e)"),
        (EDGES, "partition(e)"),
        (SHADED, "count(g[1]) + g[2, 2] in [0, 2] and 1 + count(g[3] ++ [g[3, 1]]) in [1, 4, 5]"),
        (EDGES, "area(e, (1, 1)) = 3"),
        (EDGES, "area(e, (1, 1)) > area(e, (2, 3)) + 1"),
        (EDGES, f"area(e, (2, 1), {CORNERS}) = 2"),
        (EDGES, "joined(e, (1, 1), (2, 4))"),
        (EDGES, "joined(e, (1, 1), (2, 2)) and not joined(e, (1, 1), (1, 3))"),
        (EDGES, "partition(e) and all(area(e, (r, c)) in [1, 3] for r in 1..2, c in 1..4)"),
        (EDGES, "partition(e) and joined(e, (1, 1), (2, 3)) and area(e, (1, 4)) = 2"),
        (SHADED, "g[2, 2] and area(g, (2, 2)) = 4"),
        (SHADED, "area(g, (1, 1)) = 2 and area(g, (3, 3)) >= 4"),
        (SHADED, "joined(g, (1, 1), (3, 3)) iff not joined(g, (1, 3), (3, 1))"),
        (SHADED, "connected(g, false)"),
        (SHADED, "leading(g[1]) + leading(g[2], false) = leading(flatten(g))"),
        (DIGITS, "all(g[p] = area(g, p) for p in cells(g))"),
        (DIGITS, f"all(area(g, p, {CORNERS}) = 1 for p in cells(g))"),
        (DIGITS, "area([[6 // (x - 1) for x in row] for row in g], (1, 2)) > 1"),
        (DIGITS, "area([[(x, 1) for x in g[1]], [none, (2, 1), (g[2, 3], 1)]], (1, 2)) = 3"),
        (DIGITS, "area([[area(g, (r, c)) for c in 1..3] for r in 1..2], (1, 1)) = 4"),
        (DIGITS, "connected(g, g[1, 1]) and leading(g[2], 2) = 1"),
        ("enum Hue: red, blue\nvar g[0..1, 2..4] in Hue", "area(g, (0, 2)) = area(g, (1, 4))"),
        ("var g[1..1, 1..2] in 1..70", "g[1, 1] = area(g, (1, 1)) and g[1, 2] < 5"),
    ],
)
def test_plain_negated_and_reified(declarations, condition):
    assert check_every_way(declarations, condition)


@pytest.mark.parametrize("seed", range(60))
def test_random_questions_about_one_board(seed):
    dice = random.Random(seed)
    declarations, x, width = dice.choice([(EDGES, "e", 4), (SHADED, "g", 3), (DIGITS, "g", 3)])
    cells = list(product((1, 2), range(1, width + 1)))
    rules = ["partition(e)"] if x == "e" and seed % 2 else []
    among = dice.choices(cells, k=3)
    for _ in range(dice.randint(2, 4)):
        p, q = dice.sample(cells, 2)
        sign = dice.choice(["=", "=", "!=", "<", ">"])
        rules += dice.choices(
            [
                f"area({x}, {p}) {sign} {dice.randint(2, 4)}",
                f"area({x}, {p}) {sign} area({x}, {q})",
                f"area({x}, {p}, {among}) {sign} 1",
                f"joined({x}, {p}, {q})",
                f"not joined({x}, {p}, {q})",
            ]
        )
    check("\nrule ".join([declarations, *rules]), seed, descents=30)


def test_paths_that_stay_apart():
    ends = "let ends = [(1, 1), (2, 2), (1, 3), (2, 4)]"
    apart = "joined(e, ends[i], ends[j]) iff (i < 3 iff j < 3) for (i, j) in pairs(1..4)"
    text = f"{EDGES}\n{ends}\nrule all({apart})\n"
    text += "rule joined(e, (2, 3), (1, 1)) or degree(e, (2, 1)) = 1"
    kinds = {type(each).__name__ for each in Lowered(ground(text), Deadline()).network.propagators}
    assert "Unclaimed" in kinds
    assert check(text, descents=40)


def test_the_meanings_against_networkx():
    asks = "ask (acyclic(e), partition(e), area(e, (1, 2)), joined(e, (1, 1), (2, 3)))"
    solutions = csp.loads(f"var e[lattice(2, 3)] in bool\n{asks}").solve(limit=None).solutions
    assert len(solutions) == 2**7
    for solution in solutions:
        edges = solution["e"]
        graph = nx.Graph(list(compress(edges, edges.values())))
        graph.add_nodes_from(product((1, 2), (1, 2, 3)))
        assert tuple(solution.answers[0]) == (
            nx.is_forest(graph),
            all(on == nx.has_path(graph, *edge) for edge, on in edges.items()),
            len(nx.node_connected_component(graph, (1, 2))),
            nx.has_path(graph, (1, 1), (2, 3)),
        )


def test_the_areas_of_a_board_share_one_propagator():
    each = "area([[x for x in row] for row in g], p) = 2 for p in cells(g)"
    puzzle = pickle.loads(pickle.dumps(ground(f"{DIGITS}\nrule all({each})")))
    kinds = [type(each).__name__ for each in Lowered(puzzle, Deadline()).network.propagators]
    assert kinds.count("Areas") == 1


def test_areas_in_python_and_in_a_state_puzzle():
    model = csp.Model()
    digit = model.array("digit", range(1, 5), range(1, 3), range(1, 3))
    for r, c in product((1, 2), (1, 2)):
        model.rule(digit[r, c] == csp.fn.area(digit, (r, c)))
    assert model.count() == 5  # one square, or a single cell in any corner
    text = """state g[1..2, 1..2] in bool = false
    move "shade {p}" for p in cells(g) { set g[p] = true }
    goal g[1, 1] and area(g, (1, 1)) = 3"""
    assert len(csp.loads(text).solve().solutions[0].moves) == 3


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("area(picture(['aab', 'bab']), (1, 1))", 3),
        ("area(picture(['aab', 'bab']), (1, 3), [(2, 1), (2, 3), (2, 3)])", 2),
        ("area(e, (9, 9)) + area(e, (9, 9), [(9, 9), (1, 1)]) + area(e, (1, 1), [])", 2),
        ("leading([true, true, false, true]) + leading([]) + leading([2, 2], 2)", 4),
        ("[len(polyominoes(n)) for n in 1..8]", [1, 1, 2, 5, 12, 35, 108, 369]),
        ("placements([(0, 0), (0, 1)], [(1, 1), (2, 1), (3, 3)])", [[(1, 1), (2, 1)]]),
        (
            "sum(len(placements(s, cells(picture(['....'] ++ ['....'])))) for s in polyominoes(4))",
            21,
        ),
        ("[len(seam) for seam in seams(picture(['aab', 'c.b']))]", [1, 1]),
        ("index_of([[1, 2], [3, 4]], [3, 4])", 2),
        ("index_of([[1, 2], [3, 4]], 3)", 3),
        ("cell((3, 4))", "r3c4"),
    ],
)
def test_on_constants(expression, value):
    assert answer(expression, EDGES) == value


def test_index_of_finds_a_row_of_unknowns():
    assert len(check_every_way("var g[3..4, 1..2] in 1..2", "index_of(g, [2, 1]) = 4")) == 3


def test_a_long_leading_run():
    assert csp.loads("var b[1..70] in bool\nrule leading(b) = 67").count() == 4


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("area(g, (4, 1))", "no cell"),
        ("area(g, (g[1, 1], 1))", "constant position"),
        ("area(g, (1, 1), (1, 2))", "joined"),
        ("area(3, (1, 1))", "grid"),
        ("acyclic(g)", "edges"),
        ("leading([1, 2])", "true or false"),
        ("polyominoes(0)", "0 cells"),
        ("polyominoes(11)", "limit"),
        ("placements([], cells(g))", "at least one"),
    ],
)
def test_a_mistake_is_named(expression, message):
    with pytest.raises(csp.PuzzleError) as raised:
        answer(expression, DIGITS)
    assert message in f"{raised.value} {raised.value.hint}"


def test_a_tiling_is_searched_by_its_tightest_cell():
    model = csp.loads("""
    let board = [(r, c) for r in 1..4, c in 1..10]
    let ways = [(i, w) for (i, s) in enumerate(polyominoes(5)[1..8]), w in placements(s, board)]
    var used[1..len(ways)] in bool
    for i in 1..8 { rule exactly(1, used[k] for (k, (j, w)) in enumerate(ways) if j = i) }
    for p in board { rule exactly(1, used[k] for (k, (j, w)) in enumerate(ways) if p in w) }
    """)
    chosen, by_clue = (model.solve(limit=None, branch=way) for way in ("auto", "clue"))
    assert len(chosen.solutions) == len(by_clue.solutions)
    assert chosen.stats.nodes < 1.2 * by_clue.stats.nodes


@pytest.mark.parametrize(
    ("declaration", "rule", "count"),
    [
        ("e[lattice(4, 4)] in bool", "partition(e) and all(area(e, p) = 4 for p in board)", 117),
        ("e[lattice(3, 3)] in bool", "acyclic(e) and area(e, (1, 1)) = 9", 192),
        ("g[1..3, 1..3] in 1..9", "all(g[p] = area(g, p) for p in cells(g))", 445),
    ],
)
def test_known_counts_of_tilings_spanning_trees_and_fillominoes(declaration, rule, count):
    board = "let board = [(r, c) for r in 1..4, c in 1..4]"
    assert csp.loads(f"{board}\nvar {declaration}\nrule {rule}").count() == count
