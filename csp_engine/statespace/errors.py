"""What ends a search early. Never compiled, like all exception classes."""


class RescaleError(Exception):
    """A cost turned up that is no whole number of the unit in use, so the search starts again."""

    def __init__(self, scale: int) -> None:
        super().__init__(scale)
        self.scale = scale
