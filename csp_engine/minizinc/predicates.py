"""Which predicate a constraint calls, and in which form."""

from __future__ import annotations

from typing import Final, final

from csp_engine.minizinc.items import ConstraintItem
from csp_engine.minizinc.natives import NATIVES
from csp_engine.minizinc.signatures import NO_FLOATS, Predicate
from csp_engine.minizinc.standard import CONNECTIVES, STANDARD
from csp_engine.model.errors import PuzzleError

PLAIN: Final = 0
REIFIED: Final = 1  # the last argument is whether it holds
IMPLIED: Final = 2  # it holds if the last argument does

PREDICATES: Final[dict[str, Predicate]] = STANDARD | CONNECTIVES | NATIVES


@final
class Form:
    def __init__(self, predicate: Predicate, mode: int) -> None:
        self.predicate = predicate
        self.mode = mode
        self.signature: str = predicate.signature + ("" if mode == PLAIN else "b")


_FORMS: Final[dict[str, Form]] = {
    name + suffix: Form(predicate, mode)
    for name, predicate in PREDICATES.items()
    for suffix, mode in [("", PLAIN), ("_reif", REIFIED), ("_imp", IMPLIED)]
}


def form_of(item: ConstraintItem) -> Form:
    name = item.name
    form = _FORMS.get(name)
    if form is None:
        is_about_floats = "float" in name
        hint = NO_FLOATS if is_about_floats else "compile the model with `minizinc --solver csp`"
        raise PuzzleError(f"the predicate `{name}` is not supported", None, hint)
    if name in CONNECTIVES and len(item.args) > len(form.signature):
        return _FORMS[name + "_reif"]
    return form
