"""Implied constraints, which are added when a search stalls."""
