"""Confirms with CP-SAT that the bundled generators' puzzles each have one solution.

Usage: python benchmarks/confirm_generated.py [PUZZLES_OF_EACH [SEED]]
"""

from __future__ import annotations

import statistics
import sys
from time import process_time

from cp_sat.generated import is_unique

import csp_engine as csp

GENRES = ("zebra", "sudoku", "knights-and-knaves", "slitherlink")


def confirm(genre: str, count: int, seed: int) -> bool:
    generator, started = csp.load(f"{genre}-generator"), process_time()
    puzzles = [generator.generate(seed=seed, number=k) for k in range(1, count + 1)]
    milliseconds = (process_time() - started) / count * 1000
    unique = sum(is_unique(puzzle.source) for puzzle in puzzles)
    different = len({puzzle.source for puzzle in puzzles})
    clues = statistics.mean(len(puzzle.clues) for puzzle in puzzles)
    print(
        f"{genre}: {unique} of {count} unique, {different} different, "
        f"{clues:.1f} clues and {milliseconds:.1f} ms each",
        flush=True,
    )
    return unique == count


def main(count: int = 250, seed: int = 0) -> int:
    return max(0 if confirm(genre, count, seed) else 1 for genre in GENRES)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
