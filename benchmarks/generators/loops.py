"""Puzzles whose answer is one closed loop."""

from __future__ import annotations

from grids import STEPS, Cell, Edge, Params, cells, edge, fence, run_lengths, shifted, sides

from generators.drafts import Draft

_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def slitherlink(draft: Draft) -> Params | None:
    loop = _loop(draft, draft.size)
    counts = {p: str(len(loop.intersection(sides(p)))) for p in cells(draft.size, draft.size)}
    return draft.thinned(counts, lambda kept: draft.params(grid=draft.picture(kept)), 0.7)


def masyu(draft: Draft) -> Params | None:
    loop = _loop(draft, draft.size - 1)
    pearls = {}
    for cell in cells(draft.size, draft.size):
        ways = [step for step in STEPS if edge(cell, step) in loop]
        if ways:
            straight = shifted(ways[0], ways[1]) == (0, 0)
            long_arms = all(edge(cell, step, 1) in loop for step in ways)
            if straight != long_arms:
                pearls[cell] = "w" if straight else "b"
    return draft.thinned(pearls, lambda kept: draft.params(grid=draft.picture(kept)))


def _loop(draft: Draft, n: int) -> set[Edge]:
    """The outline of a branching area with no hole, on a board of n by n cells."""
    board = set(cells(n, n))
    area = {(draft.random.randrange(n), draft.random.randrange(n))}
    while tips := [p for p in fence(area, board) if _extends(area, p)]:
        area.add(draft.random.choice(tips))
    outline: set[Edge] = set()
    for cell in area:
        outline.symmetric_difference_update(sides(cell))
    return outline


def _extends(area: set[Cell], cell: Cell) -> bool:
    """Whether a cell touches the area in just one short stretch, so that no hole closes."""
    ring = [shifted(cell, step) in area for step in _RING]
    if sum(ring) > 3:
        return False
    gap = ring.index(False)
    return len(run_lengths(ring[gap:] + ring[:gap])) == 1
