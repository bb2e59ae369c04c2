"""Deductions that a person can follow, easiest first.

`deducing` finds them, `telling` chooses and orders those that a reader needs, and `phrasing` gives
them words.

Glossary:
    fact       As in the kernel, (cell, payload), but only ever about one of the author's unknowns.
    piece      A constraint, or one part of a large `and`. Each has a selector.
    house      A piece that says only that some small unknowns differ, as a sudoku's row does.
    deduction  Some facts, with the pieces and the earlier facts, its premises, that imply them.
    pattern    The shape of a deduction, where solvers of puzzles have a name for it.
    rung       How hard a kind of deduction is. The ladder tries a rung only when those below fail.
    step       One or more like deductions, as they are told.
"""
