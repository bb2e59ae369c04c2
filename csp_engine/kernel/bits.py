"""Sets of small integers as bit masks."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# Values in one mask. The bits above them flag events, and the sign bit marks a bound.
WIDTH: Final = 60
EVERY: Final = (1 << WIDTH) - 1


def highest(mask: i64) -> i64:
    """The place of the top bit, or -1."""
    # `int.bit_length` would be a call that is never inlined.
    mask |= mask >> 1
    mask |= mask >> 2
    mask |= mask >> 4
    if mask > 255:
        mask |= mask >> 8
        mask |= mask >> 16
        mask |= mask >> 32
    return size(mask) - 1


def lowest(mask: i64) -> i64:
    """The place of the bottom bit of a mask that is not empty."""
    return size((mask & -mask) - 1)


def size(mask: i64) -> i64:
    mask -= (mask >> 1) & 0x0555555555555555
    mask = (mask & 0x0333333333333333) + ((mask >> 2) & 0x0333333333333333)
    mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0F
    return (mask * 0x0101010101010101 >> 56) & 127


def single(mask: i64) -> bool:
    """Whether at most one bit is set."""
    return mask & (mask - 1) == 0


def bit(place: i64) -> i64:
    """The mask of one place; empty if the place is out of range."""
    if place < 0 or place >= WIDTH:
        return 0
    one: i64 = 1
    return one << place


def below(place: i64) -> i64:
    """The mask of all the places before this one."""
    if place <= 0:
        return 0
    if place >= WIDTH:
        return EVERY
    return bit(place) - 1


def shifted(mask: i64, places: i64) -> i64:
    """The mask moved up, or down if `places` is negative. What leaves the width is lost."""
    if abs(places) >= WIDTH:
        return 0
    return (mask & below(WIDTH - places)) << places if places >= 0 else mask >> -places


def zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


def enlarged(words: vec[i64], length: i64) -> vec[i64]:
    """A copy with room for at least `length` words, and at least twice as many as before."""
    copy = zeros(max(length, 2 * len(words)))
    for at in range(len(words)):
        copy[at] = words[at]
    return copy


def places_of(mask: i64) -> list[int]:
    places: list[int] = []
    while mask:
        places.append(lowest(mask))
        mask &= mask - 1
    return places
