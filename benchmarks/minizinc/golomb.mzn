% The shortest ruler on which no two pairs of marks are the same distance apart.
include "alldifferent.mzn";
int: m;
array [1..m] of var 0..m * m: mark;
constraint mark[1] = 0;
constraint forall (i in 1..m - 1) (mark[i] < mark[i + 1]);
constraint alldifferent([mark[j] - mark[i] | i in 1..m, j in i + 1..m]);
constraint mark[2] - mark[1] < mark[m] - mark[m - 1];
solve :: int_search(mark, input_order, indomain_min) minimize mark[m];
