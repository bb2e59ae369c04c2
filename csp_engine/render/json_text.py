"""Values as JSON. The `json` module alone would round decimals, and has no form for arrays."""

from __future__ import annotations

import json
from collections.abc import Mapping
from fractions import Fraction

from csp_engine.model.printing import show
from csp_engine.solving.citing import Cited
from csp_engine.solving.solutions import SolutionData


def encode(value: object) -> str:
    """One line of JSON. A dict with keys other than symbols becomes a list of `[key, value]`."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, Fraction)):
        text = show(value)
        return f'"{text}"' if "/" in text else text
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    if isinstance(value, dict):
        if all(isinstance(key, str) for key in value):
            return "{" + members(value) + "}"
        value = list(value.items())
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join([encode(entry) for entry in value]) + "]"
    if isinstance(value, SolutionData) and value.cost is not None:
        fields = {"moves": value.moves, "cost": value.cost, "answers": value.answers}
        return encode(fields | {"values": value.values})
    if isinstance(value, SolutionData):
        fields = {"values": value.values, "answers": value.answers, "objective": value.objective}
        broken = value.broken
        return encode(fields if broken is None else fields | {"broken": cited_records(broken)})
    return json.dumps(value)


def cited_records(cited: list[Cited]) -> list[dict[str, object]]:
    return [
        {"label": each.label, "line": each.line} | ({"file": each.file} if each.file else {})
        for each in cited
    ]


def members(fields: Mapping[str, object]) -> str:
    """The inside of an object, for a writer that sends it in parts."""
    return ", ".join([f"{encode(key)}: {encode(value)}" for key, value in fields.items()])
