"""A call of a constraint type, which by itself knows nothing of the puzzle's declarations."""

from __future__ import annotations

from csp_engine.model.expressions import SYMBOL, Relation
from csp_engine.model.kinds import kind_of
from csp_engine.model.lists import entries, flatten, is_sequence
from csp_engine.model.ordering import ranks
from csp_engine.model.puzzle import Puzzle


def relate(relation: Relation, arguments: list[object], puzzle: Puzzle) -> object:
    """`increasing` orders symbols as `<` does, so it is given their ranks."""
    if relation.name == "increasing":
        is_one_list = len(arguments) == 1 and is_sequence(arguments[0])
        values = flatten(entries(arguments[0]) if is_one_list else arguments)
        if values and kind_of(values[0]) == SYMBOL:
            return relation.build([ranks(puzzle, values)])
    return relation.build(arguments)
