"""`--assume`, `--without`, their Python forms, and `csp new`."""

import json
from pathlib import Path

import pytest

import csp_engine
from csp_engine import resources

UNLABELLED = "var x in 1..9\nfor i in 1..3 { rule x != i }\nclue x < 8"


def test_assumptions_add_up(csp):
    every = [s["column"] for s in csp_engine.load("queens").solutions()]
    run = csp("count", "queens", "--assume", "column[1] = 1", "--assume", "column[n] < 5")
    assert int(run.stdout) == sum(column[0] == 1 and column[-1] < 5 for column in every)
    assert csp("solve", "einstein", "--assume", "Dane is fish").exit_code == 1


def test_each_line_is_varied(csp):
    diagonals = [f"--without=one queen a {way} diagonal" for way in ("falling", "rising")]
    options = ["--each", "-", "--assume", "column[1] = n", *diagonals]
    run = csp("count", "queens", *options, text='{"n": 4}\n{"n": 5}')
    assert run.stdout == "line 1: 6\nline 2: 24\n"


@pytest.mark.parametrize(("label", "count"), [("x<8", 6), ("x != i", 7), ("x != i (i = 2)", 5)])
def test_an_unlabelled_constraint_goes_by_its_text(csp, label, count):
    run = csp("count", "-", "--without", label, "--without", label, text=UNLABELLED)
    assert run.stdout == f"{count}\n"


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--without=The Dane drinks tee", "did you mean `The Dane drinks tea`"),
        ("--without=swede", "did you mean `The Swede keeps a dog`"),
        ("--without=each pet is in a row of its own", "cannot be left out"),
        ("--assume=Dnae is tea", "`Dane`"),
        ("--assume=position(Dane)", "<assumption>:1:1"),
        ("--assume=", "<assumption>:1:1"),
    ],
)
def test_a_bad_variation_is_explained(csp, option, words):
    run = csp("solve", "einstein", option)
    assert (run.exit_code, run.stdout) == (2, "")
    assert words in run.stderr


def test_a_model_is_varied_from_python():
    model = csp_engine.loads(UNLABELLED)
    with pytest.raises(csp_engine.PuzzleError, match="absent"):
        model.drop("x < 8", "absent")
    assert model.count() == 4
    model.drop("x < 8")
    model.assume("x % 2 = 1")
    assert sorted(solution["x"] for solution in model.solutions()) == [5, 7, 9]
    model.drop("x % 2 = 1")
    assert model.count() == 6


@pytest.mark.parametrize(("name", "file"), [("mine", "mine.csp"), ("mine.yaml", "mine.yaml")])
def test_a_new_file_has_one_solution(csp, name, file):
    assert file in csp("new", name).stdout
    solutions = json.loads(csp("solve", file, "--all", "--json").stdout)["solutions"]
    assert [solution["answers"] for solution in solutions] == [[21]]


def test_new_copies_a_bundled_puzzle_in_its_own_form(csp):
    assert csp("new", "mine", "--from", "knapsack").exit_code == 0
    original = resources.folder("puzzles") / "knapsack.yaml"
    assert Path("mine.yaml").read_bytes() == original.read_bytes()


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["kept"], "already exists"),
        (["mine", "--from", "sudoko"], "`sudoku`"),
        (["mine.csp", "--from", "knapsack"], "mine.yaml"),
        (["absent/mine"], "cannot write"),
        ([""], "not a name"),
    ],
)
def test_a_refused_new_changes_nothing(csp, args, words):
    Path("kept.csp").write_text("my work")
    run = csp("new", *args)
    assert run.exit_code == 2 and words in run.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"kept.csp": "my work"}
