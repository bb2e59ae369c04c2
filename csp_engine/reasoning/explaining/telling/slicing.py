"""Only the deductions that some facts need, each with only the premises that it needs."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.reasoning.explaining.deducing.alone import GLANCE, NEAR
from csp_engine.reasoning.explaining.deducing.arguing import FUEL, MAX_CASES, Arguer
from csp_engine.reasoning.explaining.deducing.deductions import (
    ALONE,
    CAGE,
    CASES,
    CROSSING,
    INNIES,
    LAST_PLACE,
    LAST_VALUE,
    PLAIN,
    TOGETHER,
    Deduction,
    Facts,
    bits_of,
    include,
    include_all,
)
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.deducing.prover import fewest_facts
from csp_engine.reasoning.explaining.telling.graphs import GraphPatterns
from csp_engine.reasoning.subsets import minimal_subset
from csp_engine.solving.outcome import FAILURE, FIXPOINT

_MAX_SHORT_CUTS: Final = 600  # pieces to try


@final
class Slice:
    """Works back from what is wanted. A fact about a settled unknown is taken as its value.

    What it gives says nothing of hidden unknowns: that is folded into the deductions that use it.
    """

    def __init__(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.knowledge = knowledge = ladder.knowledge
        self.graphs = GraphPatterns(ladder)
        self.wanted: dict[int, Facts] = {}  # by deduction, the part of its facts that is needed
        self.is_hurried = False  # time ran out, so premises are left as they were found
        self.settled_at: dict[int, int] = {}
        for cell, history in knowledge.history.items():
            if history and cell != CONSTANT and knowledge.is_fixed(cell, knowledge.facts):
                self.settled_at[cell] = history[-1]

    def want(self, at: int) -> None:
        self.wanted[at] = self.knowledge.deductions[at].facts.copy()

    def want_facts(self, facts: Facts, now: int) -> Facts:
        """Gives the facts as they were established before this deduction, which may be stronger."""
        knowledge = self.knowledge
        stated: Facts = {}
        for cell, payload in facts.items():
            settled = self.settled_at.get(cell, now)
            sources = [(settled, payload)] if settled < now else self._sources(cell, payload, now)
            for at, part in sources:
                found = knowledge.about(knowledge.cells(cell)) if settled < now else {cell: part}
                include_all(self.wanted.setdefault(at, {}), found)
                include_all(stated, found)
        return stated

    def _sources(self, cell: int, payload: int, now: int) -> list[tuple[int, int]]:
        """The earlier deductions that gave a fact, and the part that each gave."""
        found: list[tuple[int, int]] = []
        for at in self.knowledge.history[cell]:
            made = self.knowledge.deductions[at].facts[cell]
            part = made & payload if payload > 0 else made if made >= payload else 0
            if part and at < now:
                found.append((at, part))
                if part < 0:
                    break
        return found

    def deductions(self) -> list[Deduction]:
        kept: list[Deduction] = []
        for at in range(len(self.knowledge.deductions) - 1, -1, -1):
            if at in self.wanted:
                kept.append(self.tightened(self.knowledge.deductions[at], self.wanted[at], at))
        return kept[::-1]

    def tightened(self, found: Deduction, wanted: Facts, now: int) -> Deduction:
        """A pattern is told in full, and anything else for the unknowns that are wanted."""
        knowledge = self.knowledge
        is_whole = found.pattern not in (PLAIN, CAGE, INNIES) or not found.premises
        facts = {
            cell: wanted[cell] if found.pattern == CROSSING else payload
            for cell, payload in found.facts.items()
            if cell in wanted or (is_whole and found.pattern != CROSSING)
            if not knowledge.is_hidden(cell)
        }
        deduction = Deduction(facts, found.pieces, found.premises.copy(), found.pattern)
        deduction.rung, deduction.size, deduction.bases = found.rung, found.size, found.bases
        deduction.cells, deduction.values, deduction.ways = found.cells, found.values, found.ways
        deduction.chain, deduction.cases = found.chain, found.cases
        is_folded = self._fold_hidden(deduction, now)
        try:
            if not self.is_hurried:
                self._simplify(deduction, now, is_folded)
        except OutOfTimeError:
            self.is_hurried = True
        deduction.premises = self.want_facts(deduction.premises, now)
        return deduction

    def _simplify(self, deduction: Deduction, now: int, is_folded: bool) -> None:
        if deduction.cases or deduction.chain:
            return
        self.graphs.recognise(deduction)
        if self._is_roundabout(deduction, now):
            self._take_short_cut(deduction, now)
        if is_folded or deduction.rung == CASES:
            self._argue(deduction, now, is_folded)
        elif deduction.pattern in (CAGE, INNIES):
            self._minimise_sum(deduction, now)
        elif deduction.pattern == PLAIN:
            self._minimise(deduction, now)

    def _is_roundabout(self, deduction: Deduction, now: int) -> bool:
        """Whether it gives one value, from values that have been ruled out."""
        knowledge, premises = self.knowledge, deduction.premises
        cell = next(iter(deduction.facts))
        return (
            deduction.is_simple
            and deduction.pattern in (PLAIN, LAST_VALUE, LAST_PLACE)
            and self.settled_at.get(cell) == now
            and deduction.facts.keys() <= set(knowledge.cells(cell))
            and not all(self.settled_at.get(other, now) < now for other in premises)
        )

    def _fold_hidden(self, deduction: Deduction, now: int) -> bool:
        """Puts in place of each premise about a hidden unknown the reasons for it."""
        knowledge = self.knowledge
        waiting, pieces = [(deduction.premises, now)], set(deduction.pieces)
        shown: Facts = {}
        seen: set[int] = set()
        while waiting:
            premises, then = waiting.pop()
            for cell, payload in premises.items():
                if not knowledge.is_hidden(cell):
                    include(shown, cell, payload)
                    continue
                for at, _ in self._sources(cell, payload, then):
                    if at not in seen:
                        seen.add(at)
                        pieces.update(knowledge.deductions[at].pieces)
                        waiting.append((knowledge.deductions[at].premises, at))
        if seen:
            deduction.pieces, deduction.premises = sorted(pieces), shown
            deduction.pattern, deduction.chain, deduction.cases = PLAIN, [], []
        return bool(seen)

    def _argue(self, deduction: Deduction, now: int, is_folded: bool) -> None:
        ladder, knowledge = self.ladder, self.knowledge
        cells = self._cells_of(deduction.pieces)
        known = knowledge.before([cell for cell in cells if not knowledge.is_hidden(cell)], now)
        include_all(deduction.premises, known)
        if is_folded and deduction.rung != CASES:
            self._fewest_pieces(deduction)
            deduction.rung = max(deduction.rung, TOGETHER if deduction.pieces[1:] else ALONE)
            self._minimise(deduction, now)
        is_ours = all(piece < len(ladder.every) for piece in deduction.pieces)
        if not (
            is_ours
            and Arguer(ladder.tracer, deduction, MAX_CASES, FUEL).succeeds(
                self._cells_of(deduction.pieces)
            )
        ):
            ladder.prover().use(deduction.pieces)
            core = ladder.prover().core(deduction.premises, deduction.facts)
            deduction.pieces, deduction.premises = core.pieces, core.premises

    def _cells_of(self, pieces: list[int]) -> list[int]:
        cells = self.ladder.alone.cells
        return list({cell: None for piece in pieces if piece < len(cells) for cell in cells[piece]})

    def _fewest_pieces(self, deduction: Deduction) -> None:
        def propagates(pieces: list[int]) -> bool:
            return self._propagates(pieces, deduction.premises, deduction.facts)

        def implies(pieces: list[int]) -> bool:
            self.ladder.prover().use(pieces)
            return self.ladder.prover().implies(deduction.premises, deduction.facts, GLANCE)

        is_enough = propagates if propagates(deduction.pieces) else implies
        deduction.pieces = minimal_subset(deduction.pieces, is_enough)

    def _propagates(self, pieces: list[int], premises: Facts, facts: Facts) -> bool:
        tracer = self.ladder.tracer
        if any(piece >= len(tracer.selectors) or tracer.is_impossible(piece) for piece in pieces):
            return False
        outcome = tracer.start(pieces, premises)
        return outcome is FAILURE or (outcome is FIXPOINT and tracer.holds(facts))

    def _minimise(self, deduction: Deduction, now: int) -> None:
        """By propagation if that is enough, since a search may find a reason that no one sees."""
        pieces, facts = deduction.pieces, deduction.facts

        def propagates(premises: Facts) -> bool:
            return self._propagates(pieces, premises, facts)

        def implies(premises: Facts) -> bool:
            return self.ladder.prover().implies(premises, facts, GLANCE)

        if not deduction.premises:
            return
        is_enough = propagates
        if not propagates(deduction.premises):
            self.ladder.prover().use(pieces)
            is_enough = implies
        deduction.premises = fewest_facts(self._groups(deduction, now), is_enough)

    def _minimise_sum(self, deduction: Deduction, now: int) -> None:
        """To what leaves the same combinations."""
        knowledge, cage = self.knowledge, self.ladder.alone.cages.behind(deduction)

        def is_enough(premises: Facts) -> bool:
            found = cage.deduce(knowledge, premises)
            include_all(found.facts, premises)
            return len(found.ways) == len(deduction.ways) and all(
                not lost & ~found.facts.get(cell, 0) for cell, lost in deduction.facts.items()
            )

        deduction.premises = fewest_facts(self._groups(deduction, now), is_enough)
        for cell, lost in cage.deduce(knowledge, deduction.premises).facts.items():
            if cell in deduction.facts:
                deduction.facts[cell] |= lost

    def _take_short_cut(self, deduction: Deduction, now: int) -> None:
        """If one piece gives its value from other values alone."""
        knowledge, alone = self.knowledge, self.ladder.alone
        cell = next(iter(deduction.facts))
        units = [unit for unit in alone.readers[cell] if alone.turns[unit] == NEAR]
        for unit in units if len(units) <= _MAX_SHORT_CUTS else []:
            pieces = alone.units[unit]
            settled = [c for c in alone.cells[pieces[0]] if self.settled_at.get(c, now) < now]
            premises = knowledge.about([c for c in settled if not knowledge.is_hidden(c)])
            if (
                premises
                and pieces[0] not in alone.cages.stated
                and self._propagates(pieces, premises, deduction.facts)
            ):
                deduction.pattern, deduction.pieces, deduction.premises = PLAIN, pieces, premises
                deduction.cells = []
                return

    def _groups(self, deduction: Deduction, now: int) -> list[Facts]:
        """The premises that may go one by one: values first, and the unknowns' own losses last."""
        settled: list[Facts] = []
        others: list[Facts] = []
        own: list[Facts] = []
        for cell, payload in deduction.premises.items():
            if self.settled_at.get(cell, now) < now:
                settled.append(self.knowledge.about(self.knowledge.cells(cell)))
            else:
                parts = bits_of(payload) if payload > 0 else [payload]
                (own if cell in deduction.facts else others).extend([{cell: p} for p in parts])
        return settled + others + own
