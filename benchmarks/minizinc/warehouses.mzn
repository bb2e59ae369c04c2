% Which warehouses to open, and which of them supplies each shop.
include "draw.mzn";
int: sites;
int: shops;
array [1..shops, 1..sites] of int: cost =
  array2d(1..shops, 1..sites, [draw(s, w, 1..99) | s in 1..shops, w in 1..sites]);
array [1..shops] of var 1..sites: supplier;
array [1..sites] of var bool: open;
array [1..shops] of var int: paid = [cost[s, supplier[s]] | s in 1..shops];
constraint forall (s in 1..shops) (open[supplier[s]]);
constraint forall (w in 1..sites) (sum (s in 1..shops) (supplier[s] = w) <= draw(0, w, 2..6));
solve :: seq_search([
  int_search(paid, max_regret, indomain_min),
  int_search(supplier, input_order, indomain_min),
  bool_search(open, input_order, indomain_min)
]) minimize sum(paid) + 50 * sum(open);
