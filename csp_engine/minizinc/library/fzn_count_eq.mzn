include "csp_natives.mzn";

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: n) =
  csp_count(xs, value, n);
