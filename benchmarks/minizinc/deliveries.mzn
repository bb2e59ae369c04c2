% One van calls on each customer within a window of time, and drives as little as it can.
include "alldifferent.mzn";
include "draw.mzn";
int: n;
array [0..n, 0..n] of int: drive = array2d(0..n, 0..n, [
  abs(draw(a, 3, 0..30) - draw(b, 3, 0..30)) + abs(draw(a, 4, 0..30) - draw(b, 4, 0..30))
  | a, b in 0..n
]);
array [1..n] of int: opens = [draw(c, 5, 0..15 * n) | c in 1..n];
array [1..n] of var 1..n: route;
array [1..n] of var 0..40 * n: arrival;
array [1..n] of var int: leg =
  [drive[0, route[1]]] ++ [drive[route[k - 1], route[k]] | k in 2..n];
constraint alldifferent(route);
constraint forall (k in 1..n) (
  arrival[k] = max(opens[route[k]], leg[k] + if k > 1 then arrival[k - 1] else 0 endif)
  /\ arrival[k] <= opens[route[k]] + 10 * n
);
solve :: int_search(route, dom_w_deg, indomain_min) minimize sum(leg);
