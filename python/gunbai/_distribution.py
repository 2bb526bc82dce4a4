from __future__ import annotations

import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias, cast, overload

from . import _native
from ._answers import Bounds, brief, fraction, number
from ._axes import draw
from ._errors import QuestionError
from ._picture import write_picture
from ._values import Value, allowance, count, expression, swept
from ._values import sweep as native_sweep

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

Sweep: TypeAlias = "Mapping[str, str | Iterable[Value]]"
_MOST_DIGITS = 100_000


class Distribution(Mapping[Any, Any]):
    """The chance of each total score, or of each outcome, ascending. With the `remainder` they add
    up to 1.

    A key is a `Fraction`; an outcome may also be a `str`, a `bool` or a tuple. A chance is a
    `Fraction`, or with `digits` a `Decimal`. What cannot happen is no key, and has the chance 0.
    """

    def __init__(
        self, native: _native.Distribution, digits: int | None = None, die: str | None = None
    ) -> None:
        self._native, self._digits, self._die = native, digits, die
        self.position = native.position()
        of, self._is_numeric = native.subject()
        self.of = of
        """What it is of: `score` or `outcome`."""
        self._below, self._above, unplaced = map(fraction, native.remainders())
        self.unplaced = unplaced
        """The chance of play that was not followed. Each chance may be too low by this much."""
        self.remainder = self._below + self._above + unplaced
        """The chance of all that is not listed."""
        self.depends_on_ties = native.depends_on_ties()
        """Whether another strategy with the same mean gives other chances."""

    @property
    def mean(self) -> Fraction | float:
        """That of all the scores, listed or not.

        It is a float if the list came from only a part of the game. It raises `QuestionError` if
        the game could not be explored to its end.
        """
        mean = number(self._moments()[0])
        return mean if isinstance(mean, Fraction) else float(sum(cast(Bounds, mean))) / 2

    @property
    def deviation(self) -> float:
        """The standard deviation. It is known whenever the mean is."""
        return self._moments()[1]

    def percentile(self, percent: float | Fraction) -> Fraction | float:
        """The least score whose chance of it or less reaches so many per cent.

        It is a float only at 0 or 100, as an infinity where the scores have no bound.
        """
        self._check_numeric()
        if not 0 <= percent <= 100:
            raise ValueError(f"a percentile is from 0 to 100, not {percent}")
        score = self._native.quantile(str(Fraction(str(percent)) / 100))
        if score is None:
            other = "" if self._digits is None else ", or without digits"
            raise ValueError(f"that percentile is left open; ask with a smaller cut{other}")
        return cast(Fraction | float, number(score))

    def at_least(self, score: float | Fraction) -> Any:
        """The chance of that score or more. It is too low by at most what is `unplaced`."""
        self._check_listed(score)
        more = (chance for other, chance in self._chances.items() if other >= score)
        return self._rounded(sum(more, self._above))

    def at_most(self, score: float | Fraction) -> Any:
        """The same for that score or less."""
        self._check_listed(score)
        less = (chance for other, chance in self._chances.items() if other <= score)
        return self._rounded(sum(less, self._below))

    def as_die(self) -> str:
        """As the rules write a die. So a distribution can be the value of a param."""
        if self._die is not None:
            return self._die
        self._check_numeric()
        if self.remainder or self._error or any(score.denominator > 1 for score in self):
            raise ValueError("a die needs whole scores, all listed, and chances without digits")
        common = math.lcm(*(chance.denominator for chance in self._chances.values()))
        weights = [chance * common for chance in self._chances.values()]
        # Only a decimal can be written with more than 64 bits.
        written = ", ".join(f"{Decimal(int(weight)):f}.0" for weight in weights)
        return f"faces({list(map(int, self))}, [{written}])"

    def to_numpy(self) -> NDArray[Any]:
        """A row for each score, with its chance, as floats. Named outcomes are objects."""
        import numpy

        rows = numpy.empty((len(self), 2), float if self._is_numeric else object)
        for row, (value, chance) in zip(rows, self.items(), strict=True):
            row[0], row[1] = value, float(chance)
        return rows

    def to_pandas(self) -> pandas.DataFrame:
        """The same rows, under `score` or `outcome`, and `chance`."""
        import pandas

        frame = pandas.DataFrame(self.to_numpy(), columns=[self.of, "chance"])
        return frame.astype({"chance": float})

    def plot(
        self,
        path: str | PathLike[str] | Axes | None = None,
        *,
        ax: Axes | None = None,
        at_least: bool = False,
        at_most: bool = False,
        beside: Mapping[str, Distribution] | None = None,
        title: str | None = None,
        xlabel: str | None = None,
        ylabel: str | None = None,
    ) -> None:
        """Draws it, `beside` others by their names, into a `.png` or `.svg` file or on matplotlib's
        axes: those that are given, or else the current ones.
        """
        if at_least and at_most:
            raise ValueError("give at most one of at_least and at_most")
        curve = "at least" if at_least else "at most" if at_most else "each"
        named, texts = [(self.position, self), *(beside or {}).items()], [title, xlabel, ylabel]
        if not isinstance(path, str | PathLike):
            draw(ax or path, [(name, each._points(curve)) for name, each in named], curve, texts)
            return
        natives = [(name, each._native) for name, each in named]
        write_picture(path, lambda png: _native.plot_distributions(natives, curve, texts, png))

    def __getitem__(self, value: Any) -> Any:
        key = _hashable(value)
        if key not in self._chances and self._is_beyond(key):
            raise KeyError(f"{value} is beyond the scores listed; ask with a smaller cut")
        return self._rounded(self._chances.get(key, Fraction(0)))

    def __contains__(self, value: object) -> bool:
        return _hashable(value) in self._chances

    def get(self, value: Any, default: Any = None) -> Any:
        return self[value] if value in self else default  # noqa: SIM401 (this is `get`)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __reduce__(self) -> tuple[type[Distribution], tuple[Any, ...]]:
        return Distribution, (self._native, self._digits, self._die)

    def __repr__(self) -> str:
        ends = f", {brief(min(self))} to {brief(max(self))}" if self._is_numeric else ""
        return f"<Distribution of {self.position}: {len(self)} {self.of}s{ends}>"

    def _repr_svg_(self) -> str:
        named, texts = [(self.position, self._native)], cast(list[str | None], [None] * 3)
        return _native.plot_distributions(named, "each", texts, False).decode()

    def _points(self, curve: str) -> dict[Any, float]:
        if curve == "each":
            return {value: float(chance) for value, chance in self._chances.items()}
        self._check_numeric()
        is_rising, points = curve == "at most", {}
        total = float(self._below if is_rising else self._above)
        for value in sorted(self, reverse=not is_rising):
            total = points[value] = total + float(self._chances[value])
        return dict(sorted(points.items()))

    def _rounded(self, chance: Fraction) -> Fraction | Decimal:
        if self._digits is None:
            return chance
        # With the error added, a chance that lies on a tie goes up, as an exact one does.
        units = math.floor((chance + self._error) * 10**self._digits + Fraction(1, 2))
        return Decimal(f"{Decimal(units):f}e-{self._digits}")

    def _is_beyond(self, value: Any) -> bool:
        return isinstance(value, int | float | Fraction) and bool(
            (self._above and value > max(self)) or (self._below and value < min(self))
        )

    def _check_listed(self, score: float | Fraction) -> None:
        self._check_numeric()
        if self._is_beyond(score):
            raise ValueError(f"{score} is beyond the scores listed; ask with a smaller cut")

    def _check_numeric(self) -> None:
        if not self._is_numeric:
            raise QuestionError('these outcomes are not numbers; of="score" gives the scores')

    def _moments(self) -> tuple[_native.Figure, float]:
        self._check_numeric()
        moments = self._native.moments()
        if moments is None:
            raise QuestionError(
                "the mean and the deviation are unknown, since the play that was not followed "
                "could score any amount; expect(cut=1e-12) gives an estimate"
            )
        return moments

    @cached_property
    def _error(self) -> Fraction:
        return fraction(self._native.error())

    @cached_property
    def _chances(self) -> dict[Any, Fraction]:
        return {_key(value): fraction(chance) for value, chance in self._native.outcomes()}


def _key(value: _native.Named, is_item: bool = False) -> Any:
    if isinstance(value, list):
        exact = fraction(value)
        return int(exact) if is_item and exact.denominator == 1 else exact
    return tuple(_key(item, True) for item in value) if isinstance(value, tuple) else value


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value


def places(digits: int | None) -> int | None:
    checked = count("digits", digits)
    if checked is not None and checked > _MOST_DIGITS:
        raise ValueError("there can be at most 100,000 digits")
    return checked


def distributions(
    answers: list[tuple[list[str], _native.Distribution]], digits: int | None, die: str | None
) -> Distribution | dict[Any, Distribution]:
    """The one answer, or after a sweep each by its values."""
    found = {}
    for values, native in answers:
        key = tuple(map(swept, values))
        found[key[0] if len(key) == 1 else key] = Distribution(native, digits, die)
    if any(each.depends_on_ties for each in found.values()):
        message = "the best decisions tie, and other strategies give other chances"
        warnings.warn(message, stacklevel=3)
    return found.get((), found)


@overload
def dice(text: str, /, *, sweep: Sweep, **terms: Any) -> dict[Any, Distribution]: ...
@overload
def dice(text: str, /, **terms: Any) -> Distribution: ...
def dice(
    text: str,
    /,
    *,
    sweep: Sweep | None = None,
    digits: int | None = None,
    cut: float | None = None,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | None = None,
    **params: Value,
) -> Distribution | dict[Any, Distribution]:
    """The chance of each total of some dice, such as `"4d6kh3"` or `"2d20kh1 + 5 >= 15"`.

    Other keyword arguments give values to names in the dice. The rest are as for `Game.dist`.
    """
    settings = [(name, expression(value)) for name, value in params.items()]
    sweeps = [native_sweep(param, values) for param, values in (sweep or {}).items()]
    terms = False, None, allowance(timeout, max_states, max_memory)
    asked = False, cut, places(digits), False
    answers = _native.Game(None, text, settings, sweeps).dist(None, asked, terms)
    # Its own text keeps a die whole, even one that explodes.
    is_whole = (
        not (params or sweep) and text.isascii() and not re.search("roll|by_face|pool|cards", text)
    )
    return distributions(answers, asked[2], f"({text})" if is_whole else None)
