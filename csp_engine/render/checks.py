"""What a check found, as text and as JSON's keys."""

from __future__ import annotations

from collections.abc import Sequence

from csp_engine.reasoning.checking.checker import Diagnosis
from csp_engine.render.differences import MARK, OPEN, has_value, marked_text, partial_text
from csp_engine.render.json_text import cited_records
from csp_engine.render.scalars import harmless
from csp_engine.render.style import Style
from csp_engine.render.text import solution_text
from csp_engine.solving.citing import Cited
from csp_engine.solving.solutions import SolutionData


def check_fields(check: Diagnosis[SolutionData]) -> dict[str, object]:
    return {
        "verdict": check.verdict,
        "redundant": cited_records(check.redundant),
        "enough": None if check.enough is None else cited_records(check.enough),
        "conflict": cited_records(check.conflict),
        "repair": None if check.repair is None else cited_records(check.repair),
        "fits": check.fits,
        "broken": cited_records(check.broken),
        "broken_together": check.broken_together,
        "forced": check.forced,
        "candidates": check.candidates,
        "solutions": check.solutions,
    }


def check_text(check: Diagnosis[SolutionData], questions: Sequence[str], style: Style) -> str:
    if check.verdict == "none":
        paragraphs = [style.strong("No solution."), *_conflict(check)]
    elif check.verdict == "multiple":
        paragraphs = _several(check, questions, style)
    else:
        heading = "Exactly one solution." if check.verdict == "unique" else "No verdict yet."
        drawn = [solution_text(solution, questions, style) for solution in check.solutions]
        if check.verdict == "unknown" and drawn:
            heading += " This is what was found so far."
        paragraphs = [style.strong(heading), *drawn, *_redundancy(check)]
    return "\n\n".join(filter(None, [*paragraphs, _answer(check)]))


def _conflict(check: Diagnosis[SolutionData]) -> list[str]:
    cited = check.conflict
    if not cited:
        return ["The objective is undefined, whatever the values."] if check.complete else []
    if len(cited) == 1:
        heading = f"{_these(cited).capitalize()} cannot be met:"
    else:
        heading = f"{_these(cited).capitalize()} cannot all be met, and each has a part in that:"
    if all(each.kind == "rule" for each in cited):
        heading = f"The rules alone allow none. {heading}"
    if check.repair is None:
        return [_listed(heading, cited)]
    fewest = "" if len(check.repair) == 1 else ", and no fewer will do"
    mended = f"Without {_these(check.repair)} the puzzle has a solution{fewest}:"
    return [_listed(heading, cited), _listed(mended, check.repair)]


def _several(check: Diagnosis[SolutionData], questions: Sequence[str], style: Style) -> list[str]:
    first, second = check.solutions
    paragraphs = [
        f"{style.strong('More than one solution.')} Here are two, with {MARK} where they differ.",
        f"{style.strong('Solution 1')}\n{marked_text(first, second, questions, style)}",
        f"{style.strong('Solution 2')}\n{marked_text(second, first, questions, style)}",
    ]
    if check.forced is not None and has_value(check.forced):
        rest = "open" if check.complete else "open or not yet tested"
        heading = f"{style.strong('Already forced')} ({OPEN} is {rest})"
        paragraphs.append(f"{heading}\n{partial_text(check.forced, style)}")
    elif check.complete:
        paragraphs.append("No value is forced yet.")
    return paragraphs


def _redundancy(check: Diagnosis[SolutionData]) -> list[str]:
    redundant, enough = check.redundant, check.enough
    if not redundant:
        return [f"Every {_noun(enough)} is needed."] if enough else []
    verb = "is redundant" if len(redundant) == 1 else "are each redundant"
    more = ", and more may be" if enough is None else ""
    paragraphs = [_listed(f"{_these(redundant).capitalize()} {verb}{more}:", redundant)]
    if enough is None:
        return paragraphs
    if not enough:
        return [*paragraphs, f"No {_noun(redundant)} is needed at all."]
    if set(enough).isdisjoint(redundant):
        rest = "one is" if len(enough) == 1 else f"{len(enough):,} are"
        return [*paragraphs, f"The other {rest} enough, with none to spare."]
    verb = "is" if len(enough) == 1 else "are"
    heading = (
        f"They cannot all go. {_these(enough).capitalize()} {verb} enough, with none to spare:"
    )
    return [*paragraphs, _listed(heading, enough)]


def _answer(check: Diagnosis[SolutionData]) -> str:
    if check.fits is None:
        return ""
    if check.fits:
        return "The answer fits: it breaks no rule or clue."
    if check.broken_together:
        heading = f"The answer breaks nothing outright, but cannot meet {_these(check.broken)}"
        return _listed(f"{heading} together:", check.broken)
    return _listed(f"The answer breaks {_these(check.broken)}:", check.broken)


def _noun(cited: list[Cited]) -> str:
    return " and ".join(sorted({each.kind for each in cited}, reverse=True))


def _these(cited: list[Cited]) -> str:
    if len(cited) == 1:
        return f"this {cited[0].kind}"
    return f"these {len(cited):,} {_noun(cited).replace(' and', 's and')}s"


def _listed(heading: str, cited: list[Cited]) -> str:
    places = [_place(each) for each in cited]
    size = max(map(len, places))
    lines = [
        f"  {place:<{size}}  {harmless(each.label)}"
        for place, each in zip(places, cited, strict=True)
    ]
    return "\n".join([heading, *lines])


def _place(cited: Cited) -> str:
    if cited.line is None:
        return "assumed"
    return f"line {cited.line}" if cited.file is None else f"{harmless(cited.file)}:{cited.line}"
