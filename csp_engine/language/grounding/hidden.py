"""`value(e)`: what an expression is in a generator's hidden solution."""

from __future__ import annotations

from csp_engine.model.evaluator import Evaluator
from csp_engine.model.functions.table import wrong_arguments
from csp_engine.model.resolve import resolve
from csp_engine.model.values import Item, Occupant, check_size


def hidden_value(arguments: list[object], solution: Evaluator) -> object:
    if len(arguments) != 1:
        raise wrong_arguments("value(expression)", len(arguments))
    check_size(arguments)
    return _settled(arguments[0], solution)


def _settled(value: object, solution: Evaluator) -> object:
    """As `resolve`, but an item stays one, so that `is` can take it."""
    if isinstance(value, list):
        return [_settled(entry, solution) for entry in value]
    found = resolve(value, solution)
    if isinstance(value, Occupant):
        place = solution.value(value.place)
        return value.peers.entries[place - 1] if isinstance(place, int) else None
    return value if isinstance(value, Item) else found
