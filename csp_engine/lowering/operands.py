"""Operands in the forms that constraint types ask for."""

from __future__ import annotations

from fractions import Fraction

from csp_engine.kernel.bits import WIDTH, places_of
from csp_engine.kernel.literals import View
from csp_engine.kernel.store import CONSTANT
from csp_engine.lowering.numbers import Numbers
from csp_engine.lowering.ratios import common_scale
from csp_engine.lowering.terms import MANY, LinearTerm, of_table
from csp_engine.model.evaluator import whole
from csp_engine.model.expressions import NUMBER, Expr
from csp_engine.propagators.extensional.forward_checking import OperandReader


def codes(numbers: Numbers, operands: list[object]) -> list[View] | None:
    """Views that are equal just where the operands are."""
    views = numbers.unknowns.views(operands)
    if views is not None:
        return views
    terms, scale = common_scale([numbers.ratio(operand) for operand in operands])
    if not scale:
        return None
    for term in terms:
        if term.parts and not (term.parts[0].is_plain() and term.parts[0].weight == 1):
            terms = _ranked(numbers, terms)
            break
    return [numbers.sums.view(term) for term in terms]


def _ranked(numbers: Numbers, terms: list[LinearTerm]) -> list[LinearTerm]:
    """Few values far apart are replaced by their ranks, which fit in one mask."""
    store = numbers.gates.store
    xs = [term.only_small(store) for term in terms]
    if MANY in xs:
        return terms
    tables = [term.values(store, xs[at]) for at, term in enumerate(terms)]
    values = {tables[at][place] for at, x in enumerate(xs) for place in places_of(store.state[x])}
    if len(values) > WIDTH:
        return terms
    ranks = {value: rank for rank, value in enumerate(sorted(values))}
    return [of_table(store, x, [ranks.get(v, 0) for v in tables[at]]) for at, x in enumerate(xs)]


def reader(numbers: Numbers, operand: object) -> OperandReader:
    one = View(CONSTANT, 1)
    if not isinstance(operand, Expr):
        return OperandReader(View(CONSTANT, 0), one, {0: operand})
    store, decoder = numbers.gates.store, numbers.unknowns.decoder
    ratio = numbers.ratio(operand)
    x = ratio.top.only_small(store)
    table: dict[int, object] = {}
    if x != MANY and not ratio.bottom.parts:
        values, bottom = ratio.top.values(store, x), ratio.bottom.constant
        for place in places_of(store.state[x]):
            top = values[place]
            value = (
                decoder.value(top, operand.kind) if bottom == 1 else whole(Fraction(top, bottom))
            )
            table[int(store.base[x]) + place] = value
        return OperandReader(View(x, 0), one, table)
    view = numbers.sums.view(ratio.top)
    if operand.kind == NUMBER:
        return OperandReader(view, numbers.sums.view(ratio.bottom), None)
    for code in range(int(store.lo(view.x)), int(store.hi(view.x)) + 1):
        table[code] = decoder.value(code + int(view.offset), operand.kind)
    return OperandReader(view, one, table)
