% Two of each number k, with k others between them. There is no way where n mod 4 is 1 or 2.
include "inverse.mzn";
int: n;
array [1..2 * n] of var 1..2 * n: place;
array [1..2 * n] of var 1..2 * n: item;
constraint inverse(place, item);
constraint forall (k in 1..n) (place[n + k] = place[k] + k + 1);
solve :: int_search(place, first_fail, indomain_split) satisfy;
