"""This module is never compiled, as a compiled exception gets a broken layout."""


class NeedsSolutionsError(Exception):
    """An `ask` has met `must` or its like, so the rest of it is read once the puzzle is solved."""
