"""Which build is running."""

from __future__ import annotations

from typing import Final

from csp_engine.kernel import search

BUILD: Final = "uncompiled" if search.__file__.endswith(".py") else "compiled"
