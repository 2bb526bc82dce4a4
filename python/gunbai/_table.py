from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._answers import Number, Period, brief, number, period_of
from ._picture import Picture
from ._values import swept

if TYPE_CHECKING:
    import pandas
    from numpy.typing import DTypeLike, NDArray

_WINNERS = ["first", "second", "draw"]
_SHOWN = 20


def _axis(values: Sequence[Any]) -> NDArray[Any]:
    """The values of a range, in the plainest type that holds them."""
    import numpy

    if isinstance(values, range):
        return numpy.arange(values.start, values.stop)
    if all(isinstance(value, Fraction) for value in values):
        is_whole = all(value.denominator == 1 and abs(value) < 2**63 for value in values)
        return numpy.array(list(map(int if is_whole else float, values)))
    if set(values) <= {"true", "false"}:
        return numpy.array([value == "true" for value in values])
    return numpy.asarray(values)


class Table(Picture):
    """A value for each position of some ranges. `table[3, 5]` takes the arguments' own values.

    Iterating gives the values, with the last range running fastest. Where a range depends on an
    earlier one, `ranges` and `shape` are those of the box round the positions.
    """

    _values: _native.Table

    def __init__(self, native: _native.Table) -> None:
        self._values = native
        self.of = native.column_name()
        """What the values are: `grundy`, `winner`, `odds`, `expect` or `decision`."""
        self.ranges: dict[str, Sequence[Any]] = {
            name: list(map(swept, texts)) if texts else range(first, first + size)
            for name, first, size, texts in native.ranges()
        }
        """The values of each param that is swept, and of each argument that was given a range."""
        self._firsts = [first for _, first, _, _ in native.ranges()]
        columns = native.columns()
        self._columns = [memoryview(column).cast("q") for column in columns or ()]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.ranges.values()))

    @property
    def period(self) -> Period | None:
        """A proved period of the game, or else the one that a table of one range shows."""
        if proved := self._values.proved_period():
            return period_of("grundy", *proved)
        observed = self._values.observed_period()
        return period_of(self.of, *observed, proved=False) if observed else None

    def tied_with(self, *arguments: Any) -> list[str]:
        """In a table of decisions, the others that are exactly as good at a position."""
        return self._ties.get(self._index(arguments), [])

    def to_numpy(self) -> NDArray[Any]:
        """An array with one axis for each range.

        Grundy values and residues are ints, with -1 for a residue that does not exist. Winners and
        decisions are strings, and all else is floats. With dependent ranges it is a masked array.
        """
        import numpy

        values = self._flat()
        if not self._columns:
            return values.reshape(self.shape)
        box: NDArray[Any] = numpy.zeros(self.shape, values.dtype).view(numpy.ma.MaskedArray)
        box[...] = numpy.ma.masked
        box[tuple(self._offsets())] = values
        return box

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each position, with a column for each range and one for the values.

        Numbers are ints or floats. Where decisions tie, a last column `tied_with` names the others.
        """
        import numpy
        import pandas

        axes = map(_axis, self.ranges.values())
        offsets = self._offsets() or numpy.indices(self.shape)
        columns = [*(axis[at] for axis, at in zip(axes, offsets, strict=True)), self._flat()]
        frame = pandas.DataFrame(dict(enumerate(numpy.array(each).ravel() for each in columns)))
        frame = frame.set_axis([*self.ranges, self.of], axis="columns")
        if ties := self._ties:
            frame["tied_with"] = ["; ".join(ties.get(at, ())) for at in range(len(self))]
        return frame

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return map(self._cell, range(len(self)))

    def __reversed__(self) -> Iterator[Any]:
        return map(self._cell, reversed(range(len(self))))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def __getitem__(self, key: Any) -> Any:
        return self._cell(self._index(key if isinstance(key, tuple) else (key,)))

    def __reduce__(self) -> tuple[type[Table], tuple[_native.Table]]:
        return Table, (self._values,)

    def __repr__(self) -> str:
        values = " ".join(map(brief, islice(self, _SHOWN)))
        return f"<{self._values.title()}: {values}{' …' if len(self) > _SHOWN else ''}>"

    def _index(self, arguments: tuple[Any, ...]) -> int:
        if len(arguments) != len(self.ranges):
            raise IndexError(f"the table's ranges are ({', '.join(self.ranges)})")
        at, offsets = 0, []
        for argument, (name, values) in zip(arguments, self.ranges.items(), strict=True):
            is_range = isinstance(values, range)
            value = operator.index(argument) if is_range else swept(str(argument))
            if value not in values:
                raise IndexError(f"{name} = {argument} is outside the table's {values}")
            offsets.append(values.index(value))
            at = at * len(values) + offsets[-1]
        if not self._columns:
            return at
        codes = tuple(map(operator.add, offsets, self._firsts))
        if codes not in self._cells:
            raise IndexError(f"the table has no position {arguments}")
        return self._cells[codes]

    @cached_property
    def _ties(self) -> dict[int, list[str]]:
        return dict(self._values.ties())

    @cached_property
    def _cells(self) -> dict[tuple[int, ...], int]:
        return {key: at for at, key in enumerate(zip(*self._columns, strict=True))}

    def _offsets(self) -> list[NDArray[Any]]:
        import numpy

        pairs = zip(self._columns, self._firsts, strict=False)
        return [numpy.asarray(column) - first for column, first in pairs]

    def _flat(self) -> NDArray[Any]:
        import numpy

        if self.of == "decision":
            return numpy.array([decision or "" for decision in self])
        dtype, data = self._values.array()
        values = numpy.frombuffer(data, dtype)
        return numpy.array(_WINNERS)[values] if self.of == "winner" else values

    def _cell(self, at: int) -> Number | str | None:
        cell = self._values.cell(at)
        return number(cell) if isinstance(cell, tuple) else cell
