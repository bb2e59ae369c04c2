"""The bundled genres that the site has, with the sections of their links."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from csp_engine.links import oddities
from csp_engine.links.codecs import (
    BITS,
    DECIMALS,
    DENSE_NUMBERS,
    NUMBERS,
    QUERY,
    SMALL_NUMBERS,
    TREES,
    TRITS,
)
from csp_engine.links.sections import (
    Arrows,
    Cells,
    Count,
    Params,
    RoomNumbers,
    Rooms,
    Section,
    Sides,
    Size,
    Unused,
)


@dataclass(frozen=True)
class Genre:
    """`ids` are the site's names for it, the usual one first. `flags` only change its looks."""

    ids: str
    sections: tuple[Section, ...]
    flags: str = ""
    margin: int = 0  # by which its grids are larger than the link's size

    def size(self, params: Params) -> Size:
        if "rows" in params:
            return params["rows"], params["cols"]
        grids = [params[name] for name in ("grid", "rooms", "givens") if name in params]
        if not grids and not self.margin:
            return len(params["across"]), len(params["down"])
        grid = grids[0] if grids else params["across"]
        return len(grid) - self.margin, len(grid[0]) - self.margin


_NUMBERS: Final = Cells(NUMBERS)
_NUMBERS_OR_QUERIES: Final = Cells(NUMBERS, {QUERY: "?"})
_WALLS: Final = Cells(SMALL_NUMBERS, {QUERY: "#"})
_CORNERS: Final = Cells(SMALL_NUMBERS, {QUERY: None}, margin=1)
_COUNTED_ROOMS: Final = (Rooms(), RoomNumbers())
_HOLES: Final = Unused(BITS, "cells that are not part of the board")
_COUNTS: Final = Sides((("down",),), (("across",),))
_SQUARE: Final = oddities.OneSide()

GENRES: Final = {
    "akari": Genre("akari lightup bijutsukan", (_WALLS,)),
    "aqre": Genre("aqre", _COUNTED_ROOMS),
    "araf": Genre("araf", (_NUMBERS,)),
    "balance-loop": Genre("balance", (oddities.Circles(),)),
    "battleships": Genre("battleship", (_COUNTS, oddities.Ships())),
    "bridges": Genre("hashi hashikake", (_NUMBERS,)),
    "canal-view": Genre("canal", (_NUMBERS,)),
    "castle-wall": Genre("castle", (Arrows(is_coloured=True),)),
    "cave": Genre("cave bag", (_NUMBERS_OR_QUERIES,)),
    "chocona": Genre("chocona", _COUNTED_ROOMS),
    "country-road": Genre("country", _COUNTED_ROOMS),
    "creek": Genre("creek", (_CORNERS,), "c", 1),
    "easy-as-abc": Genre(
        "easyasabc", (_SQUARE, Count("letters"), oddities.ALL_SIDES, oddities.INNER_NUMBERS)
    ),
    "fillomino": Genre(
        "fillomino fillomino01",
        (Cells(NUMBERS, {QUERY: None}), Unused(BITS, "given borders", True)),
    ),
    "five-cells": Genre(
        "fivecells", (Cells(DECIMALS, {QUERY: None, **{n: n for n in range(5)}}, True),)
    ),
    "galaxies": Genre("tentaisho", (oddities.Centres(), _HOLES)),
    "geradeweg": Genre("geradeweg", (_NUMBERS,)),
    "heyawake": Genre("heyawake heyawacky", (Rooms(is_strict=True), RoomNumbers())),
    "hitori": Genre("hitori", (Cells(DENSE_NUMBERS),)),
    "kakuro": Genre("kakuro", (oddities.RunSums(),), margin=1),
    "kuromasu": Genre("kurodoko", (_NUMBERS,)),
    "kurotto": Genre("kurotto", (_NUMBERS_OR_QUERIES,)),
    "lits": Genre("lits", (Rooms(),), "c"),
    "magnets": Genre(
        "magnets",
        (
            Sides((("bottom", "top"),), (("right", "left"),)),
            Rooms(),
            Unused(TRITS, "given poles"),
            _HOLES,
        ),
    ),
    "masyu": Genre("mashu pearl", (Cells(TRITS, {1: "W", 2: "B"}, True),)),
    "minesweeper": Genre("mines", (_NUMBERS,)),
    "moon-or-sun": Genre("moonsun", (Rooms(), Cells(TRITS, {1: "sun", 2: "moon"}, True))),
    "nonogram": Genre("nonogram", (oddities.Runs(),)),
    "norinori": Genre("norinori", (Rooms(),), "c"),
    "numberlink": Genre("numlin", (_NUMBERS,)),
    "nurikabe": Genre("nurikabe", (_NUMBERS,)),
    "nurimisaki": Genre("nurimisaki", (_NUMBERS_OR_QUERIES,)),
    "ripple-effect": Genre("ripple hakyukoka", (Rooms(), Cells(NUMBERS, {QUERY: None}), _HOLES)),
    "shakashaka": Genre("shakashaka", (_WALLS,)),
    "shikaku": Genre("shikaku", (_NUMBERS,)),
    "shimaguni": Genre("shimaguni", _COUNTED_ROOMS),
    "simple-loop": Genre("simpleloop", (Cells(BITS, {1: "#"}, True),)),
    "skyscrapers": Genre("skyscrapers building skyscraper", (_SQUARE, oddities.Views()), margin=2),
    "slant": Genre("gokigen", (_CORNERS,), "c", 1),
    "slitherlink": Genre("slither", (Cells(SMALL_NUMBERS, {QUERY: None}),)),
    "snake": Genre(
        "snake",
        (Cells(TRITS, {2: "o"}, True), oddities.SnakeEnds(), Sides((("top",),), (("left",),))),
    ),
    "star-battle": Genre("starbattle", (_SQUARE, Count("stars"), Rooms("grid"))),
    "sudoku": Genre("sudoku", (oddities.Boxes(), Cells(NUMBERS, {QUERY: None}, param="givens"))),
    "suguru": Genre("suguru", (Rooms(), Cells(NUMBERS, {QUERY: None}), _HOLES)),
    "tatamibari": Genre("tatamibari", (Cells(NUMBERS, {1: "|", 2: "-", 3: "+"}, True),)),
    "tents": Genre("tents", (_COUNTS, Cells(TREES, {1: "T"}, True))),
    "yajilin": Genre("yajilin yajirin", (Arrows(),), "b"),
    "yin-yang": Genre("yinyang", (Cells(TRITS, {1: "w", 2: "b"}, True),)),
}
