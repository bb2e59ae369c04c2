"""Domains, trail, queue, branching and search. Knows only integers."""
