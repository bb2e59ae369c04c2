"""Each kind of picture, as Chromium, CairoSVG and rsvg draw it."""

import io
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from csp_engine.cli.main import commands
from csp_engine.pictures.canvas import FONT

KINDS = {
    "staircase": "solve einstein --svg",
    "cages": "solve killer-sudoku --blank --svg",
    "loop": "solve masyu --svg",
    "tables": "solve knapsack --svg",
    "moves": "solve wolf-goat-cabbage --svg",
    "graph": "graph wolf-goat-cabbage --out",
    "animation": "hanoi --disks 4 --svg",
    "chart": "hanoi --disks 1..6 --compare --svg",
}
PATCH = 16  # pixels, over which renderers' ways with the edges of letters even out


@pytest.fixture(scope="module", params=KINDS)
def svg(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "picture.svg"
    assert CliRunner().invoke(commands, [*KINDS[request.param].split(), str(path)]).exit_code == 0
    return path.read_text("utf-8").replace(FONT, "DejaVu Sans")  # each has its own fallbacks


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        yield page


def shown(page, svg, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.set_content(f'<!doctype html><body style="margin:0">{svg}')
    element = page.locator("svg")
    element.evaluate("svg => { svg.pauseAnimations(); svg.setCurrentTime(0); }")
    return element


def by_cairosvg(svg):
    try:
        cairosvg = pytest.importorskip("cairosvg")
    except OSError:
        pytest.skip("there is no Cairo library")
    return cairosvg.svg2png(svg.encode())


def by_rsvg(svg):
    if not shutil.which("rsvg-convert"):
        pytest.skip("there is no `rsvg-convert` on PATH")
    return subprocess.check_output(["rsvg-convert"], input=svg.encode())


def patches(png):
    """How light each patch is, from 0 to 255. Where nothing is drawn, it is black."""
    image = pytest.importorskip("PIL.Image").open(io.BytesIO(png)).convert("L")
    whole = [(side - 2) // PATCH * PATCH for side in image.size]
    return image.reduce(PATCH, (0, 0, *whole)).tobytes()


@pytest.mark.parametrize("render", [by_cairosvg, by_rsvg])
def test_it_looks_as_it_does_in_chromium(svg, page, render):
    wanted, found = patches(shown(page, svg, 2000).screenshot()), patches(render(svg))
    assert min(wanted) < 200 and max(wanted) == 255
    assert max(abs(one - other) for one, other in zip(wanted, found, strict=True)) < 40


def test_it_shrinks_to_fit_a_narrow_page(svg, page):
    whole, small = (shown(page, svg, width).bounding_box() for width in (2000, 150))
    assert small["width"] == 150 < whole["width"] < 2000
    assert small["height"] == pytest.approx(whole["height"] * 150 / whole["width"], abs=1)


def test_it_shrinks_in_the_page_of_an_explanation(page, tmp_path):
    CliRunner().invoke(commands, ["explain", "einstein", "--html", str(tmp_path / "a.html")])
    page.set_viewport_size({"width": 320, "height": 2000})
    page.goto((tmp_path / "a.html").as_uri())
    element = page.locator("#picture svg")
    box, (width, height) = element.bounding_box(), map(element.get_attribute, ("width", "height"))
    assert box["width"] <= 320 < float(width)
    assert box["height"] == pytest.approx(float(height) * box["width"] / float(width), abs=1)
