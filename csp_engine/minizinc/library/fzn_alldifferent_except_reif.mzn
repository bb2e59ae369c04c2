include "csp_natives.mzn";

predicate fzn_alldifferent_except_reif(
  array[int] of var int: xs,
  set of int: except,
  var bool: b
) =
  if card(except) = 1 then
    csp_all_different_except_reif(xs, min(except), b)
  else
    b <-> forall(i, j in index_set(xs) where i < j)(xs[i] in except \/ xs[i] != xs[j])
  endif;
