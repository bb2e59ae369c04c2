"""A plain sentence or two for each step."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.puzzle import STRUCTURE, Constraint
from csp_engine.model.walking import scope_of
from csp_engine.reasoning.explaining.knowledge import ALONE, CASES, Facts, Link, include
from csp_engine.reasoning.explaining.ladder import Ladder
from csp_engine.reasoning.explaining.naming import Names, listed
from csp_engine.reasoning.explaining.steps import CROSSING, GIVEN, LAST_PLACE, LAST_VALUE, Inference

_MAX_LABELS: Final = 5
_MAX_CLAUSES: Final = 8
_MAX_NEEDS: Final = 12
_MAX_LINKS: Final = 6


@final
class StepWriter:
    def __init__(self, ladder: Ladder) -> None:
        self.owners = ladder.pieces.owners
        self.knowledge = ladder.knowledge
        self.names = Names(ladder)
        self.scopes = ladder.pieces.scopes + [scope_of(each.condition) for each in ladder.extra]
        self.granted = ladder.pieces.taken_for_granted(ladder.extra)

    def uses(self, step: Inference) -> list[Constraint]:
        pieces = step.pieces + step.folded
        if self.granted and step.shape != GIVEN:
            numbers = [number for piece in pieces for number in self.scopes[piece]]
            numbers += [self.knowledge.numbers[c] for c in step.needs | step.facts if c != CONSTANT]
            pieces += [self.granted[number] for number in numbers if number in self.granted]
        return self._constraints(pieces)

    def _constraints(self, pieces: list[int]) -> list[Constraint]:
        """The author's, each once. A question's own selector is none of them."""
        count = len(self.owners)
        return list({self.owners[piece]: None for piece in pieces if 0 <= piece < count})

    def text(self, step: Inference, claim: str | None) -> str:
        """With a `claim`, the step ends in that rather than in a contradiction."""
        result = claim or listed(self.names.words(step.facts), "and")
        if step.shape == GIVEN:
            if len(step.facts) > _MAX_CLAUSES:
                return f"We start from what is given about {self._count(step.facts)} unknowns."
            return f"We are told that {result}."
        if step.shape == CROSSING and len(step.needs) + len(step.pieces) > _MAX_LABELS:
            return f"Crossing off what is taken, {result}."
        if step.shape == LAST_PLACE:
            return self._last_place(step)
        if step.shape == LAST_VALUE:
            return self._last_value(step, result)
        if step.rung == CASES:
            return self._cases(step, result)
        if step.chain:
            return self._supposition(step, result)
        labels = self._labels(step.pieces)
        if not result:
            verb = "cannot be met" if step.rung == ALONE else "cannot all be met"
            return self._since(step.needs, f"{labels} {verb}: there is no solution")
        if not labels:
            return self._since(step.needs, result)
        if not step.needs:
            return f"By {labels}, {result}."
        return self._since(step.needs, f"by {labels}, {result}")

    def _since(self, needs: Facts, result: str) -> str:
        if len(needs) > _MAX_NEEDS:
            return f"Take what we know of {self._count(needs)} unknowns: {result}."
        return f"{self._known(needs)}, so {result}." if needs else f"{result}."

    def _known(self, needs: Facts) -> str:
        return listed(self.names.words(needs), "and")

    def _count(self, facts: Facts) -> int:
        return len({self.knowledge.numbers[cell] for cell in facts})

    def _last_place(self, step: Inference) -> str:
        names = self.names
        cell = next(iter(step.facts))
        value, item = names.value(cell, step.facts), names.item(cell)
        # That the other places are filled goes without saying.
        telling = {
            other: lost
            for other, lost in step.needs.items()
            if not self.knowledge.is_fixed(other, step.needs)
            or names.value(other, step.needs) == value
        }
        owner = self.owners[step.pieces[0]]
        if item is not None and owner.role == STRUCTURE:
            result = f"the only {item.category} left for {value} is {names.subject(cell)}"
        else:
            result = f"the only place left for {value} in {_quoted(owner)} is {names.subject(cell)}"
        return self._since(telling, result) if telling else f"T{result[1:]}."

    def _last_value(self, step: Inference, result: str) -> str:
        cell = next(iter(step.facts))
        others = {other: lost for other, lost in step.needs.items() if other != cell}
        own = self.names.words({cell: step.needs[cell]}) if cell in step.needs else []
        reasons = listed(own + self.names.words(others), "and")
        if self.owners[step.pieces[0]].role == STRUCTURE and not step.folded:
            return f"{reasons}, so {result}."
        return f"{reasons}, so by {self._labels(step.pieces + step.folded)}, {result}."

    def _cases(self, step: Inference, result: str) -> str:
        labels = self._labels(step.pieces)
        if not result:
            return f"By case analysis, there is no solution: {labels} cannot all be met."
        return f"Nothing simpler helps here. Trying every case of {labels} shows that {result}."

    def _supposition(self, step: Inference, result: str) -> str:
        links = self._links(step.chain[:-1])
        then = "Then"
        if len(links) > _MAX_LINKS:
            values = self._links([link for link in step.chain[:-1] if link.settled])
            then, links = "Then, in short,", values or links
        if len(links) > _MAX_LINKS:
            skipped = len(links) - _MAX_LINKS + 1
            links = [*links[: _MAX_LINKS - 2], f"{skipped} more things follow", links[-1]]
        broken = self._labels([step.chain[-1].piece])
        ending = f"{broken} cannot be met" if broken else "there is a contradiction"
        chain = f"{'; '.join(links)}; and {ending}" if links else ending
        opening = f"{self._known(step.needs)}. " if 0 < len(step.needs) <= _MAX_CLAUSES else ""
        if CONSTANT in step.facts:
            return f"{opening}Now {chain}: there is no solution."
        return f"{opening}Suppose that {self._denial(step)}. {then} {chain}. So {result}."

    def _denial(self, step: Inference) -> str:
        cell, payload = step.supposed
        if payload > 0:
            return self.names.words({cell: self.knowledge.start[cell] & ~payload})[0]
        value = self.names.value(cell, {cell: payload - 1})
        return f"{self.names.subject(cell)} {self.names.verb(cell, True)} {value}"

    def _links(self, chain: list[Link]) -> list[str]:
        """A clause for each run of facts that one piece gives."""
        clauses: list[str] = []
        facts: Facts = {}
        for place, link in enumerate(chain):
            include(facts, link.cell, link.payload)
            if link.settled:
                include(facts, link.cell, link.settled)
            if place + 1 == len(chain) or chain[place + 1].piece != link.piece:
                words, label = listed(self.names.words(facts), "and"), self._labels([link.piece])
                clauses.append(f"{words} ({label})" if label else words)
                facts = {}
        return clauses

    def _labels(self, pieces: list[int]) -> str:
        labels = list({_quoted(constraint): None for constraint in self._constraints(pieces)})
        if len(labels) > _MAX_LABELS:
            more = len(labels) - _MAX_LABELS + 2
            labels = [*labels[: _MAX_LABELS - 2], f"{more} more rules and clues"]
        return listed(labels, "and")


def _quoted(constraint: Constraint) -> str:
    return f'"{constraint.label.text()}"'
