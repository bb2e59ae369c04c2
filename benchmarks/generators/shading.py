"""Puzzles whose cells are marked or not."""

from __future__ import annotations

from itertools import pairwise

from grids import (
    STEPS,
    Cell,
    Params,
    blocks,
    cells,
    components,
    fence,
    lines,
    neighbours,
    run_lengths,
    sight,
)

from generators.digits import filled
from generators.drafts import Draft

_LARGEST_ISLAND = 6


def star_battle(draft: Draft) -> Params | None:
    """One star a region. Regions grow at uneven rates, as small ones pin the solution down."""
    n = draft.size
    columns = draft.shuffled(list(range(n)))
    if any(abs(a - b) == 1 for a, b in pairwise(columns)):
        return None
    areas = [[star] for star in enumerate(columns)]
    rates = [draft.random.random() ** 3 + 0.01 for _ in areas]
    free = set(cells(n, n)) - set(enumerate(columns))
    while free:
        area = draft.random.choices(areas, rates)[0]
        if beside := neighbours(draft.random.choice(area), free):
            area.append(draft.random.choice(beside))
            free.remove(area[-1])
    regions = {p: number for number, area in enumerate(areas, 1) for p in area}
    return draft.params(stars=1, regions=draft.table(regions, 0))


def akari(draft: Draft) -> Params | None:
    board = draft.shuffled(cells(draft.size, draft.size))
    walls, floor = board[: len(board) // 4], board[len(board) // 4 :]
    open_cells, lit, lamps = set(floor), set[Cell](), set[Cell]()
    # Lamps go beside walls first, where numbers can tell of them.
    for cell in sorted(floor, key=lambda p: not neighbours(p, walls)):
        if cell not in lit:
            lamps.add(cell)
            lit.update(p for step in STEPS for p in sight(cell, step, open_cells))
    return draft.thinned(
        {p: str(len(neighbours(p, lamps))) for p in walls},
        lambda kept: draft.params(grid=draft.picture({p: kept.get(p, "#") for p in walls})),
    )


def hitori(draft: Draft) -> Params:
    """Shade all that can be shaded, and have each shaded cell repeat a number in its lines."""
    numbers = filled(draft)
    white, shaded = set(numbers), list[Cell]()
    for cell in draft.shuffled(sorted(numbers)):
        if not neighbours(cell, shaded) and len(components(white - {cell})) == 1:
            white.remove(cell)
            shaded.append(cell)
    for r, c in shaded:
        twins = sorted(p for p in white if p[0] == r or p[1] == c)
        numbers[r, c] = numbers[draft.random.choice(twins)]
    return draft.params(grid=draft.table(numbers, 0))


def nonogram(draft: Draft) -> Params:
    n = draft.size
    marks = {p: draft.random.random() < 0.58 for p in cells(n, n)}
    clues = [run_lengths(marks[p] for p in line) for line in lines(n, n)]
    return draft.params(row_clues=clues[:n], col_clues=clues[n:])


def nurikabe(draft: Draft) -> Params | None:
    """Raise land from an all-sea board until no pool is left."""
    n = draft.size
    sea, land = set(cells(n, n)), set[Cell]()
    for block in draft.shuffled(blocks(n, n)):
        if sea.issuperset(block):
            # Growing an island comes before founding one, or nearly all would be single cells.
            shore = fence(land, sea)
            for cell in sorted(draft.shuffled(block), key=lambda p: p not in shore):
                small = max(map(len, components(land | {cell}))) <= _LARGEST_ISLAND
                if small and len(components(sea - {cell})) == 1:
                    sea.remove(cell)
                    land.add(cell)
                    break
            else:
                return None
    islands = sorted(sorted(island) for island in components(land))
    sizes = {draft.random.choice(island): len(island) for island in islands}
    return draft.params(grid=draft.table(sizes, 0))
