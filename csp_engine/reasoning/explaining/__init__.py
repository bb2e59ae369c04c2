"""Deductions that a person can follow, easiest first.

Glossary:
    fact       As in the kernel, (cell, payload), but only ever about one of the author's unknowns.
    piece      A constraint, or one part of a large `and`. Each has a selector.
    deduction  One fact, with the pieces and the earlier facts, its premises, that imply it.
    rung       How hard a kind of deduction is. The ladder tries a rung only when those below fail.
    step       One or more deductions, as they are told.
"""
