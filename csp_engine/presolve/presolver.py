"""Gives a stalled search the lemmas that each kind of reasoning finds."""

from __future__ import annotations

from typing import Final

from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.search import Search
from csp_engine.model.deadline import Deadline
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.elimination import Elimination
from csp_engine.presolve.merging import Merger
from csp_engine.presolve.parities import Parities
from csp_engine.presolve.reading import Reading
from csp_engine.presolve.residues import refute_by_residues
from csp_engine.presolve.rows import Effort, Finding
from csp_engine.presolve.tabu import TabuSearch, tabu_search
from csp_engine.propagators.lemmas.lemma import Lemma

_FUEL_A_STEP: Final = 400  # so each kind takes under a tenth of the time that the search has


class Presolver:
    """The settings are attributes, so that tests can force it all on a tiny puzzle."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.fuel = 0  # the most that a stall has taken, which is the measure of what it may spend
        self.fuel_for_relaxing = 16_000_000  # as to import HiGHS takes about that much
        self._known: set[object] = set()
        self._phases: dict[int, int] = {}
        self._tabu: TabuSearch | None = None
        self._has_settled = False

    def consult(
        self, fuel: int, objective: int | None, is_creeping: bool, deadline: Deadline
    ) -> bool:
        """Whether it found more than a bound.

        It reads the floor, where a lemma serves all that is left to search. If bounds are creeping
        further down and the floor shows nothing, it reads the present node.
        """
        search, store = self.search, self.search.store
        self.fuel = max(self.fuel, fuel)
        if len(search.network.propagators) == search.network.given:
            self._known.clear()
        is_below = store.level > search.floor
        floor = store.starts[search.floor + 1] if is_below else store.top
        lemmas = self._lemmas(Domains(store, floor), objective, deadline)
        if objective is None and not (lemmas or search.solutions) and search.is_whole:
            self._phases = self._colouring(deadline) or self._phases
        if lemmas or self._phases:
            search.back_to_floor()
            for x, value in self._phases.items():
                search.brancher.saved_phase[x] = value
        elif is_creeping and is_below:
            lemmas = self._lemmas(Domains(store, store.top), None, deadline)
        search.network.adopt(lemmas)
        return bool(lemmas) and self._has_settled

    def _lemmas(
        self, domains: Domains, objective: int | None, deadline: Deadline
    ) -> list[Propagator]:
        steps = self.fuel // _FUEL_A_STEP
        reading = Reading(self.search.network, domains, Effort(steps, deadline))
        merger = Merger(reading.rows)
        rows = merger.rows + [row for row in reading.rows if row.guard is not None]
        parities = Parities(rows, domains, Effort(4 * steps, deadline))
        elimination = Elimination(rows, domains, Effort(steps, deadline))
        findings = merger.findings + parities.findings() + elimination.findings()
        findings += refute_by_residues(reading.products, elimination, Effort(2 * steps, deadline))
        self._phases = {} if frozenset(parities.phases.items()) in self._known else parities.phases
        self._known.add(frozenset(parities.phases.items()))
        refutations = [each for each in findings if _refutes(each, domains)]
        if not refutations and self.fuel >= self.fuel_for_relaxing:
            from csp_engine.presolve.counting import argue_by_counting

            findings += argue_by_counting(rows, objective, domains, self.fuel // 4, deadline)
            refutations = [each for each in findings if _refutes(each, domains)]
        self._has_settled = bool(refutations)
        if refutations:
            findings = [min(refutations, key=lambda each: len(each.premises))]
        return [
            Lemma(domains.store, sorted(each.premises), each.claim)
            for each in findings
            if refutations or self._is_new(each)
        ]

    def _is_new(self, finding: Finding) -> bool:
        before = len(self._known)
        self._known.add((finding.name, finding.premises))
        return len(self._known) > before

    def _colouring(self, deadline: Deadline) -> dict[int, int]:
        self._tabu = self._tabu or tabu_search(self.search.network)
        return {} if self._tabu is None else self._tabu.run(self.fuel, deadline)


def _refutes(finding: Finding, domains: Domains) -> bool:
    return finding.claim is None and all(map(domains.holds, finding.premises))
