"""Propagation without search or learning, and the way back from its results to their premises."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.bits import single
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import (
    ASSUMED,
    CAUSE,
    CELL,
    ENTRY,
    OLD,
    PREVIOUS,
    is_false_in,
    opposite,
    opposite_cell,
)
from csp_engine.propagators.graph.connectivity import Connectivity
from csp_engine.reasoning.explaining.deducing.deductions import (
    Deduction,
    Facts,
    beyond,
    contradiction,
    extend_new,
    include,
)
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Outcome
from csp_engine.solving.solver import ON, Solver

_BUDGET: Final = 4_000_000  # bounds that creep are left to a higher rung
_ENTRIES_A_CHECK: Final = 32


@final
class Tracer:
    def __init__(self, solver: Solver, knowledge: Knowledge, limits: Limits) -> None:
        self.solver = solver
        self.limits = limits
        self.network = solver.network
        self.store = solver.store
        self.knowledge = knowledge
        # A chain must not depend on what was tried before.
        for propagator in self.network.propagators:
            if isinstance(propagator, Connectivity):
                propagator.backoff.longest = 0
        self.selectors = [int(selector.cell) for selector in solver.selectors]
        self.pieces = {selector: piece for piece, selector in enumerate(self.selectors)}
        self.why = Reason(solver.store)
        self.given: Facts = {}  # the facts that a trace may take as premises
        self.supposed = 0  # where on the trail the last consequences start
        self.explained = 0
        self.spent = 0  # fuel
        # The walk in progress. Entries wait with their needed part and the link that they serve.
        self.waiting: list[tuple[int, int, int]] = []
        self.visited: Facts = {}
        self.links: dict[int, Deduction] = {}  # by entry, each with its nearest reason
        self.used: set[int] = set()
        self.premises: Facts = {}

    def is_impossible(self, piece: int) -> bool:
        return self.store.root[self.selectors[piece]] & ON == 0

    def start(self, pieces: list[int], facts: Facts) -> Outcome:
        """Propagate these pieces and facts on level 1. Gives how that ended."""
        self._open(1)
        self.given = facts.copy()
        for piece in pieces:
            self.store.impose(self.selectors[piece], ON, 0)
        for cell, payload in facts.items():
            self.store.impose(opposite_cell(cell, payload), opposite(payload), 0)
        return self._propagate()

    def grant(self, cell: int, payload: int) -> None:
        """Have later traces take a fact that has been found as a premise."""
        include(self.given, cell, payload)

    def holds(self, facts: Facts) -> bool:
        """Whether the store has come to them."""
        return all(is_false_in(self.store.state[c], p) for c, p in facts.items())

    def deny(self, cell: int, payload: int, level: int = 2) -> Outcome:
        """Suppose on this level that an open fact is false. Gives how propagation ended."""
        self._open(level)
        self.store.impose(cell, payload, 0)
        return self._propagate()

    def _open(self, level: int) -> None:
        self.network.undo_to(level - 1)
        self.store.open_level()
        self.store.cause = ASSUMED

    def _propagate(self) -> Outcome:
        self.supposed = self.store.top
        outcome = self.solver.propagate(self.limits, _BUDGET).decided()
        self.spent += self.solver.spent
        return outcome

    def news(self) -> list[tuple[int, int]]:
        """The facts about unknowns that the last propagation found, in order."""
        store = self.store
        found: list[tuple[int, int]] = []
        after: dict[int, int] = {}
        for entry in range(int(store.top) - ENTRY, self.supposed - 1, -ENTRY):
            cell = int(store.trail[entry + CELL])
            if cell in self.knowledge.numbers:
                old, new = int(store.trail[entry + OLD]), after.get(cell, int(store.state[cell]))
                found.append((cell, old & ~new if old > 0 else new))
                after[cell] = old
        return found[::-1]

    def trace(self, facts: Facts) -> Deduction:
        """How propagation came to these facts."""
        self._begin()
        for cell, payload in facts.items():
            self._follow(cell, payload, -1)
        self._walk(len(self.selectors))
        return Deduction(facts, sorted(self.used), self.premises)

    def refutation(self) -> Deduction:
        """How propagation has just failed."""
        self.traces_failure(len(self.selectors))
        return contradiction(sorted(self.used), self.premises)

    def traces_failure(self, most: int) -> bool:
        """Follows the failure back, unless that takes more than so many pieces."""
        store = self.store
        self._begin()
        last = int(store.top) - ENTRY
        failed, old = int(store.trail[last + CELL]), int(store.trail[last + OLD])
        self.links[last] = contradiction([], {})
        if failed in self.knowledge.numbers:
            self.links[last].cells = [failed]
        if old > 0:
            self._follow(failed, int(store.root[failed]) & ~old, last)
        else:
            self._follow(failed ^ 1, store.state[failed ^ 1], last)
        self.waiting.append((last, old if old > 0 else int(store.state[failed]), last))
        return self._walk(most)

    def chain(self) -> dict[int, Deduction]:
        """The last trace's facts by their entries. Any that settles its unknown says so."""
        store, links = self.store, self.links
        for entry, link in links.items():
            if not link.is_contradiction:
                cell, lost = int(store.trail[entry + CELL]), self.visited[entry]
                left = int(store.trail[entry + OLD]) & ~lost
                is_last = lost > 0 and single(left)
                link.facts = {cell: self.knowledge.start[cell] & ~left if is_last else lost}
                link.values = self.knowledge.values(cell, lost)
        return {entry: links[entry] for entry in sorted(links)}

    def _begin(self) -> None:
        self.waiting = []
        self.visited = {}
        self.links = {}
        self.used = set()
        self.premises = {}

    def _walk(self, most: int) -> bool:
        why = self.why
        while self.waiting:
            entry, needed, link = self.waiting.pop()
            needed = beyond(self.visited, entry, needed)
            if not needed:
                continue
            include(self.visited, entry, needed)
            if int(self.store.trail[entry + CELL]) in self.knowledge.numbers:
                link = entry
                if entry not in self.links:
                    self.links[entry] = Deduction({}, [], {})
            self.explained += 1
            if self.explained % _ENTRIES_A_CHECK == 0:
                self.limits.check()
            why.top = 0
            self.network.explain(why, entry, needed)
            for at in range(0, why.top, 2):
                self._follow(why.facts[at], why.facts[at + 1], link)
            if len(self.used) > most:
                return False
        return True

    def _follow(self, cell: int, payload: int, link: int) -> None:
        """Note a cited fact as a piece or a premise, or else queue the entries behind it."""
        if cell in self.pieces:
            if payload & ~ON:
                self.used.add(self.pieces[cell])
                if link >= 0:
                    extend_new(self.links[link].pieces, [self.pieces[cell]])
            return
        if link >= 0 and payload and cell in self.knowledge.numbers:
            include(self.links[link].premises, cell, payload)
        rest = beyond(self.given, cell, payload)
        if rest != payload:
            include(self.premises, cell, payload & ~rest)
        store = self.store
        if rest < 0:
            self._queue(store.entry_of(cell, rest), rest, link)
            return
        entry, after = int(store.last[cell]), int(store.state[cell])
        while rest and entry >= 0:
            old = int(store.trail[entry + OLD])
            if old & ~after & rest:
                self._queue(entry, old & ~after & rest, link)
                rest &= ~old
            entry, after = int(store.trail[entry + PREVIOUS]), old

    def _queue(self, entry: int, needed: int, link: int) -> None:
        if entry >= 0 and self.store.trail[entry + CAUSE] != ASSUMED:
            self.waiting.append((entry, needed, link))
