"""Why a puzzle has no solution, what several share, and which clues one needs."""
