"""PDF and PNG, by Typst. Users' text reaches a template only as data."""

from __future__ import annotations

import json
from functools import cache
from typing import Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.extras import require_extra
from csp_engine.pictures.canvas import FONT

_FAMILIES: Final = ("Helvetica", "Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans")
_BUILT_IN: Final = "Libertinus Serif"
_PIXELS_AN_INCH: Final = 192
_OPENING: Final = """
#let data = json(bytes(sys.inputs.data))
#set text(font: sys.inputs.font)
#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)
"""
_ONE_PICTURE: Final = "#set page(width: auto, height: auto, margin: 0pt)\n#picture(data)"


def check_installed() -> None:
    require_extra("print", "a PDF or a PNG")


def converted(svg: str, format_: str) -> bytes:
    return typeset(_ONE_PICTURE, svg, format_)


def typeset(template: str, data: object, format_: str = "pdf") -> bytes:
    """The template sees `data`, and can show an SVG in it with `picture`."""
    text = json.dumps(data, ensure_ascii=False)
    text = text.replace(json.dumps(f'"{FONT}"')[1:-1], json.dumps(f'"{_family()}"')[1:-1])
    _check_characters({character for character in text if not character.isascii()})
    return _compiled(template, text, format=format_, ppi=_PIXELS_AN_INCH)


def _compiled(template: str, data: str, **options: Any) -> bytes:
    import typst

    inputs, source = {"data": data, "font": _family()}, (_OPENING + template).encode()
    made: bytes = typst.compile(source, font_paths=_fonts(), sys_inputs=inputs, **options)
    return made


def _check_characters(characters: set[str]) -> None:
    """An archival PDF is refused if it would show a box in place of a letter."""
    for character in sorted(characters) if not _can_show(characters) else []:
        if not _can_show({character}):
            hint = "install a font that has it, such as Noto Sans CJK for Chinese"
            raise PuzzleError(
                f"no font on this machine has the character `{character}`", None, hint
            )


def _can_show(characters: set[str]) -> bool:
    import typst

    try:
        _compiled("#data", json.dumps(" ".join(characters)), pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in str(error)
    return True


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()


@cache
def _family() -> str:
    present = _fonts().families()
    return next((family for family in _FAMILIES if family in present), _BUILT_IN)
