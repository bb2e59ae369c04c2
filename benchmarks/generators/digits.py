"""Puzzles whose cells hold digits."""

from __future__ import annotations

from collections.abc import Mapping
from math import isqrt, prod

from grids import Cell, Params, blocks, cells, fence, houses, stretches, views, visible

from generators.drafts import Draft


def filled(draft: Draft, box: list[int] | None = None) -> dict[Cell, int]:
    """A random Latin square or sudoku: fill the tightest cell, and start again at a dead end."""
    n = draft.size
    groups = houses(n, box)
    peers = {p: {q for group in groups if p in group for q in group} for p in cells(n, n)}
    while True:
        digits, options = {}, {p: set(range(1, n + 1)) for p in peers}
        while options and options[cell := min(options, key=lambda p: len(options[p]))]:
            digits[cell] = draft.random.choice(sorted(options.pop(cell)))
            for peer in peers[cell] & options.keys():
                options[peer].discard(digits[cell])
        if not options:
            return digits


def sudoku(draft: Draft) -> Params | None:
    """No given can be dropped."""
    return draft.thinned(
        filled(draft, [3, 3]),
        lambda kept: {"puzzle": "".join(draft.picture({p: str(d) for p, d in kept.items()}))},
    )


def big_sudoku(draft: Draft) -> Params | None:
    box = _box(draft.size)
    return draft.thinned(
        filled(draft, box), lambda kept: draft.params(box=box, grid=draft.table(kept, 0)), 0.7
    )


def killer(draft: Draft) -> Params:
    box = _box(draft.size)
    digits = filled(draft, box)
    cages = [{"sum": sum(digits[p] for p in cage), "cells": cage} for cage in _cages(draft, digits)]
    return draft.params(box=box, cages=cages)


def kenken(draft: Draft) -> Params:
    digits = filled(draft)
    cages = []
    for cage in _cages(draft, digits):
        held = sorted(digits[p] for p in cage)
        targets = {"+": sum(held), "*": prod(held)}
        if len(held) == 2:
            targets["-"] = held[1] - held[0]
            if held[1] % held[0] == 0:
                targets["/"] = held[1] // held[0]
        op = draft.random.choice(list(targets))
        cages.append({"op": op, "target": targets[op], "cells": cage})
    return draft.params(cages=cages)


def kakuro(draft: Draft) -> Params | None:
    """Grow the open area by squares of four cells, keeping those that leave it unique."""
    digits: dict[Cell, int] = {}
    inner = [block for block in blocks(draft.size, draft.size) if min(block[0]) > 0]
    for block in draft.shuffled(inner * 20):
        if digits and not 0 < len(digits.keys() & block) < len(block):
            continue
        more = digits | {p: _kakuro_digit(draft) for p in block if p not in digits}
        runs = stretches(more, (0, 1)) + stretches(more, (1, 0))
        legal = all(len({more[p] for p in run}) == len(run) for run in runs)
        if legal and draft.is_unique(_kakuro_params(draft, more)):
            digits = more
    return _kakuro_params(draft, digits) if digits else None


def skyscrapers(draft: Draft) -> Params | None:
    n, digits = draft.size, filled(draft)
    seen = {side: [visible(digits[p] for p in v) for v in own] for side, own in views(n).items()}
    return draft.thinned(digits, lambda kept: draft.params(grid=draft.table(kept, 0), **seen))


def _box(n: int) -> list[int]:
    return [isqrt(n), n // isqrt(n)]


def _cages(draft: Draft, digits: Mapping[Cell, int]) -> list[list[Cell]]:
    """Connected groups of up to four cells, none with a digit twice."""
    free, cages = set(digits), []
    for cell in draft.shuffled(sorted(digits)):
        if cell in free:
            cage = [cell]
            for _ in range(draft.random.choice((1, 1, 2, 2, 3))):
                held = {digits[p] for p in cage}
                if fitting := [p for p in fence(cage, free) if digits[p] not in held]:
                    cage.append(draft.random.choice(fitting))
            free.difference_update(cage)
            cages.append(cage)
    return cages


def _kakuro_digit(draft: Draft) -> int:
    """Extreme digits make sums with few readings."""
    return draft.random.choices(range(1, 10), (4, 3, 2, 1, 1, 1, 2, 3, 4))[0]


def _kakuro_params(draft: Draft, digits: Mapping[Cell, int]) -> Params:
    runs = [
        [*run[0], way, len(run), sum(digits[p] for p in run)]
        for way, step in (("a", (0, 1)), ("d", (1, 0)))
        for run in stretches(digits, step)
    ]
    return draft.params(grid=draft.picture(dict.fromkeys(digits, "."), "#"), runs=runs)
