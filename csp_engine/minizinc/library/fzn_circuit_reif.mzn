include "csp_natives.mzn";

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  csp_circuit_reif(xs, csp_first(index_set(xs)), b);
