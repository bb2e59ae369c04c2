"""Domains, trail, queue, learning, branching and search. Knows only integers.

It is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009) over a CDCL loop. Where the field
has a word, the code uses it: nogood, 1UIP, LBD, VSIDS, phase saving, assumption, core. These are
our own, or narrower than usual:

    cell      One machine word of state, which only ever narrows until it is undone.
    variable  A small one is one cell: a mask of the values left, counted from its base. A wide one
              is two cells, `x` and `x ^ 1`: lower bounds on it and on its negation.
    page      A small variable that holds the direct encoding of 59 values of a wide one.
    fact      (cell, payload): the cell has lost every value in this mask, or reached this bound.
    literal   The denial of a fact: the cell is within this mask, or stays under this bound.
    guard     The literal of a half-reified constraint: where it holds, so must the constraint.
    trail     Every narrowing, in order, with its cause.
    level     The number of decisions in force. Level 0 is the root.
    floor     The level that no backjump or restart goes under.
    reason    Earlier facts that imply a narrowing, built only when asked for: its explanation.
    lemma     An implied constraint, found and added in the middle of a search that has stalled.
    fuel      A count of simple steps. A search pauses when it has none, and can be resumed.
"""
