"""Times large state searches, as whole processes, beside another build of the engine.

Usage: python benchmarks/states.py BASELINE_CSP [FIFTEENS.jsonl]

A line of the file has `tiles` and `optimal_moves`. Without one, that row is left out.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from harness import duration

from csp_engine.resources import folder

_OURS = str(Path(sys.executable).with_name("csp"))
_FIFTEEN = Path(__file__).parent / "models" / "fifteen.csp"
_BASELINE_SECONDS_A_LINE = 10


@dataclass(frozen=True)
class Work:
    """There is a cost for each line of `--each`, or for the one puzzle."""

    name: str
    words: list[str]
    costs: list[int]
    target: float
    standard_input: str


@dataclass(frozen=True)
class Outcome:
    seconds: float
    megabytes: int
    solved: int

    def shown(self, work: Work) -> str:
        spent = f"{duration(self.seconds)}, {self.megabytes} MB"
        if self.solved == len(work.costs):
            return spent
        return f"{f'{self.solved} solved' if work.costs[1:] else 'No answer'} in {spent}"


def bundled(name: str) -> str:
    """Up to its goal, as the first release has no `draw`."""
    before, goal, after = (folder("puzzles") / f"{name}.csp").read_text("utf-8").partition("\ngoal")
    return before + goal + after.partition("\n")[0]


def hanoi(disks: int, pegs: int, moves: int, target: float) -> Work:
    words = ["-", f"--set=disks={disks}", f"--set=pegs={pegs}"]
    return Work(f"Hanoi, {disks} disks on {pegs} pegs", words, [moves], target, bundled("hanoi"))


def works(fifteens: str | None) -> list[Work]:
    found = [
        hanoi(9, 4, 41, 1),
        Work("A pocket cube of 11 moves", ["-"], [11], 2, bundled("pocket-cube")),
        Work("Klotski", ["-"], [116], 2, bundled("klotski")),
        hanoi(14, 4, 113, 15),
        hanoi(16, 4, 161, 600),
        hanoi(16, 5, 79, 600),
    ]
    if fifteens is not None:
        puzzles = [json.loads(line) for line in Path(fifteens).read_text("utf-8").splitlines()]
        lines = "\n".join(json.dumps({"tiles": puzzle["tiles"]}) for puzzle in puzzles)
        costs, name = [each["optimal_moves"] for each in puzzles], f"{len(puzzles)} fifteen puzzles"
        found.append(Work(name, [str(_FIFTEEN), "--each", "-"], costs, 600, lines))
    return found


def run(command: str, work: Work, timeout: float) -> Outcome:
    words = [command, "solve", *work.words, "--json", "--timeout", str(timeout)]
    started, pipe = perf_counter(), subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        process.stdin.write(work.standard_input.encode())
        process.stdin.close()
        results = [json.loads(line) for line in process.stdout]
        usage = os.wait4(process.pid, 0)[2]
    seconds, solved = perf_counter() - started, 0
    for result, cost in zip(results, work.costs, strict=True):
        if result["status"] == "optimal" and result["solutions"][0]["cost"] == cost:
            solved += 1
        elif result["status"] != "unknown":
            raise SystemExit(f"{command} did not answer {cost} on {work.name}")
    return Outcome(seconds, usage.ru_maxrss // 1024, solved)


def main(baseline: str, fifteens: str | None = None) -> int:
    print("| Work | csp-engine | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    missed = False
    for work in works(fifteens):
        ours = run(_OURS, work, 600)
        patience = _BASELINE_SECONDS_A_LINE if work.costs[1:] else max(120, work.target)
        theirs = run(baseline, work, patience)
        ratio = theirs.seconds / ours.seconds
        is_met = ours.solved == len(work.costs) and ours.seconds <= work.target
        missed = missed or not is_met
        cells = [
            *(work.name, ours.shown(work), theirs.shown(work)),
            f"{ratio:.3g}x" if ours.solved == theirs.solved == len(work.costs) else "",
            f"{work.target:g} s{'' if is_met else ', **missed**'}",
        ]
        print("|", " | ".join(cells), "|", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
