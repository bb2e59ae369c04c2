"""Minimal sets of clues, and the test that they most often have to pass."""

from __future__ import annotations

from collections.abc import Callable

from csp_engine.model.comparisons import match
from csp_engine.model.logic import any_of
from csp_engine.model.puzzle import Puzzle


def minimal_subset(items: list[int], is_enough: Callable[[list[int]], bool]) -> list[int]:
    """Items that are enough, with none to spare, in their order. Earlier ones are preferred.

    All the items together must be enough, and so must any superset of a set that is. This is
    QuickXplain (Junker, 2004): finding k of n items takes about 2k log(n / k) tests.
    """
    if not items or is_enough([]):
        return []
    return _needed([], items, is_enough)


def _needed(kept: list[int], items: list[int], is_enough: Callable[[list[int]], bool]) -> list[int]:
    """What `kept`, which is not enough, needs of the items."""
    if len(items) == 1:
        return [items[0]]
    half = len(items) // 2
    early, late = items[:half], items[half:]
    if is_enough(kept + early):
        return _needed(kept, early, is_enough)
    of_late = _needed(kept + early, late, is_enough)
    if is_enough(kept + of_late):
        return of_late
    return _needed(kept + of_late, early, is_enough) + of_late


def differs(puzzle: Puzzle, assignment: list[object]) -> object:
    """The condition that some shown unknown differs from this solution."""
    shown = [unknown for unknown in puzzle.unknowns if not unknown.hidden]
    return any_of([match(unknown, assignment[unknown.number], False) for unknown in shown])
