% Golfers play in groups each week, and no two meet twice. With set variables.
include "partition_set.mzn";
int: groups;
int: size;
int: weeks;
set of int: Golfer = 1..groups * size;
array [1..weeks, 1..groups] of var set of Golfer: group;
constraint forall (w in 1..weeks, g in 1..groups) (card(group[w, g]) = size);
constraint forall (w in 1..weeks) (partition_set(group[w, ..], Golfer));
constraint forall (v, w in 1..weeks where v < w, g, h in 1..groups) (
  card(group[v, g] intersect group[w, h]) <= 1
);
constraint forall (g in 1..groups) (group[1, g] = (g - 1) * size + 1..g * size);
constraint forall (w in 2..weeks, p in 1..size) (p in group[w, p]);
solve :: set_search(array1d(group), input_order, indomain_min) satisfy;
