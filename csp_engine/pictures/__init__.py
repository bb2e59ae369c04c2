"""Puzzles, solutions and state graphs as SVG, drawn from their shape."""
