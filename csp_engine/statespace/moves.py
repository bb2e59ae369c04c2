"""Compiled moves, and an index of those that can apply."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.model.expressions import Unknown
from csp_engine.model.states import GroundMove
from csp_engine.model.walking import conjuncts
from csp_engine.statespace.compiling import MAX_TABLE, Compiler, Interpreted
from csp_engine.statespace.formulas import Formula
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.lookups import Lookup

MOVES_A_WORD: Final = 60


@final
class Test:
    """A condition, split into the codes that single slots may have, and whatever is left."""

    def __init__(self, compiler: Compiler, condition: object) -> None:
        self.allowed: dict[int, list[int]] = {}
        self.parts: list[object] = []  # what is left, as expressions
        rest: list[Formula] = []
        codes = vec[i64]([0] * len(compiler.assignment))
        for part in [] if condition is True else conjuncts(condition):
            formula, slots = compiler.condition(part), list(compiler.support(part))
            if len(slots) != 1 or compiler.layout.sizes[slots[0]] > MAX_TABLE:
                self.parts.append(part)
                rest.append(formula)
                continue
            slot = slots[0]
            kept: list[int] = []
            for code in self.options(slot, compiler.layout.sizes[slot]):
                codes[slot] = code
                if formula.value(codes):
                    kept.append(code)
            self.allowed[slot] = kept
        self.rest = vec[Formula](rest)

    def options(self, slot: int, size: int) -> list[int]:
        return self.allowed[slot] if slot in self.allowed else list(range(size))

    def rest_holds(self, codes: vec[i64]) -> bool:
        at: i64 = 0
        while at < len(self.rest) and self.rest[at].value(codes):
            at += 1
        return at == len(self.rest)


@final
class CompiledMove:
    """Slot `slots[k]` gets the code `values[k] - lows[k]`."""

    def __init__(
        self, compiler: Compiler, slots: list[Unknown], move: GroundMove, cost: Formula
    ) -> None:
        self.test = Test(compiler, move.condition)
        self.cost = cost
        self.slots = vec[i64](move.slots)
        self.reads = [compiler.support(value) for value in move.values]
        updates = [_update(compiler, slots[s], move.values[k]) for k, s in enumerate(move.slots)]
        self.values = vec[Formula]([update[0] for update in updates])
        self.lows = vec[i64]([update[1] for update in updates])
        self.terms = vec[i64]()  # of the estimate, that read a slot which it sets


def _update(compiler: Compiler, slot: Unknown, value: object) -> tuple[Formula, int]:
    domain = slot.domain
    formula = compiler.formula(value)
    low = compiler.number(domain[0])
    if formula is not None and low is not None:
        if isinstance(domain, range):
            return formula, low
        if [compiler.number(each) for each in domain] == list(range(low, low + len(domain))):
            return formula, low
    return Interpreted(value, compiler.layout, partial(_code_in, domain)), 0


def _code_in(domain: range | tuple[object, ...], value: object) -> int:
    if isinstance(domain, range):
        is_inside = isinstance(value, int) and domain.start <= value < domain.stop
        return value - domain.start if isinstance(value, int) and is_inside else -1
    return domain.index(value) if value in domain else -1


@final
class MoveIndex:
    """Finds the moves whose tests of single slots a key passes, as sets of bits."""

    def __init__(self, tests: list[dict[int, list[int]]], layout: Layout, bits: int) -> None:
        groups = [tests[at : at + MOVES_A_WORD] for at in range(0, len(tests), MOVES_A_WORD)]
        self.words: i64 = len(groups)
        self.everything = vec[i64]([(1 << len(group)) - 1 for group in groups])
        self.barred = vec[Lookup]([Lookup(layout, _barred(x, layout), bits, True) for x in groups])

    def candidates(self, word: i64, keys: vec[i64], at: i64) -> i64:
        return self.barred[word].without(self.everything[word], keys, at)


def _barred(tests: list[dict[int, list[int]]], layout: Layout) -> dict[int, list[int]]:
    """For each code of each slot that matters, the moves that do not allow it."""
    barred: dict[int, list[int]] = {}
    for slot in {slot for test in tests for slot in test}:
        testing = sum([1 << move for move, test in enumerate(tests) if slot in test])
        masks = [testing] * int(layout.sizes[slot])
        for move, test in enumerate(tests):
            for code in test.get(slot, []):
                masks[code] ^= 1 << move
        if any(masks):
            barred[slot] = masks
    return barred


def lowest_move(word: i64, moves: i64) -> i64:
    return word * MOVES_A_WORD + i64(int(moves & -moves).bit_length()) - 1
