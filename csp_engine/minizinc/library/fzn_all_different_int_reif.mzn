include "csp_natives.mzn";

predicate fzn_all_different_int_reif(array[int] of var int: x, var bool: b) =
  csp_all_different_reif(x, b);
