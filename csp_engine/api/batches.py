"""Many instances of one puzzle, or many new puzzles, in order: here, or on an executor."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any

from csp_engine.api.loading import PuzzleFile, converted
from csp_engine.api.model import Model
from csp_engine.language.loading import find
from csp_engine.model.deadline import Deadline
from csp_engine.parallel.errors import WorkerError

if TYPE_CHECKING:
    from concurrent.futures import Executor


def each(
    puzzle: str | os.PathLike[str],
    instances: Iterable[Mapping[str, object]],
    function: Callable[[Model], Any] = Model.solve,
    *,
    executor: Executor | None = None,
) -> Iterator[Any]:
    """`function` of the model of each mapping of params, in order. Other keys are ignored."""
    file = PuzzleFile(find(puzzle))
    params = (converted({k: v for k, v in row.items() if k in file.params}) for row in instances)
    if executor is None:
        return (function(file.model(own)) for own in params)
    return mapped(executor, _Applying(file, function), params, Deadline(), "instance")


def mapped(
    executor: Executor,
    function: Callable[[Any, Deadline], object],
    items: Iterable[object],
    deadline: Deadline,
    noun: str,
) -> Generator[Any, None, None]:
    """The results in order, with an error in place of an item that kills its workers."""
    from csp_engine.parallel.crew import LOST
    from csp_engine.parallel.ordering import in_order

    with closing(in_order(executor, function, items, deadline)) as results:
        for number, (_, result) in enumerate(results, 1):
            if result is LOST:
                raise WorkerError(f"every worker that took up {noun} {number:,} died")
            yield result


class _Applying:
    def __init__(self, file: PuzzleFile, function: Callable[[Model], Any]) -> None:
        from csp_engine.parallel.packing import pack_code

        self._file = file
        try:
            self._code = pack_code(function)
        except Exception as error:
            hint = "define it at the top of a module"
            message = f"the function cannot be sent to the workers: {error}"
            raise WorkerError(message, None, hint) from None

    @cached_property
    def _function(self) -> Any:
        return pickle.loads(self._code)

    def __call__(self, params: Mapping[str, object], _: Deadline) -> object:
        return self._function(self._file.model(params))
