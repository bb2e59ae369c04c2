% Colour 1..n so that no x + y = z is of one colour. Three colours reach 13, and four reach 44.
int: n;
int: colours;
array [1..n, 1..colours] of var bool: has;
constraint forall (i in 1..n) (sum(has[i, ..]) = 1);
constraint forall (x in 1..n, y in x..n - x, c in 1..colours) (
  not (has[x, c] /\ has[y, c] /\ has[x + y, c])
);
constraint has[1, 1] /\ has[2, 2];
solve satisfy;
