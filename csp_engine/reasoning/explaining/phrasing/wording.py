"""A plain sentence or two for each step."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.puzzle import Constraint
from csp_engine.model.walking import scope_of
from csp_engine.reasoning.explaining.deducing.deductions import (
    ALONE,
    CASES,
    CROSSING,
    GIVEN,
    LAST_PLACE,
    LAST_VALUE,
    Deduction,
    Facts,
)
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.phrasing.arguments import ArgumentWriter, joined
from csp_engine.reasoning.explaining.phrasing.citing import Citer
from csp_engine.reasoning.explaining.phrasing.lists import sentence
from csp_engine.reasoning.explaining.phrasing.naming import Names
from csp_engine.reasoning.explaining.phrasing.techniques import Techniques
from csp_engine.reasoning.explaining.telling.steps import Inference

_MAX_GIVENS: Final = 8
_MAX_NEEDS: Final = 150  # characters
_MAX_LOSERS: Final = 3


@final
class StepWriter:
    def __init__(self, ladder: Ladder) -> None:
        self.knowledge = ladder.knowledge
        self.names = Names(ladder)
        self.citer = Citer(ladder, self.names)
        self.techniques = Techniques(ladder, self.citer)
        self.arguments = ArgumentWriter(ladder, self.techniques)
        self.scopes = ladder.pieces.scopes + [scope_of(each.condition) for each in ladder.extra]
        self.before: Facts = {}
        self.after: Facts = {}
        self.granted = ladder.pieces.taken_for_granted(ladder.extra)

    def uses(self, step: Inference) -> list[Constraint]:
        pieces = step.pieces + [each.pieces[0] for each in step.crossings]
        if self.granted and step.pattern != GIVEN:
            numbers = [number for piece in pieces for number in self.scopes[piece]]
            numbers += [self.knowledge.numbers[c] for c in step.needs | step.facts if c != CONSTANT]
            pieces += [self.granted[number] for number in numbers if number in self.granted]
        return self.citer.constraints(pieces)

    def text(self, step: Inference, before: Facts, after: Facts, claim: str | None) -> str:
        """Given the reader's pencil marks around the step. A `claim` stands for a contradiction."""
        first, names = step.parts[0], self.names
        self.before, self.after = before, after
        if step.pattern == GIVEN:
            if (count := len({self.knowledge.numbers[cell] for cell in step.facts})) > _MAX_GIVENS:
                return f"We start from the {count} values that are given."
            return f"We are told that {names.words(step.facts)}."
        if step.pattern in (LAST_PLACE, LAST_VALUE) and next(iter(first.facts)) in names.items:
            return self._last_item(step)
        name = self.techniques.name(first)
        texts: list[str] = []
        for part in step.parts:
            names.near = self.citer.near(part.pieces)
            result = claim or self._result(part)
            if name is None or part.is_contradiction:
                texts.append(self._plain(part, self._known(step, part), result))
                continue
            known = names.words(part.premises, before)
            clause = self.techniques.clause(part, step.crossings, known, result)
            many = "s" * (len(step.parts) > 1 and name.endswith(("single", "sum")))
            texts.append(
                sentence(clause) if texts else f"{name[0].upper()}{name[1:]}{many}: {clause}."
            )
        return " ".join(texts)

    def _known(self, step: Inference, part: Deduction) -> Facts:
        """The values that were crossed off, or else what takes them, as in a logic grid."""
        if self.names.items:
            return step.needs
        crossings = [
            each for each in step.crossings if not each.facts.keys().isdisjoint(part.premises)
        ]
        sources = {cell: lost for each in crossings for cell, lost in each.premises.items()}
        is_long = len(self.names.words(part.premises, self.before)) > _MAX_NEEDS // 2
        return sources if is_long and 0 < len(sources) <= 2 < len(part.facts) else part.premises

    def _result(self, found: Deduction) -> str:
        """Where one value has left many cells of a house, the places that it still has."""
        knowledge, names, facts = self.knowledge, self.names, found.facts
        if found.is_contradiction:
            return ""
        lost = [knowledge.values(c, p) for c, p in facts.items() if p > 0 and c not in names.items]
        is_one_value = len(facts) > _MAX_LOSERS and lost == [each[:1] for each in lost[:1]] * len(
            facts
        )
        for house in self.citer.houses.values() if lost and is_one_value else []:
            if facts.keys() <= set(house.cells) and len(house.cells) == len(house.values):
                bit, view = 1 << house.values.index(lost[0][0]), house.view(self.after)
                left = [cell for at, cell in enumerate(house.cells) if view[at] & bit]
                if 1 < len(left) < len(facts) or len(facts) > 3 * _MAX_LOSERS * len(left):
                    value, places = names.among(house.cells[0], lost[0]), names.subjects(left, "or")
                    return f"{value} can only go at {places}{self.citer.within(house.piece)}"
        news = {
            cell: (lost & ~self.before.get(cell, 0) or lost)
            if lost > 0 and not knowledge.is_fixed(cell, facts)
            else lost
            for cell, lost in facts.items()
        }
        return names.words(facts if names.items else news, None if found.cases else self.after)

    def _plain(self, found: Deduction, known: Facts, result: str) -> str:
        labels = self.citer.cite(found.pieces)
        if found.cases:
            return self._by_cases(found, result)
        if found.rung == CASES and not found.chain:
            ending = result or "there is no solution"
            return f"Only a long search of the cases, by {labels}, shows that {ending}."
        chain = self.arguments.chain(found.chain)
        if len(chain) > 1 or (chain and not result):
            ending = f". So {result}" if result else ": there is no solution"
            is_said = bool(result) and chain[-1].startswith(f"{result} (")
            return sentence(
                f"{self._since(known) or 'now '}{joined(chain)}{ending * (not is_said)}"
            )
        if found.pattern == CROSSING and len(found.pieces) > 1:
            return f"Crossing off what is taken, {result}."
        if not result:
            verb = "cannot be met" if len(found.pieces) == 1 else "cannot all be met"
            text = f"{labels} {verb}: there is no solution" if labels else "there is no solution"
        else:
            is_obvious = found.rung == ALONE and all(map(self.citer.is_structure, found.pieces))
            text = result if not labels or (is_obvious and known) else f"by {labels}, {result}"
        return sentence(self._since(known) + text)

    def _since(self, known: Facts) -> str:
        words = self.names.words(known, self.before)
        if len(words) > _MAX_NEEDS:
            return "given what is marked so far, "
        return words and f"{words}, so "

    def _by_cases(self, found: Deduction, result: str) -> str:
        knowledge, cases = self.knowledge, found.cases
        is_open = any(case.cases or not case.chain for case in cases) or len(cases) > 1
        parts = ["Only cases will do."] if found.rung == CASES and is_open else []
        cell = next(iter(cases[0].supposed))
        if cell in found.premises and cell in found.facts and knowledge.is_fixed(cell, found.facts):
            parts.append(sentence(self.names.words({cell: found.premises[cell]}, self.before)))
        if clauses := self.arguments.chain(found.chain):
            parts.append(sentence(f"now {joined(clauses)}"))
        return " ".join(
            [*parts, self.arguments.cases(cases), f"So {result or 'there is no solution'}."]
        )

    def _last_item(self, step: Inference) -> str:
        names, knowledge, found = self.names, self.knowledge, step.parts[0]
        cell = next(iter(found.facts))
        value, subject = names.value(cell, found.facts), names.subject(cell)
        if step.pattern == LAST_VALUE:
            sources = {source: 0 for each in step.crossings for source in each.premises}
            taken = names.words({source: step.needs[source] for source in sources})
            if not taken:
                return sentence(f"only {value} is left for {subject}")
            own = f"{names.words({cell: step.needs[cell]})}; " if cell in step.needs else ""
            return sentence(f"{own}{taken}, so {names.words(found.facts)}")
        # That the other places are filled goes without saying.
        telling = {
            other: lost
            for other, lost in step.needs.items()
            if not knowledge.is_fixed(other, step.needs) or names.value(other, step.needs) == value
        }
        kind = names.items[cell].category
        if not self.citer.is_structure(found.pieces[0]):
            kind = f"one of {self.citer.cite(found.pieces)}"
        return sentence(f"{self._since(telling)}the only {kind} left for {value} is {subject}")
