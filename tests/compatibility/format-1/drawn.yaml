variables:
  mine[1..2, 1..2]: bool
clues:
  - the corner touches three mines: count(mine[around(mine, (1, 1))]) = 3 and not mine[1, 1]
    drawn as: text(3, (1, 1))
draw:
  - for: p in cells(mine)
    draw: symbol(if mine[p] then "mine" else none, p)
