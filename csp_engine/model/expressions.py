"""Expressions over unknowns.

An *operand* is an `Expr` or a constant: `bool`, `int`, `Fraction` (never a whole one), `str` (a
symbol) or `None`. Constants are folded before an `Expr` is made. `evaluator.py` says what each
operator means.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Final

from mypy_extensions import mypyc_attr

from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Span

Number = int | Fraction

# Kinds. A Boolean is also the number 0 or 1.
BOOLEAN: Final = 0
NUMBER: Final = 1
SYMBOL: Final = 2
# A choice between values of different kinds. It can be asked for, but never reaches a
# constraint: a comparison with it is pushed down into its branches.
MIXED: Final = 3

UNKNOWN: Final = 0
# Numbers. Each is undefined where an operand is.
SUM: Final = 1  # a `Sum`
PRODUCT: Final = 2  # two or more operands
DIVIDE: Final = 3
FLOOR_DIVIDE: Final = 4
MODULO: Final = 5
POWER: Final = 6  # the exponent is an integer
ABS: Final = 7
MIN: Final = 8
MAX: Final = 9
INDEX_OF: Final = 10  # [value, *entries]: the first match, from 1; undefined if there is none
OCCUPANT: Final = 11  # as INDEX_OF, where the entries are known to be a permutation of 1..n
# Choices, of any kind. Only the chosen branch need be defined.
IF: Final = 12  # [condition, then, otherwise]
ELEMENT: Final = 13  # [index, *entries]: from 1; undefined (false, if Boolean) out of range
# Booleans. Each is false where an operand is undefined.
EQUAL: Final = 14  # two numbers or two symbols
NOT_EQUAL: Final = 15
LESS: Final = 16  # two numbers
AT_MOST: Final = 17
MEMBER: Final = 18  # [operand, constants]: a `range` of step 1, or a `frozenset`
NOT_MEMBER: Final = 19
DEFINED: Final = 20  # true where all its operands are defined
NOT: Final = 21
AND: Final = 22
OR: Final = 23
IFF: Final = 24
CALL: Final = 25  # a `Call`
QUERY: Final = 26  # a `Query`, which must be answered before it is evaluated or lowered
AREA: Final = 27  # an `Area`: a number
REGIONS: Final = 28  # a `Regions`, which is only ever an `Area`'s operand

# Everything that walks an expression recurses, and compiled code has no guard on its stack.
MAX_DEPTH: Final = 2000

_NO_OPERANDS: Final[list[object]] = []


@mypyc_attr(serializable=True)
class Expr:
    """An operator on operands. Equality is identity, and one expression may have many parents."""

    def __init__(self, op: int, args: list[object], kind: int) -> None:
        self.op = op
        self.args = args
        self.kind = kind
        self.symbols: tuple[str, ...] = ()  # what a SYMBOL may be
        self.span: Span | None = None
        depth = 0
        partial = DIVIDE <= op <= POWER or op in (INDEX_OF, ELEMENT)
        if op in (FLOOR_DIVIDE, MODULO):
            partial = isinstance(args[1], Expr) or args[1] == 0
        for arg in args:
            if isinstance(arg, Expr):
                depth = max(depth, arg.depth)
                partial = partial or arg.partial
        if depth >= MAX_DEPTH:
            raise PuzzleError(f"this expression is nested past the limit of {MAX_DEPTH} levels")
        self.depth: int = depth + 1
        self.partial: bool = partial and kind != BOOLEAN  # False promises that it is defined


class Unknown(Expr):
    """A value to find. `number` is its place in `Puzzle.unknowns` and in an assignment.

    The domain is a `range` of step 1, or a tuple without repeats: of ascending integers, of
    symbols, or `(False, True)`. An entry of an array has the array's name and its own `index`.
    """

    def __init__(
        self,
        number: int,
        name: str,
        index: tuple[object, ...],
        domain: range | tuple[object, ...],
        kind: int,
        hidden: bool,
    ) -> None:
        super().__init__(UNKNOWN, _NO_OPERANDS, kind)
        self.number = number
        self.name = name
        self.index = index
        self.domain = domain
        self.hidden = hidden


class Sum(Expr):
    """Numbers times constant weights, plus a constant."""

    def __init__(self, args: list[object], weights: list[Number], constant: Number) -> None:
        super().__init__(SUM, args, NUMBER)
        self.weights = weights
        self.constant = constant


@mypyc_attr(allow_interpreted_subclasses=True)
class Relation:
    """The meaning of a constraint type, built in or a user's."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name,)

    def build(self, arguments: list[object]) -> object:
        """The Boolean operand for a call with these values of the language, once checked."""
        raise NotImplementedError

    def holds(self, values: list[object], data: object) -> bool:
        """Whether a `Call` with this `data` is true when its operands have these values."""
        raise NotImplementedError


class Call(Expr):
    """A relation on a flat list of operands; `data` holds its constant arguments and shape."""

    def __init__(self, relation: Relation, args: list[object], data: object) -> None:
        super().__init__(CALL, args, BOOLEAN)
        self.relation = relation
        self.data = data


class Regions(Expr):
    """A graph that falls into regions. Its value names each node's.

    Edge e joins `ends[2e]` and `ends[2e + 1]` where operand e is true. Any further operands are the
    nodes' values, which are equal within a region. In a partition, an edge within a region is true.
    """

    def __init__(self, args: list[object], size: int, ends: list[int], is_partition: bool) -> None:
        super().__init__(REGIONS, args, NUMBER)
        self.size = size
        self.ends = ends
        self.is_partition = is_partition


class Area(Expr):
    """How many of the `counted` nodes, or of all, lie in one node's region."""

    def __init__(self, regions: object, node: int, counted: tuple[int, ...] | None) -> None:
        super().__init__(AREA, [regions], NUMBER)
        self.node = node
        self.counted = counted


class Query(Expr):
    """`knows`, `must` or their like: its value depends on other solutions than the one at hand.

    The `subjects` are its arguments as values of the language, and `args` the expressions in them.
    """

    def __init__(self, name: str, subjects: list[object], args: list[object], kind: int) -> None:
        super().__init__(QUERY, args, kind)
        self.name = name
        self.subjects = subjects
