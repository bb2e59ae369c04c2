"""Finds, reads and parses puzzle files, and those that they include."""

from __future__ import annotations

from pathlib import Path

from mypy_extensions import mypyc_attr

from csp_engine import resources
from csp_engine.language.reading.decoding import clean, decode
from csp_engine.language.reading.limits import MAX_FILE_SIZE
from csp_engine.language.reading.notations import SUFFIXES, parse
from csp_engine.language.syntax import For, If, Include, Node, Param, Statement, Title
from csp_engine.model.errors import PuzzleError, describe, did_you_mean
from csp_engine.model.limits import MAX_INCLUDE_DEPTH, MAX_INCLUDES, past_limit
from csp_engine.model.source import Source, Span


@mypyc_attr(serializable=True)
class Texts:
    """A file's text, and those of the files that it includes, in order: all that parsing reads."""

    def __init__(self, source: Source, included: list[Texts]) -> None:
        self.source = source
        self.included = included


class File:
    """Parsed statements, with the file that each `include` among them names."""

    def __init__(self, statements: list[Statement]) -> None:
        self.statements = statements
        self.included: list[Texts] = []
        self.includes: dict[Include, File] = {}
        self.title: str | None = None
        self.own_params: list[str] = []
        self.params: list[str] = []  # also those of included files that no `with` sets
        self.defaults: dict[str, Node | None] = {}  # of all those
        self.inclusions = 0  # direct or not


def parse_file(
    source: Source,
    folder: Path | None,
    including: tuple[Path, ...] = (),
    known: list[Texts] | None = None,
    drafts: dict[str, str] | None = None,
) -> File:
    """`including` holds the files whose `include`s led here. What is `known` is not read again.

    `drafts` are texts by their names, which stand in for a folder.
    """
    file = File(parse(source))
    statements = _with_nested(file.statements)
    titles = [statement for statement in statements if isinstance(statement, Title)]
    if len(titles) > 1:
        raise PuzzleError("this puzzle already has a title", titles[1].span)
    file.title = titles[0].text if titles else None
    file.defaults = {each.name.name: each.default for each in statements if isinstance(each, Param)}
    file.own_params = list(file.defaults)
    file.params = list(file.own_params)
    for statement in statements:
        if isinstance(statement, Include):
            try:
                if drafts is not None and (draft := _draft(statement, drafts)):
                    text = clean(draft, drafts[draft])
                    _check_chain(statement, Path(draft), including)
                    included = parse_file(text, None, (*including, Path(draft)), None, drafts)
                elif known is None:
                    text, included = _read_included(statement, folder, including)
                else:
                    texts = known[len(file.included)]
                    text = texts.source
                    included = parse_file(text, None, (), texts.included)
                file.included.append(Texts(text, included.included))
                _include(file, statement, included)
            except PuzzleError as error:
                error.locate(statement.span)
                raise
    file.params = list(dict.fromkeys(file.params))
    return file


def _with_nested(block: list[Statement]) -> list[Statement]:
    found: list[Statement] = []
    waiting = block[::-1]
    while waiting:
        statement = waiting.pop()
        found.append(statement)
        if isinstance(statement, If):
            waiting += (statement.yes + statement.no)[::-1]
        elif isinstance(statement, For):
            waiting += statement.body[::-1]
    return found


def _read_included(
    statement: Include, folder: Path | None, including: tuple[Path, ...]
) -> tuple[Source, File]:
    path = _included_path(statement, folder, including)
    _check_chain(statement, path.resolve(), including)
    source = read(path)
    return source, parse_file(source, path.parent, (*including, path.resolve()))


def _check_chain(statement: Include, path: Path, including: tuple[Path, ...]) -> None:
    if path in including:
        raise PuzzleError(f"`{statement.file}` includes itself")
    if len(including) >= MAX_INCLUDE_DEPTH:
        raise past_limit("this chain of includes", MAX_INCLUDE_DEPTH, "files")


def _draft(statement: Include, drafts: dict[str, str]) -> str | None:
    """A bundled puzzle comes first, so that a new draft never changes what an older one means."""
    name, source = statement.file, statement.span.source
    own = [name + suffix for suffix in ("", *SUFFIXES) if name + suffix in drafts]
    if bundled(name) is None:
        if own:
            return own[0]
        hint = "if that is a file of yours, open it here too, or drop it on the page"
        message = (
            f"there is no draft or bundled puzzle `{name}`, and the playground reads no folder"
        )
        raise PuzzleError(message, None, hint)
    if own and own[0] != source.name:
        message = f"this includes the bundled puzzle, and not your draft `{own[0]}`"
        source.warnings[name] = describe(message, statement.span, "to include yours, rename it")
    return None


def _include(file: File, statement: Include, included: File) -> None:
    file.inclusions += 1 + included.inclusions
    if file.inclusions > MAX_INCLUDES:
        raise past_limit("this puzzle", MAX_INCLUDES, "includes")
    fixed: set[str] = set()
    for name in statement.names:
        check_param(included, name.name, name.span)
        if name.name in fixed:
            raise PuzzleError(f"`{name.name}` is set twice", name.span)
        fixed.add(name.name)
    file.includes[statement] = included
    file.params += [name for name in included.params if name not in fixed]
    file.defaults = included.defaults | file.defaults
    file.title = file.title or included.title


def check_param(file: File, name: str, span: Span | None) -> None:
    if name not in file.params:
        listed = f"its params are: {', '.join(file.params)}" if file.params else "it has none"
        hint = did_you_mean(name, file.params) or listed
        raise PuzzleError(f"the puzzle has no param `{name}`", span, hint)


def _included_path(statement: Include, folder: Path | None, including: tuple[Path, ...]) -> Path:
    name = statement.file
    nearby: list[str] = []
    if folder is not None and "\0" not in name:
        for path in [folder / name] + [folder / (name + suffix) for suffix in SUFFIXES]:
            # Resolving follows links, which could otherwise lead out of the folder.
            if not _resolved(path).is_relative_to(folder.resolve()):
                hint = "`include` reads only from this file's folder or below, or a bundled puzzle"
                raise PuzzleError(f"`{name}` is outside this file's folder", None, hint)
            # A variant may bear the name of the bundled puzzle that it builds on.
            is_itself = path.name == Path(statement.span.source.name).name and path.parent == folder
            if is_file(path) and not (is_itself and not including and bundled(name)):
                return path
        nearby = puzzle_files(folder)
    found = bundled(name)
    if found is None and folder is None:
        hint = "a text that is no file can include only those that `csp list` shows"
        raise PuzzleError(f"there is no bundled puzzle `{name}` to include", None, hint)
    if found is None:
        close = did_you_mean(name, nearby + puzzle_files(resources.folder("puzzles")))
        raise PuzzleError(f"there is no file or bundled puzzle `{name}` to include", None, close)
    return found


def _resolved(path: Path) -> Path:
    try:
        return path.resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise PuzzleError(f"cannot read `{path}`: {error}") from None


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def puzzle_files(folder: Path) -> list[str]:
    """The names of a folder's puzzle files."""
    try:
        return sorted(path.name for path in folder.iterdir() if path.suffix in SUFFIXES)
    except (OSError, ValueError):
        return []


def bundled(name: str) -> Path | None:
    """The bundled puzzle of this name, with or without its suffix."""
    folder = resources.folder("puzzles")
    present = puzzle_files(folder)
    matches = [name + suffix for suffix in ("", *SUFFIXES) if name + suffix in present]
    return folder / matches[0] if matches else None


def read(path: Path) -> Source:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_SIZE + 1)
    except OSError as error:
        raise PuzzleError(f"cannot read `{path}`: {error.strerror}") from None
    if len(data) > MAX_FILE_SIZE:
        raise past_limit(f"`{path}`", MAX_FILE_SIZE, "bytes")
    return decode(str(path), data)
