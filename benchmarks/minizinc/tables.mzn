% Random tables over three variables each, about as tight as can still be met.
include "table.mzn";
include "draw.mzn";
int: n;
int: tables;
array [1..n] of var 1..8: x;
constraint forall (t in 1..tables) (
  let {
    array [int] of int: scope = arg_sort([draw(t, i, 0..9999) | i in 1..n])[1..3];
    array [int] of int: rows = [
      [a, b, c][k] | a, b, c in 1..8 where draw(t + 500, 64 * a + 8 * b + c, 1..100) <= 55,
      k in 1..3
    ];
  } in table([x[i] | i in scope], array2d(1..length(rows) div 3, 1..3, rows))
);
solve :: int_search(x, dom_w_deg, indomain_min) satisfy;
