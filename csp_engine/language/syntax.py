"""The syntax tree, the same for text and for YAML. Dispatch on `tag`.

Chains of one precedence are flat, and no tree is deeper than `limits.MAX_NESTING`. The parser has
checked that each statement stands in a block that allows it.
"""

from __future__ import annotations

from sys import intern
from typing import Final

from csp_engine.model.source import Span

# Expressions
NAME: Final = 0
LITERAL: Final = 1
TEMPLATE: Final = 2
LIST: Final = 3  # Series
TUPLE: Final = 4  # Series
AND: Final = 5  # Series
OR: Final = 6  # Series
XOR: Final = 7  # Series: an odd number hold
JOIN: Final = 8  # Series: `++`
SUM: Final = 9  # Chain of + -
PRODUCT: Final = 10  # Chain of * / // %
COMPARE: Final = 11  # Chain of = != < <= > >=; several only if they are orderings one way
NOT: Final = 12  # Unary
NEGATE: Final = 13  # Unary
IFF: Final = 14  # Binary, as are the tags down to NEXT_TO
IMPLIES: Final = 15
RANGE: Final = 16
POWER: Final = 17
OF: Final = 18  # `category of item`
IN: Final = 19
NOT_IN: Final = 20
IS: Final = 21
IS_NOT: Final = 22
IS_IN: Final = 23
IS_NOT_IN: Final = 24
AT: Final = 25
LEFT_OF: Final = 26
RIGHT_OF: Final = 27
DIRECTLY_LEFT_OF: Final = 28
DIRECTLY_RIGHT_OF: Final = 29
NEXT_TO: Final = 30
CONDITIONAL: Final = 31
CALL: Final = 32
INDEX: Final = 33
FIELD: Final = 34
MAP: Final = 35
COMPREHENSION: Final = 36

# Statements
TITLE: Final = 50
PARAM: Final = 51
LET: Final = 52
ENUM: Final = 53
VAR: Final = 54
ENTITIES: Final = 55
RULE: Final = 56  # Labelled
CLUE: Final = 57  # Labelled
ASK: Final = 58  # Labelled
GIVEN: Final = 59
FOR: Final = 60
IF: Final = 61
DEFINE: Final = 62
INCLUDE: Final = 63
MINIMIZE: Final = 64  # Labelled, as are the tags down to COST; WHEN and COST have no label
MAXIMIZE: Final = 65
ALWAYS: Final = 66
GOAL: Final = 67
ESTIMATE: Final = 68
WHEN: Final = 69
COST: Final = 70
CANDIDATES: Final = 71
STATE: Final = 72
MOVE: Final = 73
SET: Final = 74
PREFER: Final = 75  # Labelled
DRAW: Final = 76
SAY: Final = 77


class Node:
    """An expression. Its span leaves out parentheses around it; `grouped` says there are some."""

    def __init__(self, tag: int, span: Span) -> None:
        self.tag = tag
        self.span = span
        self.grouped = False
        self.depth = 1


class Name(Node):
    """A bare word."""

    def __init__(self, span: Span, name: str) -> None:
        super().__init__(NAME, span)
        self.name: str = intern(name)


class Literal(Node):
    """An `int`, a `Fraction` (never whole), a `bool`, a `str` or `None`."""

    def __init__(self, span: Span, value: object) -> None:
        super().__init__(LITERAL, span)
        self.value = value


class Template(Node):
    """A label or an f-string: `texts[0]`, `holes[0]`, `texts[1]`, ... with one more text."""

    def __init__(self, span: Span, texts: list[str], holes: list[Node]) -> None:
        super().__init__(TEMPLATE, span)
        self.texts = texts
        self.holes = holes


def _written_integer(node: Node) -> int | None:
    is_negative = isinstance(node, Unary) and node.tag != NOT
    literal = node.operand if isinstance(node, Unary) and is_negative else node
    if isinstance(literal, Literal) and type(literal.value) is int:
        return -literal.value if is_negative else literal.value
    return None


class Series(Node):
    """A list, a tuple, or operands joined by one operator."""

    def __init__(self, tag: int, span: Span, items: list[Node]) -> None:
        super().__init__(tag, span)
        self.items = items
        self.position: object = None  # its value, if it is a pair of written integers
        if tag == TUPLE and len(items) == 2:
            row, column = _written_integer(items[0]), _written_integer(items[1])
            self.position = None if row is None or column is None else (row, column)


class Chain(Node):
    """`operands[0] operators[0] operands[1] ...`, from the left. `==` is given as `=`."""

    def __init__(self, tag: int, span: Span, operands: list[Node], operators: list[str]) -> None:
        super().__init__(tag, span)
        self.operands = operands
        self.operators = operators


class Unary(Node):
    """`not x` or `-x`."""

    def __init__(self, tag: int, span: Span, operand: Node) -> None:
        super().__init__(tag, span)
        self.operand = operand


class Binary(Node):
    """An operator that does not chain."""

    def __init__(self, tag: int, span: Span, left: Node, word: str, right: Node) -> None:
        super().__init__(tag, span)
        self.left = left
        self.word = word
        self.right = right


class Conditional(Node):
    """`if condition then yes else no`."""

    def __init__(self, span: Span, condition: Node, yes: Node, no: Node) -> None:
        super().__init__(CONDITIONAL, span)
        self.condition = condition
        self.yes = yes
        self.no = no


class Call(Node):
    """`function(arguments)`. A bare comprehension is the last argument."""

    def __init__(self, span: Span, function: Name, arguments: list[Node]) -> None:
        super().__init__(CALL, span)
        self.function = function
        self.arguments = arguments


class Index(Node):
    """`target[indexes]`."""

    def __init__(self, span: Span, target: Node, indexes: list[Node]) -> None:
        super().__init__(INDEX, span)
        self.target = target
        self.indexes = indexes


class Field(Node):
    """`target.field`."""

    def __init__(self, span: Span, target: Node, field: Name) -> None:
        super().__init__(FIELD, span)
        self.target = target
        self.field = field


class Map(Node):
    """`{key: value}`. A key that is a bare word stays a `Name`."""

    def __init__(self, span: Span, keys: list[Node], values: list[Node]) -> None:
        super().__init__(MAP, span)
        self.keys = keys
        self.values = values


class Loop:
    """`pattern in source if condition`. A pattern is a `Name`, or a TUPLE of patterns."""

    def __init__(self, pattern: Node, source: Node, condition: Node | None) -> None:
        self.pattern = pattern
        self.source = source
        self.condition = condition


class Comprehension(Node):
    """`[element for loops]`, the first loop outermost."""

    def __init__(self, span: Span, element: Node, loops: list[Loop]) -> None:
        super().__init__(COMPREHENSION, span)
        self.element = element
        self.loops = loops


class Statement:
    """One statement; the span covers all of it."""

    def __init__(self, tag: int, span: Span) -> None:
        self.tag = tag
        self.span = span
        self.only_draws = False  # so solving can skip it


class Draw(Statement):
    """`draw marks on corners`, or what follows `drawn as`."""

    def __init__(self, span: Span, marks: list[Call], on_corners: bool) -> None:
        super().__init__(DRAW, span)
        self.marks = marks
        self.on_corners = on_corners
        self.only_draws = True


class Subject:
    """`name[patterns] = value`: each unknown of a `var`, or each of their values."""

    def __init__(self, span: Span, name: Name, patterns: list[Node], value: Name | None) -> None:
        self.span = span
        self.name = name
        self.patterns = patterns
        self.value = value


class Say(Statement):
    """`say subject: "text" else "text"`."""

    def __init__(self, span: Span, subject: Subject, texts: list[Template]) -> None:
        super().__init__(SAY, span)
        self.subject = subject
        self.texts = texts


def _only_draws(block: list[Statement]) -> bool:
    acts = [statement.only_draws for statement in block if statement.tag != LET]
    return len(acts) > 0 and all(acts)


class Title(Statement):
    """`title "text"`."""

    def __init__(self, span: Span, text: str) -> None:
        super().__init__(TITLE, span)
        self.text = text


class Param(Statement):
    """`param name = default`."""

    def __init__(self, span: Span, name: Name, default: Node | None) -> None:
        super().__init__(PARAM, span)
        self.name = name
        self.default = default


class Let(Statement):
    """`let pattern = value`, with a pattern as in a `Loop`."""

    def __init__(self, span: Span, pattern: Node, value: Node) -> None:
        super().__init__(LET, span)
        self.pattern = pattern
        self.value = value


class Category:
    """`mark name: items`. Each item is any expression; a lone one may be a range, list or map."""

    def __init__(self, span: Span, mark: str | None, name: Name, items: list[Node]) -> None:
        self.span = span
        self.mark = mark
        self.name = name
        self.items = items


class Enum(Statement):
    """`enum name: items`, with items as in a `Category`."""

    def __init__(self, span: Span, name: Name, items: list[Node]) -> None:
        super().__init__(ENUM, span)
        self.name = name
        self.items = items


class Entities(Statement):
    """`entities { categories }`."""

    def __init__(self, span: Span, categories: list[Category], circular: bool) -> None:
        super().__init__(ENTITIES, span)
        self.categories = categories
        self.circular = circular


class Declared:
    """`name[axes]` in a declaration; a scalar has no axes."""

    def __init__(self, span: Span, name: Name, axes: list[Node]) -> None:
        self.span = span
        self.name = name
        self.axes = axes


class Var(Statement):
    """`var declared in domain`. The domain `bool` is a `Name`."""

    def __init__(self, span: Span, declared: list[Declared], domain: Node, hidden: bool) -> None:
        super().__init__(VAR, span)
        self.declared = declared
        self.domain = domain
        self.hidden = hidden


class State(Statement):
    """`state declared in domain = start`."""

    def __init__(
        self, span: Span, declared: list[Declared], domain: Node | None, start: Node
    ) -> None:
        super().__init__(STATE, span)
        self.declared = declared
        self.domain = domain
        self.start = start


class Labelled(Statement):
    """`keyword "label": value`."""

    def __init__(self, tag: int, span: Span, label: Template | None, value: Node) -> None:
        super().__init__(tag, span)
        self.label = label
        self.value = value
        self.weight: Node | None = None  # of a wish
        self.drawn: Draw | None = None


class Given(Statement):
    """`given target from source`."""

    def __init__(self, span: Span, target: Node, source: Node) -> None:
        super().__init__(GIVEN, span)
        self.target = target
        self.source = source
        self.drawn: Draw | None = None


class For(Statement):
    """`for loops { body }`."""

    def __init__(self, span: Span, loops: list[Loop], body: list[Statement]) -> None:
        super().__init__(FOR, span)
        self.loops = loops
        self.body = body
        self.only_draws = _only_draws(body)


class If(Statement):
    """`if condition { yes } else { no }`; an `else if` is an `If` alone in `no`."""

    def __init__(
        self, span: Span, condition: Node, yes: list[Statement], no: list[Statement]
    ) -> None:
        super().__init__(IF, span)
        self.condition = condition
        self.yes = yes
        self.no = no
        self.only_draws = _only_draws(yes + no)


class Define(Statement):
    """`define name(parameters) = body`."""

    def __init__(self, span: Span, name: Name, parameters: list[Name], body: Node) -> None:
        super().__init__(DEFINE, span)
        self.name = name
        self.parameters = parameters
        self.body = body


class Include(Statement):
    """`include "file" with names = values`."""

    def __init__(self, span: Span, file: str, names: list[Name], values: list[Node]) -> None:
        super().__init__(INCLUDE, span)
        self.file = file
        self.names = names
        self.values = values


class Candidates(Statement):
    """`candidates { body }`."""

    def __init__(self, span: Span, body: list[Statement]) -> None:
        super().__init__(CANDIDATES, span)
        self.body = body


class Move(Statement):
    """`move "label" for loops { body }`."""

    def __init__(
        self, span: Span, label: Template, loops: list[Loop], body: list[Statement]
    ) -> None:
        super().__init__(MOVE, span)
        self.label = label
        self.loops = loops
        self.body = body


class Set(Statement):
    """`set name[indexes] = value`; `a[i][j]`, `a[i, j]` and `a.field` all give plain indexes."""

    def __init__(self, span: Span, name: Name, indexes: list[Node], value: Node) -> None:
        super().__init__(SET, span)
        self.name = name
        self.indexes = indexes
        self.value = value
