"""The grammar's LALR tables, as plain data.

lark builds them but does not run them: its parser is slow, and so is importing it. The package
build calls `write`, so this file needs nothing but lark, and also runs as `tables.py OUTPUT`.
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Any

STARTS = (
    *("file", "formula", "loops", "declarations", "signature"),
    *("pattern", "items", "marks", "subject"),
)
_PATTERNS = ("FSTRING", "NAME", "_NL", "STRING", "NUMBER")


def load(folder: Path) -> dict[str, Any]:
    """The tables saved in a grammar folder; in a checkout, which has none, fresh ones."""
    saved = folder / "tables.json"
    if not saved.is_file():
        return build(folder / "puzzle.lark")
    tables: dict[str, Any] = json.loads(saved.read_bytes())
    return tables


def write(path: str | Path) -> None:
    """Save the tables of the source tree's grammar."""
    tables = build(Path(__file__).resolve().parents[3] / "grammar" / "puzzle.lark")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(tables, separators=(",", ":")), encoding="utf-8")


def build(grammar: Path) -> dict[str, Any]:
    """Number the symbols, rules and states of a grammar.

    A row lists `[action, symbols...]`. An action above 0 is the next state, and `~n` reduces by
    rule n. State 0 is unused, so that 0 can mean an error.
    """
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark: Any = Lark(
        grammar.read_text(encoding="utf-8"), parser="lalr", lexer="basic", start=list(STARTS)
    )
    table = lark.parser.parser._parse_table
    patterns = {terminal.name: terminal.pattern for terminal in lark.terminals}
    fixed = {p.value: name for name, p in patterns.items() if p.type == "str"}
    names = ["$END", *_PATTERNS, *sorted(fixed.values())]
    names += sorted({str(rule.origin.name) for rule in lark.rules})
    symbols = {name: number for number, name in enumerate(names)}
    rules = {rule: number for number, rule in enumerate(lark.rules)}

    # lark's own numbering varies from run to run; this one makes builds repeatable.
    order = [table.start_states[start] for start in STARTS]
    states = {state: number for number, state in enumerate(order, 1)}
    rows: list[list[list[int]]] = [[]]
    for state in order:
        row: dict[int, list[int]] = {}
        for name, (kind, target) in sorted(table.states[state].items()):
            if kind is Shift and target not in states:
                order.append(target)
                states[target] = len(order)
            action = states[target] if kind is Shift else ~rules[target]
            row.setdefault(action, [action]).append(symbols[name])
        rows.append(list(row.values()))

    marks = sorted((text for text in fixed if not text.isalpha()), key=lambda m: (-len(m), m))
    tokens = [patterns[name].to_regexp() for name in _PATTERNS] + [re.escape(m) for m in marks]
    return {
        "symbols": names,
        "fixed": {text: symbols[name] for text, name in sorted(fixed.items())},
        "token": "|".join(tokens),
        "space": patterns["SPACE"].to_regexp(),
        "rules": [[symbols[r.origin.name], len(r.expansion), r.alias, _kept(r)] for r in rules],
        "rows": rows,
        "starts": {s: [states[table.start_states[s]], states[table.end_states[s]]] for s in STARTS},
    }


def _kept(rule: Any) -> list[int]:
    """The places of the values that a rule's function gets; -1 for an absent `[option]`."""
    kept = []
    place = 0
    for absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if absent:
            kept.append(-1)
            continue
        symbol = rule.expansion[place]
        if rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            kept.append(place)
        place += 1
    return kept


if __name__ == "__main__":
    write(sys.argv[1])
