include "csp_natives.mzn";

predicate fzn_all_different_int_reif(array[int] of var int: xs, var bool: b) =
  csp_all_different_reif(xs, b);
