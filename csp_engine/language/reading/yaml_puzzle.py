"""From a YAML puzzle to the statements that its text form would have."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.language import syntax
from csp_engine.language.reading import yaml_values as read
from csp_engine.language.reading.build_statements import (
    LABELLED_TAGS,
    assignment,
    check_places,
    drawn_as,
)
from csp_engine.language.reading.ordering import declared_names, sort_declarations
from csp_engine.language.reading.yaml_nodes import Mapping, Scalar, Sequence, YamlNode, compose
from csp_engine.language.syntax import Labelled, Node, Statement, Template
from csp_engine.model.entities import MARKS
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.interpreter import CollectorPause
from csp_engine.model.source import Source, Span

__all__ = ["KEYS", "parse_yaml"]

_DECLARATIONS: Final = "include params enums entities circular variables hidden state define let"
# Each key that holds constraints or questions, and its statement.
_SECTIONS: Final = {
    "rules": "rule",
    "clues": "clue",
    "prefer": "prefer",
    "always": "always",
    "goal": "goal",
    "estimate": "estimate",
    "minimize": "minimize",
    "maximize": "maximize",
    "ask": "ask",
    "draw": "draw",
}
KEYS: Final = (
    "title",
    *_DECLARATIONS.split(),
    *MARKS,
    "given",
    "say",
    "candidates",
    "moves",
    *_SECTIONS,
)
_BODIES: Final = {"rule": "rule", "clue": "clue", **_SECTIONS}
_WEIGHED: Final = "write `{weight: 3, label: ..., prefer: ...}`"
_DRAWN: Final = "drawn as"
_BLOCK_KEYS: Final = ("for", "if", "let", "label", "then", "else")


def parse_yaml(source: Source) -> list[Statement]:
    """The statements of a YAML puzzle: its declarations sorted by what they use, then the rest."""
    with CollectorPause():
        return _statements(source)


def _statements(source: Source) -> list[Statement]:
    root = compose(source, (*_SECTIONS, "candidates", "moves"))
    if root is None:
        return []
    keys = read.fields(root, list(KEYS))
    statements: list[Statement] = []
    if "title" in keys:
        title = read.text(keys["title"], "a title")
        statements.append(syntax.Title(title.span, title.text.strip()))
    statements += sort_declarations(_declarations(keys))
    for key, node in keys.items():
        if key in _SECTIONS:
            statements += _section(node, _SECTIONS[key], None)
        elif key == "given":
            statements += [each for entry in read.entries(node) for each in _givens(entry)]
        elif key == "say":
            statements += [_say(subject, texts) for subject, texts in read.pairs(node)]
        elif key == "candidates":
            statements.append(syntax.Candidates(node.span, _section(node, "clue", None)))
        elif key == "moves":
            statements += [_move(entry) for entry in read.entries(node)]
    check_places(statements)
    return statements


def _both(key: YamlNode, value: YamlNode) -> Span:
    return Span(key.span.source, key.span.start, max(key.span.end, value.span.end))


def _givens(node: YamlNode) -> list[Statement]:
    marks = _marks_of(node)
    return [
        drawn_as(syntax.Given(_both(key, grid), read.expression(key), read.expression(grid)), marks)
        for key, grid in read.pairs(node)
        if marks is None or key.text != _DRAWN
    ]


def _say(key: Scalar, value: YamlNode) -> Statement:
    texts = read.entries(value)
    if isinstance(value, Mapping) or len(texts) not in (1, 2):
        hint = "for a Boolean, list what is said if it is true, and then if it is false"
        raise PuzzleError("expected a text in quotes here, or a list of two", value.span, hint)
    subject = read.parsed(key, "subject", "an unknown")
    return syntax.Say(_both(key, value), subject, [read.label(text) for text in texts])


def _marks_of(node: YamlNode) -> syntax.Draw | None:
    """Those under `drawn as`. Alone in its mapping, that key is a label."""
    pairs = node.pairs if isinstance(node, Mapping) and len(node.pairs) > 1 else []
    for key, value in pairs:
        if key.text == _DRAWN:
            parts = [
                read.parsed(each, "marks", "a mark") for each in read.entries(value) or [value]
            ]
            if len({part.on_corners for part in parts}) > 1:
                hint = "put it after each, or shift a place by `(1/2, 1/2)`"
                raise PuzzleError("`on corners` holds for all of a clue's marks", value.span, hint)
            calls = [call for part in parts for call in part.marks]
            return syntax.Draw(value.span, calls, parts[0].on_corners)
    return None


def _mark_all(block: list[Statement], marks: syntax.Draw | None) -> list[Statement]:
    """Each rule and clue of the block that has no marks of its own takes these."""
    for statement in block if marks is not None else []:
        if isinstance(statement, syntax.For):
            _mark_all(statement.body, marks)
        elif isinstance(statement, syntax.If):
            _mark_all(statement.yes + statement.no, marks)
        elif isinstance(statement, Labelled) and statement.drawn is None:
            drawn_as(statement, marks)
    return block


def _declarations(keys: dict[str, YamlNode]) -> list[Statement]:
    groups: list[Statement] = [
        syntax.Enum(_both(key, value), read.name(key), read.items(value))
        for key, value in read.pairs(keys.get("enums"))
    ]
    groups += _entities(keys)
    definitions = [_define(key, value) for key, value in read.pairs(keys.get("define"))]
    definitions += _lets(keys.get("let"))
    params = read.pairs(keys.get("params"))
    known = {name for statement in groups + definitions for name in declared_names(statement)}
    known.update(key.text for key, _ in params)
    # An included file's names are unknown here, so it goes as early as its own params allow.
    found = [_include(entry, known) for entry in read.entries(keys.get("include"))]
    found += [_param(key, value, known) for key, value in params]
    found += groups
    for section in ("variables", "hidden"):
        for key, value in read.pairs(keys.get(section)):
            declared = read.parsed(key, "declarations", "a name")
            domain = _domain(value, known)
            found.append(syntax.Var(_both(key, value), declared, domain, section == "hidden"))
    found += [_state(key, value, known) for key, value in read.pairs(keys.get("state"))]
    return found + definitions


def _param(key: Scalar, value: YamlNode, known: set[str]) -> Statement:
    is_open = isinstance(value, Scalar) and value.value() is None and value.text != "none"
    default = None if is_open else read.constant(value, known, words=True)
    if isinstance(default, syntax.Name) and default.name == key.text:
        default = syntax.Literal(default.span, key.text)
    return syntax.Param(_both(key, value), read.name(key), default)


def _include(node: YamlNode, known: set[str]) -> Statement:
    keys = read.fields(node, ["file", "with"], "file") if isinstance(node, Mapping) else {}
    file = read.scalar(keys.get("file", node), "a file's name")
    settings = read.pairs(keys.get("with"))
    values = [read.constant(value, known, words=True) for _, value in settings]
    return syntax.Include(node.span, file.text, [read.name(key) for key, _ in settings], values)


def _entities(keys: dict[str, YamlNode]) -> list[Statement]:
    circular: object = False
    if "circular" in keys:
        circular = read.scalar(keys["circular"], "`true` or `false`").value()
        if not isinstance(circular, bool):
            raise PuzzleError("expected `true` or `false` here", keys["circular"].span)
        if circular and "entities" not in keys:
            raise PuzzleError("`circular` needs `entities`", keys["circular"].span)
    pairs = read.pairs(keys.get("entities"))
    names = [key.text for key, _ in pairs]
    marks: dict[str, str] = {}
    for mark in MARKS:
        for entry in read.entries(keys.get(mark)):
            name = read.scalar(entry, "a category's name").text
            if name not in names:
                hint = did_you_mean(name, names) or f"`{mark}` takes a category's name"
                raise PuzzleError(f"there is no category `{name}`", entry.span, hint)
            if marks.setdefault(name, mark) != mark:
                raise PuzzleError(f"`{name}` is already `{marks[name]}`", entry.span)
    if "entities" not in keys:
        return []
    categories = [_category(key, value, marks.get(key.text)) for key, value in pairs]
    return [syntax.Entities(keys["entities"].span, categories, circular is True)]


def _category(key: Scalar, value: YamlNode, mark: str | None) -> syntax.Category:
    word, _, rest = key.text.partition(" ")
    if word in MARKS and rest and not key.style:
        key.warn(
            "a category's name", f"to mark it, call it `{rest}` and add the key `{word}: {rest}`"
        )
    items = [read.valued_items(value)] if isinstance(value, Mapping) else read.items(value)
    for item in value.items if isinstance(value, Sequence) else []:
        if isinstance(item, Scalar) and not item.style and re.search(r"=\s*[-(\d]", item.text):
            item.warn("an item's name", "to give items values, write a mapping: `{March: 3}`")
    return syntax.Category(_both(key, value), mark, syntax.Name(key.span, key.text), items)


def _domain(node: YamlNode, known: set[str]) -> Node:
    return read.constant(node, known) if isinstance(node, Sequence) else read.expression(node)


def _state(key: Scalar, value: YamlNode, known: set[str]) -> Statement:
    if not isinstance(value, Mapping):
        raise PuzzleError("expected `in` and `start` here", value.span, "`{in: 0..9, start: 0}`")
    keys = read.fields(value, ["in", "start"], "start")
    domain = _domain(keys["in"], known) if "in" in keys else None
    start = _domain(keys["start"], known)
    if isinstance(start, syntax.Name) and isinstance(keys.get("in"), Sequence):
        start = read.constant(keys["start"], known)
    return syntax.State(
        _both(key, value), read.parsed(key, "declarations", "a name"), domain, start
    )


def _define(key: Scalar, value: YamlNode) -> Statement:
    name, parameters = read.parsed(key, "signature", "a function's name and parameters")
    return syntax.Define(_both(key, value), name, parameters or [], read.expression(value))


def _lets(node: YamlNode | None) -> list[Statement]:
    return [
        syntax.Let(_both(key, value), read.parsed(key, "pattern", "a name"), read.expression(value))
        for key, value in read.pairs(node)
    ]


def _section(node: YamlNode, keyword: str, label: Template | None) -> list[Statement]:
    """Expressions, `label: expression` pairs and blocks, alone or in a list."""
    statements: list[Statement] = []
    for entry in read.entries(node):
        marks = None if keyword == "draw" else _marks_of(entry)
        if keyword == "draw" and not isinstance(entry, Mapping):
            statements.append(read.parsed(entry, "marks", "a mark"))
        elif not isinstance(entry, Mapping):
            value = read.expression(entry)
            statements.append(Labelled(LABELLED_TAGS[keyword], entry.span, label, value))
        elif keyword == "draw" or any(_is_block_key(key, keyword) for key, _ in entry.pairs):
            statements += _mark_all(_block(entry, keyword, label), marks)
        else:
            for key, body in read.pairs(entry):
                if marks is None or key.text != _DRAWN:
                    statements += _mark_all(_labelled(key, body, keyword), marks)
    return statements


def _is_block_key(key: Scalar, keyword: str) -> bool:
    if keyword == "prefer" and key.text in ("prefer", "weight"):
        return True
    return key.text in _BLOCK_KEYS or key.text in ("rule", "rules", "clue", "clues", "ask")


def _labelled(key: Scalar, body: YamlNode, keyword: str) -> list[Statement]:
    label = read.label(key)
    if keyword == "prefer" and re.fullmatch(r"""\S+ ["'].*["']""", key.text):
        raise PuzzleError("in YAML, a weight has a key of its own", key.span, _WEIGHED)
    if isinstance(body, Scalar) or (keyword == "ask" and isinstance(body, Sequence)):
        return [Labelled(LABELLED_TAGS[keyword], _both(key, body), label, read.expression(body))]
    return _section(body, keyword, label)


def _block(node: Mapping, keyword: str, label: Template | None) -> list[Statement]:
    known, given = [*_BLOCK_KEYS, *_BODIES, "weight"], [key.text for key, _ in node.pairs]
    known += [] if keyword == "draw" else [_DRAWN]
    if "weight" in given and not set(given) <= set(known):
        raise PuzzleError("beside `weight`, a label has a key of its own", node.span, _WEIGHED)
    keys = read.fields(node, known)
    if not any(key in _BODIES or key == "then" for key in keys):
        raise PuzzleError(f"the key `{keyword}` is missing", node.span)
    if "label" in keys:
        label = read.label(keys["label"])
    body: list[Statement] = []
    for key, value in keys.items():
        if key in _BODIES or key == "then":
            body += _section(value, _BODIES.get(key, keyword), label)
    if "weight" in keys:
        _weigh(body, keys["weight"])
    if "if" in keys:
        otherwise = _section(keys["else"], keyword, label) if "else" in keys else []
        body = [syntax.If(node.span, read.expression(keys["if"]), body, otherwise)]
    elif "else" in keys or "then" in keys:
        key = "else" if "else" in keys else "then"
        raise PuzzleError(f"`{key}` needs an `if`", keys[key].span)
    body = _lets(keys.get("let")) + body
    if "for" in keys:
        return [syntax.For(node.span, _loops(keys["for"]), body)]
    if "let" in keys:  # a block of its own, so that the names end with it
        return [syntax.If(node.span, syntax.Literal(node.span, True), body, [])]
    return body


def _weigh(body: list[Statement], weight: YamlNode) -> None:
    for statement in body:
        if not (isinstance(statement, Labelled) and statement.tag == syntax.PREFER):
            raise PuzzleError("`weight` stands beside `prefer`, and its plain wishes", weight.span)
        statement.weight = read.expression(weight)


def _loops(node: YamlNode | None) -> list[syntax.Loop]:
    return [loop for entry in read.entries(node) for loop in read.parsed(entry, "loops", "a loop")]


def _move(node: YamlNode) -> Statement:
    keys = read.fields(node, ["label", "for", "let", "when", "set", "cost"], "label")
    body = _lets(keys.get("let"))
    for entry in read.entries(keys.get("when")):
        body.append(Labelled(syntax.WHEN, entry.span, None, read.expression(entry)))
    for place, value in read.pairs(keys.get("set")):
        body.append(assignment(read.expression(place), read.expression(value), _both(place, value)))
    if "cost" in keys:
        body.append(Labelled(syntax.COST, keys["cost"].span, None, read.expression(keys["cost"])))
    return syntax.Move(node.span, read.label(keys["label"]), _loops(keys.get("for")), body)
