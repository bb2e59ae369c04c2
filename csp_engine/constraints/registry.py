"""The built-in constraint types, by the names that puzzles call them."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final

from csp_engine.constraints.distinct import DistinctType
from csp_engine.constraints.table import TableType
from csp_engine.model.expressions import Relation

_TYPES: Final[list[Relation]] = [
    DistinctType("distinct"),
    DistinctType("all_different"),
    TableType("table"),
]
BUILT_IN: Final[Mapping[str, Relation]] = MappingProxyType({each.name: each for each in _TYPES})
