"""Search annotations. They are advice, so one that we do not know earns only a warning."""

from __future__ import annotations

from typing import final

from csp_engine.minizinc.items import Annotation, VariableItem, variables_in
from csp_engine.model.plans import VALUE_CHOICES, VARIABLE_CHOICES


@final
class Stage:
    """A `Phase` whose variables have no unknowns yet."""

    def __init__(self, args: list[object], warnings: list[str]) -> None:
        self.variables: list[VariableItem] = variables_in(args[:1])
        self.variable_choice: str = _choice(args[1], VARIABLE_CHOICES, warnings) or "first_fail"
        self.value_choice: str = _choice(args[2], VALUE_CHOICES, warnings) or "indomain_min"


def stages_of(value: object, warnings: list[str]) -> list[Stage]:
    if isinstance(value, list):
        return [stage for entry in value for stage in stages_of(entry, warnings)]
    if not isinstance(value, Annotation):
        return []
    if value.name in ("int_search", "bool_search") and len(value.args) >= 3:
        return [Stage(value.args, warnings)]
    if _choice(value, ("seq_search", "warm_start_array"), warnings):
        return stages_of(value.args, warnings)
    return []


def _choice(value: object, known: tuple[str, ...], warnings: list[str]) -> str | None:
    if not isinstance(value, Annotation):
        return None
    if value.name in known:
        return value.name
    warnings.append(f"the annotation `{value.name}` is ignored.")
    return None
