include "csp_natives.mzn";

predicate fzn_circuit(array[int] of var int: x) =
  csp_circuit(x, csp_first(index_set(x)));
