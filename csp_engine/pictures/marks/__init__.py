"""Finds the boards in a puzzle, and what its clues mark on them. Nothing here draws."""
