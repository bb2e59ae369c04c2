# Load the market cart with the goods that are worth most, within its weight limit.
# Kind: Planning
title: Knapsack
params:
  limit: 26
  weight: {apples: 12, bread: 7, cheese: 11, eggs: 8, honey: 9, jam: 4, wool: 6}
  worth: {apples: 24, bread: 13, cheese: 23, eggs: 15, honey: 16, jam: 5, wool: 10}
  goods: [apples, bread, cheese, eggs, honey, jam, wool]
variables:
  take[goods]: bool
say:
  take[good]: ["we take the {good}", "we leave the {good}"]
let:
  load: sum(weight[g] for g in goods if take[g])
rules:
  - "the cart carries at most {limit} kg": load <= limit
maximize: sum(worth[g] for g in goods if take[g])
ask:
  - Weight in kg: load
draw:
  - caption("Choose the goods that are worth most together")
  - for: (i, g) in enumerate(goods)
    draw:
      - box((i, 1), (i, 3), g), box((i, 4), (i, 5), f"{weight[g]} kg")
      - box((i, 6), (i, 8), f"worth {worth[g]}")
      - if: take[g]
        draw: box((i, 1), (i, 3), none, "green"), symbol("black dot", (i, 0))
