"""Scores the engine against another MiniZinc solver, as the MiniZinc Challenge does.

Run `python benchmarks/challenge.py FOLDER SOLVER`. Each folder under FOLDER that holds a model is a
problem, and its middle instance by size is run. SOLVER is any name that `minizinc --solver` knows.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from harness import duration
from minizinc_models import Solver, registered

TARGET = 60  # percent of the points
_COMPILING_SECONDS = 60
_GRACE_SECONDS = 2
_SOLVED = "----------"


@dataclass(frozen=True)
class Run:
    cost: int | None  # the objective, signed so that less is better; 0 if there is none
    is_complete: bool
    seconds: float

    @property
    def rank(self) -> tuple[bool, bool, int]:
        return self.is_complete, self.cost is not None, -(self.cost or 0)

    def __str__(self) -> str:
        found = "none" if self.cost is None else str(abs(self.cost))
        return f"{found}, done in {duration(self.seconds)}" if self.is_complete else found


def points(run: Run, other: Run) -> float:
    """The better answer gets the point, and a tie is shared by time. No answer gets nothing."""
    if run.cost is None and not run.is_complete:
        return 0
    if run.rank != other.rank:
        return run.rank > other.rank
    return other.seconds / (run.seconds + other.seconds)


def contradicts(proof: Run, other: Run) -> bool:
    if not proof.is_complete or other.cost is None:
        return False
    return proof.cost is None or other.cost < proof.cost


def instances(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    """Of folders with one name, as in different years, the last is taken."""
    problems = {model.parent.name: model.parent for model in sorted(folder.rglob("*.mzn"))}
    for name, problem in sorted(problems.items()):
        models = sorted(problem.glob("*.mzn"))
        data = sorted(problem.glob("*.dzn"), key=lambda path: (path.stat().st_size, path))
        yield name, [models[0], data[len(data) // 2]] if data else [models[len(models) // 2]]


def solve(solver: Solver, files: list[Path], seconds: float) -> Run | None:
    """None if MiniZinc cannot compile it. To compile is not timed, and the search is free."""
    command = ["minizinc", *solver.options]
    with tempfile.TemporaryDirectory() as scratch:
        flat = Path(scratch, "model.fzn")
        options = ["-c", "--output-mode", "dzn", "--output-objective", "--no-output-ozn"]
        _output([*command, *options, "--fzn", str(flat), *map(str, files)], _COMPILING_SECONDS)
        if not flat.exists():
            return None
        aim = re.search(r"(min|max)imize\s+(\w+)\s*;\s*$", flat.read_text("utf-8")[-1000:])
        flags = ["-f", "-s", "-t", str(int(1000 * seconds)), *["-a"] * bool(aim), str(flat)]
        started = perf_counter()
        output = _output([*solver.command, *flags], seconds + _GRACE_SECONDS)
        taken = min(perf_counter() - started, seconds)
    is_complete = "==========" in output or "=UNSATISFIABLE=" in output
    if _SOLVED not in output:
        return Run(None, is_complete, taken)
    if aim is None:
        return Run(0, True, taken)
    # The statistic is missing if the solver had to be stopped, and the variable may not be shown.
    shown = re.findall(rf"(?m)^{aim[2]} = (-?\d+);", output.rpartition(_SOLVED)[0])
    values = shown or re.findall(r"mzn-stat: objective=(-?\d+)", output)
    if not values:
        return Run(None, False, taken)
    value = int(values[-1])
    return Run(value if aim[1] == "min" else -value, is_complete, taken)


def known_as(name: str) -> Solver:
    """It is run by itself, as MiniZinc would read the whole FlatZinc again."""
    configuration = _output(["minizinc", "--solver-json", name], _COMPILING_SECONDS)
    if not configuration:
        raise SystemExit(f"MiniZinc knows no solver `{name}`")
    return Solver(name, ("--solver", name), (json.loads(configuration)["extraInfo"]["executable"],))


def _output(words: list[str], seconds: float) -> str:
    try:
        return subprocess.run(words, capture_output=True, timeout=seconds).stdout.decode()
    except subprocess.TimeoutExpired as expired:
        return (expired.stdout or b"").decode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("solver")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--together", action="store_true", help="run the two sides at once")
    options = parser.parse_args()
    peer = known_as(options.solver)
    scores, disputes = [0.0, 0.0], []
    print(f"| Problem | csp-engine | {options.solver} | Our points |\n" + "|---" * 4 + "|")
    with registered() as engine, ThreadPoolExecutor(1 + options.together) as pool:
        for name, files in instances(options.folder):
            ours, theirs = pool.map(solve, [engine, peer], [files] * 2, [options.seconds] * 2)
            if ours is None and theirs is None:
                continue
            ours, theirs = (run or Run(None, False, options.seconds) for run in (ours, theirs))
            scores = [scores[0] + points(ours, theirs), scores[1] + points(theirs, ours)]
            disputes += [name] * (contradicts(ours, theirs) or contradicts(theirs, ours))
            print(f"| `{name}` | {ours} | {theirs} | {points(ours, theirs):.2f} |", flush=True)
    share = 100 * scores[0] / (sum(scores) or 1)
    print(f"\n{scores[0]:.1f} points to {scores[1]:.1f}: {share:.1f}%, for a target of {TARGET}%.")
    print(f"The sides disagree on: {', '.join(disputes) or 'nothing'}.")
    return int(share < TARGET or bool(disputes))


if __name__ == "__main__":
    raise SystemExit(main())
