"""`circuit(successors)`: following the successors from any entry visits every entry."""

from __future__ import annotations

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.constraints.arguments import numbers, one_list
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.constraints.distinct import DistinctType
from csp_engine.kernel.literals import FALSE, Lit
from csp_engine.model.comparisons import among
from csp_engine.model.expressions import Call
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.circuit import Circuit


class CircuitType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        return self.call(numbers(one_list(arguments)), None)

    def holds(self, values: list[object], data: object) -> bool:
        node: object = 1
        for steps in range(1, len(values) + 1):
            if not isinstance(node, int) or not 1 <= node <= len(values):
                return False
            node = values[node - 1]
            if node == 1:
                return steps == len(values)
        return not values

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        size = len(call.args)
        literals: list[Lit] = []
        ends = vec[i64]()
        for node, successor in enumerate(call.args):
            builder.require(among(successor, range(1, size + 1), True), guard)
            if size > 1:
                builder.clause([guard.negated(), builder.equals(successor, node + 1).negated()])
        builder.require(DistinctType("distinct").call(call.args, None), guard)
        for node, successor in enumerate(call.args):
            low, high = builder.bounds(successor)
            for target in range(max(low, 1) - 1, min(high, size)):
                literal = builder.equals(successor, target + 1)
                if literal is not FALSE:
                    literals.append(literal)
                    ends = append(append(ends, node), target)
        builder.add(Circuit(Graph(size, ends), literals), guard)
        return True
