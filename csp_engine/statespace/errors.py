"""What ends a search early. Never compiled, like all exception classes."""


class RescaleError(Exception):
    """A cost turned up that is no whole number of the unit in use, so the search starts again."""

    def __init__(self, scale: int) -> None:
        super().__init__(scale)
        self.scale = scale


class RestartError(Exception):
    """A better way to search has been found, so the search starts again."""


class TooIntricateError(Exception):
    """A study of the rules would cost more than it is likely to save."""
