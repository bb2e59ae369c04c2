"""The decision that opened each level of the present branch."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import enlarged, size, zeros
from csp_engine.kernel.store import OLD, Store
from csp_engine.kernel.variables import Variables

# The words kept for each level.
_CELL: Final = 0
_PAYLOAD: Final = 1
_IS_OPEN: Final = 2
_SETTLED: Final = 3
_FRAME: Final = 4


@final
class Decisions:
    """A decision is open while its other branch is still to be tried."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.frames: vec[i64] = zeros(16 * _FRAME)

    def note(self, cell: i64, payload: i64, is_open: bool, settled: i64) -> None:
        """Keep the decision of the level just opened, and how far the brancher had got."""
        frame = self.store.level * _FRAME
        if frame == len(self.frames):
            self.frames = enlarged(self.frames, 0)
        frames = self.frames
        frames[frame + _CELL] = cell
        frames[frame + _PAYLOAD] = payload
        frames[frame + _IS_OPEN] = 1 if is_open else 0
        frames[frame + _SETTLED] = settled

    def literal(self, level: i64) -> tuple[i64, i64]:
        return self.frames[level * _FRAME + _CELL], self.frames[level * _FRAME + _PAYLOAD]

    def is_open(self, level: i64) -> bool:
        return self.frames[level * _FRAME + _IS_OPEN] != 0

    def settled(self, level: i64) -> i64:
        return self.frames[level * _FRAME + _SETTLED]

    def branch(self) -> list[tuple[i64, i64, bool]]:
        frames = self.frames
        return [
            (frames[at + _CELL], frames[at + _PAYLOAD], frames[at + _IS_OPEN] != 0)
            for at in range(_FRAME, (self.store.level + 1) * _FRAME, _FRAME)
        ]

    def leave_at_most(self, leaves: i64) -> bool:
        """By Knuth's estimate of what is left of the tree, from the open decisions."""
        store = self.store
        expected: i64 = 1
        for level in range(1, store.level + 1):
            if self.is_open(level):
                old = store.trail[store.starts[level] + OLD]
                expected *= size(old) if old > 0 else i64(2)
                if expected > leaves:
                    return False
        return True

    def last_shown_level(self, variables: Variables, floor: i64) -> i64:
        """The level before the first decision that solutions may differ in and still be one."""
        if variables.has_hidden:
            for level in range(floor + 1, self.store.level + 1):
                if not variables.is_shown[self.frames[level * _FRAME + _CELL]]:
                    return level - 1
        return self.store.level
