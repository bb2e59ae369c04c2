"""Time and memory limits, in the stretches of work that lie outside the search."""

import os
import signal
from pathlib import Path

import pytest

import csp_engine
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.solving.build import BUILD

posix = pytest.mark.skipif(os.name != "posix", reason="needs timers")


@pytest.fixture
def no_allowance(monkeypatch):
    monkeypatch.setattr("csp_engine.cli.options._LEAST_ALLOWANCE", 0.0)


@pytest.mark.parametrize(
    "call",
    [
        "distinct(x)",
        "distinct_except(x, 1)",
        "inverse(x, x)",
        "no_overlap(x, x)",
        "cumulative(x, x, x, 3)",
        "table(x, [[1, 2, 3]])",
    ],
)
def test_a_rewrite_that_may_be_long_heeds_the_deadline(call):
    made = csp_engine.loads(f"var x[1..3] in 1..3\nrule {call}")._puzzle.constraints[0].condition
    with pytest.raises(OutOfTimeError):
        BUILT_IN[call.partition("(")[0]].rewrite(made, Deadline(0))


def test_a_timeout_ends_one_slow_move_and_leaves_the_model_usable():
    model = csp_engine.loads("""
        state x = 0
        move "up" {
          when x = 0 or sum((i * j + x) % 7 for i in 1..2000, j in 1..1900) > 0
          cost 1 - 2 * x  # an error, if the second move is ever worked out
          set x = x + 1
        }
        goal x = 2
        ask sum(i + x for i in 1..5000)
    """)
    assert model.solve(timeout=0.05).status == "unknown"
    assert model._puzzle.system.answers((0,)) == [5000 * 5001 // 2]


@posix
@pytest.mark.parametrize("command", ["count slow --each -", "check queens --answer slow"])
def test_a_timeout_covers_the_files_that_instances_share(csp, no_allowance, command):
    os.mkfifo("slow")
    run = csp(*command.split(), "--timeout", "0.05", text="{}")
    assert run.exit_code == 3 and "time limit" in run.stderr


@posix
@pytest.mark.parametrize(
    ("command", "drawer"),
    [
        ("solve - --svg", "pictures.puzzles.Illustrator.solution_svg"),
        ("solve - --blank --svg", "pictures.puzzles.Illustrator.blank_svg"),
        ("explain - --html", "pictures.page.explanation_page"),
    ],
)
def test_a_timeout_covers_drawing(csp, no_allowance, monkeypatch, command, drawer):
    monkeypatch.setattr(f"csp_engine.{drawer}", lambda *_: signal.pause())
    run = csp(*command.split(), "out", "--timeout", "0.3", text="var x in 1..2\nclue x > 1")
    assert (run.exit_code, os.listdir()) == (3, [])
    assert "`out` was not written" in run.stderr


@pytest.mark.skipif(BUILD == "compiled", reason="compiled code has its limits built in")
@pytest.mark.parametrize("command", ["check", "explain", "generate"])
def test_the_memory_limit_is_a_limit_and_not_bad_input(csp, monkeypatch, command):
    monkeypatch.setattr("csp_engine.solving.solver.MAX_TRAIL_WORDS", -1)
    monkeypatch.setattr("csp_engine.solving.solver._SLICE", 1)
    monkeypatch.setattr("csp_engine.solving.solver._BUDGETED_SLICE", 1)
    Path("p.csp").write_text(
        "var x[1..3] in 1..3\nrule distinct(x)\nclue x[1] < x[2]\n"
        "candidates { for i in 1..3 { clue x[i] = value(x[i]) } }"
    )
    run = csp(command, "p.csp")
    assert run.exit_code == 3 and "memory limit" in run.stderr
