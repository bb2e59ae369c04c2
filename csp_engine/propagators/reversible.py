"""Words that a propagator keeps between runs, so that a long one need read only what changed."""

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import enlarged, zeros
from csp_engine.kernel.store import Store

LONG: Final = 128  # with fewer operands, it is quicker to read them all

_PLACE: Final = 0
_OLD: Final = 1
_LEVEL: Final = 2
_STAMP: Final = 3
_CHANGE: Final = 4


@final
class Reversible:
    """Start each run with `catch_up`, which undoes what was put on levels that are gone."""

    def __init__(self, count: i64) -> None:
        self.words = zeros(count)
        self.changes = zeros(16 * _CHANGE)
        self.top: i64 = 0

    def clear(self) -> None:
        self.top = 0
        for place in range(len(self.words)):
            self.words[place] = 0

    def catch_up(self, store: Store) -> None:
        changes, at = self.changes, self.top - _CHANGE
        while at >= 0 and not store.still_stands(changes[at + _LEVEL], changes[at + _STAMP]):
            self.words[changes[at + _PLACE]] = changes[at + _OLD]
            at -= _CHANGE
        self.top = at + _CHANGE

    def put(self, store: Store, place: i64, word: i64) -> None:
        if store.level and word != self.words[place]:
            at = self.top
            if at == len(self.changes):
                self.changes = enlarged(self.changes, 0)
            changes = self.changes
            changes[at + _PLACE] = place
            changes[at + _OLD] = self.words[place]
            changes[at + _LEVEL] = store.level
            changes[at + _STAMP] = store.stamp
            self.top = at + _CHANGE
        self.words[place] = word
