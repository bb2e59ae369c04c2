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
from csp_engine.reasoning.explaining.alone import GLANCE
from csp_engine.reasoning.explaining.knowledge import ALONE, CASES, Deduction, Facts
from csp_engine.reasoning.explaining.ladder import CONTRADICTED, UNFINISHED, Ladder
from csp_engine.reasoning.explaining.prover import IMPLIED
from csp_engine.reasoning.explaining.slicing import Slice
from csp_engine.reasoning.explaining.steps import Grouper, Inference, is_given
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
            ladder.prover().use(ladder.every)
            if not ladder.prover().is_consistent({}):
                ladder.verdict = CONTRADICTED
                return self._conclude(ladder.refutation())
            while ladder.verdict == UNFINISHED:
                ladder.advance()
                for at in range(seen, len(deductions)):
                    if self._is_news(at):
                        return self._tell_one(at)
                seen = len(deductions)
        except OutOfTimeError:
            self.is_cut_short = True
            return []
        news = [at for at, each in enumerate(deductions) if not is_given(ladder, each)]
        return self._tell_one(news[0]) if news else []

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
        ladder, knowledge = self.ladder, self.knowledge
        scope = scope_of(self.claim)
        cells = [cell for number in scope for cell in knowledge.cells(knowledge.xs[number])]
        near = sorted({piece for cell in cells for piece in ladder.alone.readers[cell]})
        proof = self._decide([], {}, GLANCE)
        for piece in near:
            proof = proof or self._decide([piece], {}, GLANCE)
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
                return Deduction(CONSTANT, 1, used, facts)
        return None

    def _is_news(self, at: int) -> bool:
        knowledge = self.knowledge
        deduction = knowledge.deductions[at]
        if is_given(self.ladder, deduction):
            return False
        if deduction.rung != ALONE or deduction.size > 1:
            return True
        is_last = knowledge.history[deduction.cell][-1] == at
        return is_last and knowledge.is_fixed(deduction.cell, knowledge.facts)

    def _tell_all(self) -> list[Inference]:
        knowledge = self.knowledge
        if knowledge.is_contradicted:
            return self._tell_one(knowledge.history[CONSTANT][0])
        part = Slice(self.ladder)
        shown = knowledge.about([cell for cell in self.ladder.cells if self.ladder.is_shown(cell)])
        return self._group(part, [], part.want_facts(shown, len(knowledge.deductions)))

    def _tell_one(self, at: int) -> list[Inference]:
        """A deduction, and those that were made with it from the same premises."""
        part, deductions = Slice(self.ladder), self.knowledge.deductions
        for other in range(at, len(deductions)):
            if deductions[other].premises is deductions[at].premises:
                part.want(other)
        return self._group(part, [], {deductions[at].cell: deductions[at].payload})

    def _conclude(self, proof: Deduction) -> list[Inference]:
        part = Slice(self.ladder)
        last = part.tightened(proof, 1, len(self.knowledge.deductions))
        last.size = 2  # so that nothing is folded into it
        proof.premises = last.premises
        return self._group(part, [last], {})

    def _group(self, part: Slice, ending: list[Deduction], wanted: Facts) -> list[Inference]:
        self.told = part.deductions()
        grouper = Grouper(self.ladder)
        for deduction in self.told + ending:
            grouper.add(deduction)
        self.told += [deduction for deduction in ending if deduction.rung == CASES]
        facts = self.knowledge.facts
        grouper.cross_off(
            {c: lost for c, lost in wanted.items() if not self.knowledge.is_fixed(c, facts)}
        )
        return grouper.steps
