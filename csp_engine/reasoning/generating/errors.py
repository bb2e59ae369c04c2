"""Why no puzzle came of a generator that is well formed."""


class NoPuzzleError(Exception):
    """The rules have no solution, or the candidates cannot single one out."""


class OutOfAttemptsError(Exception):
    """No attempt gave the difficulty that was asked for."""
