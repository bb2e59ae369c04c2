"""How strongly each propagator prunes, so that one which is weakened fails.

Domains are narrowed at random. Of the values that then have no support, by brute force, propagation
must remove at least the percentage listed: 100 is domain consistency, or bounds consistency for a
wide variable. A failure removes them all. Raise a figure when a propagator gets stronger.
"""

import pkgutil
import random
from importlib import import_module

import pytest

from csp_engine import propagators
from csp_engine.kernel.bits import places_of
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import ASSUMED
from csp_engine.propagators.reversible import LONG
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import FAILURE
from csp_engine.solving.solver import Solver
from csp_engine.testing.solutions import by_brute_force
from tests.harness import ground

TWO, THREE = "var a, b in 0..6", "var a, b, c in 0..5"
FOUR = "var a, b, c, d in 1..5"
WIDE = "var a in -40..40\nvar b, c in -3..4"
EDGES = "var e[lattice(3, 3)] in bool"
ACROSS = "joined(e, (1, 1), (1, 3)) and joined(e, (3, 1), (3, 3))"

CASES = [
    ("Equal", TWO, "a = b + 1", 100),
    ("NotEqual", TWO, "a != b + 1", 100),
    ("BinaryTable", TWO, "abs(a - b) = 2", 100),
    ("TernaryTable", THREE, "a * b = c + 1", 100),
    ("Table", FOUR, "a * b - c = d * d", 100),
    ("Regular", "var x[1..9] in bool", "runs(x, [2, 1, 2])", 100),
    ("Regular", "var x[1..6] in 1..3", 'regex(x, "1 2* (3|1){2} 2?")', 100),
    ("LongRegular", "var x[1..9] in bool", "runs(x, [2, 1, 2])", 100),
    ("LongCount", FOUR, "exactly(2, [a > 2, b = 1, c != 3, d < 4])", 100),
    ("LongSum", FOUR, "3 * a - 2 * b + c <= d + 1", 100),
    ("Cardinality", FOUR, "exactly(2, [a > 2, b = 1, c != 3, d < 4])", 100),
    ("LinearLessEqual", FOUR, "3 * a - 2 * b + c <= d + 1", 100),
    ("LinearNotEqual", THREE, "a + 2 * b != c + 3", 100),
    ("LinearEqual", FOUR, "3 * a - 2 * b + c = 2 * d", 62),
    ("Precedence", THREE, "a + 2 <= b or b + 3 <= a", 69),
    ("AllDifferent", "var x[1..5] in 1..5", "distinct(x)", 100),
    ("AllDifferent", "var x[1..4] in 1..6", "distinct(x)", 100),
    ("AllDifferentSum", "var x[1..3] in 1..9", "distinct(x) and sum(x) = 12", 100),
    ("WideAllDifferent", FOUR, "distinct(a, b, c + 70, d + 70, 3, 72)", 100),
    ("Inverse", "var x[1..3], y[1..3] in 1..3", "inverse(x, y)", 100),
    ("Element", FOUR, "[a, b, 2][c] = d", 100),
    ("ConstantElement", FOUR, "[70, -5, 3, 70][c] + [1, 200, 9][a] < 20 * d + b", 100),
    ("Maximum", WIDE, "max(a, 9 * b) = 10 * c / 1", 74),
    ("Product", WIDE, "a * b / 2 > 30 * c", 76),
    ("Square", WIDE, "a * a / 2 < 50 * b + c", 100),
    ("Division", WIDE, "a // (b + 4) = 3 * c", 88),
    ("PageChannel", WIDE, "a in [-35, -1, 0, 1, 33] or a + 1 = 9 * b", 25),
    ("Timetable", FOUR, "cumulative([a, b, c, d], [2, 3, 2, 2], [2, 1, 2, 1], 3)", 71),
    ("EdgeFinder", FOUR, "no_overlap([a, b, c, d], [2, 1, 2, 1])", 69),
    ("Circuit", "var x[1..5] in 1..5", "circuit(x)", 95),
    ("Connectivity", "var g[1..3, 1..4] in bool", "connected(g)", 100),
    ("Connectivity", EDGES, "connected(e)", 100),
    ("NoSubtour", EDGES, "loop(e)", 99),
    ("Acyclic", EDGES, "acyclic(e)", 100),
    ("Partition", EDGES, "partition(e)", 100),
    ("Areas", EDGES, "area(e, (1, 1)) = 3 and area(e, (3, 3)) = 4", 88),
    ("Areas", "var g[1..2, 1..3] in 1..4", "all(g[p] = area(g, p) for p in cells(g))", 56),
    ("Connectivity", EDGES, "joined(e, (1, 1), (3, 3))", 67),
    ("Unclaimed", EDGES, f"{ACROSS} and not joined(e, (1, 1), (3, 1))", 33),
]
# These prune for an objective, only in time, or as a user's code says. Their own tests count nodes.
TESTED_ELSEWHERE = {"ForwardCheck", "PositiveCycles", "Relaxation", "UserPropagator"}
TESTED_ELSEWHERE |= {"Lemma", "Congruence", "Parity", "SeparableSum"}  # with presolve


def values_of(store, x):
    if store.is_wide(x):
        return set(range(store.lo(x), store.hi(x) + 1))
    return {store.base[x] + place for place in places_of(store.state[x])}


def narrow(store, x, dice):
    left = sorted(values_of(store, x))
    if store.is_wide(x):
        low, high = sorted(dice.choices(left, k=2))
        return store.raise_lo(x, low, 0) and store.lower_hi(x, high, 0)
    kept = dice.sample(left, dice.randint(1, len(left)))
    return store.narrow(x, sum(1 << value - store.base[x] for value in kept), 0)


def percentage_pruned(solver, solutions):
    store, xs, dice = solver.store, solver.decoder.xs, random.Random(1)
    pruned = unsupported = 0
    for _ in range(150):
        solver.restart()
        solver.propagate_root(Limits())
        store.open_level()
        store.cause = ASSUMED
        store.is_learning = True  # which turns the costlier pruning on
        for x in dice.sample(xs, dice.randint(1, len(xs))):
            narrow(store, x, dice)
        before = [values_of(store, x) for x in xs]
        fitting = [row for row in solutions if all(map(set.__contains__, before, row))]
        has_failed = solver.propagate(Limits()) is FAILURE
        for at, x in enumerate(xs):
            supported = {int(row[at]) for row in fitting}
            if supported and store.is_wide(x):
                supported = set(range(min(supported), max(supported) + 1))
            after = set() if has_failed else values_of(store, x)
            assert supported <= after
            unsupported += len(before[at] - supported)
            pruned += len(before[at] - after)
    return 100 * pruned // unsupported


@pytest.mark.parametrize(("propagator", "declarations", "condition", "least"), CASES)
def test_it_prunes_as_much_as_it_did(propagator, declarations, condition, least):
    puzzle = ground(f"{declarations}\nrule {condition}")
    solver = Solver(puzzle, Limits(), long=1 if propagator.startswith("Long") else LONG)
    assert propagator in {type(each).__name__ for each in solver.network.propagators}
    assert percentage_pruned(solver, by_brute_force(puzzle)) >= least


def test_every_propagator_has_a_figure():
    for module in pkgutil.walk_packages(propagators.__path__, f"{propagators.__name__}."):
        import_module(module.name)
    names = {each.__name__ for each in Propagator.__subclasses__()}
    assert names - TESTED_ELSEWHERE == {case[0] for case in CASES}
