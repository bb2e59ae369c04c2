% Nurses' shifts follow the rules of an automaton and cover each day, against the fewest wishes.
include "regular.mzn";
include "global_cardinality_low_up.mzn";
include "draw.mzn";
int: nurses;
int: days;
% The shifts are day, night and off. At most three in a row are worked, two of them by night,
% and no day follows a night.
array [1..6, 1..3] of int: rules = [| 2, 3, 1 | 4, 5, 1 | 0, 5, 1 | 6, 6, 1 | 0, 0, 1 | 0, 0, 1 |];
array [1..nurses, 1..days] of var 1..3: shift;
constraint forall (n in 1..nurses) (regular(shift[n, ..], 6, 3, rules, 1, 1..6));
constraint forall (d in 1..days) (global_cardinality_low_up(
  shift[.., d], [1, 2], [nurses div 3, nurses div 4], [nurses div 2, nurses div 3]
));
solve :: int_search([shift[n, d] | d in 1..days, n in 1..nurses], input_order, indomain_min)
  minimize sum (n in 1..nurses, d in 1..days) (shift[n, d] != draw(n, d, 1..3));
