"""What a blank must say in words, as no mark shows it."""

from __future__ import annotations

from typing import Final

from csp_engine.model.entities import SHARED, SPARE, Entities
from csp_engine.model.puzzle import RULE, Constraint, Objective, Wish
from csp_engine.pictures.canvas import safe_text
from csp_engine.pictures.panels import MOST_ROWS, check_size

_MOST_LIKE_RULES: Final = 20


def in_words(
    constraints: list[Constraint], sentences: dict[Constraint, str]
) -> list[tuple[str, bool]]:
    """Their labels, and which are rules. One with very many is given by the first, and a count."""
    check_size(sum(each.role != RULE for each in constraints), MOST_ROWS, "clues to write out")
    statements: dict[object, list[Constraint]] = {}
    for each in constraints:
        statements.setdefault(each.span if each.role == RULE and each.span else each, []).append(
            each
        )
    texts: dict[Constraint, str] = {}
    for same in statements.values():
        labels = {each: each.label.text() for each in same}
        # One label for all the passes of a loop is the author's own sentence.
        if len(same) == 1 or len(set(labels.values())) > 1:
            labels |= {
                each: sentences[each] for each in same if each in sentences and each.role == RULE
            }
        count = len(set(labels.values()))
        if count > _MOST_LIKE_RULES:
            labels = {same[0]: f"{labels[same[0]]}, and {count - 1:,} more like it"}
        texts |= labels
    return [(safe_text(texts[each]), each.role == RULE) for each in constraints if each in texts]


def grid_rules(grid: Entities | None) -> list[str]:
    """What a staircase does not show."""
    meanings = {
        SPARE: "Each {row} goes with a different {name}, and some are left over",
        SHARED: "Each {row} goes with one {name}, which others may share",
    }
    return [
        safe_text(meanings[mark].format(row=next(iter(grid.categories)), name=name))
        for name, mark in (grid.marks.items() if grid is not None else [])
        if grid is not None and mark in meanings
    ]


def wished(wish: Wish) -> str:
    weight = "" if wish.weight == 1 else f" (counts {safe_text(wish.weight)})"
    return safe_text(wish.label.text()) + weight


def aim_of(objective: Objective) -> str:
    words = [] if objective.span is None else objective.span.text.split()
    verb = "maximize" if objective.maximize else "minimize"
    value = " ".join(words).removeprefix(verb).lstrip(": ") or "the objective"
    return safe_text(f"{verb.capitalize()} {value}")
