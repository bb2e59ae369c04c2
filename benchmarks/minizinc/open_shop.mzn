% Each job visits every machine in any order. Written with plain disjunctions.
include "draw.mzn";
int: n;
array [1..n, 1..n] of int: length = array2d(1..n, 1..n, [draw(j, m, 1..40) | j, m in 1..n]);
array [1..n, 1..n] of var 0..sum(length): start;
var 0..sum(length): end;
predicate apart(int: j, int: m, int: k, int: l) =
  start[j, m] + length[j, m] <= start[k, l] \/ start[k, l] + length[k, l] <= start[j, m];
constraint forall (i, a, b in 1..n where a < b) (apart(i, a, i, b) /\ apart(a, i, b, i));
constraint forall (j, m in 1..n) (start[j, m] + length[j, m] <= end);
solve minimize end;
