"""Checks of the engine, and of your own constraints, against brute force."""
