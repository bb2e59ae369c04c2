include "csp_natives.mzn";

predicate fzn_increasing_int(array[int] of var int: xs) =
  csp_increasing(xs);
