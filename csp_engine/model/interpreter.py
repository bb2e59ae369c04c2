"""The two settings of Python's that heavy work gains from. Both are the whole process's."""

from __future__ import annotations

import gc
import sys
import threading
from typing import Final, final

from csp_engine.model import limits

_IS_COMPILED: Final = not limits.__file__.endswith(".py")
_PYTHON_FRAMES: Final = 8 * limits.MAX_OPEN_EXPRESSIONS


@final
class CollectorPause:
    """For work that makes many objects and no garbage: collecting would double its time.

    It does nothing if there is another thread, which could see the change.
    """

    def __init__(self) -> None:
        self.is_pausing = gc.isenabled() and threading.active_count() == 1

    def __enter__(self) -> None:
        if self.is_pausing:
            gc.disable()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self.is_pausing:
            gc.enable()


@final
class _DeepRecursion:
    """Lets uncompiled code recurse as far as `limits` allow. Compiled code needs nothing.

    The last thread to leave puts Python's limit back.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.users = 0
        self.before = 0

    def __enter__(self) -> None:
        if not _IS_COMPILED:
            with self.lock:
                self.users += 1
                if self.users == 1:
                    self.before = sys.getrecursionlimit()
                    sys.setrecursionlimit(max(self.before, _PYTHON_FRAMES))

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if not _IS_COMPILED:
            with self.lock:
                self.users -= 1
                if self.users == 0 and sys.getrecursionlimit() == _PYTHON_FRAMES:
                    sys.setrecursionlimit(self.before)


DEEP_RECURSION: Final = _DeepRecursion()
