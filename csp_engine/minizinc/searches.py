"""Search annotations. They are advice, so any that we do not know is passed over."""

from __future__ import annotations

from typing import final

from csp_engine.minizinc.items import Annotation, Variable, variables_in
from csp_engine.model.plans import VALUE_CHOICES, VARIABLE_CHOICES


@final
class Stage:
    """A `Phase` whose variables have no unknowns yet."""

    def __init__(self, args: list[object]) -> None:
        self.variables: list[Variable] = variables_in(args[:1])
        self.variable_choice: str = _choice(args[1], VARIABLE_CHOICES, "first_fail")
        self.value_choice: str = _choice(args[2], VALUE_CHOICES, "indomain_min")


def stages_of(value: object) -> list[Stage]:
    if isinstance(value, list):
        return [stage for entry in value for stage in stages_of(entry)]
    if not isinstance(value, Annotation):
        return []
    if value.name in ("int_search", "bool_search") and len(value.args) >= 3:
        return [Stage(value.args)]
    return stages_of(value.args) if value.name in ("seq_search", "warm_start_array") else []


def _choice(value: object, known: tuple[str, ...], otherwise: str) -> str:
    return value.name if isinstance(value, Annotation) and value.name in known else otherwise
