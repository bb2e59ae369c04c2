include "csp_natives.mzn";

predicate fzn_increasing_int_reif(array[int] of var int: x, var bool: b) =
  csp_increasing_reif(x, b);
