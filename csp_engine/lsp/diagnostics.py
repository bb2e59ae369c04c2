"""A check's messages, as marks on an editor's lines."""

from __future__ import annotations

import re
from typing import Final

from lsprotocol.types import Diagnostic, DiagnosticSeverity, Range

from csp_engine.editing.quota import Message
from csp_engine.lsp.documents import Document

_MOST_LABELS: Final = 4
_SEVERITIES: Final = {"none": DiagnosticSeverity.Error, "multiple": DiagnosticSeverity.Warning}


def diagnostics(messages: list[Message], document: Document, is_done: bool) -> list[Diagnostic]:
    """The verdict, and anything else with no place of its own, goes on the first statement."""
    found: list[Diagnostic] = []
    top = _line_matching(document, r"[ \t]*[^#\s]") or document.range(1)
    for message in messages:
        kind = message["kind"]
        if kind in ("error", "warning"):
            found.append(_problem(message, document, top))
        elif kind == "verdict":
            severity = _SEVERITIES.get(message["verdict"], DiagnosticSeverity.Information)
            found.append(_diagnostic(top, message["heading"], severity, message["verdict"]))
        elif kind == "lines":
            found += _clues(message, document)
        elif kind == "limit":
            has_verdict = any(each["kind"] == "verdict" for each in messages)
            rest = "Some clues may be left unmarked." if has_verdict else "There is no verdict."
            text = f"{message['text']} {rest}"
            found.append(_diagnostic(top, text, DiagnosticSeverity.Warning, "limit"))
    if not is_done:
        found.append(_diagnostic(top, "Checking\u2026", DiagnosticSeverity.Information, "checking"))
    return found


def _diagnostic(place: Range, text: str, severity: DiagnosticSeverity, code: str) -> Diagnostic:
    return Diagnostic(place, text, severity, code, source="csp")


def _problem(problem: Message, document: Document, top: Range) -> Diagnostic:
    text, place = "; ".join(filter(None, [problem["message"], problem.get("hint")])), top
    if "line" in problem:
        place = document.range(problem["line"], problem.get("column"), problem.get("length", 0))
    elif "place" in problem:
        text = f"{problem['place']}: {text}"
        stem = re.escape(problem["place"].rpartition(".")[0])
        place = _line_matching(document, rf"[^#\n]*\b(include|file)\b.*\b{stem}\b") or top
    is_error = problem["kind"] == "error"
    severity = DiagnosticSeverity.Error if is_error else DiagnosticSeverity.Warning
    return _diagnostic(place, text, severity, problem["kind"])


def _clues(message: Message, document: Document) -> list[Diagnostic]:
    """One line, in a loop or as a `given`, may state many clues."""
    by_line: dict[int, list[Message]] = {line: [] for line in message["lines"]}
    for clue in message["clues"]:
        if clue["line"] and clue["file"] is None:
            by_line[clue["line"]].append(clue)
    found = []
    for line, own in by_line.items():
        if message["style"] == "conflict":
            others = [each for each in message["clues"] if each["line"] != line or each["file"]]
            text = f"Conflicts with {_listed(others, True)}" if others else "Cannot be met"
            text += f". Here: {_listed(own, False)}" if own[1:] else ""
            found.append(
                _diagnostic(document.range(line), text, DiagnosticSeverity.Error, "conflict")
            )
        else:
            text = f"{'Each is redundant' if own[1:] else 'Redundant'}: {_listed(own, False)}"
            mark = _diagnostic(
                document.range(line), text, DiagnosticSeverity.Information, "redundant"
            )
            found.append(mark)
    return found


def _listed(clues: list[Message], with_places: bool) -> str:
    texts = [f'"{clue["label"]}"{_place(clue) * with_places}' for clue in clues[:_MOST_LABELS]]
    more = len(clues) - len(texts)
    return ", ".join(texts) + f" and {more:,} more" * (more > 0)


def _place(clue: Message) -> str:
    return f" ({clue['file']}:{clue['line']})" if clue["file"] else f" (line {clue['line']})"


def _line_matching(document: Document, pattern: str) -> Range | None:
    text = document.draft.text
    found = re.search(f"^{pattern}", text, re.MULTILINE)
    return found and document.range(text.count("\n", 0, found.start()) + 1)
