"""Messages for names that mean nothing, and for forms that say something other than was meant."""

from __future__ import annotations

import re

from csp_engine.language import syntax
from csp_engine.language.syntax import Call, Field, Index, Literal, Name, Node, Series
from csp_engine.model.errors import PuzzleError, ReadsStateError, did_you_mean
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, Occupant
from csp_engine.model.walking import hidden_unknown


def reads_state(node: Name) -> PuzzleError:
    message = f"`{node.name}` depends on the state, but a constant is needed here"
    return ReadsStateError(
        message, node.span, "the state is read in moves, `goal`, `always` and `ask`"
    )


def unknown_name(node: Name, names: list[str], functions: list[str]) -> PuzzleError:
    name = node.name
    before = node.span.source.text[max(0, node.span.start - 40) : node.span.start]
    hint: str | None
    if name in ("left", "right") and re.search(r"\bis( +not)? +$", before):
        hint = f"leave out `is`: `a {name} of b`, or `not a {name} of b`"
    elif name in ("between", "opposite") and re.search(r"\bis( +not)? +$", before):
        hint = "write `between(a, b, c)` or `opposite(a, b)`"
    elif re.search(r"\s// *$", before):
        hint = did_you_mean(name, names) or "`//` divides; a comment starts with `#`"
    elif name in functions:
        hint = f"`{name}` is a function: call it as `{name}(...)`"
    elif name == "bool":
        hint = "`bool` is a domain; as a list, write `[false, true]`"
    else:
        hint = did_you_mean(name, [*names, "true", "false", "none"])
    hint = hint or f'declare it before it is used, or write "{name}" for a symbol'
    return PuzzleError(f"`{name}` is not declared", node.span, hint)


def unknown_function(node: Name, names: list[str], functions: list[str]) -> PuzzleError:
    name = node.name
    if name == "value":
        where = "it serves the block's clues; a `define` can take it as an argument"
        return PuzzleError("`value(...)` works only in a `candidates` block", node.span, where)
    if name in names:
        hint: str | None = f"`{name}` is a value: index it as `{name}[...]`"
    elif name == "range":
        hint = "write a range as `1..n`"
    else:
        hint = did_you_mean(name, functions)
    hint = hint or "`define` it before it is used, or load it with `--plugin`"
    return PuzzleError(f"there is no function `{name}`", node.span, hint)


def name_the_call(error: PuzzleError, call: Call) -> None:
    """An error inside a `define` may be the fault of the arguments."""
    note = f"in the call of `{call.function.name}` at {call.span.source.name}:{call.span.line}"
    error.hint = f"{error.hint}\n  {note}" if error.hint else note


def warn_of_flattened_lines(call: Call, puzzle: Puzzle) -> None:
    """`distinct(rows(g))` is `distinct(g)`, which nobody who writes it means."""
    lines = call.arguments[0] if len(call.arguments) == 1 else None
    if isinstance(lines, Call) and lines.function.name in ("rows", "cols", "boxes", "windows"):
        name, listed = call.function.name, lines.span.text
        message = f"`{name}` flattens lists, so this says that all the cells differ"
        hint = (
            f"within each, write `all({name}(x) for x in {listed})`; "
            f"between them, `all(a != b for (a, b) in pairs({listed}))`"
        )
        puzzle.warn(message, call.span, hint)


def check_not_two_items(left: Node, a: object, word: str, right: Node, b: object) -> None:
    """`Brit = red` compares two names, and is always false."""
    if _is_written_item(left, a) and _is_written_item(right, b):
        raise _use_is(left, word, "is" if word == "=" else "is not", right)


def check_not_item_in_items(left: Node, a: object, word: str, right: Node, b: object) -> None:
    if not (isinstance(right, Series) and right.tag == syntax.LIST and isinstance(b, list)):
        return
    written = [_is_written_item(node, b[place]) for place, node in enumerate(right.items)]
    if _is_written_item(left, a) and written and all(written):
        raise _use_is(left, word, f"is {word}", right)


def _use_is(left: Node, word: str, better: str, right: Node) -> PuzzleError:
    return PuzzleError(
        f"`{word}` compares the names of items, not their rows",
        None,
        f"write `{left.span.text} {better} {right.span.text}`",
    )


def _is_written_item(node: Node, value: object) -> bool:
    """Whether the node spells out an item, rather than computing it or holding it in a name."""
    if not isinstance(value, Item) or isinstance(value, Occupant):
        return False
    if isinstance(node, Name):
        return node.name == value.value
    if isinstance(node, Index):
        return _names_category(node.target, value) and _is_written_item(node.indexes[0], value)
    if isinstance(node, Field):
        return _names_category(node.target, value)
    return isinstance(node, Literal)


def _names_category(node: Node, item: Item) -> bool:
    return isinstance(node, Name) and node.name == item.category


def check_not_hidden(asked: object) -> None:
    hidden = hidden_unknown(asked)
    if hidden is not None:
        message = f"`ask` may not read the hidden unknown `{hidden.name}`"
        raise PuzzleError(message, None, "declare it without `hidden`")
