entities:
  owner: [Ann, Bob]
  born: {March: 3, May: 5}
  pet: [dog, cat, eel]
  drink: [tea, milk]
ordered: born
spare: pet
shared: drink
variables:
  late: bool
say:
  late: [Ann is late, Ann is on time]
clues:
  - born of Ann = born of Bob + 2
  - Ann is tea and Bob is tea
prefer:
  - {weight: 3, label: Ann has the dog, prefer: Ann is dog}
  - Bob has the dog: Bob is dog
  - Bob has the eel: Bob is eel
  - Ann is on time: not late
ask:
  - pet of Bob
  - must(Ann is dog)
