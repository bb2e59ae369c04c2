"""Comparisons, sums, products and extrema, and the channel between bounds and values."""
