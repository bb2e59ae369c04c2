"""The Python interface: public names and argument checks. A `Session` does the work."""
