"""What goes wrong between a process and its workers."""

from csp_engine.model.errors import PuzzleError


class WorkerError(PuzzleError):
    """The workers cannot be reached, cannot be sent the work, or die of it."""
