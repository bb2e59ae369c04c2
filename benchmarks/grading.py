"""How well `score` agrees with the six levels of Simon Tatham's Solo (Debian's `sgt-puzzles`).

Run `python benchmarks/grading.py`. It fails if Spearman's correlation is under 0.9.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
from collections import Counter

import csp_engine as csp

LEVELS = ("dt", "db", "di", "da", "de", "du")
TARGET = 0.9


def generated(solo: str, level: str, count: int, seed: str) -> list[str]:
    """Sudokus of one level, each as 81 characters."""
    command = [solo, "--generate", str(count), f"3x3{level}#{seed}"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    return [_givens(line.partition(":")[2]) for line in lines]


def _givens(description: str) -> str:
    """A letter is a run of blanks, from 1 for `a`."""
    blanks = re.sub("[a-z]", lambda run: "." * (ord(run[0]) - ord("a") + 1), description)
    return blanks.replace("_", "")


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) + 1) / 2 for value in values]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="puzzles of each level")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    solo = shutil.which("sgt-solo", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if solo is None:
        sys.exit("sgt-solo was not found: install sgt-puzzles")
    levels: list[float] = []
    scores: list[float] = []
    for rank, level in enumerate(LEVELS):
        puzzles = generated(solo, level, options.count, options.seed)
        graded = [csp.load("sudoku", givens=givens).explain() for givens in puzzles]
        own = [each.score for each in graded if each.solved and each.score is not None]
        if len(own) < options.count:
            sys.exit(f"a puzzle of level {level} was not solved")
        levels += [rank] * len(own)
        scores += own
        tally = Counter(each.difficulty for each in graded).most_common()
        words = ", ".join(f"{count} {difficulty}" for difficulty, count in tally)
        print(f"{level}: median score {statistics.median(own):5.2f}; {words}", flush=True)
    correlation = statistics.correlation(ranks(levels), ranks(scores))
    print(f"Spearman's correlation over {len(scores)} puzzles: {correlation:.3f}")
    return 0 if correlation >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
