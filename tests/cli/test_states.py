"""State puzzles on the command line."""

import json
import os
import signal
from pathlib import Path

import networkx as nx
import pytest

from csp_engine.cli.files import write_lines
from csp_engine.statespace.finder import ALGORITHMS

STAIRS = """
param top = 4
param name = "up"
state step in 0..9 = 0
move "{name} {n}" for n in 1..2 {
  set step = step + n
  cost n / 3
}
goal step = top
ask "Where": step
"""
ENDLESS = 'state n = 0\nmove "{k}" for k in 1..2 { set n = 2 * n + k }\ngoal n < 0\n'


@pytest.fixture(autouse=True)
def puzzles(in_an_empty_folder):
    Path("stairs.csp").write_text(STAIRS)
    Path("endless.csp").write_text(ENDLESS)


def test_moves_are_a_numbered_list(csp):
    run = csp("solve", "stairs.csp", "--set", "top=1")
    assert (run.exit_code, run.stdout) == (0, "1. up 1\n\nCost: 1/3\nWhere: 1\n")
    assert csp("solve", "stairs.csp", "--set", "top=0").stdout.startswith("No moves")
    run = csp("solve", "stairs.csp", "--set", "top=10")
    assert (run.exit_code, run.stdout) == (1, "No solution.\n")


def test_all_and_count_agree_with_networkx_on_the_written_graph(csp):
    sizes = json.loads(csp("graph", "stairs.csp", "--out", "g.graphml", "--json").stdout)
    graph = nx.read_graphml("g.graphml")
    assert (sizes["states"], sizes["edges"], sizes["goals"]) == (10, 17, 1)
    assert (len(graph), graph.size()) == (10, 17)
    assert graph.nodes["0"] == {"state": "step = 0", "start": True, "goal": False}
    (goal,) = (node for node, is_goal in graph.nodes(data="goal") if is_goal)
    paths = nx.all_shortest_paths(graph, "0", goal, lambda a, b, edge: round(3 * edge["cost"]))
    expected = sorted([graph.edges[e]["label"] for e in nx.utils.pairwise(p)] for p in paths)
    result = json.loads(csp("solve", "stairs.csp", "--all", "--json").stdout)
    assert (result["status"], result["complete"]) == ("optimal", True)
    assert sorted(each["moves"] for each in result["solutions"]) == expected
    assert all((each["cost"], each["answers"]) == ("4/3", [4]) for each in result["solutions"])
    assert csp("count", "stairs.csp").stdout == f"{len(expected)}\n"
    assert "2 shown; there may be more." in csp("solve", "stairs.csp", "--limit", "2").stdout


def test_each_line_is_answered(csp):
    lines = '{"id": "a", "top": 5}\n{"id": "b", "top": 12}\n'
    assert csp("count", "stairs.csp", "--each", "-", text=lines).stdout == "a: 8\nb: 0\n"


@pytest.mark.parametrize("command", ["solve", "count", "graph"])
@pytest.mark.parametrize(
    ("limit", "said"), [("--timeout=0.1", "time limit"), ("--memory=1", "memory limit of 1 MB")]
)
def test_a_limit_is_no_answer(csp, command, limit, said):
    run = csp(command, "endless.csp", limit, "--json")
    result = json.loads(run.stdout)
    assert (run.exit_code, result["complete"]) == (3, False)
    assert result.get("status", "unknown") == "unknown"
    assert said in run.stderr


def test_ctrl_c_leaves_whole_output(start):
    Path("lines").write_text('{"goal_at": 0}\n{"goal_at": -1}\n')
    Path("p.csp").write_text("param goal_at\n" + ENDLESS.replace("n < 0", "n = goal_at"))
    process = start("solve", "p.csp", "--each", "lines", "--json")
    assert json.loads(process.stdout.readline())["status"] == "optimal"
    process.send_signal(signal.SIGINT)
    rest, errors = process.communicate(timeout=20)
    assert (process.returncode, b"interrupted" in errors) == (130, True)
    assert all(json.loads(line)["status"] == "unknown" for line in rest.splitlines())


def test_an_estimate_that_overshoots_gets_a_warning(csp):
    run = csp("solve", "-", "--all", "--json", text=STAIRS + "estimate 9 * abs(top - step)")
    result = json.loads(run.stdout)
    assert (run.exit_code, result["status"], result["complete"]) == (0, "solved", False)
    assert "warning: the estimate" in run.stderr


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("solve stairs.csp --branch clue", "`branch` does not apply"),
        ("count stairs.csp --seed 3", "`seed` does not apply"),
        ("solve stairs.csp --assume step=1", "a state puzzle has no"),
        ("solve stairs.csp --without up", "a state puzzle has no"),
        ("solve stairs.csp --algorithm bfs", "cost"),
        ("solve stairs.csp --algorithm dijkstr", "did you mean `dijkstra`"),
        ("solve queens --algorithm bfs", "`algorithm` does not apply"),
        ("count queens --memory 5", "`memory` does not apply"),
        ("graph queens", "only a state puzzle"),
        ("graph stairs.csp --out g.png", ".graphml"),
        ("graph stairs.csp --out nowhere/g.dot", "no folder"),
        ("graph stairs.csp --out g.dot --each lines", "--each"),
    ],
)
def test_what_does_not_apply_is_refused(csp, command, said):
    run = csp(*command.split())
    assert (run.exit_code, run.stdout) == (2, "")
    assert said in run.stderr


def test_the_help_names_every_algorithm(csp):
    text = csp("solve", "--help").stdout
    assert all(name in text for name in ALGORITHMS)


def test_users_text_stays_text(csp):
    Path("name.json").write_text(json.dumps({"name": '<b>&amp;"]; \\N\x1b\uffff é'}))
    for out in ("g.graphml", "g.dot"):
        assert csp("graph", "stairs.csp", "--data", "name.json", "--out", out).exit_code == 0
    labels = {label for *_, label in nx.read_graphml("g.graphml").edges(data="label")}
    assert labels == {f'<b>&amp;"]; \\N\\x1b\\uffff é {n}' for n in (1, 2)}
    assert r'[label="<b>&amp;amp;\"]; \\N\\x1b' in Path("g.dot").read_text("utf-8")
    assert "\x1b" not in csp("solve", "stairs.csp", "--data", "name.json").stdout


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_one(csp):
    Path("g.dot").write_text("mine")
    assert csp("graph", "stairs.csp", "--out", "g.dot").exit_code == 2
    assert csp("graph", "endless.csp", "--out", "g.dot", "--force", "--memory=1").exit_code == 3

    def cut_short():
        yield "digraph {"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_lines(Path("g.dot"), cut_short(), overwrite=True)
    assert Path("g.dot").read_text() == "mine"
    assert csp("graph", "stairs.csp", "--out", "g.dot", "--force").exit_code == 0
    assert Path("g.dot").read_text().count(" -> ") == 17
    assert sorted(os.listdir()) == ["endless.csp", "g.dot", "stairs.csp"]


def test_too_large_a_graph_is_measured_but_not_written(csp, monkeypatch):
    monkeypatch.setattr("csp_engine.cli.graph._MOST_EDGES_WRITTEN", 16)
    run = csp("graph", "stairs.csp", "--out", "g.dot")
    assert (run.exit_code, run.stdout) == (3, "10 states, 17 edges, 1 goal\n")
    assert "may hold 16 edges" in run.stderr
    assert not Path("g.dot").exists()
