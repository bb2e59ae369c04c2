"""Kernel propagators, by family. They know nothing of the language."""
