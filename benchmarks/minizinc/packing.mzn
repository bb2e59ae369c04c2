% Squares of sides 1 to n in the lowest strip of a given width.
include "diffn.mzn";
int: n;
int: width;
array [1..n] of int: side = [n + 1 - i | i in 1..n];
array [1..n] of var 0..width: x;
array [1..n] of var 0..sum(side): y;
var n..sum(side): height;
constraint forall (i in 1..n) (x[i] + side[i] <= width /\ y[i] + side[i] <= height);
constraint diffn(x, y, side, side);
solve minimize height;
