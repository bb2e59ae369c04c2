"""A whole explanation, a hint, or the reasons for one claim."""

from __future__ import annotations

from typing import final

from csp_engine.kernel.store import CONSTANT
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.model.expressions import EQUAL, Expr
from csp_engine.model.labels import Label
from csp_engine.model.logic import negate
from csp_engine.model.puzzle import RULE, Constraint, Puzzle
from csp_engine.model.walking import scope_of
from csp_engine.reasoning.explaining.deducing.alone import GLANCE
from csp_engine.reasoning.explaining.deducing.deductions import (
    CASES,
    Deduction,
    Facts,
    contradiction,
)
from csp_engine.reasoning.explaining.deducing.ladder import CONTRADICTED, UNFINISHED, Ladder
from csp_engine.reasoning.explaining.deducing.outlook import BRIEF
from csp_engine.reasoning.explaining.deducing.prover import IMPLIED
from csp_engine.reasoning.explaining.telling.slicing import Slice
from csp_engine.reasoning.explaining.telling.steps import Grouper, Inference
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import UNLIMITED


@final
class Narrator:
    """Call one of `whole`, `hint` and `why`. When time runs out, they tell what was found."""

    def __init__(self, puzzle: Puzzle, limits: Limits, claim: object) -> None:
        self.claim = claim
        sides = [] if claim is None else [negate(claim), claim]
        self.ladder = Ladder(puzzle, limits, [Constraint(s, RULE, Label(""), None) for s in sides])
        self.knowledge = self.ladder.knowledge
        self.told: list[Deduction] = []
        self.is_cut_short = False
        self.holds: bool | None = None  # whether the claim is true, if that follows
        self.ends_in_claim = False  # whether the last step's contradiction stands for the claim

    def whole(self) -> list[Inference]:
        try:
            self.ladder.climb()
        except OutOfTimeError:
            self.is_cut_short = True
        return self._tell_all()

    def hint(self) -> list[Inference]:
        """The steps to the next value, or to the next fact that takes some thought."""
        ladder, deductions = self.ladder, self.knowledge.deductions
        seen = 0
        try:
            if not ladder.outlook().first(1, BRIEF) and ladder.outlook().is_exhausted:
                ladder.verdict = CONTRADICTED
                return self._conclude(
                    ladder.supposer.refutation() or ladder.by_cases({CONSTANT: 1})
                )
            while ladder.verdict == UNFINISHED:
                ladder.advance()
                for at in range(seen, len(deductions)):
                    if self._is_news(deductions[at]):
                        return self._tell_one(at)
                seen = len(deductions)
        except OutOfTimeError:
            self.is_cut_short = True
            return []
        rest = [at for at, each in enumerate(deductions) if self._is_worth_telling(each)]
        return self._tell_one(rest[0]) if rest else []

    def why(self) -> list[Inference]:
        """The steps that show the claim to be true, or false."""
        try:
            proof = self._settle_claim()
        except OutOfTimeError:
            self.is_cut_short = True
            return []
        if proof is None:
            return self._tell_all() if self.knowledge.is_contradicted else []
        self.ends_in_claim = True
        steps = self._conclude(proof)
        claim = self.claim
        is_value = isinstance(claim, Expr) and claim.op == EQUAL and claim.depth == 2
        if self.holds and is_value and len(proof.pieces) == len(proof.premises) == 1:
            self.ends_in_claim = False  # the step before has just said it
            return steps[:-1]
        return steps

    def _settle_claim(self) -> Deduction | None:
        ladder, knowledge, alone = self.ladder, self.knowledge, self.ladder.alone
        scope = scope_of(self.claim)
        cells = [cell for number in scope for cell in knowledge.cells(knowledge.xs[number])]
        proof = self._decide([], {}, GLANCE)
        for unit in sorted({unit for cell in cells for unit in alone.readers[cell]}):
            proof = proof or self._decide(alone.units[unit], {}, GLANCE)
        known: Facts = {}
        while proof is None and ladder.verdict == UNFINISHED:
            ladder.advance()
            if knowledge.about(cells) != known and not knowledge.is_contradicted:
                known = knowledge.about(cells)
                proof = self._decide([], known, GLANCE)
        if proof is None and not knowledge.is_contradicted:
            proof = self._decide(ladder.every, knowledge.facts.copy(), UNLIMITED)
            if proof is not None:
                proof.rung = CASES
        return proof

    def _decide(self, pieces: list[int], facts: Facts, slices: int) -> Deduction | None:
        """The contradiction between these and one side of the claim, if there is one."""
        prover = self.ladder.prover()
        for side in range(2):
            used = [len(self.ladder.every) + side, *pieces]
            prover.use(used)
            if prover.ask(facts, CONSTANT, 1, slices) == IMPLIED:
                self.holds = side == 0
                return contradiction(used, facts)
        return None

    def is_outright(self, deduction: Deduction) -> bool:
        """Whether it only repeats constraints that are each on one unknown."""
        scopes, pieces = self.ladder.pieces.scopes, deduction.pieces
        return bool(pieces) and all(p < len(scopes) and len(scopes[p]) == 1 for p in pieces)

    def _is_worth_telling(self, deduction: Deduction) -> bool:
        is_shown = not all(self.knowledge.is_hidden(cell) for cell in deduction.facts)
        return is_shown and not self.is_outright(deduction)

    def _is_news(self, deduction: Deduction) -> bool:
        knowledge, facts = self.knowledge, deduction.facts
        settles = any(knowledge.is_fixed(c, facts) and not knowledge.is_hidden(c) for c in facts)
        return self._is_worth_telling(deduction) and (settles or not deduction.is_simple)

    def _tell_all(self) -> list[Inference]:
        knowledge = self.knowledge
        if knowledge.is_contradicted:
            return self._tell_one(knowledge.history[CONSTANT][0])
        part = Slice(self.ladder)
        shown = knowledge.about([c for c in self.ladder.cells if not knowledge.is_hidden(c)])
        wanted = part.want_facts(shown, len(knowledge.deductions))
        return self._group(part, wanted, None)

    def _tell_one(self, at: int) -> list[Inference]:
        part, knowledge = Slice(self.ladder), self.knowledge
        part.want(at)
        return self._group(part, knowledge.deductions[at].facts, None)

    def _conclude(self, proof: Deduction) -> list[Inference]:
        part = Slice(self.ladder)
        last = part.tightened(proof, proof.facts, len(self.knowledge.deductions))
        proof.premises = last.premises
        return self._group(part, last.premises, last)

    def _group(self, part: Slice, wanted: Facts, ending: Deduction | None) -> list[Inference]:
        self.told = part.deductions()
        grouper = Grouper(self.ladder)
        for deduction in self.told:
            grouper.add(deduction)
        grouper.spell_out({cell: lost for cell, lost in wanted.items() if cell != CONSTANT})
        if ending is not None:
            grouper.add(ending)
            self.told += [ending] if ending.rung == CASES else []
        return grouper.steps
