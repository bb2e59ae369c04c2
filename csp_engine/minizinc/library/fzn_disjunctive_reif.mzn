include "csp_natives.mzn";

predicate fzn_disjunctive_reif(
  array[int] of var int: start,
  array[int] of var int: duration,
  var bool: b
) =
  csp_disjunctive_reif(start, duration, b);
