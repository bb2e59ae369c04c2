"""Shapes of `low <= term <= high` that have something better than a sum's bounds.

Each function says whether the condition had its shape, and so was posted.
"""

from __future__ import annotations

from itertools import combinations
from typing import Final

from csp_engine.kernel.bits import WIDTH, bit, zeros
from csp_engine.kernel.literals import TRUE, Lit
from csp_engine.kernel.store import CONSTANT
from csp_engine.lowering.gates import Gates
from csp_engine.lowering.terms import LinearTerm
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.arithmetic.equality import Equal, NotEqual
from csp_engine.propagators.extensional.binary_table import BinaryTable

_MAX_SHORT: Final = 4
_MAX_PAIRWISE: Final = 4  # "at most one" of up to so many literals is written as clauses


def post_pair(
    gates: Gates, term: LinearTerm, low: int, high: int, truth: bool, unless: list[Lit]
) -> bool:
    """Post a condition on just two small variables value by value, if that prunes more."""
    store, parts = gates.store, term.parts
    x, y = parts[0].x, parts[-1].x
    for part in parts:
        if x == y:
            y = part.x
        if part.x != x and part.x != y:
            return False
    if store.is_wide(x) or store.is_wide(y):
        return False
    if len(parts) == 2 and parts[0].is_plain() and parts[1].is_plain():
        if low != high:
            return False
        weight = parts[0].weight
        if weight == -parts[1].weight and (low - term.constant) % weight == 0:
            shift = (low - term.constant) // weight + int(store.base[y] - store.base[x])
            shift = max(-WIDTH, min(shift, WIDTH))
            guard = gates.guard(unless)
            gates.add(Equal(x, y, shift) if truth else NotEqual(x, y, shift), guard)
            return True
    lefts, rights = term.values(store, x), term.values(store, y)
    partners = zeros(len(lefts))
    for place, left in enumerate(lefts):
        for other, right in enumerate(rights):
            if (low <= left + right - term.constant <= high) == truth:
                partners[place] |= bit(other)
    gates.add(BinaryTable(x, y, partners), gates.guard(unless))
    return True


def post_short_count(gates: Gates, term: LinearTerm, values: set[int], unless: list[Lit]) -> bool:
    """Post that a count of a few literals is one of some values, as clauses against each gap."""
    parts = term.parts
    if len(parts) > _MAX_SHORT or any(not part.mask or part.weight != 1 for part in parts):
        return False
    literals = [Lit(part.x, part.mask) for part in parts]
    places = range(len(parts))
    low = 0
    for high in range(len(parts) + 1):
        if high + term.constant in values:
            low = high + 1
        elif high == len(parts) or high + 1 + term.constant in values:
            for true in combinations(places, low):
                broken = [*unless, *[literals[at].negated() for at in true]]
                others = [literals[at] for at in places if at not in true]
                for false in combinations(others, len(parts) - high):
                    gates.clause([*broken, *false])
    return True


def post_count(gates: Gates, term: LinearTerm, low: int, high: int, unless: list[Lit]) -> bool:
    """Post a sum of equally weighted literals as a count."""
    step = abs(term.parts[0].weight)
    literals: list[Lit] = []
    offset = term.constant
    for part in term.parts:
        if not part.mask or abs(part.weight) != step:
            return False
        literal = gates.literal(part.x, part.mask if part.weight > 0 else ~part.mask)
        offset += min(part.weight, 0) + (step if literal is TRUE else 0)
        if literal.cell != CONSTANT:
            literals.append(literal)
    low, high = max(0, -((offset - low) // step)), min(len(literals), (high - offset) // step)
    if low > high:
        gates.clause(unless)
    elif low == len(literals) or high == 0:
        for literal in literals:
            gates.clause([*unless, literal if low else literal.negated()])
    elif low <= 1 and high >= len(literals) - 1:
        if low:
            gates.clause(unless + literals)
        if high < len(literals):
            gates.clause(unless + [literal.negated() for literal in literals])
    elif low == 0 and high == 1 and len(literals) <= _MAX_PAIRWISE:
        for at, literal in enumerate(literals):
            for earlier in literals[:at]:
                gates.clause([*unless, literal.negated(), earlier.negated()])
    else:
        gates.add(Cardinality(literals, low, high), gates.guard(unless))
    return True
