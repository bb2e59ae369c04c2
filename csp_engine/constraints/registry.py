"""The built-in constraint types, by the names that puzzles call them."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final

from csp_engine.constraints.circuit import CircuitType
from csp_engine.constraints.connected import ConnectedType
from csp_engine.constraints.cumulative import CumulativeType
from csp_engine.constraints.cycles import AcyclicType, PartitionType
from csp_engine.constraints.distinct import DistinctType
from csp_engine.constraints.distinct_except import DistinctExceptType
from csp_engine.constraints.increasing import IncreasingType
from csp_engine.constraints.inverse import InverseType
from csp_engine.constraints.loop import LoopType
from csp_engine.constraints.no_overlap import NoOverlapType
from csp_engine.constraints.regex import RegexType
from csp_engine.constraints.runs import RunsType
from csp_engine.constraints.table import TableType
from csp_engine.model.expressions import Relation

_TYPES: Final[list[Relation]] = [
    DistinctType("distinct"),
    DistinctType("all_different"),
    TableType("table"),
    DistinctExceptType("distinct_except"),
    IncreasingType("increasing"),
    InverseType("inverse"),
    CircuitType("circuit"),
    RunsType("runs"),
    RegexType("regex"),
    NoOverlapType("no_overlap"),
    CumulativeType("cumulative"),
    ConnectedType("connected"),
    LoopType("loop"),
]
RESERVED: Final = frozenset([each.name for each in _TYPES])  # the rest give way to plugins
BUILT_IN: Final[Mapping[str, Relation]] = MappingProxyType(
    {each.name: each for each in [*_TYPES, AcyclicType("acyclic"), PartitionType("partition")]}
)
