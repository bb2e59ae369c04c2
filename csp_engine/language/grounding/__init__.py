"""From a syntax tree to a puzzle: loops unrolled, names resolved, constants folded."""
