% A permutation in which the vectors between points all differ.
include "alldifferent.mzn";
int: n;
array [1..n] of var 1..n: x;
constraint alldifferent(x);
constraint forall (d in 1..n - 2) (alldifferent([x[i + d] - x[i] | i in 1..n - d]));
constraint x[1] < x[n];
solve :: int_search(x, input_order, indomain_min) satisfy;
