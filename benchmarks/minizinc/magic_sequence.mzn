% Each entry says how often its index occurs. Written with sums of comparisons.
int: n;
array [0..n - 1] of var 0..n - 1: s;
constraint forall (i in 0..n - 1) (s[i] = sum (j in 0..n - 1) (s[j] = i));
solve :: int_search(s, input_order, indomain_min) satisfy;
