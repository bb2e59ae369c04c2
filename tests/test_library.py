"""Every bundled puzzle, against a known figure or the genre's rules restated in plain Python."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations, groupby, pairwise, permutations, product, takewhile
from math import prod

import networkx as nx
import pytest

import csp_engine as csp
from csp_engine.api.library import bundled_puzzles
from tests.test_generating import SMALL as GENERATORS
from tests.test_state_library import COSTS as STATE_PUZZLES

WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
# How many solutions those have that are not meant to have one; None if too many to count here.
COUNTS = {
    "job-shop": None,
    "knights-tour": None,
    "magic-square": 8,
    "map-colouring": 18,
    "queens": 92,
}
TESTED_ELSEWHERE = {*STATE_PUZZLES, *GENERATORS}


@pytest.mark.parametrize("name", sorted({p.name for p in bundled_puzzles()} - TESTED_ELSEWHERE))
def test_a_bundled_puzzle(name):
    check = globals().get(f"check_{name.replace('-', '_')}")
    assert check, f"{name} has no check"
    model = csp.load(name)
    count = COUNTS.get(name, 1)
    solutions = model.solve(limit=count + 1 if count else 1).solutions
    assert len(solutions) == (count or 1)
    assert not model.warnings
    for solution in solutions:
        check(Reader(model, solution))


def test_a_variant_may_include_sudoku_at_another_size():
    assert csp.loads('include "sudoku.csp" with box = 2, givens = none').count() == 288


def test_a_grid_puzzle_takes_its_size_from_its_picture():
    assert csp.load("slitherlink", grid=["..."]).count() == 6
    assert csp.load("akari", grid=["..", ".."]).count() == 2
    assert csp.load("killer-sudoku", box=1, cages="a", totals={"a": 1}).count() == 1


class Reader:
    """The value in a solution of any name in the puzzle's file."""

    def __init__(self, model, solution):
        self._model, self.solution = model, solution

    def __getattr__(self, name):
        return self.solution[self._model[name]]


def at(grid):
    return {(r, c): v for r, row in enumerate(grid, 1) for c, v in enumerate(row, 1)}


def where(grid, value):
    return {p for p, v in at(grid).items() if v == value}


def filled(grid):
    return {p: v for p, v in at(grid).items() if v is not None}


def regions(plan, grid):
    return {mark: [at(grid)[p] for p in where(plan, mark)] for mark in set(at(plan).values())}


def cols(grid):
    return [list(col) for col in zip(*grid, strict=True)]


def moved(p, way, times=1):
    return p[0] + way[0] * times, p[1] + way[1] * times


def ray(p, way, within):
    return list(takewhile(within.__contains__, (moved(p, way, n) for n in range(1, 99))))


def pieces(cells):
    return list(nx.connected_components(nx.grid_2d_graph(20, 20).subgraph(cells)))


def one_loop(edges):
    graph = nx.Graph(edge for edge, used in edges.items() if used)
    assert nx.is_connected(graph) and {degree for _, degree in graph.degree} == {2}
    return graph


def assert_latin(grid):
    assert all(sorted(line) == list(range(1, len(grid) + 1)) for line in grid + cols(grid))


def check_einstein(s):
    assert s.solution.answers == ["German"]


def check_book_fair(s):
    assert [list(row.values()) for row in s.solution["entities"]] == [
        [Fraction(7, 2), "Kemi", "poems", "red"],
        [5, "Jonas", "cookbook", "blue"],
        [Fraction(13, 2), "Luis", "novel", "green"],
        [8, "Ines", "atlas", "grey"],
    ]


def check_round_table(s):
    guests = [row["guest"] for row in s.solution["entities"]]
    assert guests == ["Ada", "Finn", "Cleo", "Ben", "Dev", "Eve"]


def check_knights_and_knaves(s):
    ann, bob, cy = (kind == "knight" for kind in s.kind.values())
    assert (ann, bob, cy) == (ann + bob + cy == 1, not ann, bob == cy)


def check_quiz(s):
    options = [[3, 0, 1, 2], [2, 3, 1, 4], "ABDC", [1, 3, 4, 2], [3, 2, 1, 0]]
    a = s.answer
    truths = [a.count("A"), a.index("B") + 1, a[4], len(set(a)), a.count("D")]
    assert [o["ABCD".index(x)] for o, x in zip(options, a, strict=True)] == truths


def check_send_more(s):
    assert s.solution.answers == [9567 + 1085]


def check_word_sum(s):
    assert s.solution.answers == [96233, 62513, 96233 + 62513]


def check_queens(s):
    queens = where(s.solution.answers[0], True)
    assert queens == set(enumerate(s.column, 1))
    assert all(abs(c - x) not in (0, abs(r - y)) for (r, c), (y, x) in combinations(queens, 2))


def check_magic_square(s):
    g = s.square
    diagonals = [[g[i][i] for i in range(3)], [g[i][2 - i] for i in range(3)]]
    assert sorted(at(g).values()) == list(range(1, 10))
    assert {sum(line) for line in g + cols(g) + diagonals} == {15}


def check_map_colouring(s):
    assert all(s.colour[a] != s.colour[b] for a, b in s.borders)


def check_knapsack(s):
    weight, worth = s.weight, s.worth
    loads = [load for size in range(len(weight) + 1) for load in combinations(weight, size)]
    light = [load for load in loads if sum(map(weight.get, load)) <= s.limit]
    best = max(light, key=lambda load: sum(map(worth.get, load)))
    assert {good for good, taken in s.take.items() if taken} == set(best)


def check_job_shop(s):
    hours, start = at(s.hours), at(s.start)
    machines = [sorted(where(s.machine, name)) for name in set(at(s.machine).values())]
    in_jobs = [(p, moved(p, (0, 1))) for p in hours if moved(p, (0, 1)) in hours]
    spans = []
    for orders in product(*map(permutations, machines)):
        graph = nx.DiGraph(in_jobs + [pair for order in orders for pair in pairwise(order)])
        if nx.is_directed_acyclic_graph(graph):
            end = {}
            for task in nx.topological_sort(graph):
                end[task] = hours[task] + max(map(end.get, graph.pred[task]), default=0)
            spans.append(max(end.values()))
    queued = [pair for tasks in machines for pair in pairwise(sorted(tasks, key=start.get))]
    assert all(start[p] + hours[p] <= start[q] for p, q in in_jobs + queued)
    assert s.solution.objective == max(start[p] + hours[p] for p in hours) == min(spans)


def check_knights_tour(s):
    step = at(s.step)
    tour = sorted(step, key=step.get)
    assert sorted(step.values()) == list(range(1, 37))
    assert all({abs(r - y), abs(c - x)} == {1, 2} for (r, c), (y, x) in pairwise(tour + tour[:1]))


def check_sudoku(s):
    digit = at(s.digit)
    assert_latin(s.digit)
    assert len({((r - 1) // 3, (c - 1) // 3, v) for (r, c), v in digit.items()}) == 81
    givens = "".join((s.givens or "." * 81).split())
    assert all(given in (".", str(v)) for given, v in zip(givens, digit.values(), strict=True))


def check_killer_sudoku(s):
    check_sudoku(s)
    cages = regions(s.plan, s.digit)
    assert {name: sum(set(digits)) for name, digits in cages.items()} == s.totals
    assert sum(s.totals.values()) == 9 * 45


def check_thermo_sudoku(s):
    check_sudoku(s)
    digit = at(s.digit)
    assert all(digit[p] < digit[q] for path in s.thermometers for p, q in pairwise(path))


def check_sandwich_sudoku(s):
    check_sudoku(s)
    for line, total in zip(s.digit + cols(s.digit), s.across + s.down, strict=True):
        first, last = sorted([line.index(1), line.index(9)])
        assert sum(line[first + 1 : last]) == total


def check_kenken(s):
    assert_latin(s.digit)
    for name, xs in regions(s.plan, s.digit).items():
        target, sign = s.targets[name]
        results = {"+": sum(xs), "*": prod(xs), "-": max(xs) - min(xs), "/": max(xs) / min(xs)}
        assert results[sign] == target


def check_kakuro(s):
    digit = s.digit
    for text, way in [(s.across, (0, 1)), (s.down, (1, 0))]:
        for p, word in at([line.split() for line in text.strip().splitlines()]).items():
            if word != ".":
                run = [digit[q] for q in ray(p, way, digit)]
                assert sum(run) == sum(set(run)) == int(word.replace("#", "0"))


def check_skyscrapers(s):
    assert_latin(s.height)
    height = at(s.height)
    for p, towers in filled(s.plan).items():
        line = [height[q] for way in WAYS for q in ray(moved(p, (-1, -1)), way, height)]
        assert len(set(accumulate(line, max))) == towers


def check_star_battle(s):
    assert {sum(g) for g in [*s.star, *cols(s.star), *regions(s.plan, s.star).values()]} == {1}
    stars = combinations(where(s.star, True), 2)
    assert all(max(abs(r - y), abs(c - x)) > 1 for (r, c), (y, x) in stars)


def check_akari(s):
    lamp = s.lamp
    assert set(lamp) == where(s.plan, None)
    assert all(lamp[p] != any(lamp[q] for way in WAYS for q in ray(p, way, lamp)) for p in lamp)
    for p, wall in filled(s.plan).items():
        assert wall in ("#", sum(lamp.get(moved(p, way), 0) for way in WAYS))


def check_hitori(s):
    plan, kept = at(s.plan), where(s.shaded, False)
    assert len(pieces(kept)) == 1
    assert all(len(piece) == 1 for piece in pieces(where(s.shaded, True)))
    assert all(len({(p[axis], plan[p]) for p in kept}) == len(kept) for axis in (0, 1))


def check_nonogram(s):
    lines = s.shaded + cols(s.shaded)
    assert [[len(list(run)) for on, run in groupby(x) if on] for x in lines] == s.across + s.down


def check_slitherlink(s):
    loop = one_loop(s.fence)
    for (r, c), sides in filled(s.plan).items():
        assert len(loop.subgraph(product((r, r + 1), (c, c + 1))).edges) == sides


def check_masyu(s):
    loop = one_loop(s.path)
    straight = {p for p in loop if len({q[0] == p[0] for q in loop[p]}) == 1}
    for p, pearl in filled(s.plan).items():
        assert (p in straight, set(loop[p]) <= straight) == (pearl == "W", pearl == "B")


def check_nurikabe(s):
    sea, sizes = where(s.sea, True), filled(s.plan)
    islands = pieces(where(s.sea, False))
    assert len(pieces(sea)) == 1 and len(islands) == len(sizes)
    assert not any(set(product((r, r + 1), (c, c + 1))) <= sea for r, c in sea)
    assert all([sizes[p] for p in island if p in sizes] == [len(island)] for island in islands)


def check_bridges(s):
    built = {span: count for span, count in s.bridges.items() if count}
    assert Counter(p for span, count in built.items() for p in span * count) == filled(s.plan)
    assert nx.is_connected(nx.Graph(list(built)))
    water = where(s.plan, None)
    under = [x for p, q in built for x in ray(p, (int(p[0] < q[0]), int(p[1] < q[1])), water)]
    assert len(set(under)) == sum(q[0] - p[0] + q[1] - p[1] - 1 for p, q in built)
