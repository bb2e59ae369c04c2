# Seat six guests at a round table, where the last seat is next to the first.
# Kind: Logic
title: The round table
circular: true
entities:
  seat: 1..6
  guest: [Ada, Ben, Cleo, Dev, Eve, Finn]
clues:
  - Ada, the host, takes the first seat: Ada at 1
  - Ben sits opposite Ada: distance(Ada, Ben) = 3
  - Cleo has the seat just before Ben's: Cleo directly left of Ben
  - Dev will not sit beside the host: not (Dev next to Ada)
  - Eve and Cleo must be kept apart: not (Eve next to Cleo)
ask:
  - Who sits between Ada and Cleo?: guest of seat[2]
