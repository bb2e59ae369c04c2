"""What an author calls a constraint, a question or a move."""

from __future__ import annotations


class Label:
    """Subclasses put off making the text until it is read."""

    def __init__(self, text: str) -> None:
        self._text = text

    def text(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[object, ...]:
        return Label, (self.text(),)
