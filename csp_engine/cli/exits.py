"""Exit statuses."""

from typing import Final

ANSWERED: Final = 0
NO_SOLUTION: Final = 1
BAD_INPUT: Final = 2
LIMIT: Final = 3
CANNOT_WRITE: Final = 74  # EX_IOERR
INTERRUPTED: Final = 130
CLOSED_PIPE: Final = 141  # what a shell reports for any other program whose reader has left
