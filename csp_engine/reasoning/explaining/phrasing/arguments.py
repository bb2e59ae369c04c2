"""Chains and cases in words."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.reasoning.explaining.deducing import deductions as patterns
from csp_engine.reasoning.explaining.deducing.deductions import Case, Deduction, Facts, include_all
from csp_engine.reasoning.explaining.deducing.houses import House
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.phrasing.techniques import Techniques
from csp_engine.reasoning.explaining.telling.graphs import GraphPatterns
from csp_engine.reasoning.explaining.telling.steps import AT_A_POINT

_MAX_LINKS: Final = 24  # in a chain that is the whole argument
_MAX_LINKS_IN_SHORT: Final = 6
_FEW_CASES: Final = 6  # that are each told in full
_MAX_CASES: Final = 14  # that are each told at all
_ASIDES: Final = {
    patterns.BRANCH: "no branching",
    patterns.DEAD_END: "a dead end",
    patterns.WAY_ON: "the only way on",
    patterns.SMALL_LOOP: "no small loop",
    patterns.CLOSED_LOOP: "the loop is complete",
}


@final
class ArgumentWriter:
    def __init__(self, ladder: Ladder, techniques: Techniques) -> None:
        self.knowledge = ladder.knowledge
        self.techniques = techniques
        self.citer = techniques.citer
        self.names = techniques.names
        self.graphs = GraphPatterns(ladder)

    def chain(self, links: list[Deduction], most: int = _MAX_LINKS) -> list[str]:
        """A clause for each run of facts that have the same reason, and one for any failure."""
        knowledge, names = self.knowledge, self.names
        runs: list[tuple[Facts, str]] = []
        unsaid: list[int] = []  # the pieces behind facts that have no words
        for at, link in enumerate(links):
            link.pieces = next((each.pieces for each in links[at:] if each.pieces), [])
            self.graphs.recognise(link)
        # What is crossed off goes without saying, unless a clue turns on it.
        clues = [x for x in links if self._house(x) is None and x.pattern not in AT_A_POINT]
        read = {cell for link in clues for cell in link.premises}
        for link in links:
            cell = next(iter(link.facts))
            if cell == CONSTANT:
                continue
            if not names.is_speakable(cell):
                unsaid += link.pieces
                continue
            if link.pattern in (patterns.BRANCH, patterns.DEAD_END) and cell not in read:
                continue
            reason, unsaid = self._reason(link, cell, unsaid), []
            is_value = knowledge.is_fixed(cell, link.facts)
            if reason or is_value or cell in read:
                is_alike = bool(runs) and runs[-1][1] == reason
                if not is_alike or (
                    link.pattern != patterns.WAY_ON
                    and runs[-1][0].keys() & link.premises.keys() - {cell}
                ):
                    runs.append(({}, reason))
                include_all(runs[-1][0], link.facts)
        if len(runs) > most:
            runs = [({c: f[c] for c in f if knowledge.is_fixed(c, f)}, why) for f, why in runs]
        clauses = [names.words(f, {}) + f" ({why})" * bool(why) for f, why in runs if f]
        if len(clauses) > most:
            clauses[most - 2 : -1] = [f"{len(clauses) - most + 1} more things follow"]
        ends = [self._failure(link, unsaid) for link in links if link.is_contradiction]
        return clauses + ends

    def _house(self, link: Deduction) -> House | None:
        return self.citer.houses.get(link.pieces[0]) if len(link.pieces) == 1 else None

    def _reason(self, link: Deduction, cell: int, unsaid: list[int]) -> str:
        """Empty where a value is only crossed off."""
        knowledge, house, premises = self.knowledge, self._house(link), link.premises
        if house is None:
            return _ASIDES.get(link.pattern) or self.citer.cite(unsaid + link.pieces)
        taken = [
            knowledge.values(other, knowledge.state(other, premises))[0]
            for other in premises
            if other != cell and knowledge.is_fixed(other, premises)
        ]
        is_crossing = all(value in taken for value in link.values)
        if is_crossing and len(house.cells) > 2:
            return ""
        if is_crossing:
            return "" if self.citer.is_structure(house.piece) else self.citer.cite(link.pieces)
        # The chain may need only a part of a hidden single.
        own, view = house.cells.index(cell), house.view(premises)
        for at, bit in enumerate(house.bits[own]):
            has_rival = any(mask >> at & 1 for other, mask in enumerate(view) if other != own)
            if bit and not has_rival and view[own] >> at & 1:
                link.facts = {cell: knowledge.start[cell] & ~bit}
        item = self.names.items.get(cell)
        if item is not None and self.citer.is_structure(house.piece):
            return f"no other {item.category} can"
        return f"its only place in {self.citer.place(house.piece)}"

    def _failure(self, link: Deduction, unsaid: list[int]) -> str:
        techniques, pattern, house = self.techniques, link.pattern, self._house(link)
        if house is not None and len(house.cells) > 2:
            return self._unfilled(link, house)
        if pattern in (patterns.BRANCH, patterns.WAY_ON):
            verb = "branch" if pattern == patterns.BRANCH else "stop"
            return f"the line would {verb} at {techniques.point(link)}"
        if pattern == patterns.SMALL_LOOP:
            return f"a {techniques.loop(link)} would close"
        if pattern in patterns.OF_A_REGION:
            return techniques.misfit(link)
        if pattern == patterns.CUT_OFF:
            return techniques.parted(link)
        labels = self.citer.cite(unsaid + link.pieces)
        if len(self.citer.constraints(unsaid + link.pieces)) > 1 and " and " in labels:
            return f"{labels} cannot all be met"
        return f"{labels} cannot be met" if labels else "there is a contradiction"

    def _unfilled(self, link: Deduction, house: House) -> str:
        names, view, first = self.names, house.view(link.premises), house.cells[0]
        item = names.items.get(first) if self.citer.is_structure(house.piece) else None
        place = self.citer.place(house.piece)
        for at, mask in enumerate(view):
            if mask.bit_count() == 1 and view.count(mask) > 1:
                twins = [house.cells[at], house.cells[view.index(mask, at + 1)]]
                value = names.among(first, [house.values[mask.bit_length() - 1]])
                both = f"{names.subjects(twins, 'and')} would both take {value}"
                return both if item is not None else f"{both}, in {place}"
        for at, each in enumerate(house.values if len(house.values) == len(view) else []):
            if not any(mask >> at & 1 for mask in view):
                value = names.among(first, [each])
                if item is not None:
                    return f"no {item.category} is left for {value}"
                return f"{place} has no place for {value}"
        crowded = [cell for cell in house.cells if cell in link.premises]
        if len(crowded) == len(house.cells) or len(crowded) < 2:
            return (
                f"too few values are left for {place if item is None else f'each {item.category}'}"
            )
        return f"too few values are left for {names.subjects(crowded, 'and')}"

    def cases(self, cases: list[Case]) -> str:
        """The fewer they are, the more fully each is told."""
        count = sum([case.count() for case in cases])
        most = _MAX_LINKS if count <= _FEW_CASES else _MAX_LINKS_IN_SHORT
        if count == 1:
            return f"Suppose that {self._supposed(cases[0])}. Then {self._outcome(cases[0], most)}."
        depth = count if count <= _MAX_CASES else 2
        if len(cases) == 1:
            opening = (
                f"Suppose that {self._supposed(cases[0])}. Then {self._outcome(cases[0], most)}."
            )
            return " ".join([opening, *self._numbered(cases[0].cases, "", most, depth)])
        return " ".join(self._numbered(cases, "", most, depth))

    def _numbered(self, cases: list[Case], outer: str, most: int, depth: int) -> list[str]:
        sentences: list[str] = []
        for at, case in enumerate(cases[:_MAX_CASES], 1):
            outcome = self._outcome(case, most)
            if case.cases and depth == 1:
                outcome = joined(
                    [*self.chain(case.chain, most), f"each of {case.count()} further cases fails"]
                )
            sentences.append(f"Case {outer}{at}: if {self._supposed(case)}, then {outcome}.")
            sentences += (
                self._numbered(case.cases, f"{outer}{at}.", most, depth - 1) if depth > 1 else []
            )
        if len(cases) > _MAX_CASES:
            sentences.append(f"The other {len(cases) - _MAX_CASES} cases fail too.")
        return sentences

    def _supposed(self, case: Case) -> str:
        if not self.names.is_speakable(next(iter(case.supposed))):
            return "we take one of the ways that are left"
        return self.names.words(case.supposed, {})

    def _outcome(self, case: Case, most: int) -> str:
        if not case.chain and not case.cases:
            return "only a long search shows that nothing fits"
        choice = [f"there are {len(case.cases)} cases"] if case.cases else []
        return joined(self.chain(case.chain, most) + choice)


def joined(clauses: list[str]) -> str:
    return "; ".join([*clauses[:-1], f"and {clauses[-1]}"] if clauses[1:] else clauses)
