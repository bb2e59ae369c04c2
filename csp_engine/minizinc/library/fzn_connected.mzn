include "csp_natives.mzn";
include "reachable.mzn";

predicate fzn_connected(
  array[int] of int: from,
  array[int] of int: to,
  array[int] of var bool: ns,
  array[int] of var bool: es
) =
  let { int: shift = 1 - csp_first(index_set(ns)) } in
  csp_connected([n + shift | n in from], [n + shift | n in to], ns, es);
