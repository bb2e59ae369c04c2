"""State graphs as pictures, read back as XML and compared with networkx."""

import json
from itertools import combinations, pairwise
from math import dist
from xml.etree import ElementTree

import networkx as nx
import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from csp_engine.render.graphs import state_text

MARKUP = '<b>&"'


@pytest.fixture
def out(tmp_path):
    return tmp_path / "graph.svg"


def draw(out, puzzle, *more, text=None):
    args = ["graph", puzzle, "--out", str(out), *more]
    return CliRunner().invoke(commands, args, input=text, catch_exceptions=False)


def groups(out, role):
    found = ElementTree.parse(out).iterfind(".//{*}g")
    return [group for group in found if role in group.get("class", "").split()]


def texts(out):
    return [text.text for text in ElementTree.parse(out).iterfind(".//{*}text")]


def boxes(out, role="state"):
    """Each state's centre and half its size, by its tooltip."""
    found = {}
    for title, shape, *_ in groups(out, role):
        if shape.get("r"):
            found[title.text] = tuple(float(shape.get(key)) for key in ("cx", "cy", "r", "r"))
        else:
            x, y, w, h = (float(shape.get(key)) for key in ("x", "y", "width", "height"))
            found[title.text] = (x + w / 2, y + h / 2, w / 2, h / 2)
    return found


def lines(out, role="moves"):
    """The states at each line's ends, by geometry alone, and whether it has an arrowhead."""
    states = boxes(out)

    def at(x, y):
        def gap(name):
            cx, cy, wide, high = states[name]
            return max(abs(x - cx) - wide, abs(y - cy) - high)

        return min(states, key=gap)

    def numbers(path):
        return [float(n) for n in path.get("d").translate(str.maketrans("MQLZ,", "     ")).split()]

    for group in groups(out, role):
        paths = [numbers(path) for path in group.findall("{*}path")]
        if paths:
            end = paths[1][:2] if paths[1:] else paths[0][-2:]
            yield at(*paths[0][:2]), at(*end), len(paths) > 1
        else:
            ring = group.find("{*}circle")
            yield (at(float(ring.get("cx")), float(ring.get("cy"))),) * 2 + (True,)


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("hanoi", {}),
        ("hanoi", {"pegs": 4}),
        ("water-jugs", {}),
        ("missionaries", {}),
        ("wolf-goat-cabbage", {}),
        ("bridge-and-torch", {}),
        ("twenty-four", {"cards": [1, 3, 8]}),
        ("twenty-four", {}),
    ],
)
def test_the_picture_is_the_graph(out, name, params):
    assert draw(out, name, *(f"--set={k}={v}" for k, v in params.items())).exit_code == 0
    graph = csp.load(name, **params).to_networkx()
    names = {node: state_text(state) for node, state in graph.nodes(data="state")}
    graph = nx.relabel_nodes(graph, names)
    goals = {node for node, is_goal in graph.nodes(data="goal") if is_goal}
    assert set(boxes(out)) == set(graph)
    assert (set(boxes(out, "start")), set(boxes(out, "goal"))) == ({names[0]}, goals)

    steps = [(source, target) for source, target, _ in lines(out, "cheapest")]
    assert steps[0][0] == names[0] and steps[-1][1] in goals
    assert all(one[1] == other[0] for one, other in pairwise(steps))
    costs = nx.single_source_dijkstra_path_length(graph, names[0], weight="cost")
    spent = sum(min(move["cost"] for move in graph[a][b].values()) for a, b in steps)
    assert spent == min(costs[goal] for goal in goals)

    drawn = set()
    for source, target, headed in lines(out):
        drawn |= {(source, target)} if headed else {(source, target), (target, source)}
    assert drawn == set(graph.edges()) - {(target, source) for source, target in steps}
    tips = "".join(group[0].text for group in groups(out, "moves"))
    assert all(label in tips for _, _, label in graph.edges(data="label"))
    for one, other in combinations(boxes(out).values(), 2):
        apart = [abs(one[axis] - other[axis]) - one[axis + 2] - other[axis + 2] for axis in (0, 1)]
        assert max(apart) > 0 or (one[2] == one[3] and dist(one[:2], other[:2]) > 8)


@pytest.mark.parametrize("disks", [3, 4, 5])
def test_three_pegs_show_an_upright_triangle_of_triangles(out, disks):
    draw(out, "hanoi", f"--set=disks={disks}")
    places = {tuple(json.loads(name[6:])): box[:2] for name, box in boxes(out).items()}
    top, left, right = corners = [places[(peg,) * disks] for peg in (1, 2, 3)]
    side = dist(left, right)
    assert [dist(top, left), dist(top, right)] == pytest.approx([side, side], rel=0.03)
    assert left[0] < top[0] < right[0] and top[1] < left[1] and abs(left[1] - right[1]) < side / 30
    for pegs, place in places.items():
        # In Sierpinski's triangle, the largest disk's peg picks the third that a state is in.
        assert min(corners, key=lambda corner: dist(corner, place)) == corners[pegs[-1] - 1]
    centre = [sum(axis) / 3 for axis in zip(*corners, strict=True)]
    assert min(dist(centre, place) for place in places.values()) > side / 8


def test_the_picture_is_the_same_every_time_and_replaces_only_by_force(out):
    draw(out, "water-jugs")
    first = out.read_text()
    out.write_text("mine")
    assert draw(out, "water-jugs").exit_code == 2 and out.read_text() == "mine"
    assert draw(out, "water-jugs", "--force").exit_code == 0 and out.read_text() == first


def test_markup_stays_text(out):
    quoted = json.dumps(MARKUP)
    text = f'title {quoted}\nstate s = {quoted}\nmove {quoted} {{ set s = "x" }}\ngoal s = "x"'
    assert draw(out, "-", text=text).exit_code == 0
    assert {MARKUP, f"{MARKUP}: 2 states", f"1. {MARKUP}", f"↓ {MARKUP}"} <= set(texts(out))
    assert "<b>" not in out.read_text()


def test_an_overshooting_estimate_does_not_mislead_the_path(out):
    text = """state n in 0..2 = 0
    move "step" { set n = n + 1 }
    move "leap" { set n = n + 2\n cost 5 }
    estimate if n = 1 then 9 else 0
    goal n = 2"""
    draw(out, "-", text=text)
    assert len(groups(out, "cheapest")) == 2


@pytest.mark.parametrize(
    ("rules", "states", "note"),
    [
        ("goal n = 0", 1, "cheapest path, cost 0"),
        ("goal n = 1", 1, "No goal can be reached."),
        ("always n = 1\ngoal n = 1", 0, "No goal can be reached."),
    ],
)
def test_the_smallest_graphs(out, rules, states, note):
    text = f'state n in 0..1 = 0\nmove "stay" {{ set n = n }}\n{rules}'
    assert draw(out, "-", text=text).exit_code == 0
    assert len(boxes(out)) == states and note in texts(out)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ('state n = 0\nmove "up" { set n = n + 1 }\ngoal n < 0', "750 states"),
        (
            'state n in 0..70 = 0\nmove "{k}" for k in 0..70 { set n = k }\ngoal n = 1',
            "2,000 lines",
        ),
    ],
)
def test_too_large_a_graph_is_refused_even_if_endless(out, text, limit):
    result = draw(out, "-", text=text)
    assert result.exit_code == 3 and f"more than {limit} is too large to read" in result.stderr
    assert "Wrote" not in result.stdout and not list(out.parent.iterdir())
