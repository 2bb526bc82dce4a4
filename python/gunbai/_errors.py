"""The exceptions. Their details are attributes, so that they survive pickling."""

from __future__ import annotations

from ._answers import Bounds


class Error(Exception):
    """The base of gunbai's own exceptions."""

    play: tuple[str, ...] = ()
    """How play reaches the position at fault, which comes last."""
    bounds: Bounds | None = None
    """With `digits` or `tolerance`, the bounds that were reached. They hold all the same."""


class RulesError(Error, ValueError):
    """The rules, a param, the position or the input is at fault."""

    message: str
    hint: str | None
    source: str
    """The name of the text at fault: the file's, or `param`, `POSITION` or `input`."""
    line: int
    """From 1."""
    column: int
    """The first character at fault, from 1."""
    end_column: int
    """The character after the last one at fault."""


class QuestionError(Error, ValueError):
    """The game has no such thing as was asked for, such as a sure winner of a game of chance."""


class NoFormulaError(QuestionError):
    """No formula was found."""

    clues: tuple[str, ...] = ()
    """Sentences on what was seen, such as a period in some rows."""


class LimitError(Error):
    """A limit was reached."""

    limit: str
    """The argument that sets it: `timeout`, `max_states` or `max_memory`."""


class VerifyError(Error, ValueError):
    """A transcript does not hold."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def from_native(
    text: str,
    limit: str | None,
    fault: tuple[str, str | None, str, int, int, int] | None,
    play: list[str],
    notes: list[str],
) -> Error:
    lines = [f"{text}; `{limit}` sets it" if limit else text]
    if play:
        place = "the search had reached" if limit else "at the position"
        lines.append(f"note: {place} {play[-1][:200]}")
    lines.extend(f"note: {note}" for note in notes)
    kind = LimitError if limit else RulesError if fault else QuestionError
    error: Error = kind("\n".join(lines))
    error.play = tuple(play)
    if isinstance(error, LimitError) and limit:
        error.limit = limit
    if isinstance(error, RulesError) and fault:
        error.message, error.hint, error.source, error.line, error.column, error.end_column = fault
    return error
