"""Syntax errors in the user's words, with a likely mend."""

from __future__ import annotations

import re
import unicodedata
from typing import Final

from csp_engine.language.reading.parse_table import (
    NAME,
    NEWLINE,
    NUMBER,
    RESERVED,
    STRING,
    parse_table,
)
from csp_engine.language.reading.passage import Passage
from csp_engine.model.errors import PuzzleError, did_you_mean

_CLOSERS: Final = {"(": ")", "[": "]", "{": "}"}
_CONDITIONAL: Final = "`if condition then a else b`"

# Operators of other languages, as they start at or just before the failure.
_FOREIGN: Final = (
    (r"&&?|/\\|\u2227", "write `and`"),
    (r"\|\|?|\\/|\u2228", "write `or`; for an absolute value, `abs(x)`"),
    (r"<->|<=>", "write `iff`"),
    (r"=>", "write `>=`, or `implies`"),
    (r"->|\u2192", "write `implies`"),
    (r"<>|!==|=/=|/=|~=|\u2260", "write `!=`"),
    (r"=<|\u2264", "write `<=`"),
    (r"\u2265", "write `>=`"),
    (r"===|:=", "write `=`"),
    (r"!(?!=)|~|\u00ac", "write `not`"),
    (r"\^", "write `**` for a power, or `xor`"),
    (r"\u00d7", "write `*`"),
    (r"\u00f7", "write `/`"),
    (r"[\u2212\u2013\u2014]", "write `-`"),
    (r"\.\.\.|\u2026", "a range has two dots: `1..9`"),
    (r";", "write one statement a line, with no `;`"),
    (r"\?", f"write {_CONDITIONAL}; a label goes in quotes"),
    (r"mod\b", "write `%`"),
    (r"div\b", "write `//`"),
    (r"where\b", "a loop's filter starts with `if`"),
    (r"elif\b|elseif\b", "write `else if`"),
    (r"(?:AND|OR|XOR|IN|IS)\b", "keywords are in lower case"),
)
_SYNONYMS: Final = {
    "constraint": "rule",
    "constrain": "rule",
    "assert": "rule",
    "require": "rule",
    "def": "define",
    "function": "define",
    "predicate": "define",
    "const": "param",
    "int": "var",
    "import": "include",
    "forall": "for",
    "wish": "prefer",
    "soft": "prefer",
    "print": "ask",
    "output": "ask",
    "elif": "else if",
}
# (the line before the failure ends with, the failure starts with, hint)
_SLIPS: Final = (
    (r"(^\s*draw|\bdrawn as)\s+\w*$", r"[^(]|$", "a mark is a call, such as `text(3, (1, 2))`"),
    (r"(\bdraw|\bdrawn as)\s.*\)\s+$", r"for\b", "write `for x in xs { draw ... }`"),
    (r"\S\s+$", r"draw\b", "`draw` opens its own line; a rule or clue ends with `drawn as`"),
    (r"", r"drawn\s+as\b", "`drawn as` ends a rule, a clue or a `given`; elsewhere write `draw`"),
    (r"\s(// |/\*|% [^\W\d]{2}|-- )", r"\w", "a comment starts with `#`"),
    (r"\bis not (next|directly|at|before|after)\s*$", "", "put `not` first: `not a next to b`"),
    (
        r"^\s*prefer\s+([\"'].*[\"']|-.*)\s*$",
        r"[\w\"]|:",
        'a weight above 0 comes first: `prefer 3 "label": ...`',
    ),
    (
        r"^\s*m(in|ax)imize\b.*\bm(in|ax)imize\s+$",
        "",
        "to turn one part round, negate it: `minimize (a, -b)`",
    ),
    (r"^\s*m(in|ax)imize\s[^(\[]*$", ",", "for `b` to break ties in `a`, write `minimize (a, b)`"),
    (r"^\s*\w+\s*:\s*\w+$", r":\s*[\d(]", "an item's value follows `=`: `March = 3`"),
    (r"\bis( not)? (next|directly|at)\s*$", "", "leave out `is`: `a next to b`, `a at 3`"),
    (r"\bis( not)? (before|after)\s+$", "", "leave out `is`: `a before b`"),
    (r"\b(is )?(between|opposite)\s+$", r"\w", "write `between(a, b, c)` or `opposite(a, b)`"),
    (r"\w\s+$", r"(between|opposite)\b", "write `between(a, b, c)` or `opposite(a, b)`"),
    (r"^\s*prefer\s+[\w.]+\s*$", r"[\w(:]", 'a weight needs a label: `prefer 3 "label": ...`'),
    (
        r"^\s*(ordered|spare|shared)\s+(ordered|spare|shared)\s+$",
        r"\w",
        "a category takes one mark",
    ),
    (r"\d:\d\d ?$", r"(?i:[ap]\.?m)\b", 'a time with words needs quotes: `"9:15 am"`'),
    (
        r"\bnot\s+$",
        r"(next|directly|left|right|before|after|at)\b",
        "put `not` first: `not a next to b`",
    ),
    (r"\{[^{}]*:[^{}]*$", r"for\b", "a comprehension makes only lists: `[e for x in xs]`"),
    (r"^\s*(rule|clue)\s[^(\[{]*$", ",", "join conditions with `and`, or give each its own line"),
    (r"\{[^{}:]*$", r"[,}]", "a list goes in square brackets, `[1, 2]`; a map is `{key: value}`"),
    (
        r"\bfor\b.*\w\s*$|\bfor\s+\w+\s*$",
        r",\s*\w+\s*(,\s*\w+\s*)*in\b",
        "to unpack, write `for (a, b) in xs`; for two loops, `for a in xs, b in xs`",
    ),
    (
        r"\(.*\bfor\b.*,\s*\w+\s*$",
        r"\)",
        "a comprehension before another argument needs brackets: `count([e for x in xs], v)`",
    ),
    (r"^\s*(rule|clue)\s", r"for\b", "write `all(e for x in xs)`, or `for x in xs { rule e }`"),
    (r"^\s*(for|if|move|entities|\}?\s*else)\b", r":|then\b|do\b", "a block goes in `{ }`"),
    (r"^\s*(for|if|move|entities)\b[^{]*$", r"\s*\{", "put the `{` on this line"),
    (r"^\s*(var|hidden)\b[^=:]*$", r"[:=]|\n|#|$", "write `var x in 1..9`"),
    (r"^\s*(title|include|move)\s*$", "", "put the text in quotes"),
    (r"^\s*(rule|clue|ask)\s+[^\"']*$", ":", 'a label goes in quotes: `clue "label": ...`'),
    (r"^\s*(rule|clue|ask)\s+\"[^\"]*\"\s*$", r"[\w(\"]", "a `:` follows the label"),
    (r"\[[^\]]*$", ":", "a slice is a range: `xs[2..4]`"),
    (r"\]$", r"\[", "give all the index sets at once: `g[1..9, 1..9]`"),
    (
        r"\b\d+$",
        r"[^\W\d]|\(",
        "to multiply, write `*`; an item that starts with a digit needs quotes",
    ),
    (r"", r"\.\d", "a decimal starts with a digit: `0.5`"),
    (r"^\s*[^\W\d]\w*\s*$", ":", "the line before may end with a stray comma"),
)


class Failure:
    """Where the parser stopped: at `token`, which is empty at the end of the text."""

    def __init__(
        self,
        passage: Passage,
        text: str,
        rule: str,
        states: list[int],
        openers: list[int],
        token: str,
        start: int,
    ) -> None:
        self.passage = passage
        self.text = text
        self.is_file = rule == "file"
        self.states = states
        self.openers = openers
        self.token = token
        self.start = start
        self.line_start = text.rfind("\n", 0, start) + 1
        self.before = text[max(self.line_start, start - 200) : start]
        self.after = text[start : start + 200]
        self.ends_line = token[:1] in ("\n", "#")

    def error(self) -> PuzzleError:
        """The most telling account of the failure."""
        return (
            self._unclosed_string()
            or self._foreign_operator()
            or self._stray_character()
            or self._unclosed_bracket()
            or self._bad_statement()
            or self._unexpected()
        )

    def _at(self, start: int, length: int, message: str, hint: str | None) -> PuzzleError:
        return PuzzleError(message, self.passage.span(start, start + length), hint)

    def _accepts(self, symbol: int | str) -> bool:
        machine = parse_table()
        number = machine.fixed[symbol] if isinstance(symbol, str) else symbol
        return machine.accepts(self.states, number)

    def _unclosed_string(self) -> PuzzleError | None:
        if self.token not in ('"', "'") and self.token[:1] not in ("\u201c", "\u201d", "\u2018"):
            return None
        quote = self.token[0] * 3 if self.after.startswith(self.token[0] * 3) else self.token[0]
        hint = 'close it on this line; a string of several lines takes `"""`'
        if len(quote) == 3:
            hint = f"close it with `{quote}`"
        elif quote == "'" and self.before[-1:].isalpha():
            hint = "a name with an apostrophe goes in double quotes"
        return self._at(self.start, len(quote), "this string is never closed", hint)

    def _foreign_operator(self) -> PuzzleError | None:
        for start in range(max(self.start - 2, 0), self._culprit() + 1):
            for pattern, hint in _FOREIGN:
                found = re.match(pattern, self.text[start : start + 10])
                in_word = self.text[start - 1 : start + 1].isalnum() and start > 0
                if found and start + found.end() > self._culprit() and not in_word:
                    message = f"`{found.group()}` is not part of the language"
                    return self._at(start, found.end(), message, hint)
        return None

    def _culprit(self) -> int:
        """Where the failure is: inside a word, at the character that no name may hold."""
        if (
            not self.token.isascii()
            and self.token[0] not in "\"'#\n"
            and self.token[-1] not in "\"'"
        ):
            for place, character in enumerate(self.token[:200]):
                if not (("a" if place else "") + character).isidentifier():
                    return self.start + place
        return self.start

    def _stray_character(self) -> PuzzleError | None:
        place = self._culprit()
        character = self.text[place : place + 1]
        if not self.token or character.isidentifier() or character in "\"'#\n0123456789":
            return None
        if any(mark.startswith(character) for mark in parse_table().fixed):
            return None
        name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
        shown = f"`{character}` ({name})" if character.isprintable() else name.upper()
        return self._at(place, 1, f"unexpected character {shown}", "put it in quotes, or remove it")

    def _unclosed_bracket(self) -> PuzzleError | None:
        if not self.openers:
            if self.token in _CLOSERS.values():
                return self._at(self.start, 1, f"this `{self.token}` closes nothing", None)
            return None
        place = self.openers[-1]
        opener = self.text[place]
        closer = _CLOSERS[opener]
        if self.token in _CLOSERS.values() and self.token != closer:
            message = f"this `{opener}` is closed by `{self.token}`"
            return self._at(place, 1, message, f"it needs a `{closer}`")
        rest = self.text[place:]
        if self.token and (place >= self.line_start or rest.count(opener) <= rest.count(closer)):
            return None
        return self._at(place, 1, f"this `{opener}` is never closed", f"add a `{closer}`")

    def _bad_statement(self) -> PuzzleError | None:
        if not self._accepts("rule"):
            return None
        keywords = [word for word in parse_table().fixed if word.isalpha() and self._accepts(word)]
        line = self.after.partition("\n")[0].partition("#")[0].strip()
        rest = line[len(self.token) :]
        hint = f"to state a constraint, write `rule {line}`"
        if self.token in ("//", "/", "%") or line.startswith("--"):
            hint = "a comment starts with `#`"
        elif self.token in parse_table().fixed and not self.token.isalpha() and self.token != "(":
            hint = "to go on with the line before, end that line with the operator"
        elif self.token in _SYNONYMS:
            hint = f"did you mean `{_SYNONYMS[self.token]}`?"
        elif re.match(r"\s*=[^=]", rest):
            hint = f"write `rule {line}` for a constraint, or `let {line}` to name a value"
        elif rest.startswith(":") and self.token.isidentifier():
            hint = "a category goes inside `entities { }`; a YAML file's name ends in `.yaml`"
        elif re.match(r"\s+(?!(is|in|at|of|left|right|next|directly|and|or)\b)[\w\"'({]", rest):
            hint = did_you_mean(self.token, keywords) or hint
        message = f"a statement starts with a keyword, not with {self._found()}"
        return self._at(self.start, len(self.token), message, hint)

    def _unexpected(self) -> PuzzleError:
        message = f"expected {self._expected()}, but found {self._found()}"
        return self._at(self.start, 0 if self.ends_line else len(self.token), message, self._hint())

    def _found(self) -> str:
        if self.ends_line:
            return "the end of the line"
        if not self.token:
            return "the end of the file" if self.is_file else "nothing more"
        shown = self.token.partition("\n")[0][:40]
        return f"`{shown}`" if shown.isprintable() else "a string"

    def _expected(self) -> str:
        if self._accepts(NUMBER):
            return "a value"
        # The failure may have ended the value, as `if` ends a loop's list; `iff` still fits then.
        after_value = self._accepts("iff") or self._accepts("+")
        choices = ["an operator"] if after_value else []
        choices += [k for s, k in ((NAME, "a name"), (STRING, "a string")) if self._accepts(s)]
        marks = (
            ["then", "else", ",", ":", ")", "]", "{", "}"] if after_value else parse_table().fixed
        )
        choices += [f"`{mark}`" for mark in marks if self._accepts(mark)]
        if self._accepts(NEWLINE):
            choices.append("the end of the line")
        if len(choices) < 2:
            return choices[0] if choices else "nothing more"
        return f"{', '.join(choices[:-1])} or {choices[-1]}"

    def _hint(self) -> str | None:
        if self.token in ("if", "not") and self._accepts(NUMBER):
            whole = _CONDITIONAL[1:-1] if self.token == "if" else "not x"
            return f"as an operand, `{self.token}` needs parentheses: `({whole})`"
        if self.token in RESERVED and self._accepts(NAME):
            return f"`{self.token}` is reserved: choose another name, or quote it as an item"
        if self.token == "if" and re.match(r"(?!.*\bthen\b).*\belse\b", self.after):
            return f"the condition comes first: {_CONDITIONAL}"
        if self.token == "if" or (self._accepts("else") and self._accepts("+")):
            return f"a choice is written {_CONDITIONAL}"
        for before, after, hint in _SLIPS:
            if re.search(before, self.before) and re.match(after, self.after):
                return hint
        if self.token.isidentifier():
            return self._word_hint()
        return None

    def _word_hint(self) -> str | None:
        first = re.fullmatch(r"\s*(rule|clue|var|let|ask|param|for|define)\s+", self.before)
        if first and self.line_start > 0:
            return "the line before is unfinished, so it goes on here"
        keywords = [word for word in parse_table().fixed if word.isalpha() and self._accepts(word)]
        guess = did_you_mean(self.token, keywords)
        if guess is None and re.search(r"\w\s+$", self.before) and self._accepts("+"):
            return "an operator or a comma may be missing; a name with a space in it needs quotes"
        return guess
