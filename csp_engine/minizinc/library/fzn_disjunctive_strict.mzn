include "csp_natives.mzn";

predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  if forall(i in index_set(duration))(has_bounds(duration[i]) /\ lb(duration[i]) > 0) then
    csp_disjunctive(start, duration)
  else
    % Here a task of length 0 may not lie inside another, which the solver's own would allow.
    (
      forall(i in index_set(duration))(duration[i] >= 0) /\
      forall(i, j in index_set(duration) where i < j)(
        start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i]
      )
    )
  endif;
