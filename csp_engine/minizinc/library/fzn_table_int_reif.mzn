include "csp_natives.mzn";

predicate fzn_table_int_reif(
  array[int] of var int: xs,
  array[int, int] of int: tuples,
  var bool: b
) =
  if length(xs) = 0 then
    b <-> (card(index_set_1of2(tuples)) > 0)
  else
    csp_table_reif(xs, array1d(tuples), b)
  endif;

% The standard file's helper, which a model may call.
test aux_is_in_table(array[int] of int: e, array[int, int] of int: t) =
  sum(r in index_set_1of2(t))(forall(c in index_set(e))(e[c] = t[r, c])) > 0;
