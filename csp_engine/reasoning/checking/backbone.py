"""The values that unknowns take in some solution. Those with only one are the backbone.

Each test asks for a value that has not been seen, as in Janota et al.'s iterative method (2015).
"""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.bits import places_of
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import at_most, value_in
from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

MAX_CANDIDATES: Final = 1_000


@final
class ValueSurvey:
    """The puzzle has no objective, and these solutions. Unknowns go by their numbers."""

    def __init__(self, puzzle: Puzzle, solutions: list[list[object]], limits: Limits) -> None:
        self.limits = limits
        self.solver = Solver(puzzle, limits, [])
        self.decoder = self.solver.decoder
        self.shown = [unknown.number for unknown in puzzle.unknowns if not unknown.hidden]
        self.seen: dict[int, set[int]] = {  # as the kernel holds them
            number: {self.decoder.encoded(number, each[number]) for each in solutions}
            for number in self.shown
        }
        self.past = Reason(self.solver.store)
        self.done: set[int] = set()
        self.solver.propagate_root(limits).decided()
        for number in self.shown:
            self.solver.search.brancher.saved_phase[self.decoder.xs[number]] = min(
                self.seen[number]
            )

    def find_forced(self, forced: list[object]) -> None:
        """Fill in each value as it is proved."""
        for is_plain in (True, False):  # what the root shows comes first, in case of a limit
            for number in self.shown:
                if is_plain == self._is_fixed(number):
                    values = self.values(number, 1)
                    forced[number] = None if values is None else values[0]

    def _is_fixed(self, number: int) -> bool:
        low, high = self._root_bounds(self.decoder.xs[number])
        return low == high

    def _root_bounds(self, x: int) -> tuple[int, int]:
        return self.past.root_lo(x), self.past.root_hi(x)

    def values(self, number: int, most: int) -> list[object] | None:
        """In the order of the unknown's domain; None if there are more than so many."""
        x, seen = self.decoder.xs[number], self.seen[number]
        if number not in self.done:
            if self.solver.store.is_wide(x):
                self._search_gaps(x, seen, most)
            else:
                while len(seen) <= most and self._finds([Lit(x, self._unseen(x, seen))]):
                    pass
        if len(seen) > most:
            return None
        self.done.add(number)
        values = [self.decoder.decoded(number, held) for held in sorted(seen)]
        domain = self.decoder.unknowns[number].domain
        return values if isinstance(domain, range) else [each for each in domain if each in values]

    def _unseen(self, x: int, seen: set[int]) -> int:
        store = self.solver.store
        return int(store.root[x]) & ~sum([1 << held - int(store.base[x]) for held in seen])

    def _search_gaps(self, x: int, seen: set[int], most: int) -> None:
        low, high = self._root_bounds(x)
        while low <= high and len(seen) <= most:
            if low in seen:
                low += 1
                continue
            top = min([held - 1 for held in seen if held > low] or [high])
            self.solver.search.brancher.saved_phase[x] = low
            if not self._finds([Lit(x ^ 1, at_most(-low)), Lit(x, at_most(top))]):
                low = top + 1

    def _finds(self, assumptions: list[Lit]) -> bool:
        """Notes all the values of what it finds, and has the next search try others."""
        found = (
            None
            if not assumptions[0].mask
            else self.solver.solve(assumptions, self.limits).solution()
        )
        if found is None:
            return False
        store, phases = self.solver.store, self.solver.search.brancher.saved_phase
        for number in self.shown:
            x, seen = self.decoder.xs[number], self.seen[number]
            held = int(value_in(found.states, found.bases, x))
            if len(seen) <= MAX_CANDIDATES:
                seen.add(held)
            if store.is_wide(x):
                phases[x] = held + 1
            elif unseen := self._unseen(x, seen):
                phases[x] = store.base[x] + places_of(unseen)[0]
        return True
