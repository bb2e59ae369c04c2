"""The benchmark's puzzles, peer models and checks. Nothing here depends on a timing."""

import json
import sys
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

import csp_engine as csp
from tests.test_generating import BOARDS

# The benchmark is a folder of scripts, which import one another by their bare names.
sys.path.append(str(Path(__file__).parent.parent / "benchmarks"))

import contest
import families
import harness
import rows
import run

# The three 9x9 families share a generator.
NAMES = [name for name in families.FAMILIES if name not in ("sudoku_17clue", "sudoku_top95")]

# Puzzles with two solutions, and with none. Two loops at once would meet the last two's clues.
FAULTY = [
    ("kenken", 2, {"rows": 2, "cages": [{"op": "?", "target": 3, "cells": [[0, 0], [0, 1]]}]}),
    ("nonogram", 2, {"row_clues": [[1], [1]], "col_clues": [[1], [1]]}),
    ("nonogram", 0, {"row_clues": [[2], []], "col_clues": [[2], [0]]}),
    ("hitori", 0, {"rows": 2, "cols": 2, "grid": [[1, 1], [1, 1]]}),
    ("nurikabe", 2, {"rows": 2, "cols": 2, "grid": [[2, 0], [0, 0]]}),
    ("nurikabe", 0, {"rows": 2, "cols": 2, "grid": [[1, 0], [0, 1]]}),
    ("slitherlink", 0, {"rows": 1, "cols": 3, "grid": ["4.4"]}),
    ("slitherlink", 1, {"rows": 1, "cols": 3, "grid": ["4.."]}),
]


@pytest.fixture(scope="module")
def small():
    """A generated puzzle of each family. The big sudoku shrinks, to be quick uncompiled."""
    big = replace(families.FAMILIES["sudoku_16x16"], sizes=[6])
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(families.FAMILIES, "sudoku_16x16", big)
        return {name: families.generate(name, 1)[0] for name in NAMES}


def our_answers(name, puzzle):
    engine = families.Engine(families.FAMILIES[name])
    return sorted(map(families.flat, engine.solve(engine.params(puzzle))))


def assert_every_plan_finds(name, puzzle, answers):
    pytest.importorskip("ortools")
    from cp_sat.pilot import plans

    for plan in plans(families.FAMILIES[name].model):
        assert sorted(plan.solve(puzzle, 600)) == answers, plan.name


@pytest.mark.parametrize("name", NAMES)
def test_a_generated_puzzle_has_one_solution(name, small):
    assert len(our_answers(name, small[name])) == 1


@pytest.mark.parametrize("name", NAMES)
def test_cp_sat_finds_that_solution_and_no_other(name, small):
    assert_every_plan_finds(name, small[name], our_answers(name, small[name]))


@pytest.mark.parametrize(("name", "count", "puzzle"), FAULTY)
def test_cp_sat_tells_how_many_solutions_there_are(name, count, puzzle):
    answers = our_answers(name, puzzle)
    assert len(answers) == count
    assert_every_plan_finds(name, puzzle, answers)


def test_the_seed_decides_the_puzzles():
    once, again, other = (families.generate("kenken", 2, seed) for seed in (1, 1, 2))
    assert once == again != other


def test_a_sample_is_spread_over_the_sizes(tmp_path):
    path = tmp_path / "family.jsonl"
    path.write_text("\n".join(json.dumps({"rows": n, "cols": n}) for n in range(9, 0, -1)))
    assert [puzzle["rows"] for puzzle in families.read(path, 3)] == [2, 5, 8]
    assert len(families.read(path, 20)) == 9


def test_a_wrong_answer_stops_the_run():
    row = harness.Row(1, harness.Side(lambda: 1), {"the peer": harness.Side(lambda: 2)})
    with pytest.raises(SystemExit, match="the peer answered 2"):
        harness.measure(row)
    assert not contest.agree([(1, 2)], [(2, 1)])
    assert not contest.agree([(1, 2)], [(1, 2), (2, 1)])


def test_first_solutions_are_checked():
    assert sum(rows.are_queens(6, order) for order in permutations(range(1, 7))) == 4
    assert not rows.is_tour(3, [0, 5, 6, 1, 8, 3, 2, 7])
    assert not rows.is_tour(3, range(9))


def test_a_missing_peer_is_skipped_with_its_remedy(monkeypatch, capsys):
    monkeypatch.setattr(harness, "find_spec", lambda module: None)
    monkeypatch.setenv("PATH", "")
    run.single_rows(run.Report(), ["einstein", "nucs_queens", "queens_13"])
    printed = capsys.readouterr().out
    for remedy in ("pip install ortools", "pip install nucs", "apt install minizinc flatzinc"):
        assert f"Skipped: `{remedy}`" in printed


def test_an_unknown_row_is_refused(capsys):
    with pytest.raises(SystemExit):
        run.parse(["no_such_row"])
    assert "`no_such_row` is no row" in capsys.readouterr().err


def test_every_side_checks_the_riddle_alike():
    pytest.importorskip("ortools")
    row = rows.einstein_check()
    for side in (row.ours, *row.peers.values()):
        assert side.read(side.work()) == row.answer


@pytest.mark.parametrize("name", BOARDS)
def test_cp_sat_confirms_a_generated_board_and_doubts_one_with_a_clue_gone(name):
    pytest.importorskip("ortools")
    from cp_sat.generated import is_unique

    lines = csp.load(name, **BOARDS[name]).generate(seed=1).source.splitlines()
    assert is_unique("\n".join(lines))
    clues = [at for at, line in enumerate(lines) if line.startswith("clue")]
    assert not is_unique("\n".join(lines[: clues[len(clues) // 4]]))
