"""Many-handed janken, and the transcripts of live draws."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from . import _native
from ._values import count, whole


class Standing(NamedTuple):
    place: int
    """From 1. Equal scores share a place."""
    name: str
    hand: int
    score: int


class Placing(NamedTuple):
    place: int
    seat: int
    name: str
    hand: int | None
    score: int | None
    prize: str | None
    """As drawn. Absences and tie-breaks can move prizes, and are no part of a transcript."""


@dataclass(frozen=True)
class Transcript:
    """A draw that has been recomputed. It is yours only if its fingerprint is the one you saw."""

    title: str
    roster: str
    fingerprint: str
    unopened: int
    """Seats that did not open, in format 1. The server could have dropped their openings."""
    ranking: list[Placing]


def rank(
    throws: Mapping[str, int] | Iterable[tuple[str, int]], hands: int | None = None
) -> list[Standing]:
    """Ranks names by their hands. `hands` is an odd prime, by default 2,000,000,000,003."""
    rows = list(throws.items() if isinstance(throws, Mapping) else throws)
    thrown = [whole(f"{name}'s hand", hand) for name, hand in rows]
    standings = _native.rank([str(name) for name, _ in rows], thrown, count("hands", hands))
    return [Standing(place, *rows[player], score) for place, player, score in standings]


def verify(
    transcript: str | PathLike[str] | Mapping[str, object], *, chain: str | None = None
) -> Transcript:
    """Recomputes a draw from its transcript: a path, JSON text or a dict.

    It raises `VerifyError` if that does not hold. `chain` is the hash of a drand chain to trust,
    beside quicknet.
    """
    if isinstance(transcript, Mapping):
        text = json.dumps(transcript)
    elif isinstance(transcript, str) and transcript.lstrip().startswith("{"):
        text = transcript
    else:
        text = _native.decode(Path(transcript).read_bytes())
    title, roster, fingerprint, unopened, rows = _native.verify(text, chain)
    return Transcript(title, roster, fingerprint, unopened, [Placing(*row) for row in rows])
