"""Checks of the engine, and of your own constraints, against brute force."""

from csp_engine.testing.propagators import check_propagator

__all__ = ["check_propagator"]
