include "csp_natives.mzn";

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
  csp_disjunctive(s, d);
