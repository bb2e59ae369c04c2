"""Files as people save them."""

import unicodedata

import pytest

from csp_engine.language.reading.decoding import decode
from csp_engine.language.reading.limits import MAX_FILE_SIZE
from csp_engine.language.reading.parser import parse_text
from csp_engine.model.errors import PuzzleError
from tests.language.syntax_trees import shape, text_shape

TEXT = 'entities {\n pet: café, हिंदी, 猫\n}\nclue "a {f(1)}": f("b c", \'d\')\nask """\nx\n"""\n'
FULL_WIDTH = str.maketrans(",:()", "\uff0c\uff1a\uff08\uff09")


@pytest.mark.parametrize(
    "data",
    [
        *[TEXT.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(": ", ":\t").encode(),
        TEXT.replace(" ", "\xa0").encode(),
        TEXT.replace('"b c"', "\u201cb c\u201d").replace("'d'", "\u2018d\u2019").encode(),
        TEXT.replace('"', "\u201d").encode(),
        TEXT.translate(FULL_WIDTH).encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
    ids=range(13),
)
def test_gives_the_clean_tree(data):
    assert shape(parse_text(decode("p", data))) == text_shape(TEXT)


def test_strings_keep_their_punctuation():
    words = "\u201c猫\u201d\uff0cit\u2019s"
    assert text_shape(f'title "{words}" # it\u2019s')[0]["text"] == words


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("\r\nrule café".encode("cp1252"), "p:2:9: .*Windows-1252"),
        ("rule 斑马".encode("gbk"), "GBK"),
        (b"PK\x03\x04", "Word"),
        (b"rule x\0", "not UTF-8"),
        (b" " * (MAX_FILE_SIZE + 1), "limit"),
    ],
    ids=range(5),
)
def test_other_files_are_refused_by_cause(data, words):
    with pytest.raises(PuzzleError, match=words):
        decode("p", data)
