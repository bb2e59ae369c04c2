"""Finds what follows, the easiest first. This alone is needed for a grade."""
