"""The animation, replayed under the rules; and the chart, read back against the lengths."""

import json
from bisect import bisect_right
from math import log10
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from csp_engine.cli.main import commands
from csp_engine.hanoi import Towers, compare


@pytest.fixture
def out(tmp_path):
    return tmp_path / "hanoi.svg"


def run(out, line):
    args = ["hanoi", *line.split(), "--svg", str(out)]
    return CliRunner().invoke(commands, args, catch_exceptions=False)


def frames(animation):
    times = [float(time) for time in animation.get("keyTimes").split(";")]
    assert times == sorted(set(times)) and times[0] == 0 and times[-1] <= 1
    return list(zip(times, animation.get("values").split(";"), strict=True))


@pytest.mark.parametrize(
    "line",
    [
        "--disks 1",
        "--disks 10",
        "--disks 6 --method halves",
        "--disks 3 --method search --from c --to a",
        '--disks 5 --names <b>&",x,y,z,w --to z',
    ],
)
def test_the_disks_make_the_printed_moves_and_land_on_their_piles(out, line):
    printed = json.loads(run(out, f"{line} --json").stdout)["moves"]
    root = ElementTree.parse(out).getroot()
    pegs = {float(text.get("x")): text.text for text in root.findall("{*}text")}
    disks = [rect for rect in root.findall("{*}rect") if rect.get("class") == "disk"]
    starts, journeys = [], []
    for disk in disks:
        keys = [(time, *map(float, place.split())) for time, place in frames(disk[0])]
        assert disk.get("transform") == "translate({:g} {:g})".format(*keys[0][1:])
        assert keys[-1][0] == 1 and disk[0].get("dur") == disks[0][0].get("dur")
        starts.append((keys[0][2], float(disk.get("width"))))
        journeys += [(*keys[at : at + 4], starts[-1][1]) for at in range(1, len(keys) - 1, 4)]
    levels, pile = zip(*sorted(starts, reverse=True), strict=True)
    assert list(pile) == sorted(set(pile), reverse=True)
    piles = {name: [] for name in pegs.values()} | {printed[0][0]: list(pile)}
    captions = [(g[0].text, frames(g[1])) for g in root.findall("{*}g")]
    landed = 0
    for (lift, up, over, down, width), (start, end) in zip(sorted(journeys), printed, strict=True):
        assert lift[0] > landed and (pegs[lift[1]], pegs[down[1]]) == (start, end)
        assert up[2] == over[2] < levels[-1] and piles[start].pop() == width
        assert all(below > width for below in piles[end]) and down[2] == levels[len(piles[end])]
        piles[end].append(width)
        landed = down[0]
        if len(printed) < 100:
            [seen] = [
                text
                for text, turns in captions
                if turns[bisect_right(turns, (landed,)) - 1][1] == "visible"
            ]
            assert seen.endswith(f": {start} → {end}")
    assert piles[printed[-1][1]] == list(pile)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("--disks 11", 3, "at most 1,023 moves"),
        ("--disks 1000", 3, "at most 1,023 moves"),
        ("--disks 2 --pegs 17", 3, "at most 16 pegs"),
        ("--disks 30 --method search", 3, "was not written"),
        ("--disks 1..3 --length", 2, "--compare"),
    ],
)
def test_what_cannot_be_animated_is_refused(out, line, status, message):
    result = run(out, line)
    assert (result.exit_code, result.stdout) == (status, "") and message in result.stderr
    assert not out.exists()


def test_a_file_is_replaced_only_by_force(out):
    out.write_text("mine")
    assert run(out, "--disks 2").exit_code == 2 and out.read_text() == "mine"
    assert run(out, "--disks 2 --force").exit_code == 0 and "<svg" in out.read_text()


@pytest.mark.parametrize(("most", "scale"), [(6, float), (12, log10)])
def test_the_chart_puts_each_known_length_at_its_height(out, most, scale):
    result = run(out, f"--disks 1..{most} --compare --max-states 256 --json")
    rows = [json.loads(line)["methods"] for line in result.stdout.splitlines()]
    root = ElementTree.parse(out).getroot()
    texts = root.findall("{*}text")
    ticks = [int(t.text.replace(",", "")) for t in texts if t.get("text-anchor") == "end"]
    rules = [float(p.get("d").split(",")[-1]) for p in root if p.get("stroke-width") == "0.6"]
    slope = (rules[-1] - rules[0]) / (scale(ticks[-1]) - scale(ticks[0]))
    series = {group.get("data-method"): group for group in root.findall("{*}g")}
    assert list(series) == list(rows[0])
    for method, group in series.items():
        lengths = [row[method]["length"] for row in rows if row[method]["length"]]
        heights = [rules[0] + slope * (scale(length) - scale(ticks[0])) for length in lengths]
        drawn = [float(dot.get("cy")) for dot in group.findall("{*}circle")]
        assert drawn == pytest.approx(heights, abs=0.2)
    assert f"search, 4 pegs (skipped at disks 5..{most})" in [text.text for text in texts]


@pytest.mark.parametrize("disks", ["1", "20000..20001"])
def test_a_chart_of_one_size_or_of_vast_lengths(out, disks):
    assert run(out, f"--disks {disks} --compare --max-moves 9").exit_code == 0
    assert len(ElementTree.parse(out).findall("{*}g")) == 4


def test_a_timeout_ends_the_whole_comparison_and_keeps_what_was_done(out):
    result = run(out, f"--disks 60..9999 --compare --max-moves {2**99} --timeout 0.05 --json")
    assert result.exit_code == 3 and "time limit" in result.stderr and out.exists()
    recursive = json.loads(result.stdout)["methods"]["recursive"]
    assert (recursive["length"], recursive["legal"]) == (2**60 - 1, None)
    assert recursive["skipped"] == "not replayed: the time limit came first"


def test_the_methods_share_one_timeout():
    trials = compare(Towers(12, 4), timeout=1e-6).methods
    assert trials["recursive"].legal is None and "time limit" in trials["search"].skipped
