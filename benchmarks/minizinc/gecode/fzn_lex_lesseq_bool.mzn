include "lex_lesseq_bool.mzn";
predicate fzn_lex_lesseq_bool(array [int] of var bool: x, array [int] of var bool: y) =
  array_bool_lq(x, y);
