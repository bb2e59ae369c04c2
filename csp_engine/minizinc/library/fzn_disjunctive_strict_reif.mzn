include "csp_natives.mzn";

predicate fzn_disjunctive_strict_reif(
  array[int] of var int: s, array[int] of var int: d, var bool: b
) =
  if forall(i in index_set(d))(has_bounds(d[i]) /\ lb(d[i]) > 0) then
    csp_disjunctive_reif(s, d, b)
  else
    % Here a task of length 0 may not lie inside another, which the solver's own would allow.
    b <-> (
      forall(i in index_set(d))(d[i] >= 0) /\
      forall(i, j in index_set(d) where i < j)(s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i])
    )
  endif;
