"""Functions of a key that are read from tables, a few slots at a time."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.layout import Layout

SLOT_BY_SLOT: Final = 0  # quick to make
IN_RUNS: Final = 10  # quick to read: a table takes neighbouring slots up to so many bits


@final
class Lookup:
    """Each code of some slots has a share. Shares are added up, or joined as sets of bits."""

    def __init__(
        self, layout: Layout, shares: dict[int, list[int]], bits: int, are_sets: bool = False
    ) -> None:
        fields: list[int] = []
        entries: list[int] = []
        for run in _runs(layout, sorted(shares), bits):
            table = [0]
            for slot in range(run[0], run[-1] + 1):
                share = shares.get(slot, [])
                padded = share + [0] * (int(layout.masks[slot]) + 1 - len(share))
                table = [a | b if are_sets else a + b for a in padded for b in table]
            word, shift = int(layout.word_of[run[0]]), int(layout.shifts[run[0]])
            fields.append(len(entries) << 32 | word << 16 | (len(table) - 1) << 6 | shift)
            entries += table
        self.fields = vec[i64](fields)
        self.entries = vec[i64](entries)

    def total(self, keys: vec[i64], at: i64) -> i64:
        fields, entries = self.fields, self.entries
        total: i64 = 0
        for number in range(len(fields)):
            total += entries[_entry(fields[number], keys, at)]
        return total

    def without(self, members: i64, keys: vec[i64], at: i64) -> i64:
        """The members that are in none of a key's shares."""
        fields, entries = self.fields, self.entries
        for number in range(len(fields)):
            members &= ~entries[_entry(fields[number], keys, at)]
        return members


def _entry(field: i64, keys: vec[i64], at: i64) -> i64:
    return (field >> 32) + (keys[at + (field >> 16 & 0xFFFF)] >> (field & 63) & field >> 6 & 1023)


def _runs(layout: Layout, slots: list[int], bits: int) -> list[list[int]]:
    runs: list[list[int]] = []
    for slot in slots:
        first = runs[-1][0] if runs else slot
        end = int(layout.shifts[slot]) + int(layout.masks[slot]).bit_length()
        is_near = layout.word_of[first] == layout.word_of[slot] and (
            end - int(layout.shifts[first]) <= bits
        )
        if runs and is_near:
            runs[-1].append(slot)
        else:
            runs.append([slot])
    return runs
