"""Expressions, items and constants from YAML nodes, and the shapes that those nodes must have."""

from __future__ import annotations

import re
from typing import Any

from csp_engine.language import syntax
from csp_engine.language.reading.build_expressions import above
from csp_engine.language.reading.ordering import free_names
from csp_engine.language.reading.parser import parse_passage, parse_template
from csp_engine.language.reading.passage import Passage
from csp_engine.language.reading.yaml_nodes import Mapping, Scalar, Sequence, YamlNode
from csp_engine.language.syntax import Literal, Name, Node, Series, Template
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.source import Span


def scalar(node: YamlNode, what: str) -> Scalar:
    """A node that must be text."""
    if isinstance(node, Scalar) and not node.is_empty:
        return node
    if isinstance(node, Scalar):
        hint = "YAML reads ` #` as the start of a comment" if _is_cut(node, "") else None
        raise PuzzleError(f"expected {what} here", node.span, hint)
    kind = "a list" if isinstance(node, Sequence) else "a mapping"
    hint = "quote text that starts with `[` or `{`, or that holds `: `"
    raise PuzzleError(f"expected {what}, but YAML reads this as {kind}", node.span, hint)


def entries(node: YamlNode | None) -> list[YamlNode]:
    """The items of a list; one value stands for a list of one."""
    if node is None or (isinstance(node, Scalar) and node.is_empty):
        return []
    return node.items if isinstance(node, Sequence) else [node]


def pairs(node: YamlNode | None) -> list[tuple[Scalar, YamlNode]]:
    """The keys and values of a mapping, or of a list of mappings."""
    found = []
    for entry in entries(node):
        if not isinstance(entry, Mapping):
            hint = "a key ends with an ASCII colon and a space"
            raise PuzzleError("expected `key: value` here", entry.span, hint)
        for key, value in entry.pairs:
            _check_commas(key)
            _check_commas(value)
        found += entry.pairs
    return found


def fields(node: YamlNode, known: list[str], needed: str = "") -> dict[str, YamlNode]:
    """A mapping with keys from a fixed set."""
    if isinstance(node, Sequence):
        raise PuzzleError("expected `key: value` here, not a list", node.span, _key_list(known))
    found = {}
    for key, value in pairs(node):
        if key.text not in known:
            hint = did_you_mean(key.text, known) or _key_list(known)
            if key.in_flow and isinstance(value, Scalar) and value.is_empty:
                raise _comma_trap(key.span)
            raise PuzzleError(f"unknown key `{key.text}`", key.span, hint)
        found[key.text] = value
    if needed and needed not in found:
        raise PuzzleError(f"the key `{needed}` is missing", node.span)
    return found


def _key_list(known: list[str]) -> str:
    return f"the keys here are {', '.join(known)}"


def _is_split(node: YamlNode) -> bool:
    if not isinstance(node, Scalar) or node.style or not node.in_flow:
        return False
    return node.text.count("(") > node.text.count(")")


def _check_commas(node: YamlNode) -> None:
    if _is_split(node):
        raise _comma_trap(node.span)


def _comma_trap(span: Span) -> PuzzleError:
    message = "inside `{ }` and `[ ]`, YAML ends a value at each comma"
    return PuzzleError(message, span, "put the whole value in quotes")


def _is_cut(node: Scalar, follower: str) -> bool:
    """Whether a comment that starts with `follower` ends a plain scalar."""
    after = node.span.source.text[node.span.end : node.span.end + 3]
    return not node.style and re.match(f" #{follower}", after) is not None


def text(node: YamlNode, what: str) -> Scalar:
    """Words for people, in which `#3` is no comment."""
    found = scalar(node, what)
    if _is_cut(found, r"\d"):
        raise _comment_trap(found)
    return found


def _comment_trap(node: Scalar) -> PuzzleError:
    span = Span(node.span.source, node.span.end + 1, node.span.end + 2)
    message = "YAML reads ` #` as the start of a comment, and drops the rest of the line"
    return PuzzleError(message, span, "put the text in quotes")


def label(node: YamlNode) -> Template:
    """A label, with its holes."""
    return parse_template(text(node, "a label").passage(), False)


def name(node: Scalar) -> Name:
    """A key that must be a name."""
    if not node.text.isidentifier():
        hint = "a name holds letters, digits and `_`, and starts with a letter"
        raise PuzzleError(f"`{node.text}` cannot be a name", node.span, hint)
    return Name(node.span, node.text)


def parsed(node: YamlNode, rule: str, what: str) -> Any:
    """What a rule of the grammar makes of a scalar."""
    found = scalar(node, what)
    _check_commas(found)
    if _is_cut(found, r"\S"):
        rest = found.span.whole_line.partition(" #")[2]
        if ": " in rest:  # the scalar was the start of a label
            raise _comment_trap(found)
    try:
        return parse_passage(found.passage(), rule)
    except PuzzleError:
        if _is_cut(found, r"\S"):
            raise _comment_trap(found) from None
        raise


def expression(node: YamlNode) -> Node:
    """An expression. Inside YAML's own lists and mappings, what is quoted is text."""
    if isinstance(node, Scalar):
        if not node.style and isinstance(node.value(), bool):
            return Literal(node.span, node.value())
        made: Node = parsed(node, "formula", "an expression")
        return made
    return constant(node, None)


def constant(node: YamlNode, known: set[str] | None, words: bool = False) -> Node:
    """A value as typed: text, unless it is a number or an expression over the `known` names.

    With no `known`, any name will do. With `words`, a lone word in a list is always text.
    """
    if isinstance(node, Sequence):
        if any(_is_split(item) for item in node.items):  # tuples or calls, cut at their commas
            whole = Passage(node.span.source, node.span.text, node.span.start)
            made: Node = parse_passage(whole, "formula")
            return made
        listed = [_entry(item, known, words) for item in node.items]
        return above(Series(syntax.LIST, node.span, listed), listed)
    if isinstance(node, Mapping):
        keys = [_item(key) for key, _ in pairs(node)]
        values = [_entry(value, known, words) for _, value in node.pairs]
        return above(syntax.Map(node.span, keys, values), values)
    assert isinstance(node, Scalar)
    value = node.value()
    if node.style or not isinstance(value, str) or re.fullmatch(r"0\d+|\d+(-\d+){2,}", value):
        return Literal(node.span, value)
    try:
        formula: Node = parse_passage(node.passage(), "formula")
    except PuzzleError:
        node.warn_if_text()
        return Literal(node.span, value)
    used = free_names(formula)
    if known is None or not used or any(n in known or n.endswith("()") for n in used):
        return formula
    return Literal(node.span, value)


def _entry(node: YamlNode, known: set[str] | None, words: bool) -> Node:
    made = constant(node, known, words)
    return Literal(made.span, made.name) if words and isinstance(made, Name) else made


def items(node: YamlNode) -> list[Node]:
    """The items of an enum or a category: a list as typed, or what follows the colon in text."""
    if not isinstance(node, Sequence):
        made: list[Node] = parsed(node, "items", "a list of items")
        return made
    if not node.items:
        raise PuzzleError("this list has no items", node.span)
    return [_item(part) for item in node.items for part in _parts(text(item, "an item"))]


def valued_items(node: Mapping) -> Node:
    """A category's items with their values, each an expression even in quotes."""
    keys, values = [_item(key) for key, _ in pairs(node)], [expression(v) for _, v in node.pairs]
    return above(syntax.Map(node.span, keys, values), values)


def _parts(node: Scalar) -> list[Scalar]:
    """A plain item in `[ ]`, split at full-width commas, which YAML does not know."""
    if node.style or not node.in_flow or node.text.isascii():
        return [node]
    passage = node.passage()
    return [
        Scalar(passage.span(*part.span()), part.group().rstrip(), "", True)
        for part in re.finditer("[^\uff0c\u3001 ][^\uff0c\u3001]*", node.text)
    ]


def _item(node: Scalar) -> Node:
    node.warn_if_text()
    return Literal(node.span, node.value() if node.is_number else node.text)
