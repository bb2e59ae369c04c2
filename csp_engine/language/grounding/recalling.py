"""The keys by which the results of a recursive `define` are remembered."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

_REACH: Final = 2048
_STARTS_POSITION: Final = 2 * _REACH
_RADIX: Final = 4 * _REACH + 17  # odd, so that every digit stirs the low bits, which a dict reads
_FULL: Final = 1 << 48


def call_key(arguments: list[object]) -> object:
    """None unless all are integers, symbols or positions: `true` must not pass for 1.

    A few small numbers are packed into one, which is much quicker to make and find than a tuple.
    """
    packed: i64 = 1
    for argument in arguments:
        if isinstance(argument, tuple):
            if len(argument) != 2 or type(argument[0]) is not int or type(argument[1]) is not int:
                return None
            packed = _with_digit(_with_digit(packed, argument[0], _STARTS_POSITION), argument[1], 0)
        elif type(argument) is int:
            packed = _with_digit(packed, argument, 0)
        elif isinstance(argument, str):
            packed = 0
        else:
            return None
    if packed:
        return packed
    return tuple(arguments)


def _with_digit(packed: i64, number: int, flag: i64) -> i64:
    """0 if it does not fit, or if an earlier one did not."""
    if 0 < packed < _FULL and -_REACH <= number < _REACH:
        return packed * _RADIX + flag + i64(number) + _REACH
    return 0
