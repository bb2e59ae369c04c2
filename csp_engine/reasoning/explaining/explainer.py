"""How a person gets to the solution, and how hard that is."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from csp_engine.language.reading.decoding import clean
from csp_engine.model import kinds
from csp_engine.model.comparisons import match
from csp_engine.model.deadline import TIME_LIMIT
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import UNDEFINED
from csp_engine.model.expressions import BOOLEAN, Expr
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.source import Span
from csp_engine.model.values import Item, parts, plain
from csp_engine.reasoning.explaining.deducing.ladder import AMBIGUOUS, SOLVED, UNFINISHED
from csp_engine.reasoning.explaining.endings import at_its_best, first_solution, shared_answers
from csp_engine.reasoning.explaining.grading import grade, grade_deductions
from csp_engine.reasoning.explaining.phrasing.conditions import FactPrinter
from csp_engine.reasoning.explaining.phrasing.remarks import remark_conditions, remark_text
from csp_engine.reasoning.explaining.phrasing.wording import StepWriter
from csp_engine.reasoning.explaining.telling.narrator import Narrator
from csp_engine.reasoning.explaining.telling.remarks import Remark, take_remarks
from csp_engine.reasoning.explaining.telling.replay import Notes, Replay
from csp_engine.reasoning.explaining.telling.steps import Inference
from csp_engine.solving.citing import Cited, cite
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session

_RUNGS: Final = ("alone", "together", "contradiction", "cases")


@dataclass(slots=True)
class Step:
    """The rules and clues in `uses` and the earlier facts in `needs` imply the `facts`.

    Facts are conditions in the language. `rung` is alone, together, contradiction or cases.
    `technique` is what solvers of puzzles call a step of this shape, if they have a name for it.
    """

    text: str
    uses: list[Cited]
    needs: list[str]
    facts: list[str]
    rung: str
    technique: str | None = None


@dataclass(slots=True)
class Explanation:
    """`verdict` is unique, multiple, none, or unknown if the steps stop before the end.

    Unless `complete`, a limit cut it short: the steps are sound, but there is no grade.
    `objective` is the best value, which the steps take as given. `answers` has one for each `ask`,
    once the steps reach the end: None where the solutions differ.
    """

    steps: list[Step] = field(default_factory=list)
    solved: bool = False
    verdict: str = UNFINISHED
    difficulty: str | None = None
    score: float | None = None
    open: list[str] = field(default_factory=list)
    holds: bool | None = None
    complete: bool = False
    objective: Any = None
    answers: list[Any] = field(default_factory=list)


class Explainer:
    """One explanation, and the state of knowledge at each of its steps."""

    def __init__(self, session: Session, limits: Limits) -> None:
        if session.puzzle.system is not None:
            hint = "`csp solve` gives its moves"
            raise PuzzleError("a state puzzle has no deductions to explain or grade", None, hint)
        self.session = session
        self._limits = limits
        self.notes: list[Notes] = []  # for each step that was last given

    def run(self, hint: bool, why: object) -> Explanation:
        """`why` is None, a text in the language, or a value."""
        explanation, limits = Explanation(), self._limits
        with limits.until_reached(), DEEP_RECURSION:
            explanation = self._explain(hint, why)
        limits.reached = None if explanation.complete else limits.reached or TIME_LIMIT
        return explanation

    def _explain(self, hint: bool, why: object) -> Explanation:
        limits, stated = self._limits, self.session.frozen()
        claim, wording = (None, "") if why is None else self._claim(why)
        puzzle, explanation = announced(stated, limits), Explanation()
        if puzzle.optimises:
            best = first_solution(self.session, limits)
            puzzle = at_its_best(puzzle, best)
            explanation.objective = None if best is None else best.objective
        narrator = Narrator(puzzle, limits, claim)
        ladder, is_whole = narrator.ladder, not hint and claim is None
        remarks = take_remarks(ladder, stated) if is_whole else []
        found = narrator.whole() if is_whole else narrator.hint() if hint else narrator.why()
        script = _Script(narrator)
        for remark in remarks:
            script.add_remark(remark)
        for step in found:
            script.add(step, wording if narrator.ends_in_claim and step is found[-1] else None)
        if hint and found:
            script.make_one([narrator.is_outright(step.parts[0]) for step in found])
        explanation.steps, self.notes = script.steps, script.notes
        explanation.solved, explanation.verdict = ladder.verdict == SOLVED, ladder.verdict
        explanation.holds = narrator.holds
        if ladder.verdict == AMBIGUOUS:
            names = script.writer.names
            explanation.open = list({names.subject(cell): None for cell in ladder.open_cells()})
        if not narrator.is_cut_short:
            with limits.until_reached():
                graded = ladder.knowledge.deductions if is_whole else narrator.told
                found_grade = grade(puzzle, limits) if remarks else grade_deductions(graded)
                if is_whole and puzzle.asks:
                    explanation.answers = self._answers(puzzle, ladder.verdict)
                explanation.difficulty, explanation.score = found_grade
                explanation.complete = True
        return explanation

    def _answers(self, puzzle: Puzzle, verdict: str) -> list[Any]:
        solution = first_solution(self.session, self._limits)
        if solution is None:
            return []
        is_unique = verdict == SOLVED
        return solution.answers if is_unique else shared_answers(puzzle, solution, self._limits)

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
        solution = first_solution(self.session, self._limits)
        if solution is None:
            return None, text
        found = solution.evaluator.value(operand)
        if found is UNDEFINED:
            raise PuzzleError(f"`{text}` is undefined in a solution, so it has no value to explain")
        subject = f"({text})" if text.startswith("if") and " then " in text else text
        wording = f"{subject} = {FactPrinter(self.session.puzzle).text(found)}"
        return match(value, found, True), wording


class _Script:
    """The steps as they are written, and what the reader has after each."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.writer = StepWriter(narrator.ladder)
        self.steps: list[Step] = []
        self.notes: list[Notes] = []
        self._replay = Replay(narrator.ladder)

    def add_remark(self, remark: Remark) -> None:
        names, is_first = self.writer.names, remark.clue is None
        facts = remark_conditions(remark, names)
        if facts and (is_first or remark.removed):
            uses = cite(self.narrator.ladder.puzzle, remark.uses)
            rung = _RUNGS[len(uses) > 1]
            self.steps.append(Step(remark_text(remark, names), uses, [], facts, rung))
            self.notes.append(self._replay.take(remark.facts, remark.cells, remark.uses[:1]))

    def add(self, step: Inference, claim: str | None) -> None:
        """With a `claim`, the step ends in that rather than in a contradiction."""
        writer, replay, holds = self.writer, self._replay, self.narrator.holds
        conditions = writer.names.conditions
        needs = conditions.of(step.needs, step.needs.keys() - replay.settled)
        facts = conditions.of(step.facts, set())
        if claim is not None:
            facts = [claim if holds else f"not ({claim})"]
            claim = f"`{claim}` is {'true' if holds else 'false'}"
        before = replay.pencilled.copy()
        used = step.cells_used(self.narrator.ladder.alone.houses)
        self.notes.append(replay.take(step.facts, used, writer.citer.constraints(step.pieces)))
        text, uses = writer.text(step, before, replay.pencilled, claim), writer.uses(step)
        rung = _RUNGS[max(part.rung for part in step.parts) - 1]
        technique = writer.techniques.name(step.parts[0])
        self.steps.append(
            Step(text, cite(self.narrator.ladder.puzzle, uses), needs, facts, rung, technique)
        )

    def make_one(self, is_outright: list[bool]) -> None:
        """A hint stands alone: it uses all that its steps use, and so needs no earlier fact."""
        steps, last = self.steps, self.steps[-1]
        texts = [step.text for step, plain in zip(steps, is_outright, strict=True) if not plain]
        uses = list({cited: None for step in reversed(steps) for cited in step.uses})
        text = " ".join(texts) or last.text
        self.steps = [Step(text, uses, [], last.facts, last.rung, last.technique)]
        del self.notes[:-1]
