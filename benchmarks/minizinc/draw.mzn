% Data that looks random but is the same everywhere: a number in `range` for each i and j.
function int: draw(int: i, int: j, set of int: range) =
  let {
    int: a = (i * 7919 + j * 104729 + 12345) mod 1000003;
    int: b = (a * a + 71) mod 1000003;
  } in min(range) + ((b * b + a) mod 1000003) mod card(range);
