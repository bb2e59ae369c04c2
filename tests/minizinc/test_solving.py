"""The solver's flags, output, limits and errors."""

import re
import signal
import subprocess
import sys

import pytest

from csp_engine.minizinc.builder import PuzzleBuilder
from csp_engine.minizinc.reader import read
from csp_engine.model.deadline import Deadline
from csp_engine.model.source import Source
from tests.minizinc.tools import (
    BUILD_UNDER_TEST,
    COMPLETE,
    UNKNOWN,
    UNSATISFIABLE,
    command,
    parsed,
    solve,
)

X = "var 1..3: x :: output_var;"
UPWARDS = "solve :: int_search([x], input_order, indomain_min, complete)"
FREE = "var int: x :: output_var; var int: y;"


def xs(output):
    solutions, status = parsed(output)
    return [int(solution[0][4:-1]) for solution in solutions], status


def pigeons(goal):
    """Easy with x = 1. With x = 0 it is 40 pigeons in 39 holes, and beyond any search here."""
    holes, birds = range(39), range(40)
    lines = ["var 0..1: x :: output_var;"]
    lines += [f"var 0..1: p{b}_{h};" for b in birds for h in holes]
    for b in birds:
        row = ",".join(f"p{b}_{h}" for h in holes)
        lines.append(f"constraint int_lin_le({[-1] * 40}, [x,{row}], -1);")
    for h in holes:
        column = ",".join(f"p{b}_{h}" for b in birds)
        lines.append(f"constraint int_lin_le({[1] * 40}, [{column}], 1);")
    return "\n".join([*lines, goal])


HARD_TO_PROVE = pigeons(UPWARDS.replace("_min", "_max") + " minimize x;")


def test_the_syntax_and_the_form_of_the_output():
    text = r"""% a comment; with "anything
    predicate mine(array [int] of var int: xs, var 1..2: y, set of int: s);
    int: ten = 0xA; bool: yes = true; set of int: odd = {3, 1}; float: unused = 1.5e-3;
    array [1..2] of set of int: sets = [1..2, {}];
    array [1..2] of int: weights = [-0o1, 1,];
    var 1..20: _z :: output_var :: mzn_path("a;b\"%") :: var_is_introduced;
    var 0..99: alias :: output_var = _z;
    var bool: b :: output_var = yes;
    var 2..4: w;
    array [1..4] of var int: grid :: output_array([0..1, -1..0]) = [w, 7, _z, ten];
    array [1..2] of var bool: flags :: output_array([1..2]) = [b, false];
    array [1..0] of var int: none :: output_array([1..0]) = [];
    constraint set_in(w, odd) :: domain;  % another
    constraint int_lin_eq(weights, [grid[1], % inside; an item
        alias], ten);
    solve satisfy;"""
    assert solve(text, "-a") == (
        "_z = 13;\nalias = 13;\nb = true;\nflags = array1d(1..2, [true, false]);\n"
        "grid = array2d(0..1, -1..0, [3, 7, 13, 10]);\nnone = array1d(1..0, []);\n"
        "----------\n==========\n"
    )


@pytest.mark.parametrize(
    ("goal", "flags", "expected"),
    [
        ("satisfy", "", ([1], "")),
        ("satisfy", "-i -p 2 -r -5 -t 99999", ([1], "")),
        ("satisfy", "-a", ([1, 2, 3], COMPLETE)),
        ("satisfy", "-a -n 2", ([1, 2], "")),
        ("satisfy", "-n 4", ([1, 2, 3], COMPLETE)),
        ("satisfy", "-n 0", ([1, 2, 3], COMPLETE)),
        ("maximize x", "", ([3], COMPLETE)),
        ("minimize x", "-a", ([1], COMPLETE)),
        ("minimize 7", "-a", ([1], COMPLETE)),
    ],
)
def test_flags(goal, flags, expected):
    assert xs(solve(f"{X} {UPWARDS} {goal};", *flags.split())) == expected


@pytest.mark.parametrize("flag", ["-a", "-i"])
def test_each_better_solution_is_printed_once(flag):
    found, status = xs(solve(f"{X} {UPWARDS} maximize x;", flag))
    assert found in ([1, 2, 3], [1, 3])
    assert status == COMPLETE


def test_annotations_steer_the_search_and_are_silent_advice_if_it_is_free():
    text = f"{X} {UPWARDS.replace('_min', '_max')} :: restart_geometric(1.5, 9) satisfy;"
    steered, free = command("solve", "-", text=text), command("solve", "-f", "-", text=text)
    assert (xs(steered.stdout)[0], xs(free.stdout)[0]) == ([3], [3]) and not free.stderr
    assert steered.stderr == "Warning: the annotation `restart_geometric` is ignored.\n"


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_any_line_ending_ends_a_comment(ending):
    assert xs(solve(f"\ufeff% note{ending}{X}{ending}solve maximize x;")) == ([3], COMPLETE)


def test_statistics():
    *lines, last = solve(f"{X} solve maximize x;", "-s").split(COMPLETE + "\n")[1].splitlines()
    stats = dict(re.fullmatch(r"%%%mzn-stat: (\w+)=([\d.]+)", line).groups() for line in lines)
    assert (stats["objective"], stats["solutions"], last) == ("3", "1", "%%%mzn-stat-end")
    assert {"nodes", "failures", "initTime", "solveTime"} < set(stats)


@pytest.mark.parametrize(
    "text",
    [
        "var 1..0: y; constraint int_div(x, y, z) :: defines_var(z);",
        "var {}: y;",
        "var 5..6: y = x;",
        "var 1..2: y = 3;",
        "array [1..1] of var 4..5: a = [x];",
        "constraint int_mod(x, 0, z) :: defines_var(z);",
        "var bool: b; constraint int_lin_eq([1], [x], 9) :: defines_var(b);",
    ],
)
@pytest.mark.parametrize("goal", ["satisfy", "minimize x"])
def test_unsatisfiable(text, goal):
    assert solve(f"{X} var 0..9: z; {text} solve {goal};") == UNSATISFIABLE + "\n"


@pytest.mark.parametrize(
    ("constraints", "goal", "found", "status"),
    [
        (["int_times(x, x, 16)"], "satisfy", [-4, 4], COMPLETE),
        (["int_abs(x, y)", "int_lt(y, 2)"], "satisfy", [-1, 0, 1], COMPLETE),
        (["int_plus(y, 5000000000, x)", "set_in(y, 0..0)"], "satisfy", [5000000000], COMPLETE),
        (["int_pow(3, y, x)", "set_in(y, 0..999)", "int_le(x, 9)"], "satisfy", [1, 3, 9], COMPLETE),
        (["int_le(3, y)", "int_lt(y, x)"], "minimize x", [4], COMPLETE),
        (["int_le(x, y)", "int_le(y, -3)"], "maximize x", [-3], COMPLETE),
        (["int_le(x, y)", "int_eq(y, 0)"], "minimize x", [-(10**9)], ""),
        (["int_div(x, 2, 999999999)", "int_eq(y, 0)"], "satisfy", [], UNKNOWN),
        (["set_in(x, 0..2)", "int_div(y, 999999999, x)"], "maximize x", [1], ""),
    ],
)
def test_an_assumed_bound_proves_nothing(constraints, goal, found, status):
    variables = FREE if any("y" in each for each in constraints) else "var int: x :: output_var;"
    text = variables + "".join(f"constraint {each};" for each in constraints) + f"solve {goal};"
    result = command("solve", *["-a"] * (goal == "satisfy"), "-", text=text)
    values, printed = xs(result.stdout)
    assert (sorted(values), printed) == (found, status)
    assert ("has no bounds" in result.stderr) == (status != COMPLETE)


def test_a_long_chain_of_definitions():
    count = 3000
    lines = [f"var bool: b{k};" for k in range(count, 0, -1)] + ["var bool: b0 :: output_var;"]
    lines += [
        f"constraint bool_xor(b{k}, b0, b{k + 1}) :: defines_var(b{k + 1});" for k in range(count)
    ]
    text = "\n".join([*lines, f"constraint bool_eq(b{count}, true); solve satisfy;"])
    assert parsed(solve(text, "-a")) == ([("b0 = true;",)], COMPLETE)


def test_definitions_are_folded_away():
    text = f"""{X} var bool: b; var 0..1: n; var 2..4: y;
    constraint int_lin_eq([1, -1], [x, y], -1) :: defines_var(y);
    constraint int_eq_reif(y, 3, b) :: defines_var(b);
    constraint bool2int(b, n) :: defines_var(n);
    solve maximize n;"""
    puzzle = PuzzleBuilder(read(Source("", text), Deadline()), Deadline(), False, False).build()
    assert [unknown.name for unknown in puzzle.unknowns] == ["x"]
    assert xs(solve(text)) == ([2], COMPLETE)


def test_a_time_limit_is_no_answer():
    text = pigeons("constraint int_eq(x, 0); solve satisfy;")
    assert solve(text, "-t", "1") == solve(text, "-t", "300") == UNKNOWN + "\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_search_cleanly(tmp_path, number):
    (tmp_path / "hard.fzn").write_text(HARD_TO_PROVE)
    args = [sys.executable, "-P", "-m", "csp_engine", "minizinc", "solve", "-i", "-s", "hard.fzn"]
    with subprocess.Popen(
        args, cwd=tmp_path, env=BUILD_UNDER_TEST, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            first = [process.stdout.readline() for _ in range(2)]
            process.send_signal(number)
            rest = process.communicate(timeout=90)[0]
        finally:
            process.kill()
    assert (first, process.returncode) == (["x = 1;\n", "----------\n"], 0)
    assert "objective=1" in rest
    assert "=====" not in rest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("var float: f;", "2:12: `f` is a float variable"),
        ("var 0.0..1.0: f;", "2:15: `f` is a float variable"),
        ("constraint float_le(1.0, 2.0);", "2:12: the predicate `float_le` is not supported"),
        ("solve minimize 1.5;", "2:16: the objective must be an integer"),
        ("var set of 1..3: s;", "2:18: `s` is a set variable"),
        ("constraint int_le(x);", "2:12: `int_le` takes 2 arguments, not 1"),
        ("constraint int_le(x, true);", "2:12: argument 2 of `int_le` must be an integer"),
        ("constraint int_le(x, y);", "2:22: `y` is not declared"),
        ("constraint int_le(x 1);", "2:21: expected `,` or `)`, but found `1`"),
        ("constraint int_le(x, 1x);", "2:22: expected a number"),
        ("constraint int_le(x, 99999999999999999999);", "2:22: this integer is past the limit"),
        ("constraint int_le(x[1], 1);", "2:21: there is no entry"),
        ("constraint int_lin_le([1, 2], [x], 1);", "2:12: these arrays have 2 and 1 entries"),
        ("constraint csp_table([], []);", "2:12: 0 values do not make rows of 0"),
        ("constraint csp_regular([x], 1, 1, [2], 1, {1});", "2:12: this automaton names a state"),
        ("constraint csp_connected([1], [2], [true], [true]);", "2:12: an edge names a node"),
        ("constraint int_le(" + "[" * 999, "2:120: this is nested past the limit"),
        ("var bool: x;", "2:11: `x` is already declared"),
        ("var bool: b = x;", "2:11: `b` is given a value of another type"),
        ("array [1..2] of int: a = [1];", "2:22: `a` must be given an array of 2 values"),
        ("array [1..1] of var int: a :: output_array(1) = [x];", "2:26: `a` needs `output_array`"),
        ('include "globals.mzn";', "2:1: expected a declaration"),
        ("var 1..3: y", "3:1: expected `;`, but found `solve`"),
        ("solve satisfy;", "3:1: expected nothing after the `solve` item"),
    ],
)
def test_bad_input_has_a_position(text, message):
    result = command("solve", "-", text=f"{X}\n{text}\nsolve satisfy;")
    assert (result.exit_code, result.stdout) == (2, "")
    assert f":{message}" in result.stderr


def test_a_file_cut_short_anywhere_is_refused():
    text = f'{X} array [1..1] of var int: a :: n("s") = [x]; constraint set_in(a[1], {{1}});'
    text += f"{UPWARDS} satisfy;"
    assert xs(solve(text))[0] == [1]
    assert {command("solve", "-", text=text[:n]).exit_code for n in range(len(text))} == {2}


def test_several_cores_list_what_one_does():
    text = "".join(f"var 1..5: x{k}{' :: output_var' * (k < 4)};" for k in range(5))
    text += "constraint csp_all_different([x0, x1, x2]); constraint int_lt(x3, x4);"
    text += "constraint csp_regular([x0, x1], 1, 2, [1, 1], 1, {1}); solve satisfy;"
    (one, _), (two, status) = parsed(solve(text, "-a")), parsed(solve(text, "-a", "-p", "2"))
    assert (len(two), sorted(two), status) == (24, sorted(one), COMPLETE)
