"""The value that an expression, or a list of them, has in a solution."""

from __future__ import annotations

from csp_engine.model.evaluator import UNDEFINED, Evaluator
from csp_engine.model.expressions import MIXED, Expr
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.lists import entries
from csp_engine.model.printing import interpolate
from csp_engine.model.values import Array, Sentence, plain


def resolve(value: object, evaluator: Evaluator) -> object:
    """Any value with its unknowns replaced by their values, and none where undefined.

    An item becomes its value and a range a list; an `Array` keeps its indexes.
    """
    value = plain(value)
    if isinstance(value, Expr):
        with DEEP_RECURSION:
            result = evaluator.value(value)
        if result is UNDEFINED:
            return None
        return resolve(result, evaluator) if value.kind == MIXED else result
    if isinstance(value, list):
        return [resolve(entry, evaluator) for entry in value]
    if isinstance(value, Array):
        return Array(value.axis, [resolve(entry, evaluator) for entry in value.entries])
    if isinstance(value, tuple):
        return tuple([resolve(entry, evaluator) for entry in value])
    if isinstance(value, dict):
        return {key: resolve(entry, evaluator) for key, entry in value.items()}
    if isinstance(value, Sentence):
        return interpolate(value.texts, [resolve(hole, evaluator) for hole in value.holes])
    return entries(value) if isinstance(value, range) else value
