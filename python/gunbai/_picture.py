"""Answers that draw themselves."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from . import _native


def write_picture(path: str | PathLike[str], draw: Callable[[bool], bytes]) -> None:
    """`draw` is told whether the file is a PNG."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg"):
        raise ValueError(f"a plot is a .png or .svg file, and {path} is neither")
    Path(path).write_bytes(draw(suffix == ".png"))


class Picture:
    _values: _native.Table | _native.Survey

    def plot(self, path: str | PathLike[str]) -> None:
        """Draws the values into a `.png` or `.svg` file."""
        write_picture(path, self._values.plot)

    def _repr_svg_(self) -> str | None:
        try:
            return self._values.plot(False).decode()
        except ValueError:
            # Jupyter then shows the text.
            return None
