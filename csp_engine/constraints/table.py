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
from csp_engine.propagators.extensional.row_sets import RowSets
from csp_engine.propagators.extensional.table import shared_table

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
        known = builder.tables.get(id(call.data))
        if known is None:
            known = builder.tables[id(call.data)] = _indexed(call)
        _, values, sets = known
        columns: list[list[Lit]] = []
        for column, operand in enumerate(call.args):
            columns.append([builder.equals(operand, value) for value in values[column]])
            builder.clause([guard.negated(), *columns[-1]])
        builder.add(shared_table(columns, sets), guard)
        return True


def _indexed(call: Call) -> tuple[object, list[list[object]], RowSets]:
    """The data, which keeps its `id` from being reused; each column's values; and the rows."""
    rows = list(cast(Rows, call.data))
    values = [list({row[column]: None for row in rows}) for column in range(len(call.args))]
    places = [{value: place for place, value in enumerate(column)} for column in values]
    flat = vec[i64]([places[k][value] for row in rows for k, value in enumerate(row)])
    return call.data, values, RowSets([len(column) for column in values], flat)
