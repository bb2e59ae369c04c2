"""Where each slot lies in a key, and what its codes stand for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.model.expressions import Unknown

_WORD_BITS: Final = 62
MAX_DOMAIN: Final = 1 << 60


def size_of(slot: Unknown) -> int:
    domain = slot.domain
    return domain.stop - domain.start if isinstance(domain, range) else len(domain)


@final
class Layout:
    def __init__(self, slots: list[Unknown]) -> None:
        self.domains: list[Sequence[object]] = [slot.domain for slot in slots]
        self.sizes = vec[i64]([size_of(slot) for slot in slots])
        word_of, shifts, masks = vec[i64](), vec[i64](), vec[i64]()
        word = used = 0
        for slot in slots:
            bits = (size_of(slot) - 1).bit_length()
            if used + bits > _WORD_BITS:
                word, used = word + 1, 0
            word_of, shifts = append(word_of, word), append(shifts, used)
            masks = append(masks, (1 << bits) - 1)
            used += bits
        self.word_of = word_of
        self.shifts = shifts
        self.masks = masks
        self.words: i64 = word + 1

    def unpack(self, keys: vec[i64], at: i64, codes: vec[i64]) -> None:
        word_of, shifts, masks = self.word_of, self.shifts, self.masks
        for slot in range(len(codes)):
            codes[slot] = keys[at + word_of[slot]] >> (shifts[slot] & 63) & masks[slot]

    def code(self, keys: vec[i64], at: i64, slot: i64) -> i64:
        return keys[at + self.word_of[slot]] >> (self.shifts[slot] & 63) & self.masks[slot]

    def toggle(self, keys: vec[i64], at: i64, slot: i64, bits: i64) -> None:
        """Flip these bits of a slot's code."""
        keys[at + self.word_of[slot]] ^= bits << (self.shifts[slot] & 63)

    def assignment(self, codes: vec[i64]) -> list[object]:
        return [domain[codes[slot]] for slot, domain in enumerate(self.domains)]
