"""Rows over the same terms, taken together."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from math import gcd
from typing import Final

from csp_engine.presolve.rows import (
    AT_MOST,
    EQUAL,
    NO_PREMISES,
    UNEQUAL,
    Affine,
    Column,
    Finding,
    LinearRow,
    Premises,
)

# Rows with open guards are compared in pairs only where search could not soon see as much.
_FEWEST_TERMS_PAIRED: Final = 3
_MOST_PAIRED: Final = 40

Limit = tuple[int, Premises]
Key = tuple[tuple[Column, int], ...]


@dataclass(slots=True)
class Range:
    """The values that one sum may take. `limits[way]` is the most that way times it may be."""

    limits: dict[int, Limit] = field(default_factory=dict)
    holes: dict[int, Premises] = field(default_factory=dict)

    def limit(self, way: int, most: int, premises: Premises) -> None:
        known = self.limits.get(way)
        if known is None or (most, len(premises)) < (known[0], len(known[1])):
            self.limits[way] = most, premises

    def meet(self, other: Range) -> Range:
        for way, limit in other.limits.items():
            self.limit(way, *limit)
        self.holes |= other.holes
        for way, (most, premises) in self.limits.items():
            while way * most in self.holes:
                most, premises = most - 1, premises | self.holes[way * most]
            self.limits[way] = most, premises
        return self

    def width(self) -> int | None:
        return self.limits[1][0] + self.limits[-1][0] if len(self.limits) == 2 else None

    def premises(self) -> Premises:
        return self.limits[1][1] | self.limits[-1][1]

    def is_empty(self) -> bool:
        return (self.width() or 0) < 0


class Merger:
    """`rows` say no less than those given with no guard. `findings` are the clashes."""

    def __init__(self, rows: Iterable[LinearRow]) -> None:
        self.rows: list[LinearRow] = []
        self.findings: list[Finding] = []
        self._sure: dict[Key, Range] = {(): Range({1: (0, NO_PREMISES), -1: (0, NO_PREMISES)})}
        self._guarded: dict[Key, list[Range]] = {}
        for row in rows:
            key, values = _range_of(row)
            if row.guard is not None:
                self._guarded.setdefault(key, []).append(values)
            elif not self._sure.setdefault(key, Range()).is_empty():
                self._sure[key].meet(values)
        for key, values in self._sure.items():
            if not self._is_clash(values) and key:
                self._write(key, values)
        if not self.findings:
            for key, options in self._guarded.items():
                self._compare(key, options)

    def _is_clash(self, *ranges: Range) -> bool:
        common = Range()
        for each in ranges:
            common.meet(each)
        if common.is_empty():
            self.findings.append(Finding(common.premises()))
        return common.is_empty()

    def _write(self, key: Key, values: Range) -> None:
        if values.width() == 0:
            self.rows.append(
                LinearRow(Affine(dict(key), -values.limits[1][0], values.premises()), EQUAL)
            )
            return
        for way, (most, premises) in values.limits.items():
            terms = {column: way * weight for column, weight in key}
            self.rows.append(LinearRow(Affine(terms, -most, premises), AT_MOST))
        for value, premises in values.holes.items():
            self.rows.append(LinearRow(Affine(dict(key), -value, premises), UNEQUAL))

    def _compare(self, key: Key, options: list[Range]) -> None:
        sure = self._sure.get(key, Range())
        options = [each for each in options if not self._is_clash(sure, each)]
        if len(key) >= _FEWEST_TERMS_PAIRED and len(options) <= _MOST_PAIRED:
            for pair in combinations(options, 2):
                self._is_clash(*pair)


def _range_of(row: LinearRow) -> tuple[Key, Range]:
    """Its terms in their least whole weights, the first positive, and what that sum may be."""
    terms, premises = sorted(row.form.terms.items()), row.conditions()
    divisor = gcd(*row.form.terms.values()) or 1
    way = -1 if terms and terms[0][1] < 0 else 1
    most, rest = divmod(-row.form.constant, divisor)
    values = Range()
    if row.relation == UNEQUAL:
        values.holes = {} if rest else {way * most: premises}
    else:
        values.limit(way, most, premises)
        if row.relation == EQUAL:
            values.limit(-way, -most - (rest > 0), premises)
    return tuple([(column, way * weight // divisor) for column, weight in terms]), values
