# Staff three shifts a day with four nurses, and grant each one's wishes.
# Kind: Planning
title: A nurses' rota
enums:
  Nurse: [Ada, Ben, Cleo, Dev]
  Day: [Mon, Tue, Wed, Thu]
  Shift: [early, late, night, free]
variables:
  shift[Nurse, Day]: Shift
say:
  shift[nurse, day]: "{nurse}'s shift on {day}"
rules:
  - for: d in Day
    label: every shift is staffed on {d}
    rule: distinct(shift[n, d] for n in Nurse)
  - for: n in Nurse
    rules:
      - "{n} has one day free": count(shift[n], free) = 1
      - "{n} rests after nights": regex(shift[n], "([^night] | night+ free)* night*")
clues:
  - Ada is away on Monday: shift[Ada, Mon] = free
  - Ben starts later on Wednesday than on Tuesday: shift[Ben, Tue] < shift[Ben, Wed]
  - Cleo works only early shifts: count(shift[Cleo], early) = 3
  - Dev works only nights: count(shift[Dev], night) = 3
  - Ada never works early: early not in shift[Ada]
  - Ben never works nights: night not in shift[Ben]
  - Cleo has Tuesday free: shift[Cleo, Tue] = free
