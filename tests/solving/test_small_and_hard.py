"""Small models that search alone never ends. The limit only keeps a fault from hanging."""

import math

import pytest

import csp_engine as csp
from csp_engine.solving.build import BUILD
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver
from tests.harness import ground

pytestmark = pytest.mark.skipif(BUILD != "compiled", reason="to stall takes seconds uncompiled")

SECONDS = 60
LIGHTS = """
var press[1..n, 1..n] in bool
for p in cells(press) {
  clue (press[p] + sum(press[neighbours(press, p)])) % 2 = (if dark(p) then 0 else 1)
}
"""


def xor(step):
    return " xor ".join(f"b[{at * step % 80 + 1}]" for at in range(80))


# Each has the clues that are needed for it to have no solution.
IMPOSSIBLE = {
    "odd and even": ("var a, b, c in 0..10 ** 14\nclue a = 6 * b + 2\nclue a = 4 * c + 1", 2),
    "remainders": ("var n in 0..10 ** 13\nclue n % 15 = 4\nclue n % 21 = 2\nclue n > 7", 2),
    "a square": ("var a, b in 0..10 ** 8\nclue a * a = 4 * b + 2", 1),
    "two squares": ("var a, b in -(10 ** 8)..10 ** 8\nclue a * a - b * b = 4000002", 1),
    "one sum": ("var d[1..20] in 0..9\nclue sum(d) = 90\nclue sum(d) != 90\nclue d[1] > 2", 2),
    "either sum": ("var d[1..20] in 0..9\nclue sum(d) = 90\nclue sum(d) < 88 or sum(d) > 93", 2),
    "magic": (
        "var g[1..5, 1..5] in 1..25\nrule distinct(g)\nfor r in rows(g) { clue sum(r) = 66 }",
        5,
    ),
    "handshakes": (
        "var e[pairs(1..11)] in bool\n"
        "for v in 1..11 { clue sum(e[p] for p in pairs(1..11) if v in [p[1], p[2]]) = 5 }",
        11,
    ),
    "pigeons by pairs": (
        "var sits[1..14, 1..13] in bool\nfor row in rows(sits) { clue any(row) }\n"
        "for c in cols(sits), (a, b) in pairs(c) { rule not (a and b) }",
        14,
    ),
    "two orders of xor": (f"var b[1..80] in bool\nclue {xor(1)}\nclue not ({xor(37)})", 2),
    "odd terms": ("var x[1..31] in [1, 3, 5, 9]\nclue sum(x) = 140", 1),
    "far apart": ("var x[1..14] in 1..26\nrule all(abs(a - b) > 1 for (a, b) in pairs(x))", 1),
    "wide values": ("var x[1..30] in 1..500\nclue distinct(x)\nclue max(x) < 30", 2),
    "too much work": (
        "var s[1..15] in 0..60\nclue cumulative(s, [6 for i in 1..15], [2 for i in 1..15], 4)\n"
        "clue max(s) < 38",
        2,
    ),
}


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_it_is_refuted_and_check_names_the_clues(name):
    text, needed = IMPOSSIBLE[name]
    assert csp.loads(text).solve(timeout=SECONDS).status == "unsatisfiable"
    diagnosis = csp.loads(text).check(timeout=SECONDS)
    assert diagnosis.complete and len(diagnosis.conflict) == needed


def test_values_too_wide_for_a_mask_still_have_a_total():
    text = "var g[1..8, 1..8] in 1..64\nrule distinct(g)\nfor r in rows(g) { rule sum(r) = 259 }"
    assert csp.loads(text).solve(timeout=SECONDS).status == "unsatisfiable"


def test_remainders_are_combined():
    primes = [99991, 100003, 100019]
    rules = "".join(f"\nrule n % {prime} = {123456789012345 % prime}" for prime in primes)
    result = csp.loads(f"var n in 0..10 ** 15{rules}").solve(limit=2, timeout=SECONDS)
    assert [solution["n"] for solution in result.solutions] == [123456789012345]


def test_lights_out_is_solved_by_elimination():
    result = csp.loads(f"let n = 20\ndefine dark(p) = false{LIGHTS}").solve(
        limit=2, timeout=SECONDS
    )
    (solution,) = result.solutions
    press = {(r, c): on for r, row in enumerate(solution["press"]) for c, on in enumerate(row)}
    steps = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
    assert all(sum(press.get((r + a, c + b), 0) for a, b in steps) % 2 for r, c in press)


def test_a_relaxation_bounds_the_objective():
    text = """
        var job[1..31] in 1..6
        minimize max(count(job, worker) for worker in 1..6)
    """
    result = csp.loads(text).solve(timeout=SECONDS)
    assert (result.status, result.solutions[0].objective) == ("optimal", 6)


def test_each_part_of_an_objective_is_rounded():
    loads = "count(job, worker) for worker in 1..6"
    result = csp.loads(f"var job[1..31] in 1..6\nminimize max({loads}) - min({loads})").solve(
        timeout=SECONDS
    )
    assert (result.status, result.solutions[0].objective) == ("optimal", 1)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("var b[1..15000] in bool\nrule b[1] or b[2]", 3 * 2**14998),
        ("var x[1..14] in 1..14\nrule distinct(x)", math.factorial(14)),
        ("var b[1..90] in bool\nrule sum(b) = 40", math.comb(90, 40)),
        ("var x[1..40] in 0..50\nrule sum(x) = 50", math.comb(89, 39)),
        ("var x[1..30] in 1..50\nrule increasing(x)", math.comb(50, 30)),
        ("var x, y in 1..10 ** 12\nrule x != 77", 10**12 * (10**12 - 1)),
        ("var c[1..50] in 1..4\nfor i in 1..50 { rule c[i] != c[i % 50 + 1] }", 3**50 + 3),
        ("var b[1..70] in bool\nhidden var h in 1..3\nrule b[h]", 7 * 2**67),
        ("var b[1..70] in bool\nminimize sum(b[1..5])", 2**65),
        ('var b[1..70] in 0..1\nrule regex(b, "(0|1)* 1 0")', 2**68),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_a_count_too_large_to_visit(text, count):
    assert csp.loads(text).count(timeout=SECONDS) == count


def test_a_tight_colouring_is_found_colour_by_colour():
    text = """
        var colour[1..11, 1..11] in 1..11
        for (p, q) in pairs(cells(colour)) {
          let (down, across) = p - q
          if down * across = 0 or abs(down) = abs(across) { rule colour[p] != colour[q] }
        }
    """
    (solution,) = csp.loads(text).solve(timeout=SECONDS).solutions
    cells = [(r, c, k) for r, row in enumerate(solution["colour"]) for c, k in enumerate(row)]
    for a, b in [(1, 0), (0, 1), (1, 1), (1, -1)]:
        assert len({(a * r + b * c, k) for r, c, k in cells}) == 121


def test_powers_past_a_machine_word_are_tried_one_by_one():
    result = csp.loads("var a, b in 2..40\nrule a ** b = b ** a and a < b").solve(limit=5)
    assert [(each["a"], each["b"]) for each in result.solutions] == [(2, 4)]


def test_neighbourhoods_improve_what_the_complete_search_does_not():
    text = """
        let n = 60
        define gap(a, b) = min((a - b) * 37 % n, (b - a) * 37 % n)
        var next[1..n] in 1..n
        rule circuit(next)
        minimize sum([gap(a, b) + (a * b) % 3 for b in 1..n][next[a]] for a in 1..n)
    """
    costs = []
    for wait in (0, 10**15):
        solver = Solver(ground(text), Limits())
        solver.restart()
        solver.search.improver.wait = wait
        solver.stall_watch.patience = 10**15
        while solver.network.burnt() < 100_000_000:
            solver.next(Limits(), 1_000_000)
        costs.append(solver.optimum())
    assert costs[0] < costs[1]
