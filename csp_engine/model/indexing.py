"""`target[indexes]`: entries, slices, selections, and lookups by an unknown."""

from __future__ import annotations

from typing import Final

from csp_engine.model.arithmetic import add, subtract
from csp_engine.model.choices import choose, element, rechoose, where_defined
from csp_engine.model.comparisons import among, check_comparable, match
from csp_engine.model.errors import PuzzleError, UndefinedError, did_you_mean
from csp_engine.model.expressions import INDEX_OF, MIXED, NUMBER, SYMBOL, Expr, Unknown
from csp_engine.model.kinds import expected, kind_of
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entries, entry_at, is_list, is_sequence, length, place_of
from csp_engine.model.printing import quote, show
from csp_engine.model.values import Array, Item, has_unknown, is_plain_key, key_of, plain, valued

ABSENT: Final = object()
_REQUIRED: Final = object()


def index(target: object, indexes: list[object]) -> object:
    return _find(target, indexes, _REQUIRED)


def get(target: object, key: object, default: object) -> object:
    """`target[key]`, or the default where there is no such entry."""
    found = plain_entry(target, key)
    if found is not ABSENT:
        return found
    return default if _is_off_grid(target, key) else _lookup(target, [key], default)


def _is_off_grid(target: object, key: object) -> bool:
    """Whether a key that finds no entry is a position beyond the border of a plain grid."""
    if not (isinstance(target, list) and isinstance(key, tuple) and len(key) == 2):
        return False
    if not (isinstance(key[0], int) and isinstance(key[1], int)):
        return False
    row = _plain_step(target, key[0])
    return row is ABSENT or isinstance(row, list)


def plainly_lacks(target: object, key: object) -> bool:
    """Whether a symbol or a position is like the declared indexes, yet is none of them."""
    first = _first_key(target)
    if not is_plain_key(key) or type(first) is not type(key) or _nesting(first) != _nesting(key):
        return False
    return (not isinstance(key, tuple) or length(first) == 2) and _entry(target, key) is ABSENT


def plain_entry(target: object, key: object) -> object:
    """The quick way for the usual case, an integer or a position in range; else `ABSENT`."""
    if isinstance(key, tuple) and isinstance(target, list) and len(key) == 2:
        return _plain_step(_plain_step(target, key[0]), key[1])
    return _plain_step(target, key)


def _plain_step(target: object, key: object) -> object:
    if isinstance(target, list):
        return target[key - 1] if isinstance(key, int) and 0 < key <= len(target) else ABSENT
    if isinstance(target, tuple) and isinstance(key, int):
        return target[key - 1] if 0 < key <= len(target) else ABSENT
    is_container = is_sequence(target) or isinstance(target, dict)
    return _entry(target, key) if is_container and is_plain_key(key) else ABSENT


def _find(target: object, indexes: list[object], default: object) -> object:
    found = target
    for key in indexes:
        found = plain_entry(found, key)
    return _lookup(target, indexes, default) if found is ABSENT else found


def _lookup(target: object, indexes: list[object], default: object) -> object:
    if not indexes:
        return target
    target = valued(target)
    if isinstance(target, Expr) and target.kind == MIXED:
        found = [_lookup_branch(branch, indexes, default) for branch in target.args[1:]]
        return _among_present(_branch_number(target), found)
    if not (is_sequence(target) or isinstance(target, dict)):
        hint = "`chars(text)` lists a text's characters" if isinstance(target, str) else None
        if isinstance(target, Item):
            hint = f"for what shares its row, write `{show(indexes[0])} of {show(target)}`"
            if isinstance(indexes[0], int):
                hint = f"put `of` in brackets: `(category of {show(target)})[{indexes[0]}]`"
        raise expected("a list or a map to look in", target, hint)
    key, rest = indexes[0], indexes[1:]
    if isinstance(target, list) and isinstance(key, int) and 0 < key <= len(target):
        return _lookup(target[key - 1], rest, default)
    if _has_tuple_keys(target):
        first = _first_key(target)
        if rest and not is_list(key) and _nesting(key) < _nesting(first):
            width = length(first)
            key, rest = tuple(indexes[:width]), indexes[width:]
        elif isinstance(key, list) and key and _nesting(key) == _nesting(first):
            key = tuple(key)
    elif isinstance(key, tuple) or (not rest and _is_position(target, key)):
        return _lookup(target, entries(key) + rest, default)
    if is_list(key) and not _is_declared_key(target, key):
        return _select(target, entries(key), rest, default)
    if valued(key) is not key and not isinstance(_first_key(target), str):
        return _lookup(target, [valued(key), *rest], default)
    if has_unknown(key):
        return _lookup_unknown(target, plain(key), rest, default)
    entry = _entry(target, key)
    if entry is not ABSENT:
        return _lookup(entry, rest, default)
    if default is _REQUIRED:
        raise _no_entry(target, key)
    return default


def _select(target: object, keys: list[object], rest: list[object], default: object) -> object:
    selected: list[object] = []
    for key in keys:
        found = ABSENT if rest else plain_entry(target, key)
        selected.append(_find(target, [key, *rest], default) if found is ABSENT else found)
        if len(selected) == 1 and (rest or is_list(key)) and is_list(selected[0]):
            check_length(len(keys) * length(selected[0]))
    return selected


def _entry(target: object, key: object) -> object:
    if isinstance(target, dict):
        return target.get(key_of(key), ABSENT)
    place = place_of(target, key)
    return ABSENT if place < 0 else entry_at(target, place)


def _is_declared_key(target: object, key: object) -> bool:
    """Whether the key, taken whole, is one of the indexes that an array or a map declares."""
    if not isinstance(target, (Array, dict)) or isinstance(key, range):
        return False
    return not has_unknown(key) and _entry(target, key) is not ABSENT


def _first_key(target: object) -> object:
    if isinstance(target, Array):
        return target.axis.keys[0] if target.entries else None
    return next(iter(target), None) if isinstance(target, dict) else None


def _has_tuple_keys(target: object) -> bool:
    return is_sequence(_first_key(target))


def _nesting(value: object) -> int:
    """0 for a number, 1 for a position, 2 for an edge."""
    levels = 0
    while is_sequence(value) and length(value):
        value = entry_at(value, 0)
        levels += 1
    return levels


def _is_position(target: object, key: object) -> bool:
    """Data files have no tuples, so a list of two integers is a position in a grid."""
    if not (isinstance(key, list) and len(key) == 2 and is_list(target) and length(target)):
        return False
    return isinstance(key[0], int) and isinstance(key[1], int) and is_list(entry_at(target, 0))


def _keys(target: object) -> object:
    if isinstance(target, dict):
        return list(target)
    if not isinstance(target, Array):
        return range(1, length(target) + 1)
    first = _first_key(target)
    if target.axis.is_range and isinstance(first, int):
        return range(first, first + len(target.entries))
    return target.axis.keys


def _lookup_unknown(target: object, key: object, rest: list[object], default: object) -> object:
    keys = _keys(target)
    if length(keys) == 0 and default is not _REQUIRED:
        return default
    if isinstance(keys, range) and kind_of(key) != MIXED:
        check_comparable(key, [keys.start])
        position = key if keys.start == 1 else add(key, subtract(1, keys.start))
    else:
        check_comparable(key, entries(keys))
        position = first_position(entries(keys), key)
    options = list(target.values()) if isinstance(target, dict) else entries(target)
    found = [_lookup_branch(option, rest, default) for option in options] if rest else options
    if position is ABSENT:
        found = []
    if default is _REQUIRED or default is ABSENT:
        return _among_present(position, found)
    chosen = choose(among(key, keys, True), _among_present(position, found), default)
    return where_defined(chosen, [key])


def _lookup_branch(branch: object, indexes: list[object], default: object) -> object:
    """What one branch of a choice lacks is only undefined there, and no error."""
    if default is not _REQUIRED:
        return _lookup(branch, indexes, default)
    found = _lookup(branch, indexes, ABSENT)
    return ABSENT if _lacks(found, len(indexes)) else found


def _lacks(found: object, depth: int) -> bool:
    if depth and isinstance(found, list):
        return any(_lacks(entry, depth - 1) for entry in found)
    return found is ABSENT


def _branch_number(choice: Expr) -> object:
    return rechoose(choice, list(range(1, len(choice.args))))


def _among_present(position: object, found: list[object]) -> object:
    places: list[object] = [k + 1 for k, entry in enumerate(found) if entry is not ABSENT]
    if not places:
        raise PuzzleError("there is no entry at this index, whatever its unknowns are")
    if len(places) == len(found):
        return element(position, found)
    return element(first_position(places, position), [x for x in found if x is not ABSENT])


def first_position(options: list[object], value: object) -> object:
    """Where a value first stands among options, from 1; `ABSENT` if it certainly does not."""
    operands = [plain(value)] + [plain(option) for option in options]
    kinds = {max(kind_of(operand), NUMBER) for operand in operands}
    if options and kinds in ({NUMBER}, {SYMBOL}) and has_unknown(operands):
        position = Expr(INDEX_OF, operands, NUMBER)
        position.partial = not _always_found(operands)
        return position
    matches = [match(value, option, True) for option in options]
    for place, found in enumerate(matches):
        if isinstance(found, Expr):
            return where_defined(Expr(INDEX_OF, [True, *matches], NUMBER), operands)
        if found:
            return where_defined(place + 1, operands)
    return ABSENT


def _always_found(operands: list[object]) -> bool:
    value, options = operands[0], operands[1:]
    if not isinstance(value, Unknown) or length(value.domain) > len(options):
        return False
    return not has_unknown(options) and set(value.domain) <= set(options)


def _no_entry(target: object, key: object) -> PuzzleError:
    keys = _keys(target)
    if length(keys) == 0:
        return UndefinedError(f"there is no entry {quote(key)}: this is empty")
    # A key of a kind that no index has is a mistake, whatever its value.
    samples = [keys.start] if isinstance(keys, range) else entries(keys)
    kind = max(kind_of(key), NUMBER)
    fits = key is None or any(max(kind_of(each), NUMBER) == kind for each in samples)
    error = UndefinedError if fits else PuzzleError
    if isinstance(keys, range):
        hint = "indexes start at 1" if key == 0 and keys.start == 1 else None
        if isinstance(key, str) and ":" in key:
            hint = "a slice is a range: `xs[2..4]`"
        return error(f"the index {quote(key)} is outside {quote(keys)}", None, hint)
    names = [name for name in entries(keys) if isinstance(name, str)]
    hint = did_you_mean(show(key), names) or f"the indexes are {quote(keys)}"
    if isinstance(key, int) and isinstance(target, Array) and isinstance(target.entries[0], Item):
        hint += "; a category is indexed by item, never by position"
    first = target.entries[0] if isinstance(target, Array) else None
    if isinstance(key, Item) and isinstance(first, Item):
        hint = f"for the one in its row, write `{first.category} of {show(key)}`"
    return error(f"there is no entry {quote(key)}", None, hint)
