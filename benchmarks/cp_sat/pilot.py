"""Chooses a family's encoding, settings and proof of uniqueness by trying them all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from time import perf_counter

from grids import Params

from cp_sat import digits, loops, shading
from cp_sat.solving import SETTINGS, Answer, Encoding, up_to_two

Encoder = Callable[[Params], Encoding]

_SUDOKU: Mapping[str, Encoder] = {"Booleans": digits.boolean_sudoku, "integers": digits.sudoku}
# By the name of our model.
ENCODERS: Mapping[str, Mapping[str, Encoder]] = {
    "sudoku": _SUDOKU,
    "big-sudoku": _SUDOKU,
    "killer": {"digit sets": digits.boolean_killer, "integers": digits.killer},
    "kenken": {"tables": digits.kenken},
    "kakuro": {"digit sets": digits.boolean_kakuro, "integers": digits.kakuro},
    "skyscrapers": {
        "maxima": digits.skyscrapers,
        "tables": partial(digits.skyscrapers, tables=True),
    },
    "star-battle": {"Booleans": shading.star_battle},
    "akari": {"Booleans": shading.akari},
    "hitori": {"lazy cuts": shading.hitori},
    "nonogram": {
        "order encoding": shading.nonogram,
        "automata": partial(shading.nonogram, automata=True),
    },
    "slitherlink": {
        "lazy cuts": partial(loops.slitherlink, lazy=True),
        "circuit": loops.slitherlink,
    },
    "masyu": {"lazy cuts": partial(loops.masyu, lazy=True), "circuit": loops.masyu},
    "nurikabe": {"shapes": partial(shading.nurikabe, shapes=True), "layers": shading.nurikabe},
}

# What a stock plan keeps to: the native constraints, with or without the LP.
_STOCK_ENCODINGS = ("integers", "automata", "circuit", "maxima", "layers")
_STOCK_SETTINGS = ("no LP", "default")

_SECONDS_A_TRIAL = 3.0


@dataclass(frozen=True)
class Plan:
    name: str
    encode: Encoder
    settings: Mapping[str, object]
    enumerating: bool

    def solve(self, puzzle: Params, seconds: float) -> list[Answer] | None:
        deadline = perf_counter() + seconds
        return up_to_two(self.encode(puzzle), self.settings, self.enumerating, deadline)


def plans(model: str, stock: bool = False) -> list[Plan]:
    encoders = ENCODERS[model]
    if stock and len(encoders) > 1:
        encoders = {name: own for name, own in encoders.items() if name in _STOCK_ENCODINGS}
    return [
        Plan(f"{encoding}; {setting}; {proof}", encode, settings, proof == "enumerate")
        for setting, settings in SETTINGS.items()
        if not stock or setting in _STOCK_SETTINGS
        for encoding, encode in encoders.items()
        for proof in ("no-good", "enumerate")
    ]


def best_plan(model: str, puzzles: Sequence[Params], stock: bool) -> Plan:
    """The plan that takes least time over these puzzles. One that falls behind is cut short."""
    every = plans(model, stock)
    best, record = every[0], inf
    best.solve(puzzles[0], _SECONDS_A_TRIAL)  # a warm-up, or the first plan would pay for it
    for plan in every:
        started = perf_counter()
        for puzzle in puzzles:
            if (left := record - (perf_counter() - started)) > 0:
                plan.solve(puzzle, min(left, _SECONDS_A_TRIAL / len(puzzles)))
        if (spent := perf_counter() - started) < record:
            best, record = plan, spent
    return best
