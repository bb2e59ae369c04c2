"""`distinct_except(xs, v)`: no two are equal, unless they are v."""

from __future__ import annotations

from csp_engine.constraints.arguments import check_pairs, scalar, scalars
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.bits import bit, places_of
from csp_engine.kernel.literals import Lit
from csp_engine.model.comparisons import check_comparable, match
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import Call, Expr
from csp_engine.model.logic import all_of, any_of
from csp_engine.propagators.arithmetic.cardinality import Cardinality


class DistinctExceptType(ConstraintType):
    """The last operand is v."""

    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "xs, v")
        operands, spared = scalars(arguments[0]), scalar(arguments[1])
        check_comparable(spared, operands)
        return self.call([*operands, spared], None)

    def holds(self, values: list[object], data: object) -> bool:
        others = [value for value in values[:-1] if value != values[-1]]
        return len(set(others)) == len(others)

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        xs = call.args[:-1]
        check_pairs(self.name, len(xs))
        spared = [match(x, call.args[-1], True) for x in xs]
        conditions: list[object] = []
        for k, x in enumerate(xs):
            deadline.check()
            conditions += [any_of([spared[k], match(x, y, False)]) for y in xs[:k]]
        return all_of(conditions)

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        """On small domains: each value but v is taken at most once."""
        store, spared = builder.store, call.args[-1]
        if isinstance(spared, Expr):
            return False
        takers: dict[object, list[Lit]] = {}
        for operand in call.args[:-1]:
            reader = builder.reader(operand)
            if store.is_wide(reader.x) or not store.is_fixed(reader.bottom.x):
                return False
            for place in places_of(store.state[reader.x]):
                value = reader.read(store, store.base[reader.x] + place)
                takers.setdefault(value, []).append(Lit(reader.x, bit(place)))
        for value, literals in takers.items():
            if value != spared and len(literals) > 1:
                builder.add(Cardinality(literals, 0, 1), guard)
        return True
