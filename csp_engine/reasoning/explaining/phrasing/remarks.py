"""The step for each remark: the possibilities that it removes."""

from __future__ import annotations

from typing import Final

from csp_engine.reasoning.explaining.phrasing.lists import listed
from csp_engine.reasoning.explaining.phrasing.naming import Names
from csp_engine.reasoning.explaining.telling.remarks import Remark, World

_MAX_SPOKEN: Final = 12
_MAX_WRITTEN: Final = 10_000


def remark_text(remark: Remark, names: Names) -> str:
    count, left = len(remark.left), _spoken(remark, remark.left, names)
    if remark.clue is None:
        subjects = names.subjects(remark.cells, "and")
        verb, ending = "is" if count == 1 else "are", left and f": {left}"
        return f"Before anyone speaks, there {verb} {_counted(count)} for {subjects}{ending}."
    label = f'"{remark.clue.label.text()}"'
    removed = _spoken(remark, remark.removed, names) or _counted(len(remark.removed))
    ending = f"That leaves {'only ' * (count == 1)}{left or _counted(count)}"
    if not left and remark.facts:
        ending += f", in which {names.words(remark.facts, {})}"
    return f"{label} would be false for {removed}. {ending}."


def remark_conditions(remark: Remark, names: Names) -> list[str]:
    """The list of what is left or of what goes, unless it is very long or says no more."""
    is_left = not remark.removed or len(remark.left) <= len(remark.removed)
    worlds = remark.left if is_left else remark.removed
    is_needed = len(remark.cells) > 1 and len(remark.left) > 1 and len(worlds) <= _MAX_WRITTEN
    together = [names.conditions.among(remark.cells, worlds, is_left)] if is_needed else []
    return names.conditions.of(remark.facts, set()) + together


def _counted(count: int) -> str:
    return f"{count:,} {'possibility' if count == 1 else 'possibilities'}"


def _spoken(remark: Remark, worlds: list[World], names: Names) -> str:
    """Empty if they are too many."""
    if len(worlds) > _MAX_SPOKEN:
        return ""
    texts: list[str] = []
    for world in worlds:
        words = [names.among(cell, [world[at]]) for at, cell in enumerate(remark.cells)]
        is_date = len(world) == 2 and isinstance(world[0], str) != isinstance(world[1], str)
        texts.append(" ".join(words) if is_date or len(world) == 1 else f"({', '.join(words)})")
    return listed(texts, "and")
