"""The one way to ask the kernel, and the graph search.

A `Solver` holds one network. Asked under `Limits`, it gives an `Outcome`. An `Enumeration` turns
those into the solutions of one call, and a `Session` keeps what a puzzle's calls can share.
"""
