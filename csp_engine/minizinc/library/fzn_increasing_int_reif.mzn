include "csp_natives.mzn";

predicate fzn_increasing_int_reif(array[int] of var int: xs, var bool: b) =
  csp_increasing_reif(xs, b);
