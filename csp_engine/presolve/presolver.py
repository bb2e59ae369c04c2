"""Gives a stalled search the lemmas that each kind of reasoning finds."""

from __future__ import annotations

from typing import Final

from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.search import Search
from csp_engine.model.deadline import Deadline
from csp_engine.presolve.colouring import Colouring
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.elimination import Elimination
from csp_engine.presolve.merging import Merger
from csp_engine.presolve.parities import Parities
from csp_engine.presolve.reading import LinearView
from csp_engine.presolve.residues import refute_by_residues
from csp_engine.presolve.rows import Effort, Finding, Goal
from csp_engine.propagators.lemmas.lemma import Lemma

_FUEL_A_STEP: Final = 3000  # so that all the kinds take about a tenth of the time
_FEWEST_STEPS: Final = 30_000
_MOST_PARTS: Final = 3


class Presolver:
    """The settings are attributes, so that tests can force it all on a tiny puzzle."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.allowance = (
            0  # the most that a stall has taken, which is the measure of what it may spend
        )
        self.fuel_for_relaxing = 16_000_000  # as to import HiGHS takes about that much
        self._known: set[object] = set()
        self._phases: dict[int, int] = {}
        self._colouring: Colouring | None = None
        self._has_refuted = False

    def consult(
        self, fuel: int, objective: int | None, is_creeping: bool, deadline: Deadline
    ) -> bool:
        """Whether it found that some part of the search has no solution.

        The higher the level that it reads, the more a lemma serves. So it reads the root or the
        assumptions, and failing that the floor, and then the present node if bounds creep there.
        """
        search, store = self.search, self.search.store
        self.allowance = max(self.allowance, fuel)
        if len(search.network.propagators) == search.network.given:
            self._known.clear()
        top = min(search.floor, 0 if search.is_whole else 1)
        for level in sorted({top, search.floor, store.level if is_creeping else top}):
            moment = store.starts[level + 1] if level < store.level else store.top
            lemmas = self._lemmas(Domains(store, moment), objective, deadline)
            if level == 0 and objective is None and not (lemmas or search.solutions):
                self._colouring = self._colouring or Colouring(search.network)
                self._phases = self._colouring.solution(self.allowance, deadline) or self._phases
            if level <= search.floor and (lemmas or self._phases):
                search.back_to_floor()
                search.brancher.prefer(self._phases)
                break
        search.network.adopt(lemmas)
        return self._has_refuted

    def _lemmas(
        self, domains: Domains, objective: int | None, deadline: Deadline
    ) -> list[Propagator]:
        steps = _FEWEST_STEPS + self.allowance // _FUEL_A_STEP
        reading = LinearView(self.search.network, domains, Effort(2 * steps, deadline))
        merger = Merger(reading.rows)
        rows = merger.rows + [row for row in reading.rows if row.guard is not None]
        parities = Parities(rows, domains, Effort(2 * steps, deadline))
        elimination = Elimination(rows, domains, Effort(steps, deadline))
        findings = merger.findings + parities.findings() + elimination.findings()
        findings += refute_by_residues(reading.products, elimination, Effort(2 * steps, deadline))
        self._phases = {} if frozenset(parities.phases.items()) in self._known else parities.phases
        self._known.add(frozenset(parities.phases.items()))
        refutations = [each for each in findings if _refutes(each, domains)]
        if not refutations and self.allowance >= self.fuel_for_relaxing:
            from csp_engine.presolve.counting import argue_by_counting

            for goal in self._goals(objective):
                findings += argue_by_counting(rows, goal, domains, self.allowance // 4, deadline)
            refutations = [each for each in findings if _refutes(each, domains)]
        self._has_refuted = bool(refutations)
        if refutations:
            findings = [min(refutations, key=lambda each: len(each.premises))]
        return [
            Lemma(domains.store, sorted(each.premises), each.claim)
            for each in findings
            if refutations or self._is_new(each)
        ]

    def _goals(self, objective: int | None) -> list[Goal | None]:
        """The objective, and its parts if they are few, as each of those is a whole number too."""
        if objective is None:
            return [None]
        store, cheapest = self.search.store, self.search.variables.hints
        parts = cheapest.items() if 1 < len(cheapest) <= _MOST_PARTS else []
        return [(objective, 1), *[(x, 1 if best <= store.lo(x) else -1) for x, best in parts]]

    def _is_new(self, finding: Finding) -> bool:
        before = len(self._known)
        self._known.add((finding.name, finding.premises))
        return len(self._known) > before


def _refutes(finding: Finding, domains: Domains) -> bool:
    return finding.claim is None and all(map(domains.holds, finding.premises))
