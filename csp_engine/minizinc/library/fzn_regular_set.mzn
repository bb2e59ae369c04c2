include "csp_automata.mzn";

predicate fzn_regular_set(
  array[int] of var int: xs,
  int: Q,
  set of int: S,
  array[int, int] of int: d,
  int: q0,
  set of int: F
) =
  csp_accepts(xs, Q, S, d, q0, F);

% The former name. The standard library declares it without a body.
predicate fzn_regular(
  array[int] of var int: xs,
  int: Q,
  set of int: S,
  array[int, int] of int: d,
  int: q0,
  set of int: F
) =
  fzn_regular_set(xs, Q, S, d, q0, F);
