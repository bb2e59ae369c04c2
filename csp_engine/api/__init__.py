"""The Python interface: a thin front on the language, lowering and the kernel."""
