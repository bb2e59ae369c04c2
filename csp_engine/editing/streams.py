"""Standard output, for a process whose messages go there."""

from __future__ import annotations

import os
import sys
from typing import BinaryIO


def reserved_output() -> BinaryIO:
    """From now on `print` goes to standard error, so a plugin's never passes for a message."""
    reserved = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return reserved
