"""What `Model.check` takes and gives."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from dataclasses import fields

from csp_engine.api.conversion import Converter
from csp_engine.api.results import Solution
from csp_engine.model.errors import PuzzleError
from csp_engine.model.values import has_unknown
from csp_engine.reasoning.checking.checker import Checker, Diagnosis
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session

_FIELDS = [each.name for each in fields(Diagnosis)]


class Check(Diagnosis[Solution]):
    """`verdict` is unique, multiple, none, or unknown (a limit came first).

    Unless `complete`, a limit cut the check short: what is listed is true, but may not be all.
    """

    __slots__ = ()

    def __bool__(self) -> bool:
        if self.verdict != "unique" or self.fits is False:
            warnings.warn("a `Check` is always true: test its `verdict` or `fits`", stacklevel=2)
        return True


def check(
    session: Session,
    given: Mapping[str, object] | Solution | str | os.PathLike[str] | None,
    limits: Limits,
) -> Check:
    checker, answer = Checker(session, limits), None
    if given is not None:
        from csp_engine.reasoning.checking.answers import Answer

        if isinstance(given, (str, os.PathLike)):
            answer = Answer.read(os.fspath(given))
        else:
            answer = Answer(
                Converter().value(given.values if isinstance(given, Solution) else given)
            )
            if has_unknown(answer.values):
                raise PuzzleError("an answer holds constants, not terms of a model")
    found = checker.check(session.assignments(limits), answer)
    public = Check(*[getattr(found, name) for name in _FIELDS])
    public.solutions = [Solution(each, session.puzzle) for each in found.solutions]
    return public
