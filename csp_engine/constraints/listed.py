"""A table that may be too large to post, as what somebody can know is."""

from __future__ import annotations

from typing import Final, cast

from csp_engine.constraints.base import ConstraintType
from csp_engine.model.comparisons import among


class ListedType(ConstraintType):
    def holds(self, values: list[object], data: object) -> bool:
        return tuple(values) in cast(set[object], data)


_LISTED: Final = ListedType("listed")


def listed(operands: list[object], rows: set[tuple[object, ...]]) -> object:
    """The condition that the operands' values are one of the rows."""
    if len(operands) == 1:
        return among(operands[0], [row[0] for row in rows], True)
    return _LISTED.call(operands, rows)
