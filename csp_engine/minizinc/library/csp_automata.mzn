include "csp_natives.mzn";

% The solver's own `regular` slows with the square of the transitions, so a large automaton
% becomes a table for each step.
predicate csp_accepts(
  array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F
) =
  if Q * card(S) <= 200 then
    csp_regular(x, min(S), card(S), array1d(d), q0, F)
  else
    let {
      array[int] of var int: word = array1d(x);
      array[0..length(x)] of var 1..Q: state;
      array[int] of int: steps = [[q, s, d[q, s]][k] | q in 1..Q, s in S where d[q, s] > 0, k in 1..3];
    } in
    state[0] = q0 /\ state[length(x)] in F /\
    forall(i in 1..length(x))(csp_table([state[i - 1], word[i], state[i]], steps))
  endif;
