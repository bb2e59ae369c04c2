"""`table(xs, rows)`: the list is one of the rows."""

from __future__ import annotations

from typing import cast

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.arguments import constants, scalars
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.literals import Lit
from csp_engine.model.comparisons import match
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Call
from csp_engine.model.lists import entries
from csp_engine.model.logic import all_of, any_of
from csp_engine.propagators.extensional.table import table_of

Rows = dict[tuple[object, ...], None]  # a set that keeps its order


class TableType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "xs, rows")
        operands = scalars(arguments[0])
        rows: Rows = {}
        for place, row in enumerate(entries(arguments[1]), 1):
            values = constants(row)
            if len(values) != len(operands):
                raise PuzzleError(
                    f"row {place} of this table has {len(values)} values, not {len(operands)}"
                )
            rows[tuple(values)] = None
        return self.call(operands, rows)

    def holds(self, values: list[object], data: object) -> bool:
        return tuple(values) in cast(Rows, data)

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        options: list[object] = []
        for row in cast(Rows, call.data):
            deadline.check()
            options.append(all_of([match(x, row[k], True) for k, x in enumerate(call.args)]))
        return any_of(options)

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        rows = list(cast(Rows, call.data))
        columns: list[list[Lit]] = []
        places: list[dict[object, int]] = []
        for column, operand in enumerate(call.args):
            values = list({row[column]: None for row in rows})
            places.append({value: place for place, value in enumerate(values)})
            columns.append([builder.equals(operand, value) for value in values])
            builder.clause([guard.negated(), *columns[-1]])
        flat = vec[i64]([places[k][value] for row in rows for k, value in enumerate(row)])
        builder.add(table_of(columns, flat), guard)
        return True
