include "csp_natives.mzn";

predicate fzn_circuit_reif(array[int] of var int: x, var bool: b) =
  csp_circuit_reif(x, csp_first(index_set(x)), b);
