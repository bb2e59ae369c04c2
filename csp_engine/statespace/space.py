"""What the searches need of a graph."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Number
from csp_engine.statespace.errors import RescaleError

MAX_COST: Final = 1 << 52  # of a path, in units of 1 / scale
NO_ESTIMATE: Final = -1


class Space:
    """Costs are whole numbers of 1 / `scale`. An expansion overwrites the one before."""

    def __init__(self, words: i64, scale: int) -> None:
        self.words = words
        self.scale = scale
        self.start = vec[i64]([0] * words)
        self.goal = vec[i64]()  # the one goal state, if there is one and moves can be reversed
        self.is_reversible = False
        self.count: i64 = 0
        self.keys = vec[i64]()
        self.moves = vec[i64]()
        self.costs = vec[i64]()
        self.estimates = vec[i64]()

    def expand(self, keys: vec[i64], at: i64, estimate: i64) -> None:
        """Find the successors, with their estimates unless the state's own is `NO_ESTIMATE`."""
        raise NotImplementedError

    def expand_back(self, keys: vec[i64], at: i64) -> None:
        """Find the predecessors. Only if it `is_reversible`."""
        raise NotImplementedError

    def is_goal(self, keys: vec[i64], at: i64) -> bool:
        raise NotImplementedError

    def estimate(self, keys: vec[i64], at: i64) -> i64:
        """Never negative."""
        raise NotImplementedError

    def estimate_of(self, successor: i64) -> i64:
        """In the last expansion; 0 if that was without estimates."""
        return self.estimates[successor]

    def label(self, keys: vec[i64], at: i64, move: i64) -> str:
        """The label of a move of the last expansion, which was of this state."""
        raise NotImplementedError

    def state(self, keys: vec[i64], at: i64) -> Hashable:
        raise NotImplementedError

    def bytes_held(self) -> int:
        return 0

    def mark(self) -> i64:
        """A point to `release` back to, when no key made since is needed any more."""
        return 0

    def release(self, mark: i64) -> None:
        pass

    def emit(self, move: i64, cost: i64, estimate: i64) -> i64:
        """Add a successor, and return where in `keys` to write it."""
        at = self.count
        if at == len(self.moves):
            self.moves = append(self.moves, 0)
            self.costs = append(self.costs, 0)
            self.estimates = append(self.estimates, 0)
            for _ in range(self.words):
                self.keys = append(self.keys, 0)
        self.moves[at] = move
        self.costs[at] = cost
        self.estimates[at] = estimate
        self.count = at + 1
        return at * self.words

    def emit_copy(self, move: i64, cost: i64, estimate: i64, keys: vec[i64], at: i64) -> i64:
        """Add a successor that is as yet the same as this state."""
        to = self.emit(move, cost, estimate)
        for word in range(self.words):
            self.keys[to + word] = keys[at + word]
        return to

    def scaled_cost(self, cost: Number) -> i64:
        scaled = cost * self.scale
        if scaled < 0:
            raise PuzzleError(f"a move costs {cost}, but a cost may not be negative")
        if scaled.denominator != 1:
            raise RescaleError(self.scale * scaled.denominator)
        if scaled > MAX_COST:
            raise too_costly()
        return int(scaled)

    def scaled_estimate(self, estimate: Number) -> i64:
        return max(0, min(int(estimate * self.scale), MAX_COST))


def too_costly() -> PuzzleError:
    return PuzzleError("the costs, as multiples of one fraction, are past the limit of 2**52")


def same_key(keys: vec[i64], at: i64, others: vec[i64], other: i64, words: i64) -> bool:
    word: i64 = 0
    while word < words and keys[at + word] == others[other + word]:
        word += 1
    return word == words


def hash_key(keys: vec[i64], at: i64, words: i64) -> i64:
    """31 bits. Each product is masked, so it is the same whether or not products wrap."""
    mixed: i64 = 0
    for word in range(words):
        mixed ^= keys[at + word]
        mixed = (mixed ^ mixed >> 31) * 0x1E3779B97F4A7C15 & 0x3FFFFFFFFFFFFFFF
    return (mixed ^ mixed >> 29) * 0x14D049BB133111EB >> 31 & 0x7FFFFFFF
