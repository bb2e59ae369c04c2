"""The 15 families of sudoku and pencil puzzles: their models and their instances."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from generators import digits, loops, shading
from generators.drafts import Draft
from grids import Params

from csp_engine.api.model import model_of
from csp_engine.language.reading.data import read_line
from csp_engine.loading.files import PuzzleFile

Item = TypeVar("Item")

MODELS = Path(__file__).parent / "models"


@dataclass(frozen=True)
class Family:
    model: str
    shown: str  # the array that holds the answer
    draw: Callable[[Draft], Params | None]
    sizes: Sequence[int]  # of generated puzzles


FAMILIES: Mapping[str, Family] = {
    "sudoku_top95": Family("sudoku", "digit", digits.sudoku, [9]),
    "sudoku_17clue": Family("sudoku", "digit", digits.sudoku, [9]),
    "sudoku_forum_hardest": Family("sudoku", "digit", digits.sudoku, [9]),
    "sudoku_16x16": Family("big-sudoku", "digit", digits.big_sudoku, [16]),
    "killer_sudoku": Family("killer", "digit", digits.killer, [4, 6, 9]),
    "kenken": Family("kenken", "digit", digits.kenken, range(4, 10)),
    "kakuro": Family("kakuro", "digit", digits.kakuro, range(6, 13)),
    "skyscrapers": Family("skyscrapers", "digit", digits.skyscrapers, range(4, 8)),
    "star_battle": Family("star-battle", "mark", shading.star_battle, range(5, 10)),
    "akari": Family("akari", "mark", shading.akari, range(7, 15)),
    "hitori": Family("hitori", "mark", shading.hitori, range(5, 13)),
    "nonogram": Family("nonogram", "mark", shading.nonogram, range(10, 26, 5)),
    "slitherlink": Family("slitherlink", "line", loops.slitherlink, range(5, 13)),
    "masyu": Family("masyu", "line", loops.masyu, range(6, 10)),
    "nurikabe": Family("nurikabe", "mark", shading.nurikabe, range(5, 10)),
}


class Engine:
    """Our side of a family. The model is parsed once, as with `--each`."""

    def __init__(self, family: Family, models: Path = MODELS) -> None:
        self._file = PuzzleFile.open(models / f"{family.model}.csp")
        self._shown = family.shown

    def params(self, puzzle: Params) -> Params:
        """A puzzle as `--each` would read it from a line."""
        fields = read_line("puzzle", 1, json.dumps(puzzle))
        return {name: value for name, value in fields.items() if name in self._file.params}

    def solve(self, params: Params, seconds: float | None = None) -> list[Any] | None:
        """Every solution, or two of them; None if time runs out."""
        result = model_of(self._file.session(params)).solve(limit=2, timeout=seconds)
        if not result.complete and len(result.solutions) < 2:
            return None
        return [solution[self._shown] for solution in result.solutions]

    def is_unique(self, puzzle: Params) -> bool:
        return len(self.solve(self.params(puzzle)) or []) == 1


def flat(array: Any) -> tuple[int, ...]:
    """One of our answers as the peers give it: a grid in row order, or edges in order."""
    if isinstance(array, dict):
        return tuple(int(array[key]) for key in sorted(array))
    return tuple(int(value) for row in array for value in row)


def generate(name: str, count: int, seed: int = 0) -> list[Params]:
    """Puzzles with one solution each, the smallest first."""
    family = FAMILIES[name]
    engine, puzzles = Engine(family), list[Params]()
    for index in range(count):
        size = family.sizes[index * len(family.sizes) // count]
        draft = Draft(size, Random(f"{name} {seed} {index}"), engine.is_unique)
        while (puzzle := family.draw(draft)) is None or not engine.is_unique(puzzle):
            pass
        puzzles.append({"id": f"{name}-{index + 1}", **puzzle})
    return puzzles


def read(path: Path, most: int) -> list[Params]:
    """At most so many of the puzzles in a JSON Lines file, spread over its sizes."""
    puzzles = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    return spread(sorted(puzzles, key=lambda p: p.get("rows", 0) * p.get("cols", 0)), most)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """The middle item of each of `most` equal parts."""
    parts = min(most, len(items))
    return [items[(2 * part + 1) * len(items) // (2 * parts)] for part in range(parts)]
