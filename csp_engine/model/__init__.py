"""What a puzzle is: values, expressions and their meaning. Knows nothing of solving."""
