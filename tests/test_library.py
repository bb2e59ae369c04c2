"""Every bundled puzzle, against a known figure or the genre's rules restated in plain Python."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations, groupby, pairwise, permutations, product, takewhile
from math import prod

import networkx as nx
import pytest

import csp_engine as csp
from csp_engine.loading.library import bundled_puzzles
from tests.genres import CHECKERS as GENRES
from tests.test_generating import BOARDS, SMALL
from tests.test_state_library import COSTS as STATE_PUZZLES

WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
# How many solutions those have that are not meant to have one; None if too many to count here.
COUNTS = {
    "bakery-rota": 3,
    "hats": 4,
    "interviews": 4,
    "job-shop": None,
    "knights-tour": None,
    "magic-square": 8,
    "map-colouring": 18,
    "queens": 92,
}
TESTED_ELSEWHERE = {*STATE_PUZZLES, *SMALL, *BOARDS, *GENRES}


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


def test_battleships_takes_water_and_parts_as_hints():
    def ships(**hints):
        model = csp.load("battleships", fleet=[2, 1], across=[2, 0, 1], down=[1, 1, 1], **hints)
        return [solution["ship"][0] for solution in model.solve(limit=None).solutions]

    assert len(ships()) == 2
    assert ships(water=[[1, 1]]) == ships(parts=[[1, 2, "west"]]) == [[False, True, True]]
    assert ships(parts=[[3, 3, "single"]]) == ships(parts=[[1, 2, "east"]]) == [[True, True, False]]
    assert ships(parts=[[1, 2, "middle"]]) == []


def test_binairo_may_allow_equal_lines():
    empty = ["...."] * 4
    assert csp.load("binairo", grid=empty).count() == 72
    assert csp.load("binairo", grid=empty, equal_lines=True).count() == 90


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


def touch(p, q):
    return max(abs(p[0] - q[0]), abs(p[1] - q[1])) == 1


def assert_totals(grid, across, down):
    assert [sum(line) for line in grid + cols(grid)] == across + down


def check_binairo(s):
    assert filled(s.givens).items() <= at(s.bit).items()
    for lines in (s.bit, cols(s.bit)):
        assert len(set(map(tuple, lines))) == len(lines)
        assert all(line.count(0) == line.count(1) for line in lines)
        assert all(len(list(run)) < 3 for line in lines for _, run in groupby(line))


def check_futoshiki(s):
    assert_latin(s.digit)
    digit = {(2 * r - 1, 2 * c - 1): value for (r, c), value in at(s.digit).items()}
    points_to = {">": (0, 1), "<": (0, -1), "v": (1, 0), "^": (-1, 0)}
    for p, mark in filled(s.plan).items():
        if mark in points_to:
            assert digit[moved(p, points_to[mark])] < digit[moved(p, points_to[mark], -1)]
        else:
            assert digit[p] == mark


def test_every_futoshiki_sign_points_at_the_smaller_digit():
    for grid, corner in [
        (".<./.../...", 1),
        (".>./.../...", 2),
        (".../^../...", 1),
        (".../v../...", 2),
    ]:
        solutions = csp.load("futoshiki", grid=grid.split("/")).solutions()
        assert [solution["digit"][0][0] for solution in solutions] == [corner]


def test_a_bundled_puzzle_with_no_clues_serves_a_generator():
    text = """include "futoshiki" with grid = ["......." for _ in 1..7]
        candidates {
          for p in cells(digit), q in neighbours(digit, p) { clue digit[p] < digit[q] }
        }"""
    made = csp.loads(text).generate(seed=1)
    assert_latin(made.solution["digit"])
    assert csp.loads(made.source).count() == 1


def check_tents(s):
    tents, trees = where(s.tent, True), where(s.plan, "T")
    beside = nx.Graph((t, moved(t, way)) for t in trees for way in WAYS if moved(t, way) in tents)
    assert len(nx.max_weight_matching(beside)) == len(tents) == len(trees)
    assert not tents & trees and not any(touch(p, q) for p, q in combinations(tents, 2))
    assert_totals(s.tent, s.across, s.down)


def check_battleships(s):
    ships = pieces(where(s.ship, True))
    assert sorted(map(len, ships)) == sorted(s.fleet)
    assert all(1 in (len({r for r, _ in ship}), len({c for _, c in ship})) for ship in ships)
    assert not any(touch(p, q) for a, b in combinations(ships, 2) for p, q in product(a, b))
    assert all(s.ship[r - 1][c - 1] for r, c in s.hits)
    assert_totals(s.ship, s.across, s.down)


def test_a_hit_settles_a_fleet():
    corners = {"fleet": [1, 1], "across": [1, 0, 1], "down": [1, 0, 1]}
    assert csp.load("battleships", **corners).count() == 2
    assert csp.load("battleships", **corners, hits=[[1, 3]]).count() == 1


def check_minesweeper(s):
    mines = where(s.mine, True)
    for p, count in filled(s.plan).items():
        assert p not in mines and sum(touch(p, q) for q in mines) == count


def check_hidato(s):
    assert set(s.step) == set(at(s.plan)) - where(s.plan, "#")
    assert sorted(s.step.values()) == list(range(1, len(s.step) + 1))
    assert all(touch(p, q) for p, q in pairwise(sorted(s.step, key=s.step.get)))
    assert all(s.step.get(p, "#") == mark for p, mark in filled(s.plan).items())


def check_shikaku(s):
    for k in set(at(s.piece).values()):
        piece = where(s.piece, k)
        spans = [range(min(axis), max(axis) + 1) for axis in zip(*piece, strict=True)]
        assert piece == set(product(*spans))
        assert [area for p, area in filled(s.plan).items() if p in piece] == [len(piece)]


def check_rota(s):
    ada, ben, cleo, dev = weeks = [list(week.values()) for week in s.shift.values()]
    order = ["early", "late", "night", "free"]
    assert all(sorted(day) == sorted(order) for day in cols(weeks))
    for week in weeks:
        assert week.count("free") == 1
        assert all(b in ("night", "free") for a, b in pairwise(week) if a == "night")
    assert ada[0] == "free" and order.index(ben[1]) < order.index(ben[2]) and "night" not in ben
    assert cleo == ["early", "free", "early", "early"] and dev.count("night") == 3
    assert "early" not in ada


def check_cheryls_birthday(s):
    assert s.solution.answers == ["July 16"]


def check_sum_and_product(s):
    assert s.solution.answers == [(4, 13)]


def check_hats(s):
    assert s.solution.answers == [True, ["red"]] and s.hat[0] == "red"


def check_interviews(s):
    fitting = [
        order
        for order in permutations(["Ines", "Jamal", "Kofi", "Lena", "Mei", "Noor"])
        for ines, jamal, kofi, lena, mei, noor in [map(order.index, sorted(order))]
        if (ines < jamal < kofi or kofi < jamal < ines)
        and mei == lena + 1
        and noor < ines
        and kofi > 3
    ]
    assert tuple(row["applicant"] for row in s.solution["entities"]) in fitting
    never = [
        name
        for name in sorted(fitting[0])
        if all((order.index(name) - order.index("Noor")) % 2 for order in fitting)
    ]
    assert s.solution.answers == [
        all(order.index("Ines") < 4 for order in fitting),
        any(order[3] == "Jamal" for order in fitting),
        sorted({order[0] for order in fitting}),
        never,
    ]


def check_bakery_rota(s):
    def broken(ada, bram, cleo, dai):
        gaps = sum(max(days) - min(days) >= len(days) for days in (ada, bram, cleo, dai))
        personal = 4 * bool(dai & {0, 4}) + 4 * (4 in cleo) + 2 * (2 not in ada) + 2 * (1 in ada)
        return 5 * bool(ada & bram) + personal + gaps

    weeks = [
        [{day for day, pair in enumerate(pairs) if baker in pair} for baker in range(4)]
        for pairs in product(combinations(range(4), 2), repeat=5)
    ]
    weeks = [week for week in weeks if all(len(x) in (2, 3) for x in week) and 1 not in week[2]]
    found = [{day for day, on in enumerate(x.values()) if on} for x in s.solution["works"].values()]
    assert found in weeks
    assert s.solution.objective == broken(*found) == min(broken(*week) for week in weeks)
