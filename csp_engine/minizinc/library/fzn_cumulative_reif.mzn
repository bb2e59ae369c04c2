include "csp_natives.mzn";

predicate fzn_cumulative_reif(
  array[int] of var int: s,
  array[int] of var int: d,
  array[int] of var int: r,
  var int: b,
  var bool: bb
) =
  csp_cumulative_reif(s, d, r, b, bb);
