from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, cast

from . import _native
from ._answers import Bounds, brief, fraction, number
from ._errors import QuestionError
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
        if not 0 <= percent <= 100:
            raise ValueError(f"a percentile is from 0 to 100, not {percent}")
        score = self._native.quantile(str(Fraction(str(percent)) / 100))
        if score is None:
            raise ValueError("the remainder leaves that percentile open; ask with a smaller cut")
        return cast(Fraction | float, number(score))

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

    def __reduce__(self) -> tuple[type[Distribution], tuple[_native.Distribution]]:
        return Distribution, (self._native,)

    def __repr__(self) -> str:
        ends = f"{brief(min(self))} to {brief(max(self))}"
        return f"<Distribution of {self.position}: {len(self)} scores, {ends}>"

    def _repr_svg_(self) -> str:
        return _native.plot_distributions([(self.position, self._native)], False, False).decode()

    def _moments(self) -> tuple[_native.Figure, float]:
        moments = self._native.moments()
        if moments is None:
            raise QuestionError(
                "the mean and the deviation are unknown, since the play that was not followed "
                "could score any amount; expect(cut=1e-12) gives an estimate"
            )
        return moments

    @cached_property
    def _chances(self) -> dict[float | Fraction, Fraction]:
        return {fraction(score): fraction(chance) for score, chance in self._native.outcomes()}
