"""Checking, explaining and generating puzzles, in the terms of their authors."""
