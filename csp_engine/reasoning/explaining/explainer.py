"""How a person gets to the solution, and how hard that is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from csp_engine.language.reading.decoding import clean
from csp_engine.model import kinds
from csp_engine.model.comparisons import match
from csp_engine.model.deadline import TIME_LIMIT, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import UNDEFINED
from csp_engine.model.expressions import BOOLEAN, Expr, Unknown
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.source import Span
from csp_engine.model.values import Item, parts, plain
from csp_engine.reasoning.explaining import steps
from csp_engine.reasoning.explaining.grading import grade_deductions
from csp_engine.reasoning.explaining.ladder import SOLVED, UNFINISHED, Ladder, refuse_unexplainable
from csp_engine.reasoning.explaining.naming import FactPrinter
from csp_engine.reasoning.explaining.narrator import Narrator
from csp_engine.reasoning.explaining.replay import Candidates, Replay
from csp_engine.reasoning.explaining.wording import StepWriter
from csp_engine.solving.citing import Cited, cite
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment

_RUNGS: Final = ("alone", "together", "contradiction", "cases")


@dataclass(slots=True)
class Step:
    """The rules and clues in `uses` and the earlier facts in `needs` imply the `facts`.

    Facts are conditions in the language. `rung` is alone, together, contradiction or cases.
    """

    text: str
    uses: list[Cited]
    needs: list[str]
    facts: list[str]
    rung: str


@dataclass(slots=True)
class Explanation:
    """`verdict` is unique, multiple, none, or unknown if the steps stop before the end.

    Unless `complete`, a limit cut it short: the steps are sound, but there is no grade.
    """

    steps: list[Step] = field(default_factory=list)
    solved: bool = False
    verdict: str = UNFINISHED
    difficulty: str | None = None
    score: float | None = None
    open: list[str] = field(default_factory=list)
    holds: bool | None = None
    complete: bool = False


class Explainer:
    """One explanation, and the state of knowledge at each of its steps."""

    def __init__(self, session: Session, limits: Limits) -> None:
        refuse_unexplainable(session.puzzle)
        self.session = session
        self._limits = limits
        self._ladder: Ladder | None = None
        self._groups: list[list[steps.Inference]] = []  # what each step that was told is made of

    def run(self, hint: bool, why: object) -> Explanation:
        """`why` is None, a text in the language, or a value."""
        explanation, limits = Explanation(), self._limits
        with limits.until_reached(), DEEP_RECURSION:
            explanation = self._explain(hint, why)
        limits.reached = None if explanation.complete else limits.reached or TIME_LIMIT
        return explanation

    def changes(self) -> Iterator[tuple[Candidates, Candidates, list[Unknown]]]:
        """For each step just given: the values left before and after it, and what it is about."""
        if self._ladder is None:
            return
        replay = Replay(self._ladder)
        for group in self._groups:
            yield replay.take(group)

    def _explain(self, hint: bool, why: object) -> Explanation:
        claim, wording = (None, "") if why is None else self._claim(why)
        narrator = Narrator(announced(self.session.frozen(), self._limits), self._limits, claim)
        found = narrator.hint() if hint else narrator.whole() if claim is None else narrator.why()
        ladder, writer = narrator.ladder, StepWriter(narrator.ladder)
        told = [self._step(writer, step, None) for step in found]
        if narrator.ends_in_claim:
            fact = wording if narrator.holds else f"not ({wording})"
            words = f"`{wording}` is {'true' if narrator.holds else 'false'}"
            told[-1] = self._step(writer, found[-1], words)
            told[-1].facts = [fact]
        groups = [[step] for step in found]
        if hint and told:
            groups = [found]
            told = [_as_one(told, [step.shape == steps.GIVEN for step in found])]
        explanation = Explanation(told, ladder.verdict == SOLVED, ladder.verdict)
        explanation.holds = narrator.holds
        if ladder.verdict == "multiple":
            cells = [cell for cell in ladder.open_cells() if ladder.is_shown(cell)]
            explanation.open = list({writer.names.subject(cell): None for cell in cells})
        if not narrator.is_cut_short:
            graded = narrator.told if hint or claim is not None else ladder.knowledge.deductions
            explanation.difficulty, explanation.score = grade_deductions(graded)
            explanation.complete = True
        self._ladder, self._groups = ladder, groups
        return explanation

    def _claim(self, why: object) -> tuple[object, str]:
        """The condition to explain, and its text. For a value, that it is as in a solution."""
        if not isinstance(why, str):
            return self._about(why, "the term")
        grounded, source = self.session.names("pass a term"), clean("<why>", why)
        try:
            return self._about(grounded.evaluate(source), source.text.strip())
        except PuzzleError as error:
            raise error.locate(Span(source, 0, len(source.text))) from None

    def _about(self, value: object, text: str) -> tuple[object, str]:
        operand = plain(value)
        if operand is None or parts(operand) is not None or isinstance(operand, range):
            raise kinds.expected("a condition or one value to explain", value)
        if kinds.kind_of(operand) == BOOLEAN:
            return operand, text
        if not isinstance(operand, Expr):
            if isinstance(value, Item) and isinstance(value.row, Expr):
                return self._about(value.row, f"position({text})")
            hint = "ask about a condition, an unknown or an item"
            raise PuzzleError(f"`{text}` is a constant, so there is nothing to explain", None, hint)
        solutions = self.session.assignments(self._limits).take(1)
        if self._limits.reached is not None:
            raise OutOfTimeError
        if not solutions:
            return None, text
        assert isinstance(solutions[0], Assignment)
        found = solutions[0].evaluator.value(operand)
        if found is UNDEFINED:
            raise PuzzleError(f"`{text}` is undefined in a solution, so it has no value to explain")
        subject = f"({text})" if text.startswith("if") and " then " in text else text
        return match(
            value, found, True
        ), f"{subject} = {FactPrinter(self.session.puzzle).text(found)}"

    def _step(self, writer: StepWriter, step: steps.Inference, claim: str | None) -> Step:
        uses = cite(self.session.puzzle, writer.uses(step))
        needs, facts = writer.names.expressions(step.needs), writer.names.expressions(step.facts)
        return Step(writer.text(step, claim), uses, needs, facts, _RUNGS[step.rung - 1])


def _as_one(told: list[Step], is_given: list[bool]) -> Step:
    """A hint stands alone: it uses all that its steps use, and so needs no earlier fact."""
    texts = [step.text for step, given in zip(told, is_given, strict=True) if not given]
    uses = list({cited: None for step in reversed(told) for cited in step.uses})
    return Step(" ".join(texts) or told[-1].text, uses, [], told[-1].facts, told[-1].rung)
