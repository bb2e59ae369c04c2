"""New puzzles: a hidden solution, and clues that lead to it alone."""
