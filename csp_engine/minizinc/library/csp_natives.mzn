% The solver's own predicates. FlatZinc's arrays start at 1, so other offsets are passed along.

predicate csp_all_different(array[int] of var int: x);
predicate csp_all_different_reif(array[int] of var int: x, var bool: b);

predicate csp_all_different_except(array[int] of var int: x, int: spared);
predicate csp_all_different_except_reif(array[int] of var int: x, int: spared, var bool: b);

predicate csp_circuit(array[int] of var int: x, int: first);
predicate csp_circuit_reif(array[int] of var int: x, int: first, var bool: b);

predicate csp_connected(
  array[int] of int: tails,
  array[int] of int: heads,
  array[int] of var bool: nodes,
  array[int] of var bool: edges
);
predicate csp_connected_reif(
  array[int] of int: tails,
  array[int] of int: heads,
  array[int] of var bool: nodes,
  array[int] of var bool: edges,
  var bool: b
);

predicate csp_count(array[int] of var int: x, var int: y, var int: c);
predicate csp_count_reif(array[int] of var int: x, var int: y, var int: c, var bool: b);

predicate csp_cumulative(
  array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: capacity
);
predicate csp_cumulative_reif(
  array[int] of var int: s,
  array[int] of var int: d,
  array[int] of var int: r,
  var int: capacity,
  var bool: b
);

predicate csp_disjunctive(array[int] of var int: s, array[int] of var int: d);
predicate csp_disjunctive_reif(array[int] of var int: s, array[int] of var int: d, var bool: b);

predicate csp_increasing(array[int] of var int: x);
predicate csp_increasing_reif(array[int] of var int: x, var bool: b);

predicate csp_inverse(
  array[int] of var int: f, int: first_of_f, array[int] of var int: g, int: first_of_g
);
predicate csp_inverse_reif(
  array[int] of var int: f, int: first_of_f, array[int] of var int: g, int: first_of_g, var bool: b
);

predicate csp_regular(
  array[int] of var int: x,
  int: first_symbol,
  int: symbols,
  array[int] of int: d,
  int: start,
  set of int: accepting
);
predicate csp_regular_reif(
  array[int] of var int: x,
  int: first_symbol,
  int: symbols,
  array[int] of int: d,
  int: start,
  set of int: accepting,
  var bool: b
);

predicate csp_strictly_increasing(array[int] of var int: x);
predicate csp_strictly_increasing_reif(array[int] of var int: x, var bool: b);

predicate csp_table(array[int] of var int: x, array[int] of int: rows);
predicate csp_table_reif(array[int] of var int: x, array[int] of int: rows, var bool: b);

function int: csp_first(set of int: indexes) = if card(indexes) = 0 then 1 else min(indexes) endif;
