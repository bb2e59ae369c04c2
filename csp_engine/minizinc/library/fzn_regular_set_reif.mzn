include "csp_natives.mzn";
include "fzn_regular_set.mzn";

predicate fzn_regular_set_reif(
  array[int] of var int: xs,
  int: Q,
  set of int: S,
  array[int, int] of int: d,
  int: q0,
  set of int: F,
  var bool: b
) =
  csp_regular_reif(xs, min(S), card(S), array1d(d), q0, F, b);

% The former name.
predicate fzn_regular_reif(
  array[int] of var int: xs,
  int: Q,
  set of int: S,
  array[int, int] of int: d,
  int: q0,
  set of int: F,
  var bool: b
) =
  fzn_regular_set_reif(xs, Q, S, d, q0, F, b);
