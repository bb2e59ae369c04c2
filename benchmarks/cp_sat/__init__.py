"""OR-Tools CP-SAT's side of the benchmarks: its native constraints, on one worker."""
