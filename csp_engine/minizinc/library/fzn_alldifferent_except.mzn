include "csp_natives.mzn";

predicate fzn_alldifferent_except(array[int] of var int: vs, set of int: S) =
  if card(S) = 1 then
    csp_all_different_except(vs, min(S))
  else
    forall(i, j in index_set(vs) where i < j)(vs[i] in S \/ vs[i] != vs[j])
  endif;
