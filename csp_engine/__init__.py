"""A constraint engine with a language for puzzles."""
