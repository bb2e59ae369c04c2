include "csp_natives.mzn";

predicate fzn_disjunctive_strict_reif(
  array[int] of var int: start, array[int] of var int: duration, var bool: b
) =
  if forall(i in index_set(duration))(has_bounds(duration[i]) /\ lb(duration[i]) > 0) then
    csp_disjunctive_reif(start, duration, b)
  else
    % Here a task of length 0 may not lie inside another, which the solver's own would allow.
    b <-> (
      forall(i in index_set(duration))(duration[i] >= 0) /\
      forall(i, j in index_set(duration) where i < j)(
        start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i]
      )
    )
  endif;
