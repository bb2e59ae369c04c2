"""`--jobs` and `--scheduler`."""

import json
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from csp_engine import load
from csp_engine.model import extras
from csp_engine.parallel import pools
from tests.conftest import PATIENCE, until

BOARDS = '{"n": 4, "id": "a"}\n\n{"n": 3}\nnot json\n{"n": "x", "id": 7}\n' + '{"n": 5}\n' * 6
SMALL = ("zebra-generator", "--set", "houses=3", "--set", "categories=2", "--seed", "3")


def outcome(run):
    return run.exit_code, re.sub(r'seconds"?: [\d.e-]+', "", run.output)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (("solve", "queens", "--all", "--stats", "--each", "-"), BOARDS),
        (("count", "queens", "--json", "--each", "-"), BOARDS),
        (("check", "queens", "--each", "-"), BOARDS),
        (("explain", "queens", "--json", "--each", "-"), '{"n": 1}\n{"n": 4}'),
        (("solve", "hanoi", "--each", "-"), '{"disks": 2}\n{"disks": 3}'),
        (("count", "empty.csp", "--each", "-"), "{}\n{}\n{}"),
        (("generate", *SMALL, "--count", "3", "--json"), None),
        (("generate", *SMALL, "--count", "2", "--each", "-"), "{}\n[]\n{}"),
        (("count", "-", "--assume", "x > 2"), "var x in 1..9"),
        (("count", "-"), "var x in 1..10^30\nrule x * x > 5"),
        (("solve", "queens", "--limit", "3"), None),
        (("solve", "queens", "--all", "--set", "n=3"), None),
        (("count", "hanoi"), None),
    ],
)
def test_two_jobs_print_what_one_does(arguments, text, csp):
    Path("empty.csp").touch()
    assert outcome(csp(*arguments, "--jobs", "2", text=text)) == outcome(csp(*arguments, text=text))


def test_generated_files_are_numbered_in_order_and_never_replaced(csp):
    for folder, jobs in (("one", "1"), ("two", "2")):
        Path(folder).mkdir()
        Path(folder, "zebra-3.csp").write_text("mine")
        run = csp(
            "generate", *SMALL, "--each", "-", "--out", folder, "--jobs", jobs, text="{}\n" * 3
        )
        assert run.exit_code == 2
    one, two = ({p.name: p.read_text() for p in Path(f).iterdir()} for f in ("one", "two"))
    assert one == two
    assert (len(two), two["zebra-3.csp"]) == (3, "mine")


def test_an_endless_line_streams(start):
    Path("p.csp").write_text(f'var x[1..60] in bool\nask "{"wide " * 2000}": 1')
    process = start("solve", "p.csp", "--all", "--each", "-", "--jobs", "2", stdin=subprocess.PIPE)
    process.stdin.write(b"{}\n")
    process.stdin.flush()
    assert process.stdout.readline() == b"line 1:\n"


def test_the_time_limit_is_for_each_line(csp):
    arguments = "count", "queens", "--each", "-", "--timeout", "1", "--jobs", "2", "--json"
    run = csp(*arguments, text='{"n": 30}\n{"n": 30}\n{"n": 4}')
    assert [json.loads(line)["complete"] for line in run.stdout.splitlines()] == [
        False,
        False,
        True,
    ]
    assert run.exit_code == 3


def test_a_line_that_kills_every_worker_is_named(csp, death):
    Path("p.csp").write_text("param n = 1\nvar x in 1..n\nrule fatal(n)")
    lines = "".join(f'{{"n": {n}, "id": {n}}}\n' for n in range(1, 30))
    run = csp("count", "p.csp", "--plugin", "deadly.py", "--each", "-", "--jobs", "2", text=lines)
    assert run.stdout.splitlines() == [f"{n}: {'error' if n == 13 else n}" for n in range(1, 30)]
    assert "-:13: every worker that took up this line died" in run.stderr
    assert run.exit_code == 2


@pytest.mark.parametrize("ending", ["interrupt", "kill", "close"])
@pytest.mark.parametrize("each", [False, True])
def test_no_process_is_left_behind(ending, each, start):
    psutil = pytest.importorskip("psutil")
    arguments = ("--each", "-", "--set", "n=4") if each else ("--all", "--set", "n=18")
    process = start("solve", "queens", "--json", "--jobs", "2", *arguments, stdin=subprocess.PIPE)
    process.stdin.write(b"{}\n")
    process.stdin.flush()
    first = process.stdout.read1()  # answered while the input is still open
    workers = psutil.Process(process.pid).children()
    assert len(workers) >= 2
    if ending == "interrupt":
        for member in (*workers, process):  # as a terminal does
            member.send_signal(signal.SIGINT)
        assert json.loads(first + process.stdout.read())["solutions"]
        assert process.wait(PATIENCE) == 130
        assert process.stderr.read() == b"Incomplete: interrupted.\n"
    elif ending == "close":
        process.stdout.close()
        process.stdin.write(b"{}\n" * each)
        process.stdin.flush()
        assert process.wait(PATIENCE) == 141
        assert process.stderr.read() == b""
    else:
        process.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(has_ended, workers)))


def test_one_job_imports_none_of_it(start):
    process = start("count", "queens", "--set", "n=4", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imports = process.communicate()[1].decode()
    assert "csp_engine.cli.instances" in imports
    assert not re.search("parallel|concurrent|multiprocessing", imports)


def test_a_missing_extra(csp, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    run = csp("count", "queens", "--scheduler", "tcp://127.0.0.1:1")
    assert (run.exit_code, "csp-engine[dask]" in run.stderr) == (2, True)


def test_an_unreachable_scheduler(csp, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pools, "_CONNECTING_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        run = csp("count", "queens", "--scheduler", f"tcp://127.0.0.1:{unheard.getsockname()[1]}")
    assert (run.exit_code, "cannot reach a Dask scheduler" in run.stderr) == (2, True)


def test_a_cluster_loses_a_worker_and_still_counts_right(csp, death):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        there = "--scheduler", cluster.scheduler_address
        run = csp("count", "mortal.csp", "--plugin", "deadly.py", *there)
        assert (run.stdout, run.exit_code, death.exists()) == ("92\n", 0, True)
        arguments = "solve", "queens", "--each", "-"
        assert csp(*arguments, *there, text=BOARDS).stdout == csp(*arguments, text=BOARDS).stdout
        with distributed.Client(cluster) as client:
            assert load("queens", n=6).count(executor=client.get_executor()) == 4
