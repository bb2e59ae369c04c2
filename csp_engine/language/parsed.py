"""The way from a source to a puzzle: parse once, then ground for each set of params."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from csp_engine import resources
from csp_engine.language import files
from csp_engine.language.grounder import Grounder
from csp_engine.language.syntax import RULE
from csp_engine.model.constants import from_python
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError, describe, did_you_mean
from csp_engine.model.expressions import Relation
from csp_engine.model.interpreter import DEEP_RECURSION, CollectorPause
from csp_engine.model.source import Source, Span

__all__ = ["Grounded", "ParsedPuzzle", "constant", "find"]


class Grounded:
    """A puzzle, with the names that its file declared. `grounder.scope` holds them."""

    def __init__(self, grounder: Grounder) -> None:
        self.grounder = grounder
        self.puzzle = grounder.puzzle

    def evaluate(self, source: Source, statement: int = RULE) -> object:
        """The value of an expression, as if it stood in such a statement at the end of the file."""
        from csp_engine.language.reading.parser import parse_expression

        self.grounder.budget.restart(Deadline())
        with DEEP_RECURSION:
            return self.grounder.reader.within(
                statement, parse_expression(source), self.grounder.scope
            )


class ParsedPuzzle:
    """A parsed puzzle, in text or YAML. Without a folder it can include only bundled puzzles."""

    def __init__(
        self,
        source: Source,
        folder: Path | None,
        included: list[files.Texts] | None = None,
        drafts: dict[str, str] | None = None,
    ) -> None:
        self.source = source
        self.file = files.parse_file(source, folder, (), included, drafts)
        self.params = self.file.params
        self.title = self.file.title

    def ground(
        self,
        params: Mapping[str, object],
        relations: Mapping[str, Relation],
        deadline: Deadline | None = None,
    ) -> Grounded:
        """The params are Python values. A name that is no param is an error."""
        for name in params:
            files.check_param(self.file, name, None)
        grounder = Grounder(relations, deadline or Deadline())
        grounder.puzzle.file_name = self.source.name
        try:
            with CollectorPause(), DEEP_RECURSION:
                grounder.ground(self.file, {name: from_python(params[name]) for name in params})
        except PuzzleError as error:
            for warning in self.source.warnings.values():  # what was misread may be the cause
                error.hint = f"{error.hint or ''}\nwarning: {warning}"
            raise
        if not self.file.statements:
            start = Span(self.source, 0, 0)
            grounder.puzzle.warnings.append(describe("this puzzle is empty", start))
        return Grounded(grounder)


def find(name_or_path: str | os.PathLike[str]) -> Path:
    """This file, else the bundled puzzle of this name."""
    name = os.fspath(name_or_path)
    is_readable = os.path.exists(name) and not os.path.isdir(name)
    path = Path(name) if is_readable else files.bundled(name)
    if path is not None:
        return path
    if os.path.isdir(name):
        raise PuzzleError(f"`{name}` is a folder, not a puzzle file")
    folder = Path(name).parent
    choices = [str(folder / nearby) for nearby in files.puzzle_files(folder)]
    choices += [Path(each).stem for each in files.puzzle_files(resources.folder("puzzles"))]
    hint = did_you_mean(name, choices) or "`csp list` shows the bundled puzzles"
    raise PuzzleError(f"there is no file or bundled puzzle `{name}`", None, hint)


def constant(source: Source) -> object:
    """The value of an expression that stands outside any puzzle. A bare word is a symbol."""
    grounder = Grounder({}, Deadline())
    grounder.reader.any_word_is_a_symbol = True
    return Grounded(grounder).evaluate(source)
