"""The grammar's tables, unpacked for speed."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine import resources
from csp_engine.language.reading import build_expressions, build_statements, tables
from csp_engine.language.reading.build_expressions import Builder

# The first symbols, in the order that `tables` numbers them.
END: Final = 0
FSTRING: Final = 1
NAME: Final = 2
NEWLINE: Final = 3
STRING: Final = 4
NUMBER: Final = 5

RESERVED: Final = ("if", "not", "true", "false", "none")
_CONTINUING_MARKS: Final = ", : = == != < <= > >= ++ .. + - * / // % **"
_CONTINUING_WORDS: Final = "then else iff implies or xor and not in is at of to before after as"


class Rule:
    """One alternative of the grammar."""

    def __init__(self, symbol: int, length: int, name: str | None, kept: list[int]) -> None:
        self.symbol = symbol
        self.length = length
        self.kept = kept
        self.is_unit = length == 1 and name is None
        self.is_label = name == "label"
        self.build: Builder | None = None
        if name is not None and not self.is_label:
            self.build = build_expressions.BUILDERS.get(name) or build_statements.BUILDERS[name]


class ParseTable:
    """States are multiples of the number of symbols, so an action is `actions[state + symbol]`.

    An action above 0 is the next state, 0 is an error, and `~n` reduces by `rules[n]`.
    """

    def __init__(self, data: dict[str, Any]) -> None:
        width = len(data["symbols"])
        rows: list[list[list[int]]] = data["rows"]
        self.actions = vec[i64]([0] * (width * len(rows)))
        for state, row in enumerate(rows):
            for entry in row:
                action = entry[0] * width if entry[0] > 0 else entry[0]
                for symbol in entry[1:]:
                    self.actions[state * width + symbol] = action
        self.rules = [Rule(rule[0], rule[1], rule[2], rule[3]) for rule in data["rules"]]
        # For each rule, the symbol that it only renames a value to, or else -1.
        self.renames = vec[i64]([rule.symbol if rule.is_unit else -1 for rule in self.rules])
        self.starts: dict[str, int] = {s: ends[0] * width for s, ends in data["starts"].items()}
        self.finals: dict[str, int] = {s: ends[1] * width for s, ends in data["starts"].items()}
        self.fixed: dict[str, int] = data["fixed"]
        self.is_soft = self._marked([w for w in self.fixed if w.isalpha() and w not in RESERVED])
        self.continues = self._marked(_CONTINUING_MARKS.split() + _CONTINUING_WORDS.split())
        self.opens = self._marked(["(", "[", "{"])
        self.closes = self._marked([")", "]", "}"])
        # The end of the text and a stray character both give an empty last token.
        self.tokens = re.compile(f"{data['space']}*+(?:({data['token']})|[\\s\\S]*)")

    def _marked(self, texts: list[str]) -> list[bool]:
        marks = [False] * (max(self.fixed.values()) + 1)
        for text in texts:
            marks[self.fixed[text]] = True
        return marks

    def accepts(self, states: list[int], symbol: int) -> bool:
        """Whether a symbol can come next. A row alone cannot say: LALR merges lookaheads."""
        states = states.copy()
        while (action := self.actions[states[-1] + symbol]) < 0:
            rule = self.rules[-1 - action]
            del states[len(states) - rule.length :]
            states.append(self.actions[states[-1] + rule.symbol])
        return action > 0


@cache
def parse_table() -> ParseTable:
    """The puzzle language's parse_table, loaded on first use."""
    return ParseTable(tables.load(resources.folder("grammar")))
