"""One request to a worker, done within its limits."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from csp_engine.editing import actions, messages
from csp_engine.editing.analysis import Analysis
from csp_engine.editing.quota import Message, Quota, Tell
from csp_engine.loading.drafts import Draft
from csp_engine.model.errors import PuzzleError
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session

_ACTIONS: Final[dict[str, Callable[[Session, Limits, Message, Tell], None]]] = {
    "steps": actions.steps,
    "generate": actions.generate,
    "link": actions.link,
    "print": actions.printable,
    "play": actions.playable,
}


def run_job(draft: Draft, request: Message, quota: Quota, tell: Tell, draws: bool) -> None:
    """It tells what it finds as it goes, so that a limit loses only the rest."""
    limits = Limits(quota.seconds)
    try:
        with limits.until_reached():
            session = draft.session(limits)
            if session.puzzle.system is not None:  # only a graph search heeds it itself
                limits.megabytes = quota.megabytes
            if request["task"] == "check":
                Analysis(session, limits, tell, draws).run()
            else:
                _ACTIONS[request["task"]](session, limits, request, tell)
    except PuzzleError as error:
        tell(messages.error_message(error, draft))
    if limits.reached is not None:
        tell(quota.reached(limits.reached))
