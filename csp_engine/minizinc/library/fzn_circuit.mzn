include "csp_natives.mzn";
include "all_different.mzn";

predicate fzn_circuit(array[int] of var int: xs) =
  csp_circuit(xs, csp_first(index_set(xs)));
