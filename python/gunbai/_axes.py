"""Distributions on matplotlib's axes."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BARS_WIDTH = 0.8


def draw(
    axes: Axes | None,
    series: list[tuple[str, dict[Any, float]]],
    curve: str,
    texts: list[str | None],
) -> None:
    """Each series has a name, and a chance for each value. `texts` are the title and the labels."""
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.gca()
    values = list(dict.fromkeys(value for _, points in series for value in points))
    is_named = not all(isinstance(value, Fraction) for value in values)
    for at, (name, points) in enumerate(series):
        if is_named:
            width = _BARS_WIDTH / len(series)
            shift = width * (at - (len(series) - 1) / 2)
            heights = [points.get(value, 0.0) for value in values]
            axes.bar([x + shift for x in range(len(values))], heights, width, label=_plain(name))
            continue
        xs, ys = list(map(float, points)), list(points.values())
        if curve != "each":
            axes.step(xs, ys, where="post" if curve == "at most" else "pre", label=_plain(name))
        elif len(series) > 1:
            axes.plot(xs, ys, marker="." if len(xs) <= 60 else "", label=_plain(name))
        else:
            gap = min((b - a for a, b in pairwise(xs)), default=1.0)
            axes.bar(xs, ys, _BARS_WIDTH * gap, label=_plain(name))
    if is_named:
        names = [str(list(value)) if isinstance(value, tuple) else str(value) for value in values]
        axes.set_xticks(range(len(values)), list(map(_plain, names)))
    title, xlabel, ylabel = texts
    chance = "Chance" if curve == "each" else f"Chance of {curve} this"
    axes.set_xlabel(xlabel or axes.get_xlabel() or ("Outcome" if is_named else "Total score"))
    axes.set_ylabel(ylabel or axes.get_ylabel() or chance)
    if title:
        axes.set_title(title)
    if len(series) > 1:
        axes.legend()


def _plain(text: str) -> str:
    """matplotlib reads what stands between dollar signs as mathematics."""
    return text.replace("$", r"\$")
