"""Interchangeable values or pieces, and one state to stand for each class of states."""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations
from math import factorial, prod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.errors import TooIntricateError
from csp_engine.statespace.escalating.signatures import Signatures, Swap
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.packed import PackedSpace

_MOST_VALUES: Final = 60
_MOST_ARRAYS: Final = 3  # that make up one piece
_MOST_PIECE_BITS: Final = 62

Piece = list[int]  # its slots


class Interchange:
    def __init__(self, order: int) -> None:
        self.order = order
        self.renames: list[tuple[int, int]] = []  # slots and codes

    def settle(self, keys: vec[i64], at: i64) -> None:
        """Replace a state by the one that stands for its class."""
        raise NotImplementedError


@final
class LikeValues(Interchange):
    """Some codes are renamed in the order in which they first appear in the slots."""

    def __init__(self, layout: Layout, slots: list[int], codes: list[int]) -> None:
        super().__init__(factorial(len(codes)))
        self.layout = layout
        self.renames = [(slot, code) for slot in slots for code in codes]
        self.slots = vec[i64](slots)
        self.codes = vec[i64](codes)
        self.members: i64 = sum([1 << code for code in codes])
        self.renamed = vec[i64](list(range(_MOST_VALUES)))

    def settle(self, keys: vec[i64], at: i64) -> None:
        layout, slots, codes, renamed = self.layout, self.slots, self.codes, self.renamed
        unseen = self.members
        seen: i64 = 0
        is_changed = False
        for place in range(len(slots)):
            code = layout.code(keys, at, slots[place])
            if unseen >> code & 1:
                unseen ^= 1 << code
                renamed[code] = codes[seen]
                is_changed = is_changed or code != codes[seen]
                seen += 1
                if seen + 1 == len(codes) and not is_changed:
                    return
            if is_changed:
                layout.toggle(keys, at, slots[place], code ^ renamed[code])


@final
class LikePieces(Interchange):
    """The pieces are sorted."""

    def __init__(self, layout: Layout, pieces: list[Piece]) -> None:
        super().__init__(factorial(len(pieces)))
        self.layout = layout
        self.width: i64 = len(pieces[0])
        self.slots = vec[i64]([slot for piece in pieces for slot in piece])
        self.places = vec[i64]([0] * len(pieces))

    def settle(self, keys: vec[i64], at: i64) -> None:
        layout, slots, places, width = self.layout, self.slots, self.places, self.width
        for piece in range(len(places)):
            place: i64 = 0
            for k in range(piece * width, (piece + 1) * width):
                place = place * layout.sizes[slots[k]] + layout.code(keys, at, slots[k])
            to = piece
            while to and places[to - 1] > place:
                places[to] = places[to - 1]
                to -= 1
            places[to] = place
        for k in range(len(slots) - 1, -1, -1):
            slot, place = slots[k], places[k // width]
            places[k // width] = place // layout.sizes[slot]
            layout.toggle(keys, at, slot, layout.code(keys, at, slot) ^ place % layout.sizes[slot])


def symmetries_of(space: PackedSpace, slowest_first: list[int]) -> list[Interchange]:
    """Of values or of pieces, whichever saves more: mixed, a class could have two states."""
    signatures = Signatures(space)
    values: list[Interchange] = []
    pieces: list[Interchange] = []
    with suppress(TooIntricateError):
        _find_values(signatures, slowest_first, values)
        _find_pieces(signatures, pieces)
    saved = [prod([symmetry.order for symmetry in kind]) for kind in (values, pieces)]
    return values if saved[0] >= saved[1] else pieces


def _find_values(signatures: Signatures, order: list[int], found: list[Interchange]) -> None:
    layout = signatures.space.layout
    groups: dict[object, list[int]] = {}
    for slot in order:
        if layout.sizes[slot] <= _MOST_VALUES:
            groups.setdefault(layout.domains[slot], []).append(slot)
    for slots in groups.values():
        left = list(range(int(layout.sizes[slots[0]])))
        while left:
            like = left[:1]
            like += [x for x in left[1:] if signatures.keep_under(Swap({}, slots, left[0], x))]
            left = [code for code in left if code not in like]
            if len(like) > 1:
                found.append(LikeValues(layout, slots, like))


def _find_pieces(signatures: Signatures, found: list[Interchange]) -> None:
    """A piece is an entry or a row of an array, or of several arrays of one length."""
    layout = signatures.space.layout
    arrays: dict[str, dict[object, Piece]] = {}
    for slot in signatures.space.rules.slots:
        name, row = (slot.name, slot.index[0]) if slot.index else ("", slot.name)
        arrays.setdefault(name, {}).setdefault(row, []).append(slot.number)
    used: set[int] = set()
    for count in range(1, _MOST_ARRAYS + 1):
        for chosen in combinations([list(rows.values()) for rows in arrays.values()], count):
            signatures.spend(len(chosen[0]))
            if len({len(rows) for rows in chosen}) > 1:
                continue
            left = [[x for rows in chosen for x in rows[at]] for at in range(len(chosen[0]))]
            left = [piece for piece in left if used.isdisjoint(piece) and _fits(piece, layout)]
            while left:
                like = left[:1] + [x for x in left[1:] if _are_like(signatures, left[0], x)]
                left = [piece for piece in left if piece not in like]
                if len(like) > 1:
                    found.append(LikePieces(layout, like))
                    used.update([slot for piece in like for slot in piece])


def _fits(piece: Piece, layout: Layout) -> bool:
    return sum([int(layout.masks[slot]).bit_length() for slot in piece]) <= _MOST_PIECE_BITS


def _are_like(signatures: Signatures, one: Piece, other: Piece) -> bool:
    domains = signatures.space.layout.domains
    signatures.spend(len(one))
    if [domains[slot] for slot in one] != [domains[slot] for slot in other]:
        return False
    partners = dict(zip(one + other, other + one, strict=True))
    return signatures.keep_under(Swap(partners, [], -1, -1))
