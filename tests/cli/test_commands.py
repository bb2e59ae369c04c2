"""What each command prints, and its exit status."""

import json
from pathlib import Path

import pytest

from csp_engine import resources
from csp_engine.loading.library import KINDS
from csp_engine.solving.build import BUILD


def test_einstein_is_a_plain_table_and_an_answer(csp):
    run = csp("solve", "einstein")
    assert run.exit_code == 0
    assert "    4  German       green   coffee  Prince      fish\n" in run.stdout
    assert run.stdout.endswith("Who keeps the fish? German\n")
    assert run.stdout.isascii() and "\x1b" not in run.stdout


def test_a_grid_is_drawn_as_one(csp):
    assert "  8 1 2 7 5 3 6 4 9\n  9 4 3 6 8 2 1 7 5\n" in csp("solve", "sudoku").stdout


def test_chinese_columns_align(csp):
    text = "entities {\n 房子: 1..2\n 宠物: 斑马, cat\n who: a, b\n}\nclue 斑马 at 1\nclue a at 1"
    assert csp("solve", "-", text=text).stdout.splitlines() == [
        "房子  宠物  who",
        "----  ----  ---",
        "   1  斑马  a",
        "   2  cat   b",
    ]


def test_control_characters_are_shown_not_sent(csp):
    Path("p.csp").write_text("param t\nvar x in [t]\nask t")
    Path("d.json").write_text(json.dumps({"t": "a\x1b[2J\x9b\u2028\u202eb"}))
    assert "x = a\\x1b[2J\\x9b\\u2028\\u202eb" in csp("solve", "p.csp", "--data", "d.json").stdout
    output = csp("solve", "p.csp", "--data", "d.json", "--json").stdout
    assert output.strip().isprintable()
    assert json.loads(output)["solutions"][0]["answers"] == ["a\x1b[2J\x9b\u2028\u202eb"]


@pytest.mark.parametrize(
    ("flags", "found", "complete"),
    [
        ((), 1, False),
        (("--limit", "3"), 3, False),
        (("--limit", "5"), 4, True),
        (("--all",), 4, True),
    ],
)
def test_json_lists_solutions_and_says_if_they_are_all(csp, flags, found, complete):
    run = csp("solve", "queens", "--set", "n=6", "--json", *flags)
    result = json.loads(run.stdout)
    assert (run.exit_code, run.stdout.count("\n")) == (0, 1)
    assert (result["status"], result["complete"]) == ("solved", complete)
    assert len({tuple(s["values"]["column"]) for s in result["solutions"]}) == found
    assert list(result["stats"]) == ["nodes", "failures", "seconds"]


def test_json_values_have_their_documented_shapes(csp):
    text = """
        enum Side: up, down
        var a[0..1] in 3..3
        var b[Side] in [up]
        var c[[(1, 2)]] in bool
        rule c[(1, 2)]
        ask a[0] / 8
        ask 8 / a[0]
        ask 1 / (a[0] - 3)
        ask 1.00000000000000000001
    """
    output = csp("solve", "-", "--json", text=text).stdout
    assert '"answers": [0.375, "8/3", null, 1.00000000000000000001]' in output
    assert json.loads(output)["solutions"][0]["values"] == {
        "a": [3, 3],
        "b": {"up": "up", "down": "up"},
        "c": [[[1, 2], True]],
    }


def test_an_optimum_is_called_optimal(csp):
    text = "var x, y in 1..5\nrule x != y\nmaximize x + y"
    result = json.loads(csp("solve", "-", "--json", "--all", text=text).stdout)
    assert result["status"] == "optimal"
    assert [solution["objective"] for solution in result["solutions"]] == [9, 9]
    assert csp("count", "-", text=text).stdout == "2\n"


def test_no_solution_fails_solve_but_not_count(csp):
    solved, counted = (csp(command, "queens", "--set", "n=3") for command in ("solve", "count"))
    assert (solved.exit_code, solved.stdout) == (1, "No solution.\n")
    assert (counted.exit_code, counted.stdout) == (0, "0\n")


@pytest.mark.parametrize("branch", ["auto", "clue", "domain"])
def test_count_with_stats(csp, branch):
    run = csp("count", "queens", "--stats", "--branch", branch, "--seed", "7")
    assert run.stdout == "92\n"
    assert "nodes" in run.stderr


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["einstien"], "einstein"),
        (["queens", "--set", "m=3"], "`m`"),
        (["queens", "--set", "n"], "NAME=EXPR"),
        (["queens", "--set", "n=(1"], "("),
        (["queens", "--data", "absent.json"], "absent.json"),
        (["queens", "--each", "absent.jsonl"], "absent.jsonl"),
        (["queens", "--all", "--limit", "2"], "not both"),
        (["queens", "--timeout", "nan"], "seconds"),
        (["-", "--each", "-"], "standard input"),
        (["."], "."),
    ],
)
def test_bad_input_is_explained_on_standard_error(csp, args, words):
    run = csp("solve", *args, "--json")
    assert (run.exit_code, run.stdout) == (2, "")
    assert words in run.stderr


def test_a_mistake_gets_its_place_and_a_caret(csp):
    Path("p.csp").write_text("var total in 1..3\nrule totl > 1")
    message = csp("solve", "p.csp").stderr
    assert message.startswith("p.csp:2:6:") and "^^^^" in message and "`total`" in message


def test_each_answers_in_order_and_survives_bad_lines(csp):
    lines = '{"id": "a", "n": 4, "note": 1}\n\n{"n": 3}\n{"id": 7, "n": "x"}\n{\n[1]\n{"n": 5}\n'
    run = csp("count", "queens", "--each", "-", "--json", text=lines)
    results = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(r.get("id"), r.get("count", r.get("status"))) for r in results] == [
        ("a", 2),
        (None, 0),
        (7, "error"),
        (None, "error"),
        (None, "error"),
        (None, 10),
    ]
    assert run.exit_code == 2


def test_each_takes_no_solution_for_an_answer(csp):
    run = csp("solve", "queens", "--each", "-", text='{"id": "three", "n": 3}\n{"n": 1}')
    assert run.exit_code == 0
    assert run.stdout == "three: No solution.\nline 2:\ncolumn = [1]\n\nThe board\n  ██\n\n"


def test_set_overrides_data(csp):
    Path("d.yaml").write_text("n: 5")
    assert csp("count", "queens", "--data", "d.yaml").stdout == "10\n"
    assert csp("count", "queens", "--data", "d.yaml", "--set", "n=2*2").stdout == "2\n"


def test_list_describes_every_bundled_puzzle(csp):
    puzzles = json.loads(csp("list", "--json").stdout)["puzzles"]
    files = [p for p in resources.folder("puzzles").iterdir() if p.suffix in (".csp", ".yaml")]
    assert {puzzle["name"] for puzzle in puzzles} == {path.stem for path in files}
    assert all(puzzle["title"] and puzzle["description"] for puzzle in puzzles)
    assert {puzzle["kind"] for puzzle in puzzles} == set(KINDS)
    assert not any("Kind:" in puzzle["description"] for puzzle in puzzles)
    listing = csp("list").stdout
    assert (
        listing.index("Einstein's riddle") < listing.index("\nNumbers\n") < listing.index("Kakuro")
    )


def test_version_names_the_build(csp):
    assert f"({BUILD})" in csp("--version").stdout


def test_a_warning_is_given_once_for_all_lines(csp):
    Path("p.csp").write_text("var x in 1..2\nrule 1 = 1")
    run = csp("count", "p.csp", "--each", "-", text="{}\n{}")
    assert (run.stdout, run.stderr.count("warning: p.csp:2:")) == ("line 1: 2\nline 2: 2\n", 1)
