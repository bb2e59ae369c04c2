# Colour Australia's states and territories so that no neighbours match.
# Kind: Planning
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
say:
  colour[region]: "{region}"
rules:
  - for: (a, b) in borders
    rule:
      "{a} and {b} differ": colour[a] != colour[b]
draw:
  - caption(f"Colour the map with {colours}")
  - for: >-
      (region, first, last) in [(WA, (1, 1), (5, 2)), (NT, (1, 3), (2, 4)), (SA, (3, 3), (6, 5)),
      (QLD, (1, 5), (2, 7)), (NSW, (3, 6), (4, 7)), (VIC, (5, 6), (6, 7)), (TAS, (8, 5), (8, 7))]
    draw:
      - box(first, last, region)
      - for: (k, c) in enumerate(colours) if colour[region] = c
        draw:
          - box(first, last, none, if c in ["red", "green", "blue", "yellow"] then c else k)
          - note(c, first + (1/8, 1/8))
