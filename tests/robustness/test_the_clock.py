"""Every phase reaches the clock, whatever the puzzle; and what is too large is refused early."""

import json
import signal
from pathlib import Path

import pytest

import csp_engine
from csp_engine.constraints.registry import BUILT_IN
from csp_engine.language.grounding.forecast import Forecast
from csp_engine.loading.library import bundled_puzzles
from csp_engine.model.deadline import Deadline
from csp_engine.model.limits import MAX_STEPS
from csp_engine.solving.build import BUILD
from tests.conftest import PATIENCE

# Models on which some search, propagator or reason is slow, or once never came back.
ENDLESS = Path(__file__).with_name("endless.txt").read_text().split("\n\n")
compiled = pytest.mark.skipif(BUILD != "compiled", reason="too slow uncompiled")


@compiled
@pytest.mark.parametrize("number", range(len(ENDLESS)))
def test_a_time_limit_ends_each_command(start, number):
    Path("p.csp").write_text(ENDLESS[number])
    commands = ["count", "check"] + ["explain"] * ("minimize" not in ENDLESS[number])
    for process in [start(name, "p.csp", "--timeout", "0.25", "--json") for name in commands]:
        output, _ = process.communicate(timeout=PATIENCE)
        assert json.loads(output)["complete"] == (process.returncode != 3)


def test_each_constraint_type_is_tried():
    assert [name for name in BUILT_IN if f"{name}(" not in "".join(ENDLESS)] == ["all_different"]


def test_ctrl_c_ends_a_long_analysis(start):
    lines = b'{"n": 3}\n{"n": 1000000}\n'
    Path("p.csp").write_text("param n\nvar x, y in -n..n\nrule x * x + 34 = (x + y) * (x + y)")
    Path("lines").write_bytes(lines)
    process = start("count", "p.csp", "--each", "lines")
    assert process.stdout.readline() == b"line 1: 0\n"
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) in (0, 130)


@compiled
@pytest.mark.parametrize(
    "statements",
    [
        "for i in 1..1500 { for j in 1..1300 { rule x != i + j } }",
        "for i in 1..2000, j in 1..1000 { rule x != i + j }",
        "for i in 1..2000 { for j in i..2000 { rule x != i + j } }",
        "for i in 1..2000 { for j in 1..2000 if i < j { let k = i + j\nrule x != k } }",
        "for i in 1..1500 { for j in 1..1400 { if i > 1 { rule x != j } } }",
        "for k in 1..3 { for i in 1..700000 { rule x != i } }",
        "for i in 1..1100000 { rule x != i }\nfor i in 1..1100000 { rule x != -i }",
        "for i in 1..5000 { rule sum(x * j + i for j in 1..2000) > 0 }",
    ],
)
def test_too_much_unrolling_is_foreseen(statements):
    from csp_engine.language.grounder import Grounder
    from csp_engine.language.parsed import ParsedPuzzle
    from csp_engine.model.source import Source

    grounder = Grounder(BUILT_IN, Deadline())
    parsed = ParsedPuzzle(Source("p.csp", f"var x in 1..9\n{statements}"), None)
    with pytest.raises(csp_engine.PuzzleError, match="unrolling"):
        grounder.ground(parsed.file, {})
    assert len(grounder.puzzle.constraints) < 25_000


@pytest.mark.parametrize("name", [each.name for each in bundled_puzzles()])
def test_a_forecast_never_overshoots(name):
    grounder = csp_engine.load(name)._session.grounded.grounder
    spent, forecast = grounder.budget.steps, Forecast(grounder.reader, MAX_STEPS)
    for statement in grounder.root.statements if grounder.puzzle.system is None else []:
        forecast.is_too_much([statement], grounder.scope)
    assert forecast.steps <= spent
