include "csp_natives.mzn";

predicate fzn_increasing_int(array[int] of var int: x) =
  csp_increasing(x);
