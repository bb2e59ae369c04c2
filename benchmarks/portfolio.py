"""Times one hard search with `--jobs 2` against one job, as whole processes.

Run `python benchmarks/portfolio.py [NAME ...]` on a machine with two idle cores.
"""

from __future__ import annotations

import json
import subprocess
import sys
from statistics import geometric_mean, median
from time import perf_counter

from harness import duration

TARGET = 1.5
_ROUNDS = 3

# Each ends with a proof, so that luck in finding a solution plays little part.
MODELS = {
    "Golomb ruler of 10 marks": """
        var mark[1..10] in 0..100
        rule mark[1] = 0 and increasing(mark) and mark[2] < mark[10] - mark[9]
        rule distinct(mark[j] - mark[i] for i in 1..10, j in i + 1..10)
        minimize mark[10]
    """,
    "Job shop of 13 by 12": """
        define hours(j, k) = 1 + (j * j * 31 + k * k * 17 + j * k * 13) % 97
        define machine(j, k) = 1 + ([1, 5, 7, 11][1 + j % 4] * k + j // 4) % 12
        var start[1..13, 1..12] in 0..2000
        for j in 1..13, k in 1..11 { rule start[j, k] + hours(j, k) <= start[j, k + 1] }
        for m in 1..12 {
          let tasks = [(j, k) for j in 1..13, k in 1..12 if machine(j, k) = m]
          rule no_overlap(start[tasks], [hours(j, k) for (j, k) in tasks])
        }
        minimize max(start[j, 12] + hours(j, 12) for j in 1..13)
    """,
    "Van der Waerden's w(3, 10)": """
        var red[1..97] in bool
        for d in 1..48, a in 1..97 - 2 * d { rule any(red[a + k * d] for k in 0..2) }
        for d in 1..10, a in 1..97 - 9 * d { rule not all(red[a + k * d] for k in 0..9) }
    """,
    "Fewest queens that cover 7x8": """
        var queen[1..7, 1..8] in bool
        define sees(p, q) = (p[1] - q[1]) * (p[2] - q[2]) = 0 or abs(p[1] - q[1]) = abs(p[2] - q[2])
        for p in cells(queen) { rule any(queen[q] for q in cells(queen) if sees(p, q)) }
        minimize sum(queen)
    """,
    "Eight facilities to place": """
        var site[1..8] in 1..8
        rule distinct(site)
        minimize sum((a * b * 7 + a) % 5 * abs(site[a] - site[b]) for a in 1..8, b in a + 1..8)
    """,
}


def solve(text: str, jobs: int) -> tuple[float, object]:
    """The seconds, and what the runs must agree on."""
    command = [sys.executable, "-P", "-m", "csp_engine", "solve", "-", "--json", "--timeout", "20"]
    started = perf_counter()
    done = subprocess.run(
        [*command, "--jobs", str(jobs)], input=text, capture_output=True, text=True
    )
    result = json.loads(done.stdout)
    if result["status"] not in ("optimal", "unsatisfiable"):
        raise SystemExit(f"no proof for:{text}")
    return perf_counter() - started, tuple(each["objective"] for each in result["solutions"])


def main(names: list[str]) -> int:
    print("| Search | One job | `--jobs 2` | Speed-up |\n" + "|---" * 4 + "|")
    gains = []
    for name in names or MODELS:
        runs = [solve(MODELS[name], jobs) for _ in range(_ROUNDS) for jobs in (1, 2)]
        if len({answer for _, answer in runs}) > 1:
            raise SystemExit(f"{name}: the runs disagree")
        one, two = (median(seconds for seconds, _ in runs[side::2]) for side in (0, 1))
        gains.append(one / two)
        print(f"| {name} | {duration(one)} | {duration(two)} | {one / two:.2f}x |", flush=True)
    print(f"| Geometric mean, for a target of {TARGET}x | | | {geometric_mean(gains):.2f}x |")
    return int(geometric_mean(gains) < TARGET)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
