"""How a puzzle's unknowns read, as its author states it. Solving never reads this."""

from __future__ import annotations

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.source import Span
from csp_engine.model.walking import scope_of


class Saying:
    """Words for the unknowns in `subject`. A file's are made only when they are asked for.

    A Boolean has a statement for each truth value. Any other has a noun phrase, under the value
    `None`, and perhaps a name for each value.
    """

    def __init__(self, subject: object, stated: dict[tuple[int, object], str]) -> None:
        self.subject = subject
        self.stated = stated  # by the unknown's number and the value
        self.span: Span | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A file's travel unread: a copy grounds the file again."""
        return Saying, (self.subject, self.stated)

    def words(self, unknown: Unknown, value: object) -> str | None:
        return self.stated.get((unknown.number, value))


class Phrasebook:
    """All of a puzzle's sayings. A later one overrules an earlier."""

    def __init__(self, sayings: list[Saying]) -> None:
        self.sayings: dict[int, list[Saying]] = {}  # by the unknown's number
        for saying in sayings[::-1]:
            for number in scope_of(saying.subject):
                self.sayings.setdefault(number, []).append(saying)
        self.said: dict[tuple[int, object], str | None] = {}

    def words(self, unknown: Unknown, value: object) -> str | None:
        key = (unknown.number, value)
        if key not in self.said:
            found = [each.words(unknown, value) for each in self.sayings.get(unknown.number, [])]
            self.said[key] = next((text for text in found if text is not None), None)
        return self.said[key]


def check_forms(unknown: Unknown, count: int, names_values: bool) -> None:
    """Refuses a number of texts that does not suit the kind of unknown."""
    name = unknown.name
    if unknown.kind == BOOLEAN and (count != 2 or names_values):
        hint = "say what holds if it is true, and then what holds if it is false"
        raise PuzzleError(f"`{name}` is a Boolean, so it takes two statements", None, hint)
    if unknown.kind != BOOLEAN and count != 1:
        hint = 'give one phrase that names it, such as "the start of the job"'
        raise PuzzleError(f"`{name}` is no Boolean, so it takes one text", None, hint)
