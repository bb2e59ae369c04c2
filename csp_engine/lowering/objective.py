"""The objective as one variable to minimise."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import lowest
from csp_engine.lowering.numbers import Numbers
from csp_engine.lowering.relaxing import relax
from csp_engine.lowering.terms import LinearTerm, combine, scaled
from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import Objective


def lower_objective(numbers: Numbers, objective: Objective) -> int:
    try:
        cost = _cost(numbers, objective)
        _hint_at_low(numbers, cost)
        x = numbers.sums.view(combine([cost], [1], -cost.constant)).x
        target, sign = x, 1
        if len(cost.parts) == 1 and cost.parts[0].is_plain():
            target, sign = cost.parts[0].x, cost.parts[0].weight
        numbers.gates.variables.costs = vec[i64]([target, x])
        relax(numbers.gates, target, sign)
        return x
    except PuzzleError as error:
        error.span = error.span or objective.span
        raise


def _cost(numbers: Numbers, objective: Objective) -> LinearTerm:
    """An integer that orders and ties the solutions just as the objective does."""
    ratio = numbers.ratio(objective.value)
    numbers.gates.clause([ratio.defined])
    top = scaled(ratio.top, -1 if objective.maximize else 1)
    if not ratio.bottom.parts:
        return top
    # Two different fractions with denominators up to d are at least 1 / d**2 apart.
    return numbers.ratios.integers.divide(scaled(top, ratio.bottom.high**2), ratio.bottom)[0]


def _hint_at_low(numbers: Numbers, cost: LinearTerm) -> None:
    store, hints = numbers.gates.store, numbers.gates.variables.hints
    for part in cost.parts:
        if part.is_plain():
            hints[part.x] = store.lo(part.x) if part.weight > 0 else store.hi(part.x)
        elif part.mask:
            cheap = store.state[part.x] & (part.mask if part.weight < 0 else ~part.mask)
            if cheap:
                hints[part.x] = store.base[part.x] + lowest(cheap)
