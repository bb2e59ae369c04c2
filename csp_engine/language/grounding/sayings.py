"""`say`, kept as syntax until an explanation needs its words."""

from __future__ import annotations

from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.loops import bind
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import Say
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.printing import interpolate
from csp_engine.model.sayings import Saying, check_forms
from csp_engine.model.values import has_unknown, parts


class WrittenSaying(Saying):
    def __init__(
        self, reader: ExpressionReader, statement: Say, scope: Scope, subject: object
    ) -> None:
        super().__init__(subject, {})
        self.span = statement.span
        self.reader = reader
        self.statement = statement
        self.scope = scope

    def words(self, unknown: Unknown, value: object) -> str | None:
        first = self.reader
        reader = ExpressionReader(first.puzzle, first.relations, Budget(Deadline()))
        reader.symbols = first.symbols
        with DEEP_RECURSION:
            return self.read(reader, unknown, value)

    def read(self, reader: ExpressionReader, unknown: Unknown, value: object) -> str | None:
        subject, scope, index = self.statement.subject, self.scope, unknown.index
        is_truth = unknown.kind == BOOLEAN
        if (value is None) == (is_truth or subject.value is not None):
            return None
        template = self.statement.texts[1 if is_truth and not value else 0]
        try:
            for at, key in enumerate(_keys(index, len(subject.patterns))):
                scope = bind(subject.patterns[at], key, scope, False)
            if subject.value is not None:
                scope = bind(subject.value, value, scope, False)
            values = [reader.value(hole, scope) for hole in template.holes]
            if has_unknown(values):
                raise PuzzleError("what is said cannot depend on an unknown", template.span)
            return interpolate(template.texts, values)
        except PuzzleError as error:
            error.locate(subject.span)
            raise

    def try_out(self, reader: ExpressionReader) -> None:
        """On its first unknown, so that a slip is met as the file is read."""
        subject, first = self.statement.subject, self.subject
        while (entries := parts(first)) is not None:
            if not entries:
                return
            first = entries[0]
        name = subject.name.name
        if not isinstance(first, Unknown) or first.name != name:
            raise PuzzleError(f"`say` takes a `var`, and `{name}` is none", subject.name.span)
        check_forms(first, len(self.statement.texts), subject.value is not None)
        for value in (None, first.domain[0], first.domain[-1]):
            self.read(reader, first, value)


def _keys(index: tuple[object, ...], count: int) -> list[object]:
    """As in indexing, one position stands for a row and a column, and the reverse."""
    if count == len(index):
        return list(index)
    if count == 1 and index:
        return [index]
    if len(index) == 1 and isinstance(index[0], tuple) and len(index[0]) == count:
        return list(index[0])
    wanted = (
        "no index" if not index else "one index" if len(index) == 1 else f"{len(index)} indexes"
    )
    raise PuzzleError(f"this unknown has {wanted}", None, "write a name for each, as in `x[i, j]`")
