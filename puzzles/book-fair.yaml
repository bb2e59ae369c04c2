# A logic grid with prices. Four friends each bought one second-hand book.
# Kind: Logic
title: The book fair
entities:
  price: [3.50, 5.00, 6.50, 8.00]
  buyer: [Ines, Jonas, Kemi, Luis]
  book: [atlas, cookbook, novel, poems]
  cover: [red, blue, green, grey]
clues:
  - The novel cost 3.00 more than Kemi's book: price of novel = price of Kemi + 3.00
  - The atlas was dearer than the novel: price of atlas > price of novel
  - Jonas paid 1.50 less than the green book cost: price of Jonas = price of green - 1.50
  - Of Ines's book and the poems, one is red and the other cost 8.00:
      pair_up([Ines, poems], [red, price[8.00]])
  - Jonas chose the blue cover: Jonas is blue
  - Luis bought neither the poems nor the cookbook: Luis is not in [poems, cookbook]
ask:
  - Who bought the cookbook?: buyer of cookbook
  - What did Luis pay?: price of Luis
