% Tasks with precedences share three resources. Finish as early as can be.
include "cumulative.mzn";
include "draw.mzn";
int: n;
array [1..n] of int: length = [draw(t, 0, 1..10) | t in 1..n];
array [1..n] of var 0..sum(length): start;
var 0..sum(length): end;
constraint forall (a, b in 1..n where a < b /\ draw(a, b + 10, 1..12) = 1) (
  start[a] + length[a] <= start[b]
);
constraint forall (r in 1..3) (cumulative(start, length, [draw(t, r, 0..8) | t in 1..n], 14));
constraint forall (t in 1..n) (start[t] + length[t] <= end);
solve :: int_search(start ++ [end], smallest, indomain_min) minimize end;
