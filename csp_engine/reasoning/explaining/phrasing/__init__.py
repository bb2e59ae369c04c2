"""The words of a step."""
