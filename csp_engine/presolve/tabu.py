"""Tabu search for values that all differ where they must, as in Hertz and de Werra's TabuCol."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, lowest, zeros
from csp_engine.kernel.buckets import Buckets
from csp_engine.kernel.store import MAX_MAGNITUDE
from csp_engine.model.deadline import Deadline

_MOVES_A_CHECK: Final = 256
_MODULUS: Final = 2147483647


@final
class TabuSearch:
    """In a clash (x, y, shift), bit b of y rules out bit b + shift of x."""

    def __init__(
        self, domains: vec[i64], bases: vec[i64], clashes: list[tuple[int, int, int]]
    ) -> None:
        self.domains = domains
        self.bases = bases
        self.xs = vec[i64](sorted({x for x, _, _ in clashes}))
        self.rivals = Buckets()
        self.rivals.clear(len(domains))
        for x, y, shift in clashes:
            if x != y:
                at = self.rivals.claim(y, 2)
                self.rivals.words[at], self.rivals.words[at + 1] = x, shift
        self.places = zeros(len(domains))
        self.clashing = zeros(WIDTH * len(domains))  # for each variable and value, with how many
        self.barred_until = zeros(WIDTH * len(domains))
        self.moves: i64 = 0
        self.steps: i64 = 0
        self.random: i64 = 1
        self.broken: i64 = 0
        for y in self.xs:
            self.places[y] = lowest(domains[y])
            self.broken += self.clashing[y * WIDTH + self.places[y]]
            self._announce(y, 1)
        self.fewest = self.broken

    def run(self, steps: i64, deadline: Deadline) -> dict[int, int]:
        """Go on until so many steps have been taken in all. Gives the solution, if there is one."""
        while self.broken and self.steps < steps:
            self._move()
            if self.moves % _MOVES_A_CHECK == 0:
                deadline.check()
        return {} if self.broken else {x: self.bases[x] + self.places[x] for x in self.xs}

    def _announce(self, y: i64, change: i64) -> None:
        words, clashing, taken = self.rivals.words, self.clashing, self.places[y]
        for at in range(self.rivals.start[y], self.rivals.end[y], 2):
            place = taken + words[at + 1]
            if 0 <= place < WIDTH:
                clashing[words[at] * WIDTH + place] += change

    def _draw(self, choices: i64) -> i64:
        self.random = self.random * 48271 % _MODULUS
        return self.random % choices

    def _move(self) -> None:
        """Make the best change to a variable that clashes, unless it undoes a recent one."""
        clashing, barred_until = self.clashing, self.barred_until
        self.moves += 1
        best: i64 = -1
        least: i64 = MAX_MAGNITUDE
        ties: i64 = 0
        troubled: i64 = 0
        for x in self.xs:
            row = x * WIDTH
            now = clashing[row + self.places[x]]
            if not now:
                continue
            troubled += 1
            others = self.domains[x] & ~(1 << self.places[x])
            at = row
            while others:
                change = clashing[at] - now
                if (
                    others & 1
                    and change <= least
                    and (barred_until[at] < self.moves or self.broken + change < self.fewest)
                ):
                    ties = ties + 1 if change == least else i64(1)
                    least = change
                    if ties == 1 or self._draw(ties) == 0:
                        best = at
                others >>= 1
                at += 1
        self.steps += (len(self.xs) >> 1) + 8 * troubled
        if best >= 0:
            x = best // WIDTH
            barred_until[x * WIDTH + self.places[x]] = (
                self.moves + self._draw(10) + 3 * troubled // 5
            )
            self._announce(x, -1)
            self.places[x] = best % WIDTH
            self._announce(x, 1)
            self.broken += least
            self.fewest = min(self.fewest, self.broken)
