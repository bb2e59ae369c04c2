# Colour Australia's states and territories so that no neighbours match.
title: Map colouring
params:
  colours: [red, green, blue]
enums:
  Region: [WA, NT, SA, QLD, NSW, VIC, TAS]
let:
  borders: >-
    [(WA, NT), (WA, SA), (NT, SA), (NT, QLD), (SA, QLD),
    (SA, NSW), (SA, VIC), (QLD, NSW), (NSW, VIC)]
variables:
  colour[Region]: colours
rules:
  - for: (a, b) in borders
    rule:
      "{a} and {b} differ": colour[a] != colour[b]
