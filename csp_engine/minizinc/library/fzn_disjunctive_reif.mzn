include "csp_natives.mzn";

predicate fzn_disjunctive_reif(array[int] of var int: s, array[int] of var int: d, var bool: b) =
  csp_disjunctive_reif(s, d, b);
