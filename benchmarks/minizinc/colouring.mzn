% The fewest colours for a random graph.
include "draw.mzn";
int: n;
array [1..n] of var 1..n div 4 + 3: colour;
constraint forall (a, b in 1..n where a < b /\ draw(a, b, 1..10) <= 4) (colour[a] != colour[b]);
constraint forall (a in 1..n) (colour[a] <= 1 + max([0] ++ colour[1..a - 1]));
solve :: int_search(colour, first_fail, indomain_min) minimize max(colour);
