"""From files as people save them to plain text."""

from __future__ import annotations

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from operator import methodcaller
from typing import Any, Final

from csp_engine.language.reading.limits import MAX_FILE_SIZE
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Source, Span

__all__ = ["clean", "composed", "decode", "fold_punctuation", "stream_lines", "tidy"]

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS: Final = (
    (b"PK\x03\x04", "a Word, Excel or zip file"),
    (b"%PDF", "a PDF file"),
    (b"{\\rtf", "a rich text (RTF) file"),
)
_RESAVE: Final = "save it as plain text, with the encoding UTF-8"
_ODD_SPACES: Final = "[\xa0\u2000-\u200a\u202f\u205f\u3000]"
_INVISIBLE: Final = "[\ufeff\u200b\u200e\u200f\u2060]"
_MANY_MARKS: Final = r"[^\w\x00-\x7f]{200}"
_DOUBLE: Final = '"\u201c\u201d\u201e\uff02'
_SINGLE: Final = "'\u2018\u2019\uff07"


def decode(name: str, data: bytes) -> Source:
    """The text of a UTF-8, UTF-16 or UTF-32 file, cleaned."""
    _check_size(name, len(data))
    for mark, kind in _DOCUMENTS:
        if data.startswith(mark):
            raise PuzzleError(f"this is {kind}, not text", Span(Source(name, ""), 0, 0), _RESAVE)
    encoding = _encoding(data)
    try:
        return clean(name, data.decode(encoding))
    except UnicodeDecodeError as error:
        start = len(tidy(data[: error.start].decode(encoding, "replace")))
        span = Span(Source(name, tidy(data.decode(encoding, "replace"))), start, start + 1)
        raise PuzzleError(
            f"this file is not valid {encoding.upper()} (byte 0x{data[error.start]:02x}): it may"
            " be in an older encoding, such as Windows-1252, GBK or Shift JIS",
            span,
            _RESAVE,
        ) from None


def clean(name: str, text: str) -> Source:
    """A text in NFC, with plain line ends and spaces and no byte order mark."""
    _check_size(name, len(text))
    source = Source(name, tidy(text))
    if source.text.lstrip().startswith("```"):
        place = source.text.find("```")
        hint = "remove this line, and the one that closes it"
        raise PuzzleError("this is a Markdown code fence", Span(source, place, place + 3), hint)
    place = source.text.find("\0")
    if place < 0 and not text.isascii():
        try:
            source.text.encode()
        except UnicodeEncodeError as error:
            place = error.start
    if place >= 0:
        raise PuzzleError("this is not UTF-8 text", Span(source, place, place + 1), _RESAVE)
    return source


def stream_lines(raw: Any) -> Iterator[bytes]:
    """The lines of a binary stream in UTF-8, as they come. Bytes that are not valid stay so."""
    stream = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
    encoding = _encoding(stream.peek(200)[:200])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    # Compiled, a generator expression would read the whole stream first.
    return map(methodcaller("encode", "utf-8", errors), text)


def fold_punctuation(text: str) -> str:
    """Text of the same length, with ASCII quotes, and ASCII punctuation outside strings."""
    pieces = [
        "[#\uff03][^\n]*",
        f"[{_DOUBLE}]{{3}}[\\s\\S]*?(?:([{_DOUBLE}]{{3}})|\\Z)",
        f"[{_SINGLE}]{{3}}[\\s\\S]*?(?:([{_SINGLE}]{{3}})|\\Z)",
        # Straight quotes pair first, so that a string may hold curly ones.
        r'"(?:[^"\\\n]|\\.)*+"',
        r"'(?:[^'\\\n]|\\.)*+'",
        f"[{_DOUBLE}](?:[^{_DOUBLE}\\\\\n]|\\\\.)*+([{_DOUBLE}])?",
        f"[{_SINGLE}](?:[^{_SINGLE}\\\\\n]|\\\\.)*+([{_SINGLE}])?",
        r"""\\["']""",  # opens no string, or each would be read to the end of the line
        "[\u3001\uff01-\uff20\uff3b-\uff40\uff5b-\uff5e]",
    ]
    return re.sub("|".join(pieces), _folded, text)


def _folded(match: re.Match[str]) -> str:
    text = match.group()
    first = text[0]
    if first not in _DOUBLE and first not in _SINGLE:
        return "," if first == "\u3001" else unicodedata.normalize("NFKC", first) + text[1:]
    if match.lastindex is None:
        return text
    quote = ('"' if first in _DOUBLE else "'") * len(match.group(match.lastindex))
    return quote + text[len(quote) : -len(quote)] + quote


def tidy(text: str) -> str:
    """As `clean`, for any text."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = re.sub(_INVISIBLE, "", re.sub(_ODD_SPACES, " ", text))
    return composed(re.sub("[\x85\u2028\u2029]", "\n", text))


def composed(text: str) -> str:
    """A text in NFC. Sorting accents takes quadratic time, so an endless run goes in pieces."""
    cuts = [0, *[run.end() for run in re.finditer(_MANY_MARKS, text)], len(text)]
    return "".join([unicodedata.normalize("NFC", text[a:b]) for a, b in pairwise(cuts)])


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in the zero half of each ASCII character.
    head = data[:200]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if len(data) % 2 == 0 and abs(even - odd) * 8 > len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_SIZE:
        raise PuzzleError(
            f"this file is larger than the limit of {MAX_FILE_SIZE // 1_000_000} MB",
            Span(Source(name, ""), 0, 0),
        )
