"""The MiniZinc library against the standard decompositions, which Gecode solves."""

import re

import pytest

from tests.minizinc.compilers import LIBRARY
from tests.minizinc.tools import (
    minizinc,
    needs_gecode,
    needs_minizinc,
    parsed,
    run,
    solve,
)

pytestmark = [needs_minizinc, needs_gecode]

XS = "array[0..2] of var {-1, 0, 1, 2}: x;"
TASKS = "array[1..2] of var -1..1: s; array[1..2] of var 0..2: d;"
GRAPH = "array[0..2] of var bool: n; array[1..4] of var bool: e;"
DFA = "[| 2, 1 | 0, 3 | 3, 1 |]"
SHIFTED_DFA = f"array2d(1..3, -1..0, {DFA})"
LARGE_DFA = "array2d(1..70, 1..3, [(17 * q + s) mod 71 | q in 1..70, s in 1..3])"
# The native that a global must become, its variables, and a call.
GLOBALS = [
    ("all_different", XS, "all_different(x)"),
    ("all_different_except", XS, "alldifferent_except_0(x)"),
    ("all_different_except", XS, "alldifferent_except(x, {2})"),
    (None, XS, "alldifferent_except(x, {-1, 2})"),
    ("circuit", XS, "circuit(x)"),
    ("connected", GRAPH, "connected([0, 1, 1, 2], [1, 0, 2, 2], n, e)"),
    ("count", XS + "var 0..1: y; var 0..2: c;", "count(x, y, c)"),
    ("cumulative", TASKS + "var 0..2: r; var -1..3: c;", "cumulative(s, d, [r, 2], c)"),
    ("disjunctive", TASKS, "disjunctive(s, d)"),
    ("disjunctive", TASKS, "disjunctive_strict(s, [1, 2])"),
    (None, TASKS, "disjunctive_strict(s, d)"),
    ("increasing", XS, "increasing(x)"),
    ("strictly_increasing", XS, "strictly_increasing(x)"),
    ("inverse", "array[0..1] of var 2..4: f; array[3..4] of var -1..1: g;", "inverse(f, g)"),
    ("regular", XS, f"regular(x, 3, 2, {DFA}, 1, {{1, 3}})"),
    ("regular", XS, f"regular(x, 3, -1..0, {SHIFTED_DFA}, 1, {{1, 3}})"),
    ("regular", XS, f"regular(x, 70, 3, {LARGE_DFA}, 1, 40..60)"),
    ("table", XS, "table([x[0], x[1], x[0]], [| 1, 2, 1 | 0, 0, 1 | -1, 2, -1 |])"),
    ("table", "array[1..2] of var bool: x;", "table(x, [| true, false | false, false |])"),
]
FILES = sorted({call.partition("(")[0] for _, _, call in GLOBALS})
OTHERS = [
    "var set of 1..3: s; var set of {2, 4}: t; constraint card(s union t) = 3 /\\ 2 in s diff t;",
    "var -5..5: x; var -3..3: y; constraint x div y = -1 \\/ x mod y = -2;",
    "var -3..3: x; var -3..3: y; constraint pow(x, 3) + pow(y, 2) < 2 /\\ max([x, y, -1]) < 3;",
    "array[-1..0, 2..3] of var 0..1: a; var -2..0: i; var 2..4: j; constraint a[i, j] = 1;",
    "var opt 1..3: x; var 1..3: y; constraint x < y;",
    "enum E = {A, B}; array[E] of var E: x; array[1..0] of var E: y; constraint all_different(x);",
]


def model_of(text):
    """It includes just the globals that it calls: reading them all would double the time."""
    called = [name for name in FILES if re.search(rf"\b{name}\(", text)]
    return "".join(f'include "{name}.mzn"; ' for name in called) + f"{text} solve satisfy;"


def offered(text):
    """The files that it includes, and the name and argument types of all that it defines."""
    text = re.sub(r"/\*.*?\*/|%[^\n]*", "", text, flags=re.DOTALL)
    found = set(re.findall(r'include "(.*?)"', text))
    for head in re.findall(r"\b(?:predicate|test|function)\s([^)]*)", text):
        # `$$N` is any enum, which an `int` takes too.
        found.add(re.sub(r":\s*\w+\s*(?=,|$)|\s", "", re.sub(r"\$\$\w+", "int", head)).strip(","))
    return found


def test_each_file_gives_all_that_the_standard_one_does(compiler):
    """Ours is read in its place, so a model or the standard library can miss the rest."""
    standard = compiler.standard_files([name for name in LIBRARY if not name.startswith("csp_")])
    assert "fzn_circuit(array[int]ofvarint" in offered(standard["fzn_circuit.mzn"])
    lacking = {name: offered(text) - offered(LIBRARY[name]) for name, text in standard.items()}
    assert {name: lacks for name, lacks in lacking.items() if lacks} == {}


def test_all_the_globals_can_be_included(compiler):
    model = f'include "globals.mzn"; {XS} constraint all_different(x); solve satisfy;'
    assert len(parsed(solve(compiler.flattened(model), "-a"))[0]) == 24


def test_the_parameters_have_the_standard_names(newest):
    """Calls may name them. `flattened` fails on a warning about our library."""
    assert newest.flattened('include "globals.mzn";', "--warn-non-authoritative-names")


def test_the_standard_files_other_names_mean_the_same(compiler):
    pairs = [
        ("fzn_cumulative_task(s, d, [1, 2], 2)", "cumulative(s, d, [1, 2], 2)"),
        ("fzn_cumulative_time(s, d, [1, 2], 2)", "cumulative(s, d, [1, 2], 2)"),
        (f"fzn_regular(s, 3, -1..0, {SHIFTED_DFA}, 1, {{3}})", "s[1] = -1 /\\ s[2] = 0"),
        ("aux_is_in_table([1, 2], [| 2, 1 | 1, 2 |])", "true"),
        ("aux_is_in_table([1, 1], [| 2, 1 | 1, 2 |])", "false"),
    ]
    same = " ".join(f"constraint ({one}) <-> ({other});" for one, other in pairs)
    flat = compiler.flattened(f'include "globals.mzn"; {TASKS} {same} solve satisfy;')
    assert len(parsed(solve(flat, "-a"))[0]) == 3**4


@pytest.mark.parametrize(("native", "variables", "call"), GLOBALS, ids=[g[2] for g in GLOBALS])
def test_a_global_is_passed_through(compiler, native, variables, call):
    plain = model_of(f"{variables} constraint {call};")
    standard = compiler.flattened(plain, "-G", "std")
    assert "csp_" not in standard
    expected = set(parsed(run(["fzn-gecode", "-a", "-"], standard))[0])
    assert expected
    assert sorted(parsed(solve(compiler.flattened(plain), "-a"))[0]) == sorted(expected)

    reified = model_of(f"{variables} var bool: truth; constraint truth <-> {call};")
    flat = compiler.flattened(reified)
    assert native is None or f"constraint csp_{native}_reif(" in flat
    rows, _ = parsed(solve(flat, "-a"))
    assert sum("truth = true;" in row for row in rows) == len(expected)
    unconstrained = "\n".join(x for x in flat.splitlines() if not x.startswith("constraint"))
    assert 2 * len(rows) == len(parsed(solve(unconstrained, "-a"))[0])


@pytest.mark.parametrize("text", OTHERS)
def test_the_rest_of_the_language_works(env, text):
    ours = minizinc(env, "-a", "--non-unique", "-", text=model_of(text))
    standard = minizinc(env, "-G", "std", "-a", "-", solver="gecode", text=model_of(text))
    assert sorted(parsed(ours)[0]) == sorted(set(parsed(standard)[0])) != []


@pytest.mark.parametrize("text", OTHERS)
def test_the_rest_of_the_current_language_works(env, newest, text):
    ours = solve(newest.flattened(model_of(text)), "-a")
    standard = minizinc(env, "-G", "std", "-a", "-", solver="gecode", text=model_of(text))
    assert len(parsed(ours)[0]) == len(set(parsed(standard)[0])) > 0
