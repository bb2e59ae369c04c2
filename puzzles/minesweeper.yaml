# Find the mines. A number is safe, and counts the mines in the eight cells around it.
# Kind: Shading and objects
title: Minesweeper
params:
  grid: |
    . . . 1 1 .
    . 2 2 2 . .
    1 . . 4 4 .
    . 2 . . . .
    . 3 . . 3 .
    1 . . 2 . 0
let:
  plan: picture(grid)
variables:
  mine[1..len(plan), 1..len(plan[1])]: bool
say:
  mine[p]: ["{cell(p)} has a mine", "{cell(p)} is safe"]
clues:
  - for: p in cells(plan)
    if: plan[p] != none
    clues:
      - "{cell(p)} is safe": not mine[p]
      - "{cell(p)} touches {plan[p]}": count(mine[around(plan, p)]) = plan[p]
    drawn as: text(plan[p], p)
draw:
  - caption("A number is safe, and counts the mines in the eight cells around it")
  - for: p in cells(plan)
    draw: symbol(if mine[p] then "mine" else none, p)
