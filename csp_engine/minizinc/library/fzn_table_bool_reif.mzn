include "fzn_table_int_reif.mzn";

predicate fzn_table_bool_reif(
  array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b
) =
  fzn_table_int_reif([bool2int(v) | v in xs], arrayXd(tuples, [bool2int(v) | v in tuples]), b);
