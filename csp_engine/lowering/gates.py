"""The network under construction: its variables, literals and clauses."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, WIDTH, below, enlarged, zeros
from csp_engine.kernel.literals import FALSE, TRUE, Lit
from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import MAX_MAGNITUDE
from csp_engine.kernel.variables import Variables
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError, TooLargeError

MAX_CELLS: Final = 20_000_000
_WORK_BETWEEN_CHECKS: Final = 20_000


def check_magnitude(value: int) -> None:
    if not -MAX_MAGNITUDE < value < MAX_MAGNITUDE:
        raise TooLargeError(
            "this expression can pass the limit of 2**61 on the size of numbers",
            None,
            "narrow the domains of its unknowns, or scale its constants down",
        )


@final
class Gates:
    """Whatever is already certain is applied at once, so later literals may come out constant."""

    def __init__(self, deadline: Deadline) -> None:
        self.network = Network()
        self.store = self.network.store
        self.variables = Variables()
        self.deadline = deadline
        self.work: i64 = 0
        self.buffer: vec[i64] = zeros(16)
        self.slot: vec[i64] = zeros(16)  # where in the buffer a cell may be
        self.disjunctions: dict[tuple[int, int, int, int], Lit] = {}

    def spend(self, work: i64) -> None:
        self.work += work
        if self.work > _WORK_BETWEEN_CHECKS:
            self.work = 0
            self.deadline.check()
            if len(self.store.state) > MAX_CELLS:
                raise PuzzleError(f"this puzzle needs more than the limit of {MAX_CELLS:,} cells")

    def new_variable(self, low: int, high: int, shown: bool = False) -> int:
        check_magnitude(low)
        check_magnitude(high)
        if high - low < WIDTH:
            return self.new_small(low, below(high - low + 1), shown)
        x = self.store.new_wide(low, high)
        self.variables.add(x, shown)
        return x

    def new_small(self, base: int, mask: i64, shown: bool = False) -> int:
        x = self.store.new_small(base, mask)
        self.variables.add(x, shown)
        self.spend(4)
        return x

    def new_literal(self) -> Lit:
        return Lit(self.new_small(0, 3), 2)

    def literal(self, cell: i64, mask: i64) -> Lit:
        values = self.store.state[cell]
        if values & mask == 0:
            return FALSE
        return Lit(cell, mask & EVERY) if values & ~mask else TRUE

    def current(self, literal: Lit) -> Lit:
        """The same literal, or the constant that it has become."""
        return self.literal(literal.cell, literal.mask)

    def add(self, propagator: Propagator, guard: Lit) -> None:
        guard = self.current(guard)
        if guard is not FALSE:
            propagator.guard_cell = guard.cell
            propagator.guard_mask = guard.mask
            self.network.add(propagator)
            self.spend(propagator.effort)

    def clause(self, literals: list[Lit]) -> None:
        self.imply(literals, FALSE)

    def imply(self, unless: list[Lit], literal: Lit) -> None:
        """Make a literal true unless one of the others is."""
        length = self._gather(unless, literal)
        if length >= 0:
            self._give(length)

    def clause_with_bounds(self, literals: list[Lit], bounds: list[tuple[int, int]]) -> None:
        """A clause that also has bound literals, as (cell, payload), on different cells."""
        length = self._gather(literals, FALSE)
        if length < 0:
            return
        for cell, payload in bounds:
            if self.store.is_true(cell, payload):
                return
            if not self.store.is_false(cell, payload):
                self.buffer[length], self.buffer[length + 1] = cell, payload
                length += 2
        self._give(length)

    def _give(self, length: i64) -> None:
        if length == 2:
            self.store.impose(self.buffer[0], self.buffer[1], 0)
        else:
            self.network.clauses.give(self.buffer, length)

    def _gather(self, literals: list[Lit], last: Lit) -> i64:
        """Buffer the open literals, one a cell; return the length, or -1 if one holds."""
        state = self.store.state
        if len(self.buffer) < 2 * len(literals) + 4:
            self.buffer = enlarged(self.buffer, 2 * len(literals) + 4)
        if len(self.slot) < len(state):
            self.slot = enlarged(self.slot, len(state))
        self.spend(len(literals) + 1)
        buffer, slot = self.buffer, self.slot
        length: i64 = 0
        for place in range(len(literals) + 1):
            literal = literals[place] if place < len(literals) else last
            cell = literal.cell
            mask = literal.mask & state[cell]
            if not mask:
                continue
            at = slot[cell]
            if at < length and buffer[at] == cell:
                mask |= buffer[at + 1]
            else:
                at = slot[cell] = length
                buffer[at] = cell
                length += 2
            if mask == state[cell]:
                return -1
            buffer[at + 1] = mask
        return length

    def any_of(self, literals: list[Lit]) -> Lit:
        """A literal that is true just when one of these is."""
        length = self._gather(literals, FALSE)
        if length <= 2:
            return TRUE if length < 0 else Lit(self.buffer[0], self.buffer[1]) if length else FALSE
        options = [Lit(self.buffer[at], self.buffer[at + 1]) for at in range(0, length, 2)]
        if length > 4:
            return self._define_any(options)
        one, other = options[0], options[1]
        if one.cell > other.cell:
            one, other = other, one
        key = (int(one.cell), int(one.mask), int(other.cell), int(other.mask))
        known = self.disjunctions.get(key)
        if known is None:
            known = self.disjunctions[key] = self._define_any(options)
        return known

    def _define_any(self, options: list[Lit]) -> Lit:
        result = self.new_literal()
        for option in options:
            self.clause([result, option.negated()])
        options.append(result.negated())
        self.clause(options)
        return result

    def all_of(self, literals: list[Lit]) -> Lit:
        return self.any_of([literal.negated() for literal in literals]).negated()

    def guard(self, unless: list[Lit]) -> Lit:
        """The literal that none of these is true."""
        return self.any_of(unless).negated() if unless else TRUE

    def iff(self, one: Lit, other: Lit) -> Lit:
        if one.cell == other.cell:
            return self.literal(one.cell, ~(one.mask ^ other.mask))
        return self.pick([one, one.negated()], [other, other.negated()])

    def pick(self, picks: list[Lit], entries: list[Lit]) -> Lit:
        """The entry whose pick is true. Exactly one pick must be."""
        if all(entry is TRUE or entry is FALSE for entry in entries):
            return self.any_of([picks[at] for at, entry in enumerate(entries) if entry is TRUE])
        if TRUE in picks:
            return entries[picks.index(TRUE)]
        result = self.new_literal()
        for at, entry in enumerate(entries):
            self.clause([picks[at].negated(), entry.negated(), result])
            self.clause([picks[at].negated(), entry, result.negated()])
        return result
