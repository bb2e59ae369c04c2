"""The variable with the fewest values, among too many to scan at every node."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.store import CELL, CONSTANT, ENTRY, Store
from csp_engine.kernel.variables import Variables

# A key orders by: not shown, then size, then place. The least wins.
_PLACES: Final = 1 << 30
_MAX_SIZE: Final = (1 << 30) - 1
_NOT_SHOWN: Final = 1 << 60
_FIXED: Final = 1 << 61


@final
class Tournament:
    """A binary tree of minimums, of which only the leaves that the trail names are looked at."""

    def __init__(self, store: Store, variables: Variables) -> None:
        self.store = store
        self.variables = variables
        self.xs = extend(variables.shown[:], variables.others)
        self.keys = zeros(2 * len(self.xs))
        self.place = vec[i64]([-1] * len(store.state))
        for at in range(len(self.xs)):
            x = self.xs[at]
            self.place[x] = at
            if store.is_wide(x):
                self.place[x ^ 1] = at
                for page in variables.pages.get(x, zeros(0)):
                    self.place[page] = at
        self.is_changed = zeros(len(self.xs))
        self.changed = zeros(len(self.xs))
        self.changes: i64 = 0
        self.read: i64 = 0  # how much of the trail the tree reflects
        self.is_stale = True

    def before_undo(self, start: i64) -> None:
        """The trail is about to be cut back to here."""
        self._note(start, self.read)
        self.read = min(self.read, start)

    def _note(self, start: i64, end: i64) -> None:
        for entry in range(start, end, ENTRY):
            at = self.place[self.store.trail[entry + CELL]]
            if at >= 0 and not self.is_changed[at]:
                self.is_changed[at] = 1
                self.changed[self.changes] = at
                self.changes += 1

    def winner(self) -> i64:
        # The root keeps no trail of its changes.
        if self.is_stale or self.store.level == 0:
            self._rebuild()
        self._note(self.read, self.store.top)
        self.read = self.store.top
        while self.changes:
            self.changes -= 1
            self.is_changed[self.changed[self.changes]] = 0
            self._replay(self.changed[self.changes])
        while self.keys[1] != _FIXED and self.keys[1] != self._key(self.keys[1] % _PLACES):
            self._replay(self.keys[1] % _PLACES)
        return i64(CONSTANT) if self.keys[1] == _FIXED else self.xs[self.keys[1] % _PLACES]

    def _key(self, at: i64) -> i64:
        count = min(self.variables.size_of(self.store, self.xs[at]), _MAX_SIZE)
        if count == 1:
            return _FIXED
        return (0 if at < len(self.variables.shown) else _NOT_SHOWN) + count * _PLACES + at

    def _rebuild(self) -> None:
        keys, count = self.keys, len(self.xs)
        for at in range(count):
            keys[count + at] = self._key(at)
        for node in range(count - 1, 0, -1):
            keys[node] = min(keys[2 * node], keys[2 * node + 1])
        self.read = self.store.top
        self.is_stale = False

    def _replay(self, at: i64) -> None:
        keys = self.keys
        node = len(self.xs) + at
        key = self._key(at)
        while node and keys[node] != key:
            keys[node] = key
            key = min(key, keys[node ^ 1])
            node >>= 1
