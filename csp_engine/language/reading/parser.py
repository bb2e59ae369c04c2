"""From text to the syntax tree: an LALR driver that makes the nodes as it goes."""

from __future__ import annotations

import re
from itertools import islice
from typing import Any, Final, final

from mypy_extensions import i64

from csp_engine.language.reading import literals
from csp_engine.language.reading.build_expressions import above
from csp_engine.language.reading.build_statements import check_places
from csp_engine.language.reading.decoding import fold_punctuation
from csp_engine.language.reading.limits import MAX_NESTING, too_deep
from csp_engine.language.reading.parse_table import (
    END,
    FSTRING,
    NAME,
    NEWLINE,
    NUMBER,
    STRING,
    Rule,
    parse_table,
)
from csp_engine.language.reading.passage import Passage
from csp_engine.language.syntax import Literal, Name, Node, Statement, Template
from csp_engine.model.errors import PuzzleError
from csp_engine.model.interpreter import CollectorPause
from csp_engine.model.source import Source

__all__ = ["parse_expression", "parse_passage", "parse_template", "parse_text"]

_MAX_STACK: Final = 12 * MAX_NESTING  # a level of nesting holds a dozen symbols at most
_TIME: Final = re.compile(r"[0-9]{1,2}:[0-9]{2}(?![\w.])")
_LONG_TEXT: Final = 50_000
_BATCH: Final = 10_000  # tokens of a long text that are read ahead, so that an early fault is quick


def parse_text(source: Source) -> list[Statement]:
    """The statements of a puzzle file."""
    statements: list[Statement] = parse_passage(Passage(source, source.text), "file")
    check_places(statements)
    return statements


def parse_expression(source: Source) -> Node:
    """A text that is one expression."""
    node: Node = parse_passage(Passage(source, source.text), "formula")
    return node


def parse_passage(passage: Passage, start: str) -> Any:
    """What the grammar's rule `start` makes of a passage."""
    if len(passage.text) < _LONG_TEXT:
        return _Parser(passage, start).run()
    with CollectorPause():
        return _Parser(passage, start).run()


def parse_template(passage: Passage, escapes: bool) -> Template:
    """The inside of a label or an f-string."""
    text = passage.text
    span = passage.span(0, len(text))
    if "{" not in text and "}" not in text:
        return Template(span, [literals.unescape(text) if escapes else text], [])
    texts: list[str] = []
    holes: list[Node] = []
    done = 0
    opener = text.find("{")
    while opener >= 0:
        if text[opener + 1 : opener + 2] == "{":
            opener = text.find("{", opener + 2)
            continue
        closer = text.find("}", opener)
        if closer < 0 or not text[opener + 1 : closer].strip():
            raise PuzzleError(
                "this `{` is never closed" if closer < 0 else "these braces hold no expression",
                passage.span(opener, opener + 1),
                "write `{{` for a brace itself; no quotes may stand between `{` and `}`",
            )
        texts.append(text[done:opener])
        holes.append(parse_passage(passage.part(opener + 1, closer), "formula"))
        done = closer + 1
        opener = text.find("{", done)
    texts.append(text[done:])
    texts = [piece.replace("{{", "{").replace("}}", "}") for piece in texts]
    template = Template(span, [literals.unescape(t) for t in texts] if escapes else texts, holes)
    above(template, holes)
    return template


@final
class _Parser:
    """One run over one passage.

    The stacks hold `size` symbols, and `states` the start state too. They never shrink, since
    popping and appending cost more than the rest of a reduction.
    """

    def __init__(self, passage: Passage, start: str) -> None:
        self.automaton = parse_table()
        self.passage = passage
        self.start = start
        self.is_ascii = passage.text.isascii()
        self.text = passage.text if self.is_ascii else fold_punctuation(passage.text)
        self.states = [self.automaton.starts[start]]
        self.values: list[object] = []
        self.starts: list[int] = []
        self.size = 0
        self.end = 0  # of the last token shifted
        self.openers: list[int] = []  # where the open brackets and braces are
        self.brackets = 0  # how many of them are not blocks

    def run(self) -> object:
        machine = self.automaton
        text = self.text
        unread = machine.tokens.finditer(text) if len(text) >= _LONG_TEXT else None
        tokens: list[str] = machine.tokens.findall(text) if unread is None else []
        is_file = self.start == "file"
        continues = False
        place = 0
        index = -1
        while True:
            index += 1
            if unread is not None and index + 4 >= len(tokens):
                tokens = tokens[index:] + [found[1] or "" for found in islice(unread, _BATCH)]
                index = 0
            token = tokens[index]
            if not token:
                break
            start = text.find(token, place)
            place = start + len(token)
            symbol = self._symbol(token)
            if symbol == NUMBER and tokens[index + 1] == ":" and self._is_time(start):
                token, symbol, index = text[start : place + 3], STRING, index + 2
                place += 3
            if symbol == NEWLINE and (
                continues or self.brackets > 0 or not is_file or _leads_on(tokens, index + 1)
            ):
                continue
            state = self._reduce(symbol)
            if state == 0:
                raise self._error(token, start)
            self._shift(state, symbol, token, start)
            continues = machine.continues[symbol]
        rest = text[place:].lstrip(" \t\f")
        if rest:
            raise self._error(rest[0], len(text) - len(rest))
        self._reduce(END)
        if self.states[self.size] != machine.finals[self.start]:
            raise self._error("", self.end)
        return self.values[0]

    def _symbol(self, token: str) -> int:
        machine = self.automaton
        symbol = machine.fixed.get(token, END)
        if symbol != END:
            if machine.is_soft[symbol] and machine.actions[self.states[self.size] + symbol] == 0:
                return NAME
            return symbol
        first = ord(token[0])
        if first <= ord("9"):
            if first >= ord("0"):
                return NUMBER
            return STRING if first == ord('"') or first == ord("'") else NEWLINE
        last = ord(token[len(token) - 1])
        return FSTRING if last == ord('"') or last == ord("'") else NAME

    def _is_time(self, start: int) -> bool:
        is_in_map = self.brackets > 0 and self.text[self.openers[-1]] == "{"
        return not is_in_map and _TIME.match(self.text, start) is not None

    def _reduce(self, symbol: i64) -> int:
        """Reduce until the symbol can be shifted. Gives the state to shift to, or 0."""
        actions = self.automaton.actions
        rules, renames = self.automaton.rules, self.automaton.renames
        states = self.states
        action = actions[states[self.size] + symbol]
        while action < 0:
            rule = rules[-1 - action]
            if not rule.is_unit:
                self._apply(rule)
            # An operand climbs the precedence levels here, without touching the stacks.
            below: i64 = states[self.size - 1]
            made: i64 = rule.symbol
            while True:
                state = actions[below + made]
                action = actions[state + symbol]
                made = renames[-1 - action] if action < 0 else -1
                if made < 0:
                    break
            states[self.size] = state
        return action

    def _apply(self, rule: Rule) -> None:
        """Replace a rule's values by what it makes. The caller sets the new top state."""
        values = self.values
        base = self.size - rule.length
        start = self.starts[base] if rule.length > 0 else self.end
        build = rule.build
        made: object
        if build is not None:
            kept = [values[base + place] if place >= 0 else None for place in rule.kept]
            made = build(kept, self.passage.span(start, self.end))
        elif rule.is_label:
            made = self._template(start, start)
        else:
            made = values[base + rule.kept[0]]
        self.size = base
        self._push(made, start)

    def _shift(self, state: int, symbol: int, token: str, start: int) -> None:
        machine = self.automaton
        end = start + len(token)
        self.end = end
        value: object = token
        if symbol == NAME:
            if not self.is_ascii and not token.isidentifier():
                raise self._error(token, start)
            value = Name(self.passage.span(start, end), token)
        elif symbol == NUMBER:
            span = self.passage.span(start, end)
            value = Literal(span, literals.number(token, span))
        elif symbol == STRING:
            value = Literal(self.passage.span(start, end), literals.string_value(token))
        elif symbol == FSTRING:
            value = self._template(start, start + 1)
        elif machine.opens[symbol]:
            self.openers.append(start)
            if machine.actions[state + NEWLINE] == 0:  # only a block may start with a line end
                self.brackets += 1
        elif machine.closes[symbol]:
            self.openers.pop()
            if self.brackets > 0:  # no block stands inside a bracket
                self.brackets -= 1
        self._push(value, start)
        self.states[self.size] = state

    def _push(self, value: object, start: int) -> None:
        size = self.size
        if size == len(self.values):
            if size > _MAX_STACK:
                raise too_deep(self.passage.span(start, self.end))
            self.values.append(value)
            self.starts.append(start)
            self.states.append(0)
        else:
            self.values[size] = value
            self.starts[size] = start
        self.size = size + 1

    def _template(self, start: int, quote: int) -> Template:
        """The string just shifted, as a template."""
        quotes = literals.quote_length(self.text[quote : self.end])
        inside = self.passage.part(quote + quotes, self.end - quotes)
        template = parse_template(inside, quotes == 1)
        template.span = self.passage.span(start, self.end)
        return template

    def _error(self, token: str, start: int) -> PuzzleError:
        from csp_engine.language.reading.messages import Failure

        states = self.states[: self.size + 1]
        return Failure(
            self.passage, self.text, self.start, states, self.openers, token, start
        ).error()


def _leads_on(tokens: list[str], index: int) -> bool:
    """Whether the line that starts at this token goes on with the one before."""
    word = tokens[index]
    if word == "drawn":
        return tokens[index + 1] == "as"
    joins = word == "and" or word == "or" or word == "else" or word == "then"
    return joins and tokens[index + 1] != ":"
