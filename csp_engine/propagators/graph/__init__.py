"""Connectivity, circuits and loops."""
