"""Seeded puzzles for each family.

A generator draws a solution and gives params that it satisfies, or None; the caller draws again
until there is no other solution. The engine is asked only whether a puzzle is unique, so the
puzzles do not change with its search.
"""
