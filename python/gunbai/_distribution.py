from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from . import _native
from ._answers import fraction
from ._picture import write_picture

if TYPE_CHECKING:
    import pandas


class Distribution(Mapping[Fraction, Fraction]):
    """The chance of each total score, ascending. With the `remainder` they add up to exactly 1."""

    def __init__(self, native: _native.Distribution) -> None:
        self._native = native
        self.position = native.position()
        self._below, self._above, unplaced = map(fraction, native.remainders())
        self.unplaced = unplaced
        """The chance of play that was not followed. Each chance may be too low by this much."""
        self.remainder = self._below + self._above + unplaced
        """The chance of all that is not listed."""

    @property
    def mean(self) -> Fraction | float:
        """With a remainder, it is a float, and only of what is listed."""
        exact = self._native.exact_mean()
        return fraction(exact) if exact else self._native.moments()[0]

    @property
    def deviation(self) -> float:
        """The standard deviation of what is listed."""
        return self._native.moments()[1]

    def percentile(self, percent: float | Fraction) -> Fraction:
        """The least score whose chance of it or less reaches so many per cent."""
        if not 0 <= percent <= 100:
            raise ValueError(f"a percentile is from 0 to 100, not {percent}")
        score = self._native.quantile(str(Fraction(str(percent)) / 100))
        if score is None:
            raise ValueError("the remainder leaves that percentile open; ask with a smaller cut")
        return fraction(score)

    def at_least(self, score: float | Fraction) -> Fraction:
        """The chance of that score or more. It is too low by at most what is `unplaced`."""
        if (self._above and score > max(self)) or (self._below and score < min(self)):
            raise ValueError(f"{score} is beyond the scores listed; ask with a smaller cut")
        return sum((chance for other, chance in self.items() if other >= score), self._above)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each score, with its chance, as floats."""
        import pandas

        return pandas.DataFrame(self.items(), columns=["score", "chance"]).astype(float)

    def plot(
        self,
        path: str | PathLike[str],
        *,
        at_least: bool = False,
        beside: Mapping[str, Distribution] | None = None,
    ) -> None:
        """Draws it into a `.png` or `.svg` file, `beside` others by their names."""
        named = [(self.position, self), *(beside or {}).items()]
        natives = [(name, each._native) for name, each in named]
        write_picture(path, lambda is_png: _native.plot_distributions(natives, at_least, is_png))

    def __getitem__(self, score: float | Fraction) -> Fraction:
        return self._chances[score]

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(score) for score in self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Distribution of {self.position}: {len(self)} scores, {min(self)} to {max(self)}>"

    def _repr_svg_(self) -> str:
        return _native.plot_distributions([(self.position, self._native)], False, False).decode()

    @cached_property
    def _chances(self) -> dict[float | Fraction, Fraction]:
        return {fraction(score): fraction(chance) for score, chance in self._native.outcomes()}
