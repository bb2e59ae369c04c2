"""Confirms with CP-SAT that the bundled generators' puzzles each have one solution.

Usage: python benchmarks/confirm_generated.py [PUZZLES_OF_EACH [SEED]]
"""

from __future__ import annotations

import statistics
import sys
from time import process_time

from cp_sat.generated import is_unique

import csp_engine as csp

GENRES = (
    *("zebra", "sudoku", "knights-and-knaves", "slitherlink", "killer-sudoku", "kenken"),
    *("futoshiki", "skyscrapers", "binairo", "masyu", "nurikabe", "fillomino"),
)


def confirm(genre: str, count: int, seed: int) -> bool:
    generator, puzzles, seconds = csp.load(f"{genre}-generator"), [], []
    for number in range(1, count + 1):
        started = process_time()
        puzzles.append(generator.generate(seed=seed, number=number))
        seconds.append(process_time() - started)
    unique = sum(is_unique(puzzle.source) for puzzle in puzzles)
    different = len({puzzle.source for puzzle in puzzles})
    clues = statistics.mean(len(puzzle.clues) for puzzle in puzzles)
    print(
        f"{genre}: {unique} of {count} unique, {different} different, "
        f"{clues:.1f} clues and {statistics.mean(seconds):.2f} s each (at most {max(seconds):.2f})",
        flush=True,
    )
    return unique == count


def main(count: int = 50, seed: int = 0) -> int:
    return max(0 if confirm(genre, count, seed) else 1 for genre in GENRES)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
