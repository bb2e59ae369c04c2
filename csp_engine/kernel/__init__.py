"""Domains, trail, queue, learning, branching and search. Knows only integers.

Glossary:
    cell      One machine word of state, which only ever narrows until it is undone.
    variable  A small one is one cell: a mask of the values left, counted from its base. A wide one
              is two cells, `x` and `x ^ 1`: lower bounds on it and on its negation.
    fact      (cell, payload): the cell has lost every value in this mask, or reached this bound.
    literal   The denial of a fact: the cell is within this mask, or stays under this bound.
    trail     Every narrowing, in order, with its cause.
    level     The number of decisions in force. Level 0 is the root.
    reason    Earlier facts that imply a narrowing. It is built only when asked for.
"""
