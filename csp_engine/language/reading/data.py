"""Params from data files: JSON, JSON Lines and YAML."""

from __future__ import annotations

import json
from typing import Any

from csp_engine.language.reading import literals
from csp_engine.language.reading.decoding import composed, tidy
from csp_engine.language.reading.limits import MAX_DIGITS, MAX_NESTING, too_deep
from csp_engine.language.reading.yaml_nodes import Mapping, Scalar, Sequence, YamlNode, compose
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Source, Span

__all__ = ["read_data", "read_line", "read_value"]


def read_data(source: Source) -> dict[str, object]:
    """A JSON or YAML mapping. Whole numbers are `int`, and decimals exact `Fraction`s."""
    name = source.name.lower()
    if name.endswith((".json", ".jsonl")):
        return _json_mapping(source)
    if source.text.lstrip().startswith("{"):
        try:
            return _json_mapping(source)
        except PuzzleError:
            pass  # YAML's `{n: 3}` starts the same way
    root = compose(source)
    if not isinstance(root, Mapping):
        raise _no_mapping(root.span if root else Span(source, 0, 0))
    return {key.text: _value(value) for key, value in root.pairs}


def read_value(source: Source) -> object:
    """Whatever a JSON or YAML file holds."""
    if source.name.lower().endswith(".json"):
        return _json_value(source)
    root = compose(source)
    return None if root is None else _value(root)


def read_line(name: str, number: int, line: str) -> dict[str, object]:
    """The mapping on one line of a JSON Lines file; lines are numbered from 1."""
    if not line.isascii():
        line = tidy(line)
    try:
        return _json_mapping(Source(name, line.rstrip()))
    except PuzzleError as error:
        place = number - 1 + (error.span.start if error.span else 0)
        span = Span(Source(name, "\n" * (number - 1) + line), place, place + 1)
        raise PuzzleError(error.message, span, error.hint) from None


def _json_mapping(source: Source) -> dict[str, object]:
    value = _json_value(source)
    if not isinstance(value, dict):
        raise _no_mapping(Span(source, 0, 1))
    return value


def _json_value(source: Source) -> object:
    text = source.text
    start = Span(source, 0, 1)
    try:
        value = json.loads(
            text, parse_float=_decimal, parse_constant=_no_number, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        span = Span(source, error.pos, error.pos + 1)
        hint = "JSON takes double quotes, and no comments or trailing commas"
        if error.msg == "Extra data":
            hint = "a file with one mapping on each line goes with `--each`"
        elif not text.strip():
            raise _no_mapping(start) from None
        elif text.strip() == "[":
            hint = "`--each` takes one mapping on each line, with no list around them"
        raise PuzzleError(f"this is not valid JSON: {error.msg}", span, hint) from None
    except RecursionError:
        raise too_deep(start) from None
    except ValueError:  # Python's own limit on the digits of an integer
        message = f"a number here is longer than the limit of {MAX_DIGITS:,} digits"
        raise PuzzleError(message, start) from None
    except _Refused as refusal:
        place = max(0, text.rfind(refusal.text))
        raise PuzzleError(refusal.message, Span(source, place, place + len(refusal.text))) from None
    is_nested = isinstance(value, (list, dict)) and text.count("[") + text.count("{") > MAX_NESTING
    if is_nested and _is_too_deep(value):
        raise too_deep(start)
    return _composed(value) if "\\u" in text else value


def _composed(value: object) -> Any:
    """The texts in NFC, as a puzzle's are. Escapes hide them until they are read."""
    if isinstance(value, str):
        return composed(value)
    if isinstance(value, dict):
        return {_composed(key): _composed(entry) for key, entry in value.items()}
    return [_composed(entry) for entry in value] if isinstance(value, list) else value


class _Refused(Exception):  # noqa: N818
    """A fault that a JSON hook found. Hooks are told no position, so it names the text instead."""

    def __init__(self, message: str, text: str) -> None:
        self.message = message
        self.text = text


def _decimal(text: str) -> object:
    try:
        return literals.number(text, None)
    except PuzzleError as error:
        raise _Refused(error.message, text) from None


def _no_number(text: str) -> object:
    raise _Refused(f"`{text}` is not an exact number", text)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    mapping: dict[str, object] = {}
    for key, value in pairs:
        if key in mapping:
            raise _Refused(f"the key `{key}` is given twice", f'"{key}"')
        mapping[key] = value
    return mapping


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (list, dict))
        ]
    return bool(level)


def _no_mapping(span: Span) -> PuzzleError:
    return PuzzleError("expected a mapping of params", span, 'for example `{"n": 8}`')


def _value(node: YamlNode) -> object:
    if isinstance(node, Scalar):
        node.warn_if_text()
        if node.text == "none" and not node.style:
            node.warn("no value, not as text", "write `null` for no value, or quote the text")
        return node.value()
    if isinstance(node, Sequence):
        return [_value(item) for item in node.items]
    assert isinstance(node, Mapping)
    for key, _ in node.pairs:
        key.warn_if_text()
    return {key.value() if key.is_number else key.text: _value(value) for key, value in node.pairs}
