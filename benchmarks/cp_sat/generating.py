"""The engine's way to generate, on CP-SAT: add clues against each rival, then remove the spare."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import permutations
from random import Random
from typing import Any

from cp_sat import generated
from cp_sat.generated import Genre

# A clue's label, and whether it holds of a solution.
Clue = tuple[str, Callable[[list[int]], bool]]

_RELATIONS: Mapping[str, Callable[[int, int], bool]] = {
    "is": lambda a, b: a == b,
    "somewhere left of": lambda a, b: a < b,
    "directly left of": lambda a, b: a + 1 == b,
    "next to": lambda a, b: abs(a - b) == 1,
    "is not": lambda a, b: a != b,
}


def zebra(settings: Mapping[str, object], seed: int, n: int = 5) -> Genre:
    random = Random(seed)
    names = [[f"item{c}_{i}" for i in range(n)] for c in range(n)]
    hidden = [house for _ in names for house in random.sample(range(1, n + 1), n)]
    items = [name for category in names for name in category]
    kinds = [[_fixed(f"{item} at {hidden[i]}", i, hidden[i]) for i, item in enumerate(items)]]
    for words, holds in _RELATIONS.items():
        kinds.append(
            [
                _related(f"{items[i]} {words} {items[j]}", i, j, holds)
                for i, j in permutations(range(n * n), 2)
                if holds(hidden[i], hidden[j])
            ]
        )
    return _minimal(generated.zebra(names), hidden, kinds, settings, random)


def sudoku(settings: Mapping[str, object], seed: int) -> Genre:
    random, full = Random(seed), generated.sudoku()
    for column, value in enumerate(random.sample(range(1, 10), 9), 1):
        full.add(f"1 {column} {value}")
    hidden = generated.solution(full, {**settings, "random_seed": seed})
    assert hidden is not None
    givens = [_fixed(f"{i // 9 + 1} {i % 9 + 1} {v}", i, v) for i, v in enumerate(hidden)]
    return _minimal(generated.sudoku(), hidden, [givens], settings, random)


def _fixed(label: str, i: int, value: int) -> Clue:
    return label, lambda values: values[i] == value


def _related(label: str, i: int, j: int, holds: Callable[[int, int], bool]) -> Clue:
    return label, lambda values: holds(values[i], values[j])


def _minimal(
    genre: Genre,
    hidden: list[int],
    kinds: list[list[Clue]],
    settings: Mapping[str, object],
    random: Random,
) -> Genre:
    """The model is built once. A clue's switch is fixed in it, which beats an assumption."""
    generated.forbid(genre, hidden)
    for clues in kinds:
        random.shuffle(clues)
    switches: list[Any] = []
    while (rival := generated.solution(genre, settings)) is not None:
        turn = len(switches) % len(kinds)
        offered = (clue for clues in kinds[turn:] + kinds[:turn] for clue in clues)
        switches.append(genre.model.new_int_var(0, 1, ""))
        clue = genre.add(next(label for label, holds in offered if not holds(rival)))
        clue.only_enforce_if(switches[-1])
        _turn(genre, switches[-1], 1)
    for switch in random.sample(switches, len(switches)):
        _turn(genre, switch, 0)
        if generated.solution(genre, settings) is not None:
            _turn(genre, switch, 1)
    return genre


def _turn(genre: Genre, switch: Any, value: int) -> None:
    domain = genre.model.proto.variables[switch.index].domain
    domain[0] = domain[1] = value
