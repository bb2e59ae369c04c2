"""One network that answers many questions: is there a solution with just these constraints on?"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.base import Lit
from csp_engine.kernel.bits import enlarged, zeros
from csp_engine.kernel.branching import AUTO
from csp_engine.kernel.network import FAILED, OUT_OF_FUEL
from csp_engine.kernel.search import EXHAUSTED, MAX_TRAIL_WORDS, SOLUTION, Search
from csp_engine.kernel.store import value_in
from csp_engine.lowering.lower import Lowered
from csp_engine.model.deadline import Deadline
from csp_engine.model.limits import collector_paused, deep_recursion
from csp_engine.model.puzzle import Constraint, Puzzle

OFF: Final = 1
ON: Final = 2
_SLICE: Final = 20_000


@final
class Switchboard:
    """The puzzle's constraints always hold, and each optional one has a switch. All start off.

    What is learned in one question serves the next. A question raises when the deadline passes,
    and raises `MemoryError` at the limit on the trail.
    """

    def __init__(self, puzzle: Puzzle, optional: list[Constraint], deadline: Deadline) -> None:
        with collector_paused(), deep_recursion():
            lowered = Lowered(puzzle, deadline, optional)
        self.deadline = deadline
        self.network = lowered.network
        self.store = lowered.network.store
        self.decoder = lowered.decoder
        self.search = Search(lowered.network, lowered.variables)
        self.switches = vec[i64](lowered.switches)
        self.supposed: vec[i64] = zeros(2 * len(optional))
        for at in range(len(self.switches)):
            self.supposed[2 * at] = self.switches[at]
            self.supposed[2 * at + 1] = OFF
        self.is_broken = False
        self.start_afresh(deadline)

    def start_afresh(self, deadline: Deadline) -> None:
        """Forget all that was learned. The switches stay as they stand."""
        self.deadline = deadline
        self.search.start(AUTO, 0)
        self.is_broken = self.search.failures > 0 or not self.settle()

    def turn(self, switch: i64, on: bool) -> None:
        self.supposed[2 * switch + 1] = i64(ON if on else OFF)

    def settle(self) -> bool:
        """Propagate to a fixpoint; False on a failure."""
        while True:
            outcome = self.network.propagate()
            if outcome != OUT_OF_FUEL:
                return outcome != FAILED
            self._refuel()

    def suppose(self, facts: list[Lit]) -> None:
        """Put the switches, and these literals, on level 1. Nothing is propagated yet."""
        length = 2 * len(self.switches)
        if len(self.supposed) < length + 2 * len(facts):
            self.supposed = enlarged(self.supposed, length + 2 * len(facts))
        for fact in facts:
            self.supposed[length] = fact.cell
            self.supposed[length + 1] = fact.mask
            length += 2
        self.search.suppose(self.supposed, length)
        self.network.fuel -= length

    def has_solution(self, facts: list[Lit]) -> bool:
        """With the switches as they stand, and these literals true."""
        if self.is_broken:
            return False
        self.suppose(facts)
        return self.has_another()

    def has_another(self) -> bool:
        """Go on to a solution that differs from those so far in a shown unknown."""
        while True:
            event = self.search.advance()
            if event in (SOLUTION, EXHAUSTED):
                return event == SOLUTION
            self._refuel()

    def _refuel(self) -> None:
        self.deadline.check()
        if self.store.top > MAX_TRAIL_WORDS:
            raise MemoryError
        self.network.fuel = _SLICE

    def assignment(self) -> list[object]:
        """The solution just found, by `Unknown.number`."""
        return self.decoder.assignment(self.store.state, self.store.base)

    def stay_near(self) -> None:
        """Have later questions try the values of the solution just found first."""
        for x in self.decoder.xs:
            self.search.brancher.wish[x] = value_in(self.store.state, self.store.base, x)
