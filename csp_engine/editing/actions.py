"""What the playground's buttons ask for."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from csp_engine.editing import messages
from csp_engine.editing.quota import Message, Tell, failed, stopped
from csp_engine.loading.links import link_of
from csp_engine.pictures.moves import state_drawer
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.pictures.walkthrough import Slide, walk_through
from csp_engine.publishing.book import book_pdf, entry_of
from csp_engine.publishing.play import play_page
from csp_engine.publishing.typesetting import check_installed
from csp_engine.reasoning.explaining.explainer import Explainer
from csp_engine.reasoning.explaining.telling.replay import Notes
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.generating.generator import MAX_ATTEMPTS
from csp_engine.reasoning.generating.series import PuzzleSeries
from csp_engine.render.explanations import closing_text, opening_text
from csp_engine.render.scalars import harmless
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session


def steps(session: Session, limits: Limits, _: Message, tell: Tell) -> None:
    """The explanation, or a state puzzle's moves."""
    for message in (_deductions if session.puzzle.system is None else _moves)(session, limits):
        tell(message)


def _deductions(session: Session, limits: Limits) -> Iterator[Message]:
    explainer = Explainer(session, limits)
    explanation = explainer.run(False, None)
    blank = partial(Illustrator(session.puzzle).progress_svg, Notes())
    start = Slide(opening_text(explanation) or "The start.", [], blank)
    yield from map(messages.frame, [start, *walk_through(explainer, explanation)])
    ending = harmless(closing_text(explanation, session.questions, False, None))
    yield {"kind": "ending", "text": " ".join(ending.split())}


def _moves(session: Session, limits: Limits) -> Iterator[Message]:
    route = session.routes(limits).next()
    if route is not None:
        draw = state_drawer(route)
        for index, label in enumerate(["The start.", *route.moves]):
            limits.check()
            yield messages.frame(Slide(label, [], partial(draw, index)))


def generate(session: Session, limits: Limits, request: Message, tell: Tell) -> None:
    difficulty, told = request["difficulty"] or None, 0

    def show_progress() -> None:
        nonlocal told
        if limits.attempts != told:
            told = limits.attempts
            tell({"kind": "progress", "text": f"attempt {told} of at most {MAX_ATTEMPTS}"})

    limits.progress = show_progress
    try:
        made = PuzzleSeries(session, request["seed"], difficulty, limits).puzzle(1)
    except NoPuzzleError as error:
        tell(failed(f"no puzzle: {error}"))
    except OutOfAttemptsError:
        tell(stopped(f"the limit of {MAX_ATTEMPTS} attempts, none of them {difficulty}"))
    else:
        tell({"kind": "generated", "text": made.source})


def link(session: Session, limits: Limits, _: Message, tell: Tell) -> None:
    tell({"kind": "link", "url": link_of(session, limits)})


def printable(session: Session, limits: Limits, request: Message, tell: Tell) -> None:
    check_installed()
    entry = entry_of(session, limits)
    tell(_file(request, ".pdf", book_pdf([entry], entry.title, "a4", 1)))


def playable(session: Session, limits: Limits, request: Message, tell: Tell) -> None:
    tell(_file(request, ".html", play_page(session, limits).encode()))


def _file(request: Message, suffix: str, content: bytes) -> Message:
    name = PurePath(request["name"]).stem + suffix
    return {"kind": "file", "name": name, "base64": b64encode(content).decode()}
