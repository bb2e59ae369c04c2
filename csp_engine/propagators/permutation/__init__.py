"""All-different and its kin."""
