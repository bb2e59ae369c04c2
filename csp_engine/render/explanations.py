"""An explanation, as text and as JSON's keys."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Final

from csp_engine.reasoning.explaining.explainer import Explanation, Step
from csp_engine.render.json_text import cited_records
from csp_engine.render.scalars import harmless, inline
from csp_engine.render.style import Style
from csp_engine.render.text import colon_after, is_grid, named_answers

_WIDTH: Final = 100
_MAX_OPEN: Final = 12


def explanation_fields(explanation: Explanation) -> dict[str, object]:
    return {
        "steps": [_record(step) for step in explanation.steps],
        "solved": explanation.solved,
        "verdict": explanation.verdict,
        "difficulty": explanation.difficulty,
        "score": explanation.score,
        "open": explanation.open,
        "holds": explanation.holds,
        "objective": explanation.objective,
        "answers": explanation.answers,
    }


def _record(step: Step) -> dict[str, object]:
    facts = {"facts": step.facts, "needs": step.needs}
    kind = {"rung": step.rung, "technique": step.technique}
    return {"uses": cited_records(step.uses), "text": step.text, **facts, **kind}


def explanation_text(
    explanation: Explanation, questions: Sequence[str], hint: bool, why: str | None, style: Style
) -> str:
    steps = explanation.steps
    size = len(str(len(steps)))
    lines = [
        _wrapped(step.text, "" if hint else f"{number:>{size}}. ")
        for number, step in enumerate(steps, 1)
    ]
    ending = _ending(explanation, hint, why)
    parts = [
        _wrapped(opening_text(explanation)),
        "\n".join(lines),
        ending and style.strong(_wrapped(ending)),
        named_answers(_answers(explanation, questions), style),
    ]
    return "\n\n".join(filter(None, parts))


def opening_text(explanation: Explanation) -> str:
    if explanation.objective is None:
        return ""
    best = inline(explanation.objective)
    return f"A search finds that the objective's best value is {best}. The steps take it as given."


def _answers(explanation: Explanation, questions: Sequence[str]) -> list[tuple[str, object]]:
    is_loose = explanation.verdict == "multiple"
    answers = ["not settled" if is_loose and each is None else each for each in explanation.answers]
    return list(zip(map(harmless, questions), answers, strict=False))


def closing_text(
    explanation: Explanation, questions: Sequence[str], hint: bool, why: str | None
) -> str:
    """The ending and the answers as one paragraph, for a page whose picture shows any grid."""
    asked = [(q, a) for q, a in _answers(explanation, questions) if not is_grid(a)]
    answers = [f"{question}{colon_after(question)} {inline(answer)}." for question, answer in asked]
    return " ".join([_ending(explanation, hint, why), *answers]).strip()


def _wrapped(text: str, opening: str = "") -> str:
    return textwrap.fill(
        harmless(text),
        _WIDTH,
        initial_indent=opening,
        subsequent_indent=" " * len(opening),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _ending(explanation: Explanation, hint: bool, why: str | None) -> str:
    if not explanation.complete:
        return "These are the steps so far." if explanation.steps else "No step was found yet."
    if explanation.verdict == "none":
        return "No solution."
    if why is not None:
        if explanation.holds is None:
            return f"`{why}` does not follow: the puzzle's solutions disagree about it."
        return ""
    if hint and explanation.steps:
        return ""
    if explanation.verdict == "multiple":
        names = explanation.open
        more = f" and {len(names) - _MAX_OPEN:,} more" if len(names) > _MAX_OPEN else ""
        return (
            "Not solved: the puzzle has more than one solution, and no more values follow. "
            f"Still open: {', '.join(names[:_MAX_OPEN])}{more}."
        )
    if hint:
        return "Nothing is left to deduce: the puzzle is solved."
    count = len(explanation.steps)
    grade = f"Difficulty: {explanation.difficulty} (score {explanation.score:g})."
    return f"Solved in {count:,} step{'' if count == 1 else 's'}. {grade}"
