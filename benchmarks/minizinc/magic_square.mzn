% All the magic squares, up to turning and mirroring.
include "alldifferent.mzn";
int: n;
int: total = n * (n * n + 1) div 2;
array [1..n, 1..n] of var 1..n * n: x;
constraint alldifferent(x);
constraint forall (i in 1..n) (sum(x[i, ..]) = total /\ sum(x[.., i]) = total);
constraint sum (i in 1..n) (x[i, i]) = total /\ sum (i in 1..n) (x[i, n + 1 - i]) = total;
constraint x[1, 1] < x[1, n] /\ x[1, n] < x[n, 1] /\ x[1, 1] < x[n, n];
solve satisfy;
