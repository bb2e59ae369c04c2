include "csp_natives.mzn";

predicate fzn_inverse_reif(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  csp_inverse_reif(f, csp_first(index_set(f)), invf, csp_first(index_set(invf)), b);
