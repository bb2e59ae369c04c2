% Each job visits every machine in its own order. Finish as early as can be.
include "disjunctive.mzn";
include "draw.mzn";
int: jobs;
int: machines;
set of int: Job = 1..jobs;
set of int: Step = 1..machines;
array [Job, Step] of int: length = array2d(Job, Step, [draw(j, s, 1..99) | j in Job, s in Step]);
array [Job, Step] of Step: machine = array2d(Job, Step,
  [m | j in Job, m in arg_sort([draw(j + 100, s, 0..9999) | s in Step])]);
array [Job, Step] of var 0..sum(length): start;
var 0..sum(length): end;
constraint forall (j in Job, s in 1..machines - 1) (start[j, s] + length[j, s] <= start[j, s + 1]);
constraint forall (j in Job) (start[j, machines] + length[j, machines] <= end);
constraint forall (m in Step) (disjunctive(
  [start[j, s] | j in Job, s in Step where machine[j, s] = m],
  [length[j, s] | j in Job, s in Step where machine[j, s] = m]
));
solve :: int_search(array1d(start) ++ [end], smallest, indomain_min) minimize end;
