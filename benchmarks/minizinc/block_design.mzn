% A balanced design: v points, blocks of k, and every two points together in `together` blocks.
include "lex_lesseq.mzn";
int: v;
int: k;
int: together;
int: r = together * (v - 1) div (k - 1);
int: b = v * r div k;
array [1..v, 1..b] of var bool: m;
constraint forall (i in 1..v) (sum(m[i, ..]) = r);
constraint forall (j in 1..b) (sum(m[.., j]) = k);
constraint forall (i, h in 1..v where i < h) (sum (j in 1..b) (m[i, j] /\ m[h, j]) = together);
constraint forall (i in 1..v - 1) (lex_lesseq(m[i + 1, ..], m[i, ..]));
constraint forall (j in 1..b - 1) (lex_lesseq(m[.., j + 1], m[.., j]));
solve :: bool_search(array1d(m), input_order, indomain_max) satisfy;
