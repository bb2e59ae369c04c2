include "csp_natives.mzn";

predicate fzn_cumulative_reif(
  array[int] of var int: start,
  array[int] of var int: duration,
  array[int] of var int: resource,
  var int: capacity,
  var bool: bb
) =
  csp_cumulative_reif(start, duration, resource, capacity, bb);

% The standard file's two decompositions, which a model may call by name.
predicate fzn_cumulative_task_reif(
  array[int] of var int: s,
  array[int] of var int: d,
  array[int] of var int: r,
  var int: b,
  var bool: bb
) =
  fzn_cumulative_reif(s, d, r, b, bb);

predicate fzn_cumulative_time_reif(
  array[int] of var int: s,
  array[int] of var int: d,
  array[int] of var int: r,
  var int: b,
  var bool: bb
) =
  fzn_cumulative_reif(s, d, r, b, bb);
