"""Times `--jobs 2` against one job, as whole processes, and measures the memory of a long stream.

Run `python benchmarks/parallel.py [DATA]` on a machine with two idle cores. DATA is a folder of
`sudoku*.jsonl` files; without it, the sudokus are generated.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random

from generators.digits import sudoku
from generators.drafts import Draft
from grids import Params
from harness import duration

import csp_engine as csp
from csp_engine.solving.build import BUILD

TARGET = 1.7
QUEENS = b"365596\n"
_MOST_GROWTH = 1.1
_DRAFTS = 50


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float  # of all its processes
    megabytes: float  # of the largest
    digest: bytes


def run(arguments: list[str], jobs: int, folder: Path) -> Usage:
    command = [sys.executable, "-P", "-m", "csp_engine", *arguments, "--jobs", str(jobs)]
    with (folder / "output").open("w+b") as output:
        process = subprocess.Popen(
            [sys.executable, "-c", _WATCH, *command], stdout=output, stderr=subprocess.PIPE
        )
        *errors, figures = process.communicate()[1].decode().splitlines()
        if process.returncode:
            raise SystemExit("\n".join([f"`csp {' '.join(arguments)}` failed", *errors]))
        output.seek(0)
        digest = hashlib.file_digest(output, "sha256").digest()
    seconds, cpu_seconds, peak = map(float, figures.split())
    return Usage(
        seconds, cpu_seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), digest
    )


# A child's peak memory starts at its parent's, so a small process stands in between.
_WATCH = """
import os, sys, time
started = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def generated() -> Iterator[str]:
    """Minimal sudokus, with their digits, bands, stacks and lines shuffled anew each time."""
    random = Random(1)

    def is_unique(params: Params) -> bool:
        return len(csp.load("sudoku", givens=params["puzzle"]).solve(limit=2).solutions) == 1

    def order() -> list[int]:
        bands = random.sample(range(3), 3)
        return [3 * band + line for band in bands for line in random.sample(range(3), 3)]

    drafts = [sudoku(Draft(9, random, is_unique)) for _ in range(_DRAFTS)]
    for grid in cycle([str(draft["puzzle"]) for draft in drafts if draft]):
        digits = str.maketrans("123456789", "".join(random.sample("123456789", 9)))
        rows, columns = order(), order()
        yield "".join(grid[9 * row + column] for row in rows for column in columns).translate(
            digits
        )


def from_folder(data: Path) -> Iterator[str]:
    files = sorted(data.glob("sudoku*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    grids = [row["puzzle"] for row in rows if len(row.get("puzzle", "")) == 81]
    if not grids:
        raise SystemExit(f"`{data}` has no 9x9 sudokus")
    return cycle(grids)


def solving(grids: Iterator[str], count: int, folder: Path) -> list[str]:
    path = folder / f"{count}.jsonl"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"givens": grid}) + "\n" for grid in islice(grids, count))
    return ["solve", "sudoku", "--each", str(path)]


def compare(name: str, arguments: list[str], rounds: int, folder: Path) -> bool:
    """The two take turns, so that noise slows them alike."""
    pairs = [(run(arguments, 1, folder), run(arguments, 2, folder)) for _ in range(rounds)]
    if len({usage.digest for pair in pairs for usage in pair}) != 1:
        raise SystemExit(f"{name}: two jobs and one printed different answers")
    one, two = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    cpu = statistics.median(both.cpu_seconds / alone.cpu_seconds for alone, both in pairs)
    verdict = "met" if one / two >= TARGET else "missed"
    print(
        f"| {name} | {duration(one)} | {duration(two)} | {one / two:.2f}x | {cpu:.2f}x "
        f"| {TARGET}x, {verdict} |",
        flush=True,
    )
    return verdict == "met"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    grids = generated() if options.data is None else from_folder(options.data)
    print(f"The {BUILD} build, on {os.cpu_count()} cores.\n")
    print("| Work | One job | `--jobs 2` | Speed-up | CPU time | Target |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = compare(
            "Count 14 queens", ["count", "queens", "--set", "n=14"], options.rounds, folder
        )
        if (folder / "output").read_bytes() != QUEENS:
            raise SystemExit("the count of 14 queens is wrong")
        few = solving(grids, 10_000, folder)
        met &= compare("Solve 10,000 sudokus", few, options.rounds, folder)
        small = run(few, 2, folder).megabytes
        large = run(solving(grids, 100_000, folder), 2, folder).megabytes
    print(f"\nThe largest process holds {small:.1f} MB for 10,000 lines, {large:.1f} for 100,000.")
    return 0 if met and large <= small * _MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
