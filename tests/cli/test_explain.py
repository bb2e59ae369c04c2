import json

import pytest


def test_json_follows_the_contract(csp):
    result = csp("explain", "einstein", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["solved"], found["difficulty"]) == (0, True, "easy")
    assert {"uses", "text", "facts", "needs"} <= set(found["steps"][0])
    assert set(found["steps"][0]["uses"][0]) == {"label", "line"}


def test_a_hint_is_one_step_from_the_progress(csp):
    result = csp("explain", "einstein", "--hint", "--assume", "blue at 2", "--json")
    (step,) = json.loads(result.stdout)["steps"]
    assert "blue at 2" not in step["facts"]


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["queens", "--set", "n=4"], 0, "more than one solution"),
        (["queens", "--set", "n=4", "--why", "column[1] = 2"], 0, "does not follow"),
        (["queens", "--set", "n=3"], 1, "No solution."),
        (["einstein", "--why", "Zork"], 2, "not declared"),
        (["einstein", "--why", "blue", "--hint"], 2, "not both"),
        (["hanoi"], 2, "state puzzle"),
        (["sudoku", "--timeout", "0.001"], 3, "time limit"),
    ],
)
def test_other_endings(csp, args, status, words):
    result = csp("explain", *args)
    assert result.exit_code == status
    assert words in result.output


def test_labels_cannot_drive_the_terminal(csp):
    result = csp("explain", "-", text='var x, y in 1..2\nclue "a\x1b[2Jb": x < y')
    assert "x is 1" in result.output
    assert "\x1b" not in result.output
