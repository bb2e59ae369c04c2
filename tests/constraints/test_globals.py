"""Each constraint of the language, plain, negated and reified, and its meaning by other means."""

import itertools
import random
import re

import networkx as nx
import pytest

import csp_engine as csp
from tests.harness import check, check_every_way

FOUR = "var a in 0..3\nvar b in [-1, 1, 2, 4]\nvar c in 1..4\nvar d in [1, 3, 4]"
BITS = "var b[1..7] in bool"
CASES = [
    (FOUR, "distinct_except([a, b, c, d, 4], 1)"),
    (FOUR, "distinct_except([a, b / c, a], d)"),
    (FOUR, "increasing(b, a, c / 2, d)"),
    (FOUR, "inverse([a, b], [c, d])"),
    (FOUR, "inverse([a, b, c], [a, b, d])"),
    (FOUR, "inverse([a + 1, b, 3], [c - 1, 2 - a, d])"),
    ("var s[1..3] in 0..3\nvar t[1..3] in 1..3", "inverse(s, t)"),
    (FOUR, "circuit(a, b, c, d)"),
    (FOUR, "circuit(a, c, a - 1)"),
    (FOUR, "circuit(4 / a, b * c, 1, d)"),
    ("var s[1..5] in 1..5\nrule s[1] in [2, 3]\nrule s[4] > 3", "circuit(s)"),
    (FOUR, "no_overlap([a, b, 2], [d, c - 2, 1])"),
    (FOUR, "cumulative([a, b, 1], [2, c - 1, d], [1, 2, b], 3)"),
    (FOUR, "cumulative([a, a, d, 2], [c, 2, b, 2], [d - 1, c, 1, a], c + 1)"),
    (FOUR, "cumulative([a, b, 1], [2, 3 / 2, d], [1, 2, 1], c)"),
    ("var s[1..4] in -2..2", "cumulative(s, [3, 2, 1, 3], [2, 1, 3, 1], 3)"),
    (
        "var s in -3..70\nvar t in [0, 9, 33, 50]",
        "cumulative([s, t, 30], [20, 3, 9], [2, 2, 1], 2)",
    ),
    ("var s[1..3] in 0..2\nvar n in 0..61", "cumulative(s, [2, 2, 1], [n, 20, 9], 70 - n)"),
    ("var s[1..3] in 0..6", "no_overlap(s, [3, 1, 2])"),
    ("var s in 0..64\nvar t in 20..36", "no_overlap([s, t + 2, 30], [20, 7, 4])"),
    (FOUR, "(a + 1 < c or not (c + 1 > a)) and (b <= d or d <= b) and (b < a or a < b + 3)"),
    (FOUR, 'regex([a, b, c, d, a], "1 .* (3|4){1,2} [^0]")'),
    (FOUR, 'regex([a, b, c, d], "([1-2] | -1)+ 3? 4*")'),
    (FOUR, "runs([a > 1, b = 1, a = 3, c < d, true], [1, 2])"),
    (BITS, "runs(b, [2, 1])"),
    (BITS, "runs(b, [0])"),
    (BITS, "runs([true for _ in 1..57] ++ b, [59, 2])"),
    (BITS, 'regex(b ++ [1 for _ in 1..62], "(0 1 | 1 1 0)* 1{60,64}")'),
    ("var g[1..3, 1..3] in bool", "connected(g)"),
    (FOUR, "connected([[a > 0, b = 1, a = 2], [c > 2, false, true], [d = 1, b > 0, c = 4]])"),
    ("var e[lattice(2, 3)] in bool", "connected(e)"),
    ("var e[lattice(2, 4)] in bool", "loop(e)"),
    ("var e[[(1, 2), (2, 1)] ++ [(1, k) for k in 3..5] ++ pairs(3..5)] in bool", "loop(e)"),
]


@pytest.mark.parametrize(("declarations", "condition"), CASES)
def test_against_brute_force(declarations, condition):
    assert check_every_way(declarations, condition)


def solutions(text, name):
    return sorted(solution[name] for solution in csp.loads(text).solutions())


@pytest.mark.parametrize(
    "pattern",
    ["1 0* (2|1){2}", "(0|1 2)+", ". . 1?  2*", "(0 1?){2,}", "[0 2]{0,3} [^2]*", "(|1) 0+"],
)
def test_regex_means_what_pythons_does(pattern):
    words = itertools.product(range(3), repeat=4)
    theirs = re.compile(pattern.replace(" ", ""))
    expected = [list(word) for word in words if theirs.fullmatch("".join(map(str, word)))]
    assert solutions(f'var x[1..4] in 0..2\nrule regex(x, "{pattern}")', "x") == expected


def test_regex_reads_symbols():
    text = 'enum Shift: day, night, off\nvar x[1..3] in Shift\nrule regex(x, "day+ off")'
    assert solutions(text, "x") == [["day", "day", "off"]]


def test_connected_cells_as_networkx_sees_them():
    grid = nx.grid_2d_graph(3, 4)
    subsets = (chosen for k in range(1, 13) for chosen in itertools.combinations(grid, k))
    expected = 1 + sum(nx.is_connected(grid.subgraph(chosen)) for chosen in subsets)
    assert csp.loads("var g[1..3, 1..4] in bool\nrule connected(g)").count() == expected


@pytest.mark.parametrize(("height", "width"), [(3, 3), (4, 4), (3, 6)])
def test_loops_are_networkxs_simple_cycles(height, width):
    expected = sum(1 for _ in nx.simple_cycles(nx.grid_2d_graph(height, width)))
    assert csp.loads(f"var e[lattice({height}, {width})] in bool\nrule loop(e)").count() == expected


def test_circuits_are_counted_and_may_be_wide():
    assert csp.loads("var s[1..6] in 1..6\nrule circuit(s)").count() == 120
    successors = csp.loads("var s[1..70] in 1..70\nrule circuit(s)").solve().solutions[0]["s"]
    assert nx.is_strongly_connected(nx.DiGraph(enumerate(successors, 1)))


def test_inverse_uses_each_arrays_own_indexes():
    text = "enum P: ann, bob\nvar seat[P] in 0..1\nvar who[0..1] in P\nrule inverse(seat, who)"
    assert check(text) == {(0, 1, "ann", "bob"), (1, 0, "bob", "ann")}


def test_tasks_by_the_clock():
    def load(starts, now):
        return sum(
            n for s, d, n in zip(starts, [2, 3, 1], [2, 1, 2], strict=True) if s <= now < s + d
        )

    starts = list(itertools.product(range(4), repeat=3))
    expected = {s for s in starts if all(load(s, now) <= 3 for now in range(8))}
    assert check("var s[1..3] in 0..3\nrule cumulative(s, [2, 3, 1], [2, 1, 2], 3)") == expected
    apart = {s for s in starts if len({*range(s[0], s[0] + 2), s[1], s[2]}) == 4}
    assert check("var s[1..3] in 0..3\nrule no_overlap(s, [2, 1, 1])") == apart


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ('regex(x, "(1")', "never closed"),
        ('regex(x, "1)")', "closes nothing"),
        ('regex(x, "* 1")', "expected a value"),
        ('regex(x, "1{3,2}")', "no count"),
        ('regex(x, "(1{999}){999}")', "limit"),
        ('regex(x, "((){999999}){99999}")', "limit"),
        ('regex(x, "red")', "cannot compare"),
        ("runs(x, [1])", "true or false"),
        ("runs([x[1] = 1], [1, 0])", "length 0"),
        ("table(x, [[1, 2]])", "row 1"),
        ("inverse(x, [1])", "one length"),
        ("no_overlap(x, [1])", "one length"),
        ("cumulative(x, x, x)", "4 arguments"),
        ("loop(x)", "edges"),
        ("connected(x)", "grid"),
    ],
)
def test_bad_arguments_are_refused_at_their_line(condition, words):
    with pytest.raises(csp.PuzzleError, match=words) as caught:
        csp.loads(f"var x[1..3] in 1..3\nrule {condition}")
    assert caught.value.line == 2


@pytest.mark.parametrize("seed", range(25))
def test_edge_finding_on_tight_tasks(seed):
    dice = random.Random(seed)
    lengths = [dice.choice(["1", "2", "3", "2", "n"]) for _ in range(4)]
    needs = [dice.choice(["1", "2", "2", "n"]) for _ in range(4)]
    starts = f"[a, b + {dice.randint(-1, 1)}, c, {dice.choice(['d', 'd', 'd', 'a + 2'])}]"
    wide = dice.choice(["0..5", "0..5", "-60..4"])
    declarations = f"var a, b, c in 0..4\nvar d in {wide}\nvar n in 1..2\nrule d + a >= 0"
    tasks = f"{starts}, [{', '.join(lengths)}]"
    call = (
        f"cumulative({tasks}, [{', '.join(needs)}], n + 1)" if seed % 2 else f"no_overlap({tasks})"
    )
    check(f"{declarations}\nrule {call}", seed, 40)


def test_no_overlap_of_many_tasks_needs_no_pairs():
    lengths = [1 + at % 4 for at in range(150)]
    text = f"var s[1..150] in 0..{sum(lengths)}\nrule no_overlap(s, {lengths})"
    spans = sorted(zip(csp.loads(text).solve().solutions[0]["s"], lengths, strict=True))
    assert all(start + length <= after for (start, length), (after, _) in itertools.pairwise(spans))


@pytest.mark.parametrize("seed", range(10))
def test_tables_of_many_words(seed):
    dice = random.Random(seed)
    rows = dice.sample(list(itertools.product(range(5), repeat=4)), dice.choice([61, 120, 300]))
    shared = f"let allowed = {[list(row) for row in rows]}\nvar a, b, c, d in 0..4"
    check(f"{shared}\nrule table([a, b, c, d], allowed) and table([d, a, 2, c], allowed)", seed)
