"""`say`, from Python."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from csp_engine.model.constants import to_python
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.sayings import Saying, check_forms
from csp_engine.model.walking import operands_in

Words = str | Callable[..., str]


def saying_of(subject: object, texts: list[Words], values: Mapping[Any, str]) -> Saying:
    """The functions are called now, so that a model can still be pickled."""
    stated: dict[tuple[int, object], str] = {}
    for unknown in operands_in(subject) or [subject]:
        if not isinstance(unknown, Unknown):
            raise PuzzleError("`say` takes an unknown, or an array of them")
        check_forms(unknown, len(texts), bool(values))
        keys = [True, False] if unknown.kind == BOOLEAN else [None]
        for key, text in [*zip(keys, texts, strict=True), *values.items()]:
            said = text(*to_python(unknown.index)) if callable(text) else text
            if not isinstance(said, str):
                raise TypeError(f"`say` takes texts, not {type(said).__name__}")
            stated[unknown.number, key] = said
    return Saying(subject, stated)
