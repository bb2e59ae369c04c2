"""A YAML document as nodes that keep their text as typed, and their places."""

from __future__ import annotations

import re
from typing import Any, Final

from csp_engine.language.reading import literals
from csp_engine.language.reading.limits import MAX_ALIASED_SIZE, MAX_NESTING, too_deep
from csp_engine.language.reading.passage import Passage
from csp_engine.model.errors import PuzzleError, describe
from csp_engine.model.source import Source, Span

# With a leading zero, digits are a code or a row of a grid, and stay text.
_NUMBER: Final = r"[-+]?(0|[1-9][0-9]*(_[0-9]{3})*)(\.[0-9]+)?([eE][-+][0-9]+)?"
_BOOLEANS: Final = ("true", "True", "TRUE", "false", "False", "FALSE")
_NOTHING: Final = ("", "~", "null", "Null", "NULL", "none")
# What YAML's own schemas take for numbers, apart from `007` and `1:30`, which are often meant so.
_NUMBER_ELSEWHERE: Final = (
    r"(?i)[-+]?(0x[0-9a-f_]+|0o[0-7_]+|0b[01_]+|\.inf|\.nan"
    r"|((0|[1-9][0-9_]*[0-9]|[1-9])(\.[0-9_]*)?|\.[0-9]+)(e[-+]?[0-9]+)?)"
)
_QUOTE_IT: Final = "put the whole value in single quotes"
_MOST_WARNINGS: Final = 5
_ENCLOSED: Final = r""""[^"]*"|'[^']*'|\{[^{}]*\}|\[[^\[\]]*\]"""
_FULL_WIDTH_KEY: Final = rf"""((?:{_ENCLOSED}|[^"'#{{\[\uff1a])++)\uff1a *"""
# (what the line that YAML refused holds, hint)
_TRAPS: Final = (
    ("\uff1a", "a key ends with an ASCII colon and a space"),
    (
        r"""(^\s*-|:)\s+("[^"]*"|'[^']*')\s*[^\s:,\]}#]""",
        f"YAML ends a value that starts with a quote at the next quote: {_QUOTE_IT}",
    ),
    (r"(^\s*-|:)\s+[\[{].*[\]}]\s*[^\s,\]}#]", f"YAML reads a leading bracket itself: {_QUOTE_IT}"),
    (r"[\[{].*\w\[", "inside YAML's `[ ]` and `{ }`, a value with brackets needs quotes"),
    (r"(^\s*-|:)\s+[*&!%@`|>]", f"YAML gives this first character a meaning: {_QUOTE_IT}"),
    (r": .*: ", "YAML reads each `: ` as the end of a key: quote the text that holds one"),
)


class YamlNode:
    """A value in the document. `size` counts what it holds, with aliases written out."""

    def __init__(self, span: Span) -> None:
        self.span = span
        self.size = 1
        self.depth = 1


class Scalar(YamlNode):
    """Text. Its style is a quote, `|` or `>`, or empty if it is plain."""

    def __init__(self, span: Span, text: str, style: str, in_flow: bool) -> None:
        super().__init__(span)
        self.text = text
        self.style = style
        self.in_flow = in_flow
        self.size += len(text)

    @property
    def is_empty(self) -> bool:
        return not self.style and not self.text

    @property
    def is_number(self) -> bool:
        return not self.style and re.fullmatch(_NUMBER, self.text) is not None

    def value(self) -> object:
        """A number, a Boolean or `None` if it is plainly written as one, and else the text."""
        if self.is_number:
            return literals.number(self.text, self.span)
        if not self.style and self.text in _BOOLEANS:
            return self.text.lower() == "true"
        return None if not self.style and self.text in _NOTHING else self.text

    def warn_if_text(self) -> None:
        """Call where its `value` is taken as it is, and other readers of YAML may differ."""
        if not self.style and not self.is_number and re.fullmatch(_NUMBER_ELSEWHERE, self.text):
            self.warn("text, not as a number", "write a number as `0.5` or `16`, or quote the text")

    def warn(self, reading: str, hint: str) -> None:
        warnings = self.span.source.warnings
        if self.text not in warnings and len(warnings) < _MOST_WARNINGS:
            warnings[self.text] = describe(f"`{self.text}` is read as {reading}", self.span, hint)

    def passage(self) -> Passage:
        """The text, with the place in the file of each character."""
        raw, start = self.span.text, self.span.start
        place = raw.find("\n") + 1 if self.style in ("|", ">") else len(self.style)
        if raw.startswith(self.text, place):
            return Passage(self.span.source, self.text, start + place)
        places = []
        for character in self.text:
            if not character.isspace():
                while raw[place : place + 1].isspace():
                    place += 1
                escaped = self.style == '"' and raw[place : place + 1] == "\\"
                reach = place + (12 if escaped else 4)
                place = max(place, raw.find(character, place, reach))
            places.append(start + min(place, len(raw) - 1))
            place += raw[place : place + 1] == character
        return Passage(self.span.source, self.text, 0, [*places, self.span.end])


class Sequence(YamlNode):
    """A list."""

    def __init__(self, span: Span) -> None:
        super().__init__(span)
        self.items: list[YamlNode] = []


class Mapping(YamlNode):
    """Keys, each different, and their values."""

    def __init__(self, span: Span) -> None:
        super().__init__(span)
        self.pairs: list[tuple[Scalar, YamlNode]] = []


def compose(source: Source, labelled: tuple[str, ...] = ()) -> YamlNode | None:
    """The one document of a source, if it has any.

    Under the `labelled` top-level keys, a full-width colon in a list's entry ends a label.
    """
    import yaml

    if "\t" in source.text:  # YAML forbids tabs in indentation
        text = re.sub(r"(?m)^[ \t]+(-\t)?", lambda m: m.group().expandtabs(2), source.text)
        source = Source(source.name, text)
    if "\uff1a" in source.text:
        source = Source(source.name, _with_ascii_colons(source.text, labelled))
    composer = _Composer(source)
    # Events come without recursion, unlike PyYAML's own nodes, so nesting can be refused in time.
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        for event in yaml.parse(source.text, loader):
            composer.take(event)
    except yaml.MarkedYAMLError as error:
        raise _explained(source, error) from None
    except yaml.YAMLError:
        found = re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", source.text)
        place = found.start() if found else 0
        span = Span(source, place, place + 1)
        raise PuzzleError("YAML does not allow this character", span, "remove it") from None
    return composer.root


def _with_ascii_colons(text: str, labelled: tuple[str, ...]) -> str:
    """On a line with no key, a full-width colon ends one. Blocks of text stay as they are."""
    lines = text.split("\n")
    block_indent = len(text)
    has_labels = False
    for place, line in enumerate(lines):
        content = line.lstrip(" ")
        indent = len(line) - len(content)
        if not content or indent > block_indent:
            continue
        if line[0].isalpha():
            has_labels = line.startswith(labelled)
        key = re.match(_FULL_WIDTH_KEY, content)
        is_text = content.startswith("- ") and not has_labels
        if key and not is_text and not re.search(r":( |$)", re.sub(_ENCLOSED, "", content)):
            line = lines[place] = f"{' ' * indent}{key[1]}: {content[key.end() :]}"
        opens_block = re.search(r"[:-] +[|>][-+0-9]* *(#.*)?$", line)
        block_indent = indent if opens_block else len(text)
        if opens_block and content.startswith("- ") and opens_block.group()[0] == ":":
            block_indent += 2
    return "\n".join(lines)


def _explained(source: Source, error: Any) -> PuzzleError:
    mark = error.problem_mark
    unfinished = "end of stream" in error.problem or "':'" in error.problem
    if error.context_mark and (unfinished or "flow" in error.context):
        mark = error.context_mark
    span = Span(source, mark.index, mark.index + 1)
    if "nesting depth" in error.problem:  # libyaml scans ahead, and has a limit of its own
        return too_deep(span)
    line = span.whole_line[:500]
    hints = [hint for pattern, hint in _TRAPS if re.search(pattern, line)]
    hint = hints[0] if hints else "check the indentation, and that quotes and brackets are closed"
    return PuzzleError(f"this is not valid YAML: {error.problem}", span, hint)


class _Open:
    """A collection whose end has not come yet."""

    def __init__(self, node: YamlNode, anchor: str | None, is_flow: bool) -> None:
        self.node = node
        self.anchor = anchor
        self.is_flow = is_flow
        self.key: Scalar | None = None
        self.keys: dict[str, Scalar] = {}


class _Composer:
    """Makes nodes of PyYAML's events."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.root: YamlNode | None = None
        self.open: list[_Open] = []
        self.anchors: dict[str, YamlNode] = {}
        self.aliased = 0

    def take(self, event: Any) -> None:
        kind = type(event).__name__
        span = Span(self.source, event.start_mark.index, event.end_mark.index)
        if getattr(event, "tag", None):
            hint = "write `not` for a negation, and quote any other text that starts with `!`"
            raise PuzzleError(
                "YAML reads a leading `!` as a tag, and no tag is allowed", span, hint
            )
        if kind == "ScalarEvent":
            self._add(self._scalar(event, span), event.anchor)
        elif kind in ("SequenceStartEvent", "MappingStartEvent"):
            if len(self.open) >= MAX_NESTING:
                raise too_deep(span)
            node = Sequence(span) if kind == "SequenceStartEvent" else Mapping(span)
            self.open.append(_Open(node, event.anchor, bool(event.flow_style)))
        elif kind in ("SequenceEndEvent", "MappingEndEvent"):
            closed = self.open.pop()
            if closed.is_flow:
                closed.node.span.end = span.end
            self._add(closed.node, closed.anchor)
        elif kind == "AliasEvent":
            self._add(self._aliased(event.anchor, span), None)
        elif kind == "DocumentStartEvent" and self.root is not None:
            raise PuzzleError("a second YAML document starts here", span, "keep one to a file")

    def _scalar(self, event: Any, span: Span) -> Scalar:
        text, style = event.value, event.style or ""
        if event.anchor:
            span.start = span.end - len(span.text[len(event.anchor) + 1 :].lstrip())
        if not style and re.fullmatch("\u201c[^\u201c\u201d]*\u201d|\u2018[^\u2018]*\u2019", text):
            text, style = text[1:-1], '"'
        return Scalar(span, text, style, bool(self.open) and self.open[-1].is_flow)

    def _aliased(self, anchor: str, span: Span) -> YamlNode:
        if anchor not in self.anchors:
            raise PuzzleError(
                f"YAML reads `*{anchor}` as an alias, and no value before it is marked `&{anchor}`",
                span,
                f"if it is text, {_QUOTE_IT}",
            )
        node = self.anchors[anchor]
        self.aliased += node.size
        if self.aliased > MAX_ALIASED_SIZE:
            message = f"aliases repeat more than the limit of {MAX_ALIASED_SIZE:,} characters"
            raise PuzzleError(message, span)
        if len(self.open) + node.depth > MAX_NESTING:
            raise too_deep(span)
        return node

    def _add(self, node: YamlNode, anchor: str | None) -> None:
        if anchor:
            self.anchors[anchor] = node
        if not self.open:
            self.root = node
            return
        top = self.open[-1]
        parent = top.node
        parent.size += node.size
        parent.depth = max(parent.depth, node.depth + 1)
        parent.span.end = max(parent.span.end, node.span.end)
        if isinstance(parent, Sequence):
            parent.items.append(node)
        elif top.key is None:
            top.key = _key(node, top.keys)
        elif isinstance(parent, Mapping):
            parent.pairs.append((top.key, node))
            top.key = None


def _key(node: YamlNode, earlier: dict[str, Scalar]) -> Scalar:
    if not isinstance(node, Scalar):
        raise PuzzleError("YAML reads this key as a list or a mapping", node.span, "quote it")
    if node.text == "<<" and not node.style:
        raise PuzzleError("merge keys (`<<`) are not read", node.span, "write the keys out")
    if node.text in earlier and node.in_flow and node.text.count(")") > node.text.count("("):
        message = "inside `{ }` and `[ ]`, YAML ends a value at each comma"
        raise PuzzleError(message, node.span, "put the whole value in quotes")
    if node.text in earlier:
        raise PuzzleError(
            f"the key `{node.text}` is given twice",
            node.span,
            f"join it with the one on line {earlier[node.text].span.line}, or rename it",
        )
    earlier[node.text] = node
    return node
