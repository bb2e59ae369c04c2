include "all_different_int.mzn";
predicate fzn_all_different_int(array [int] of var int: x) = all_different_int(x);
