include "csp_natives.mzn";

predicate fzn_alldifferent_except_reif(array[int] of var int: vs, set of int: S, var bool: b) =
  if card(S) = 1 then
    csp_all_different_except_reif(vs, min(S), b)
  else
    b <-> forall(i, j in index_set(vs) where i < j)(vs[i] in S \/ vs[i] != vs[j])
  endif;
