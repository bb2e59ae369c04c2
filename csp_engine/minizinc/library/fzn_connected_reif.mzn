include "csp_natives.mzn";

predicate fzn_connected_reif(
  array[int] of int: from,
  array[int] of int: to,
  array[int] of var bool: ns,
  array[int] of var bool: es,
  var bool: b
) =
  let { int: shift = 1 - csp_first(index_set(ns)) } in
  csp_connected_reif([n + shift | n in from], [n + shift | n in to], ns, es, b);
