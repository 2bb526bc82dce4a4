"""What questions give back."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from . import _native

_LONG = 10**60


class Move(str):
    """A best move, as text: `heap(2)`, or in a sum `part 1: heap(5) -> heap(2)`."""

    part: int
    """The index of the part to play in, from 0."""
    to: str
    """What takes that part's place."""
    keeps_turn: bool


class Period(NamedTuple):
    """From `start` on, the value at `n + length` is the value at `n` plus `step`."""

    length: int
    start: int
    step: int
    proved: bool
    """If not, it is only observed in the range of a table."""

    @property
    def of(self) -> Literal["grundy", "winner"]:
        """What repeats."""
        return "grundy"


class WinnerPeriod(Period):
    """A period of the winners. The Grundy values, if there are any, may repeat more slowly."""

    __slots__ = ()

    @property
    def of(self) -> Literal["grundy", "winner"]:
        return "winner"


@dataclass(frozen=True)
class Solution:
    """All that is known of a position without chance."""

    position: str
    winner: Literal["first", "second", "draw"]
    """`first` is the player to move."""
    grundy: int | None
    moves: list[Move]
    """The winning moves or, in a drawn position, those that keep the draw."""
    moves_complete: bool
    """False if there are more of them than are listed."""
    no_grundy_because: str | None
    period: Period | None
    guessed: dict[str, str] = field(default_factory=dict)
    """The guessed formulas that the answer rests on, by the positions that each is for."""
    formulas: dict[str, str | None] = field(default_factory=dict)
    """The proved ones, in the same way. `None` stands for an automaton."""

    @property
    def proved(self) -> bool:
        """False if the answer is only a guess."""
        return not self.guessed


@dataclass(frozen=True)
class Counts:
    """How many positions the player to move wins, loses and draws."""

    wins: int
    losses: int
    draws: int
    guessed: dict[str, str] = field(default_factory=dict)
    """As in a `Solution`."""
    formulas: dict[str, str | None] = field(default_factory=dict)

    @property
    def proved(self) -> bool:
        """False if the counts rest on a guess."""
        return not self.guessed


class Bounds(NamedTuple):
    """The true value lies between these, both included."""

    low: Decimal
    high: Decimal


class Estimate(NamedTuple):
    """The value of only the likely part of a game. It is neither exact nor a bound."""

    value: Decimal
    left_out: float
    """The chance of the play that was left out."""


class Decision(NamedTuple):
    """The best decision at a position."""

    position: str
    player: Literal["first", "second"]
    decision: str


Number: TypeAlias = Fraction | float | int | Decimal | Bounds | Estimate


def move(text: str, part: int, to: str, keeps_turn: bool) -> Move:
    made = Move(text)
    made.part, made.to, made.keeps_turn = part, to, keeps_turn
    return made


def period_of(of: str, length: int, start: int, step: int = 0, *, proved: bool = True) -> Period:
    return (WinnerPeriod if of == "winner" else Period)(length, start, step, proved)


def brief(value: object) -> str:
    """As `str` gives it, but a long fraction is rounded. Python refuses to write 4,300 digits."""
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) > _LONG:
        with localcontext(Context(prec=6, Emin=MIN_EMIN, Emax=MAX_EMAX)):
            return f"~{Decimal(value.numerator) / value.denominator}"
    return str(value)


def fraction(parts: list[str]) -> Fraction:
    numerator, denominator = parts
    return Fraction(int(numerator, 16), int(denominator, 16))


def number(figure: _native.Figure) -> Number:
    match figure:
        case "fraction", parts:
            return fraction(parts)
        case "estimate", [value, left_out]:
            return Estimate(Decimal(value), float(left_out))
        case "residue", [residue]:
            return int(residue)
        case "bounds", [low, high]:
            return Bounds(Decimal(low), Decimal(high))
        case _, ["inf" | "-inf" as infinity]:
            return float(infinity)
        case "decimal", [decimal]:
            return Decimal(decimal)
        case _:
            return float("nan")
