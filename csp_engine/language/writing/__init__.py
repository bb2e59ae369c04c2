"""From a syntax tree back to text: the puzzle files that `generate` writes."""
