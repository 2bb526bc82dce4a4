from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._answers import Solution, move, period_of
from ._picture import Picture
from ._values import allowance, count

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SHOWN = 20


class Heaps(Picture):
    """The Grundy values of a game on heaps. With a period, `values[n]` takes any n below 2^64."""

    _values: _native.Survey

    def __init__(self, native: _native.Survey) -> None:
        self._values = native
        self.code = native.code()
        self.up_to = native.last()
        """The last heap that iterating, `to_numpy` and a plot show."""
        period = native.period()
        self.period = period_of("grundy", *period) if period else None

    def solve(self, sizes: Iterable[int]) -> Solution:
        """Who wins with these heaps, and one winning move."""
        sizes = list(sizes)
        answer = self._values.sum(sizes)
        if answer is None:
            raise self._beyond(max(sizes))
        winner, grundy, winning = answer
        moves = []
        if winning:
            part, left = winning
            to = " + ".join(str(heap) for heap in left if heap) or "nothing"
            moves.append(move(f"{sizes[part]} -> {to}", part, to, keeps_turn=False))
        position = " + ".join(map(str, sizes))
        return Solution(position, winner, grundy, moves, not moves, None, self.period)

    def to_numpy(self) -> NDArray[Any]:
        """The values from heap 0 to `up_to`."""
        import numpy

        return numpy.frombuffer(self._values.array(), "int64")

    def __getitem__(self, heap: int) -> int:
        if heap < 0:
            raise IndexError("a heap cannot be negative")
        value = self._values.value(heap)
        if value is None:
            raise self._beyond(heap)
        return value

    def __iter__(self) -> Iterator[int]:
        return map(self.__getitem__, range(self.up_to + 1))

    def __reduce__(self) -> tuple[type[Heaps], tuple[_native.Survey]]:
        return Heaps, (self._values,)

    def __repr__(self) -> str:
        return f"<Grundy values of {self.code}: {' '.join(map(str, islice(self, _SHOWN)))} …>"

    def _beyond(self, heap: int) -> IndexError:
        return IndexError(f"heap {heap} needs a period, and none is proved up to {self.up_to}")


def heaps(
    code: str,
    up_to: int | None = None,
    *,
    timeout: float | None = None,
    max_states: int | None = None,
    max_memory: int | None = None,
) -> Heaps:
    """Solves an octal game such as `"0.77"`, a set such as `"sub:1,3,4"`, or `"grundy"`.

    It stops at heap `up_to`, by default 1,000,000, or as soon as it has proved a period.
    """
    return Heaps(
        _native.Survey(code, count("up_to", up_to), allowance(timeout, max_states, max_memory))
    )
