"""A FlatZinc solver, and the library through which MiniZinc compiles models for it."""
