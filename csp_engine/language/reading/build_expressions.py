"""What the grammar's expression rules make. Each function gets its rule's values and span."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from csp_engine.language import syntax
from csp_engine.language.reading.limits import MAX_NESTING, too_deep
from csp_engine.language.syntax import Binary, Chain, Literal, Loop, Node, Series
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Span

Builder = Callable[[list[Any], Span], object]

OPERATOR_TAGS: Final = {
    "iff": syntax.IFF,
    "implies": syntax.IMPLIES,
    "or": syntax.OR,
    "xor": syntax.XOR,
    "and": syntax.AND,
    "in": syntax.IN,
    "not in": syntax.NOT_IN,
    "is": syntax.IS,
    "is not": syntax.IS_NOT,
    "is in": syntax.IS_IN,
    "is not in": syntax.IS_NOT_IN,
    "at": syntax.AT,
    "left of": syntax.LEFT_OF,
    "right of": syntax.RIGHT_OF,
    "directly left of": syntax.DIRECTLY_LEFT_OF,
    "directly right of": syntax.DIRECTLY_RIGHT_OF,
    "before": syntax.LEFT_OF,
    "after": syntax.RIGHT_OF,
    "directly before": syntax.DIRECTLY_LEFT_OF,
    "directly after": syntax.DIRECTLY_RIGHT_OF,
    "next to": syntax.NEXT_TO,
    "++": syntax.JOIN,
    "..": syntax.RANGE,
    "**": syntax.POWER,
    "of": syntax.OF,
}


def above(node: Node, children: list[Node]) -> Node:
    """Give a node its depth, so that nothing that walks the tree can run out of stack."""
    for child in children:
        if child.depth >= node.depth:
            node.depth = child.depth + 1
    if node.depth > MAX_NESTING:
        raise too_deep(node.span)
    return node


def _empty(values: list[Any], span: Span) -> object:
    return []


def _first(values: list[Any], span: Span) -> object:
    return values


def _append(values: list[Any], span: Span) -> object:
    earlier: list[object] = values[0]
    earlier.append(values[1])
    return earlier


def _conditional(values: list[Any], span: Span) -> object:
    return above(syntax.Conditional(span, values[0], values[1], values[2]), values)


def _binary(values: list[Any], span: Span) -> object:
    left: Node = values[0]
    right: Node = values[-1]
    operator: str = values[1] if len(values) == 3 else " ".join(values[1:-1])
    return above(Binary(OPERATOR_TAGS[operator], span, left, operator, right), [left, right])


def _series(values: list[Any], span: Span) -> object:
    left: Node = values[0]
    right: Node = values[2]
    tag = OPERATOR_TAGS[values[1]]
    if isinstance(left, Series) and left.tag == tag and not left.grouped:
        left.items.append(right)
        left.span = span
        return above(left, [right])
    items = [left, right]
    return above(Series(tag, span, items), items)


def _chain(values: list[Any], span: Span) -> object:
    operator: str = values[1]
    tag = syntax.SUM if operator == "+" or operator == "-" else syntax.PRODUCT
    return _chained(tag, values[0], operator, values[2], span)


def _chained(tag: int, left: Node, operator: str, right: Node, span: Span) -> Node:
    if isinstance(left, Chain) and left.tag == tag and not left.grouped:
        left.operands.append(right)
        left.operators.append(operator)
        left.span = span
        return above(left, [right])
    operands = [left, right]
    return above(Chain(tag, span, operands, [operator]), operands)


def _comparison(values: list[Any], span: Span) -> object:
    left: Node = values[0]
    operator: str = "=" if values[1] == "==" else values[1]
    if _compares(left):
        earlier = left.operators[-1] if isinstance(left, Chain) else ""
        if operator[0] not in "<>" or not earlier.startswith(operator[0]):
            raise _bad_chain(left, operator, values[2], span)
    return _chained(syntax.COMPARE, left, operator, values[2], span)


def _relation(values: list[Any], span: Span) -> object:
    if _compares(values[0]):
        raise _bad_chain(values[0], " ".join(values[1:-1]), values[-1], span)
    return _binary(values, span)


def _compares(node: Node) -> bool:
    tag = node.tag
    return not node.grouped and (tag == syntax.COMPARE or syntax.IN <= tag <= syntax.NEXT_TO)


def _bad_chain(left: Node, operator: str, right: Node, span: Span) -> PuzzleError:
    middle = left
    if isinstance(left, Chain):
        middle = left.operands[-1]
    elif isinstance(left, Binary):
        middle = left.right
    before, after = _quoted(left), f"{operator} {_quoted(right)}"
    hint = f"write `{before} and {_quoted(middle)} {after}`, or `({before}) {after}`"
    if isinstance(left, Chain) and operator == "!=" and left.operators[-1] == "!=":
        operands = ", ".join([_quoted(node) for node in [*left.operands, right]])
        hint = f"if all differ, write `distinct({operands})`; if only neighbours do, use `and`"
    if left.tag in (syntax.IS, syntax.IS_NOT) and _quoted(middle) == "directly":
        hint = f"leave out `is`: `a directly {operator} b`, or `not a directly {operator} b`"
        return PuzzleError("`is` takes only an item", span, hint)
    return PuzzleError("only orderings in one direction chain, as in `1 <= x < 5`", span, hint)


def _quoted(node: Node) -> str:
    text = " ".join(node.span.text.split()) if node.span.end - node.span.start < 60 else "..."
    return f"({text})" if node.grouped else text


def _logical_not(values: list[Any], span: Span) -> object:
    return above(syntax.Unary(syntax.NOT, span, values[0]), values)


def _negate(values: list[Any], span: Span) -> object:
    return above(syntax.Unary(syntax.NEGATE, span, values[0]), values)


def _true(values: list[Any], span: Span) -> object:
    return Literal(span, True)


def _false(values: list[Any], span: Span) -> object:
    return Literal(span, False)


def _none(values: list[Any], span: Span) -> object:
    return Literal(span, None)


def _call(values: list[Any], span: Span) -> object:
    arguments: list[Node] = values[1] or []
    return above(syntax.Call(span, values[0], arguments), arguments)


def _index(values: list[Any], span: Span) -> object:
    return above(above(syntax.Index(span, values[0], values[1]), values[1]), [values[0]])


def _field(values: list[Any], span: Span) -> object:
    return above(syntax.Field(span, values[0], values[1]), values)


def _group(values: list[Any], span: Span) -> object:
    node: Node = values[0]
    node.grouped = True
    return node


def _tuple_of(values: list[Any], span: Span) -> object:
    items: list[Node] = values[1] or []
    items.insert(0, values[0])
    return above(Series(syntax.TUPLE, span, items), items)


def _list_of(values: list[Any], span: Span) -> object:
    items: list[Node] = values[0] or []
    return above(Series(syntax.LIST, span, items), items)


def _map_of(values: list[Any], span: Span) -> object:
    entries: list[list[Node]] = values[0] or []
    node = syntax.Map(span, [entry[0] for entry in entries], [entry[1] for entry in entries])
    return above(node, node.keys + node.values)


def _comprehension(values: list[Any], span: Span) -> object:
    loops: list[Loop] = values[1]
    node = above(syntax.Comprehension(span, values[0], loops), [values[0]])
    for loop in loops:
        above(node, [loop.pattern, loop.source, loop.condition or loop.source])
    node.depth += len(loops) - 1  # each loop runs inside the one before
    return above(node, [])


def _loop(values: list[Any], span: Span) -> object:
    return Loop(values[0], values[1], None)


def _filtered(values: list[Any], span: Span) -> object:
    loop: Loop = values[0]
    condition: Any = values[1]
    if loop.condition is not None:
        both = Span(span.source, loop.condition.span.start, span.end)
        condition = _series([loop.condition, "and", condition], both)
    loop.condition = condition
    return loop


def _unpacking(values: list[Any], span: Span) -> object:
    return above(Series(syntax.TUPLE, span, values[0]), values[0])


BUILDERS: Final[dict[str, Builder]] = {
    "empty": _empty,
    "first": _first,
    "pair": _first,
    "append": _append,
    "conditional": _conditional,
    "binary": _binary,
    "series": _series,
    "chain": _chain,
    "comparison": _comparison,
    "relation": _relation,
    "logical_not": _logical_not,
    "negate": _negate,
    "true": _true,
    "false": _false,
    "none": _none,
    "call": _call,
    "index": _index,
    "field": _field,
    "group": _group,
    "tuple_of": _tuple_of,
    "list_of": _list_of,
    "map_of": _map_of,
    "comprehension": _comprehension,
    "loop": _loop,
    "filtered": _filtered,
    "unpacking": _unpacking,
}
