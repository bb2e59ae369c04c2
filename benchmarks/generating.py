"""Rows for generating minimal puzzles. Each run makes three, as one may be lucky."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from harness import Row, Side, require

import csp_engine as csp

_SEEDS = (1, 2, 3)


def minimal(genre: str) -> Row:
    """Ours includes writing each file. Both sides read as whether every puzzle is unique."""
    require("ortools", "ortools")
    from cp_sat import generated, generating, solving

    model = csp.load(f"{genre}-generator")
    ours = Side(
        lambda: [model.generate(seed=seed).source for seed in _SEEDS],
        lambda sources: all(map(generated.is_unique, sources)),
    )

    def theirs(settings: Mapping[str, object]) -> list[Any]:
        return [getattr(generating, genre)(settings, seed) for seed in _SEEDS]

    def have_no_rival(genres: list[Any]) -> bool:
        return all(generated.solution(each, {}) is None for each in genres)

    peers = {
        f"CP-SAT ({name})": Side(partial(theirs, settings), have_no_rival)
        for name, settings in solving.SETTINGS.items()
        if name.startswith("lean")
    }
    return Row(True, ours, peers, target=20)
