"""Between a URL and a genre with its params."""

from __future__ import annotations

import re
from typing import Final
from urllib.parse import unquote

from csp_engine.links.codecs import Body
from csp_engine.links.genres import GENRES
from csp_engine.links.sections import Params
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.printing import quote

LONGEST_SIDE: Final = 100
# The site has several hosts and mirrors, which differ only before the `?`.
_QUERY: Final = re.compile(r"[^?]*\?(?:\w+=\w+&)*([^/&#]*)/?([^&#]*).*")
_NAMES: Final = {id_: name for name, genre in GENRES.items() for id_ in [*genre.ids.split(), name]}


def read_link(link: str) -> tuple[str, Params]:
    found = _QUERY.fullmatch(unquote(link.strip().strip("<>")))
    if found is None or not found[1]:
        hint = "a link is decoded, never fetched, so it must hold the puzzle after its `?`"
        raise PuzzleError("this is no puzz.link URL", None, hint)
    name = _name_of(found[1])
    genre, fields = GENRES[name], found[2].split("/")
    while fields and fields[0] and not fields[0].isdecimal():
        flag = fields.pop(0)
        if flag.startswith("v:") or not set(flag) <= set(genre.flags):
            message = f"this link is marked {quote(flag)}, as a variant with other rules"
            raise PuzzleError(message, None, f"only the usual {name} is bundled")
    if len(fields) < 3 or not fields[2]:
        raise PuzzleError("this link is cut off: it holds no board", None, "copy the whole of it")
    size = _side(fields[1]), _side(fields[0])
    body, params = Body("/".join(fields[2:]).removesuffix("/")), Params()
    for section in genre.sections:
        section.read(body, size, params)
    if not body.is_over:
        raise body.damaged()
    return name, params


def write_link(name: str, params: Params) -> str:
    genre = GENRES[name]
    size = genre.size(params)
    body = "".join(section.write(params, size) for section in genre.sections)
    # Some sites drop a last character that is no letter or digit.
    ending = "" if body[-1:].isalnum() else "/"
    return f"https://puzz.link/p?{genre.ids.split()[0]}/{size[1]}/{size[0]}/{body}{ending}"


def _name_of(word: str) -> str:
    id_ = word.lower().removesuffix("_edit").removesuffix("_play")
    if id_.startswith(("pzprv", "v:")):
        hint = "on the site, choose File, then Export URL"
        raise PuzzleError("this link holds a saved board, not a puzzle", None, hint)
    if id_ not in _NAMES:
        hint = did_you_mean(id_, list(_NAMES)) or "`csp list` shows the genres"
        raise PuzzleError(f"no bundled genre reads links of {quote(id_)}", None, hint)
    return _NAMES[id_]


def _side(text: str) -> int:
    if not (
        text.isascii() and text.isdecimal() and len(text) < 9 and 0 < int(text) <= LONGEST_SIDE
    ):
        message = f"this link gives its board a side of {quote(text)}"
        raise PuzzleError(message, None, f"a side has from 1 to {LONGEST_SIDE} cells")
    return int(text)
