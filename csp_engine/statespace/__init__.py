"""Cheapest paths through the graph of a state puzzle.

Glossary:
    key     A state as a few machine words. Keys lie in flat arrays, and are passed with an offset.
    space   The graph, given by expanding keys: packed and compiled, or over Python's values.
    node    A state's number, in the order in which a search met it.
    slot    One part of a packed state. Its *code* is the place of its value in its domain.
    operator
            A move in a form that can be reversed and abstracted: tests and tables on single slots.
    pattern Some slots or values, with all else forgotten. Its *database* holds their distances.
"""
