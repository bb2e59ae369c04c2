"""Propagation without search or learning, and the way back from its results to their premises."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.bits import single
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import (
    ASSUMED,
    CAUSE,
    CELL,
    CONSTANT,
    ENTRY,
    OLD,
    PREVIOUS,
    opposite,
    opposite_cell,
)
from csp_engine.reasoning.explaining.knowledge import (
    Deduction,
    Facts,
    Knowledge,
    Link,
    beyond,
    include,
)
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
        self.selectors = [int(selector.cell) for selector in solver.selectors]
        self.pieces = {selector: piece for piece, selector in enumerate(self.selectors)}
        self.why = Reason(solver.store)
        self.supposed = 0  # where on the trail the consequences start
        self.explained = 0
        # The walk in progress. Entries wait with their needed part and the link that they serve.
        self.waiting: list[tuple[int, int, int]] = []
        self.visited: Facts = {}
        self.blamed: dict[int, int] = {}
        self.used: set[int] = set()
        self.premises: Facts = {}

    def is_impossible(self, piece: int) -> bool:
        return self.store.root[self.selectors[piece]] & ON == 0

    def start(self, pieces: list[int], facts: Facts) -> Outcome:
        """Propagate these pieces and facts on level 1. Gives how that ended."""
        self._open(1)
        for piece in pieces:
            self.store.impose(self.selectors[piece], ON, 0)
        for cell, payload in facts.items():
            self.store.impose(opposite_cell(cell, payload), opposite(payload), 0)
        return self._propagate()

    def deny(self, cell: int, payload: int) -> Outcome:
        """Suppose on level 2 that an open fact is false. Gives how propagation ended."""
        self._open(2)
        self.store.impose(cell, payload, 0)
        return self._propagate()

    def _open(self, level: int) -> None:
        self.network.undo_to(level - 1)
        self.store.open_level()
        self.store.cause = ASSUMED

    def _propagate(self) -> Outcome:
        self.supposed = self.store.top
        return self.solver.propagate(self.limits, _BUDGET).decided()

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

    def trace(self, cell: int, payload: int) -> Deduction:
        """How the last propagation came to a fact."""
        self._begin()
        self._follow(cell, payload, -1)
        self._walk(len(self.selectors))
        return Deduction(cell, payload, sorted(self.used), self.premises)

    def trace_failure(self, cell: int, payload: int, most: int) -> Deduction | None:
        """The fact whose denial just failed, unless that took more than so many pieces."""
        store = self.store
        self._begin()
        last = int(store.top) - ENTRY
        failed, old = int(store.trail[last + CELL]), int(store.trail[last + OLD])
        if old > 0:
            self._follow(failed, int(store.root[failed]) & ~old, last)
        else:
            self._follow(failed ^ 1, store.state[failed ^ 1], last)
        self.waiting.append((last, old if old > 0 else int(store.state[failed]), last))
        if not self._walk(most):
            return None
        deduction = Deduction(cell, payload, sorted(self.used), self.premises)
        for entry in sorted(self.visited):
            changed = int(store.trail[entry + CELL])
            if entry != last and changed in self.knowledge.numbers:
                link = Link(changed, self.visited[entry], self.blamed.get(entry, -1))
                left = int(store.trail[entry + OLD]) & ~link.payload
                if link.payload > 0 and single(left):
                    link.settled = self.knowledge.start[changed] & ~left
                deduction.chain.append(link)
        deduction.chain.append(Link(CONSTANT, 1, self.blamed.get(last, -1)))
        return deduction

    def _begin(self) -> None:
        self.waiting = []
        self.visited = {}
        self.blamed = {}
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
                self.blamed.setdefault(link, self.pieces[cell])
            return
        rest = beyond(self.knowledge.facts, cell, payload)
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
