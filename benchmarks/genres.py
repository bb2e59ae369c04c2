"""The bundled genres against puzzlekit's hand-written models: `genres.py FOLDER [GENRE ...]`."""

from __future__ import annotations

import argparse
import json
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter
from typing import Any, Final

import puzzlekit
from cp_sat.solving import SETTINGS
from families import spread
from harness import duration

from csp_engine.api.model import model_of
from csp_engine.language.reading.data import read_line
from csp_engine.loading.files import PuzzleFile

SECONDS: Final = 10.0
MEAN_TARGET: Final = 5


def timed(solve: Callable[[], bool]) -> float:
    """No answer within the limit counts as the limit."""
    start = perf_counter()
    is_solved = solve()
    return min(perf_counter() - start, SECONDS) if is_solved else SECONDS


def ours(file: PuzzleFile, puzzle: dict[str, Any]) -> float:
    fields = read_line("puzzle", 1, json.dumps(puzzle))
    params = {name: value for name, value in fields.items() if name in file.params}

    def solve() -> bool:
        result = model_of(file.session(params)).solve(timeout=SECONDS)
        if result.complete and not result.solutions:
            raise SystemExit(f"csp-engine finds no solution to {puzzle.get('id')}")
        return any(solution.values for solution in result.solutions)

    return timed(solve)


def theirs(puzzle: dict[str, Any], settings: str, seconds: float = SECONDS) -> float:
    options = {"num_workers": 1, "time_limit_sec": seconds, **SETTINGS[settings]}
    text, kind = puzzle["puzzlekit"]["text"], puzzle["puzzlekit"]["type"]
    return timed(lambda: bool(puzzlekit.solve(text, kind, solver_options=options).is_solved))


def compare(genre: str, puzzles: list[dict[str, Any]]) -> float:
    """Print the genre's row, and return its ratio."""
    file = PuzzleFile.named(genre)
    ours(file, puzzles[0])
    theirs(puzzles[0], "default")
    settings = min(SETTINGS, key=partial(theirs, puzzles[len(puzzles) // 2], seconds=SECONDS / 5))
    times = [(ours(file, puzzle), theirs(puzzle, settings)) for puzzle in puzzles]
    own, peer = zip(*times, strict=True)
    ratio: float = median(peer) / median(own)
    print(
        f"| `{genre}` | {duration(median(own))} | {duration(median(peer))} | {ratio:.1f}x "
        f"| {sum(peer) / sum(own):.1f}x | {own.count(SECONDS)}, {peer.count(SECONDS)} "
        f"| {settings} |",
        flush=True,
    )
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds GENRE.jsonl, smallest puzzle first")
    parser.add_argument("genres", nargs="*")
    parser.add_argument("--most", type=int, default=10, help="puzzles a genre")
    arguments = parser.parse_args()
    logging.disable()
    print(
        "| Genre | csp-engine | puzzlekit | Ratio | Of totals | Unsolved: ours, theirs | Settings |"
    )
    print("|---|---|---|---|---|---|---|")
    ratios = []
    for genre in arguments.genres or sorted(p.stem for p in arguments.folder.glob("*.jsonl")):
        lines = (arguments.folder / f"{genre}.jsonl").read_bytes().splitlines()
        puzzles = [each for each in map(json.loads, lines) if "puzzlekit" in each]
        if puzzles:
            ratios.append(compare(genre, spread(puzzles, arguments.most)))
    print(f"| Geometric mean of {len(ratios)} | | | {geometric_mean(ratios):.1f}x | | | |")
    return 0 if geometric_mean(ratios) >= MEAN_TARGET and min(ratios) >= 1 else 1


if __name__ == "__main__":
    raise SystemExit(main())
