% The most valuable load within five limits.
include "draw.mzn";
int: n;
array [1..5, 1..n] of int: size = array2d(1..5, 1..n, [draw(d, i, 1..99) | d in 1..5, i in 1..n]);
array [1..n] of int: worth = [sum(size[.., i]) div 5 + draw(9, i, 1..50) | i in 1..n];
array [1..n] of var 0..1: take;
constraint forall (d in 1..5) (sum (i in 1..n) (size[d, i] * take[i]) <= sum(size[d, ..]) div 2);
solve :: int_search(take, input_order, indomain_max) maximize sum (i in 1..n) (worth[i] * take[i]);
