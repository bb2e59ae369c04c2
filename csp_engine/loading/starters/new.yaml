# Say here what the puzzle asks. `csp list` shows others to learn from.
title: My puzzle
params:  # constants, which `--set total=12` replaces
  total: 10
variables:  # the unknowns, and the values that they may take
  x: 1..9
  y: 1..9
rules:  # these define the kind of puzzle
  - x is the smaller: x < y
clues:  # and these this instance of it
  - they add up to {total}: x + y = total
  - they differ by 4: y - x = 4
ask:
  - What is their product?: x * y
