include "csp_natives.mzn";

predicate fzn_strictly_increasing_int(array[int] of var int: xs) =
  csp_strictly_increasing(xs);
