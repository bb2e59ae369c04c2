"""Moves run backward: guess what the slots that a move sets held before, and check the guess."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.compiling import MAX_TABLE
from csp_engine.statespace.formulas import ConstantFormula
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.lookups import SLOT_BY_SLOT
from csp_engine.statespace.moves import CompiledMove, MoveIndex

_MAX_GUESSES: Final = 1024


@final
class Reversal:
    """Update k can be checked once the first `ready[k] + 1` of the move's slots are guessed."""

    def __init__(self, move: CompiledMove, sizes: vec[i64]) -> None:
        slots = [int(slot) for slot in move.slots]
        self.options = vec[vec[i64]](
            [vec[i64](move.test.options(slot, sizes[slot])) for slot in slots]
        )
        self.ready = vec[i64](
            [
                max([k for k, slot in enumerate(slots) if slot in reads] + [0])
                for reads in move.reads
            ]
        )


def can_reverse(move: CompiledMove, sizes: vec[i64]) -> bool:
    """Whether the guesses are few. A wrong one costs nothing if an update reads that slot alone."""
    guesses = 1
    for at in range(len(move.slots)):
        slot = int(move.slots[at])
        if sizes[slot] > MAX_TABLE:
            return False
        if frozenset([slot]) not in move.reads:
            guesses *= len(move.test.options(slot, sizes[slot]))
    return guesses <= _MAX_GUESSES


def backward_index(moves: list[CompiledMove], layout: Layout) -> MoveIndex:
    """After a move, the slots that it left pass its test, and those set to constants hold them."""
    tests: list[dict[int, list[int]]] = []
    for move in moves:
        test = dict(move.test.allowed)
        for at in range(len(move.slots)):
            slot, value = int(move.slots[at]), move.values[at]
            test.pop(slot, None)
            if isinstance(value, ConstantFormula):
                code = int(value.constant - move.lows[at])
                test[slot] = [code] if 0 <= code < layout.sizes[slot] else []
        tests.append(test)
    return MoveIndex(tests, layout, SLOT_BY_SLOT)
