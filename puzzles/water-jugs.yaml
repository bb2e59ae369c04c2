# Measure out an exact amount of water with a tap and some unmarked jugs.
# Kind: Moves
title: Water jugs
params:
  size: [3, 5]  # in litres
  target: 4
let:
  jugs: 1..len(size)
state:
  water[jugs]: {in: 0..max(size), start: 0}
moves:
  - label: fill the {size[j]}-litre jug
    for: j in jugs
    set:
      water[j]: size[j]
  - label: empty the {size[j]}-litre jug
    for: j in jugs
    set:
      water[j]: 0
  - label: pour {amount} from the {size[a]}-litre jug into the {size[b]}-litre jug
    for: a in jugs, b in jugs if a != b
    let:  # until one is empty or the other is full
      amount: min(water[a], size[b] - water[b])
    when: amount > 0
    set:
      water[a]: water[a] - amount
      water[b]: water[b] + amount
goal: target in water
ask:
  - Litres in each jug: water
