include "csp_natives.mzn";
include "fzn_alldifferent_except_reif.mzn";

predicate fzn_alldifferent_except_0_reif(array[int] of var int: vs, var bool: b) =
  csp_all_different_except_reif(vs, 0, b);
