% The shortest round trip through some towns.
include "circuit.mzn";
include "draw.mzn";
int: n;
array [1..n, 1..n] of int: distance = array2d(1..n, 1..n, [
  abs(draw(a, 1, 0..99) - draw(b, 1, 0..99)) + abs(draw(a, 2, 0..99) - draw(b, 2, 0..99))
  | a, b in 1..n
]);
array [1..n] of var 1..n: next;
constraint circuit(next);
solve :: int_search(next, first_fail, indomain_min) minimize sum (a in 1..n) (distance[a, next[a]]);
