"""Writes docs/gallery.md and its pictures: `python -m docs.gallery [NAME ...]`.

With names, only those puzzles are drawn again.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

import csp_engine as csp
from csp_engine.loading.library import bundled_puzzles, by_kind
from csp_engine.pictures.moves import state_drawer

DOCS = Path(__file__).parent
FOLDER = DOCS / "images" / "gallery"
SCALE = 0.7
OPENING = """\
# Gallery

The bundled puzzles, blank and solved; a puzzle of moves is shown at its start and at its goal.
`csp solve NAME --svg FILE` draws one at full size, and [pictures](pictures.md) tells how to draw
your own. `python -m docs.gallery` makes this page.
"""


def pictures(name: str, kind: str) -> list[str]:
    model = csp.load(name)
    if kind == "Generators":
        model = csp.loads(model.generate().source)
    solution = model.solve().solutions[0]
    if solution.cost is None:
        return [model.to_svg(), solution.to_svg()]
    draw = state_drawer(solution._data)
    return [draw(0), draw(-1)]


def side_by_side(svgs: list[str]) -> str:
    parts, left, height = [], 0.0, 0.0
    for svg in svgs:
        size = re.search(r'viewBox="0 0 (\S+) (\S+)"', svg)
        assert size is not None
        parts.append(re.sub(r"^<svg .*?(?=width=)", f'<svg x="{left:g}" ', svg, flags=re.DOTALL))
        left, height = left + float(size[1]), max(height, float(size[2]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left * SCALE:.0f}" '
        f'height="{height * SCALE:.0f}" viewBox="0 0 {left:g} {height:g}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    ).replace("\n", "") + "\n"


def main(names: list[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    kinds = by_kind(bundled_puzzles())
    links = [f"[{kind}](#{kind.lower().replace(' ', '-')})" for kind in kinds]
    page = [OPENING, " · ".join(links) + "\n"]
    stale = set(FOLDER.iterdir())
    for kind, puzzles in kinds.items():
        page.append(f"## {kind}\n")
        for puzzle in puzzles:
            path = FOLDER / f"{puzzle.name}.svg"
            stale.discard(path)
            if not names or puzzle.name in names:
                path.write_text(side_by_side(pictures(puzzle.name, kind)), "utf-8")
            page.append(f"### {puzzle.title}\n\n`{puzzle.name}`: {puzzle.description}\n")
            page.append(f"![{puzzle.title}]({path.relative_to(DOCS).as_posix()})\n")
    for path in stale:
        path.unlink()
    (DOCS / "gallery.md").write_text("\n".join(page), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
