"""Puzzles as they go out to solvers: a book to print, and a page to play."""
