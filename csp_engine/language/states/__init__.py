"""What `state`, `move` and `goal` mean: run on values, and where possible ground once as rules."""
