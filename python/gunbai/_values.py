"""Python's values, checked and written as the native module takes them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import TYPE_CHECKING, Protocol, SupportsFloat, TypeAlias, runtime_checkable

if TYPE_CHECKING:
    from . import _native


@runtime_checkable
class Die(Protocol):
    """What can stand for a die in the rules."""

    def as_die(self) -> str: ...


Value: TypeAlias = "SupportsFloat | str | Die | Iterable[Value]"
Input: TypeAlias = "str | Mapping[str, Value]"


def expression(value: Value) -> str:
    """The value of a param. A `str` is an expression already."""
    if isinstance(value, bool):
        return str(value).lower()
    return _bracketed(_words(value))


def count(name: str, value: float | None) -> int | None:
    return None if value is None else whole(name, value)


def whole(name: str, value: float) -> int:
    """An argument that must be a whole number, which may be written as in `1e6`."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if not (0 <= float(value) < 2**64 and int(value) == value):
        raise ValueError(f"{name} must be a whole number from 0 up and below 2**64, not {value}")
    return int(value)


def allowance(timeout: float | None, states: int | None, memory: int | None) -> _native.Allowance:
    if not isinstance(timeout, Real | None):
        raise TypeError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
    return timeout, count("max_states", states), count("max_memory", memory)


def chance(
    of: str,
    minimize: bool,
    mod: int | None,
    digits: int | None,
    tolerance: float | None,
    mean: _native.Mean = (None, None, None),
) -> _native.Chance:
    if of not in ("odds", "expect"):
        raise ValueError(f'`of` is "odds" or "expect", not {of!r}')
    closeness = None if tolerance is None else float(tolerance)
    modulus, places = count("mod", mod), count("digits", digits)
    return of == "expect", bool(minimize), modulus, places, closeness, mean


def sweep(param: str, values: str | Iterable[Value]) -> str:
    """As the command's `--sweep` takes it. A `str` is in that form already."""
    if isinstance(values, range):
        return f"{param}={values.start}..{values.stop} by {values.step}"
    return f"{param}={values if isinstance(values, str) else ','.join(map(expression, values))}"


def native_range(values: range | str) -> str:
    if isinstance(values, str):
        return values
    if not isinstance(values, range) or values.step != 1:
        raise ValueError(f"a range to count over has the step 1, and {values!r} does not")
    return f"{values.start}..{values.stop}"


def swept(text: str) -> Fraction | str:
    """One value of a sweep, from its text."""
    return Fraction(text) if re.fullmatch(r"-?[\d./]+(e-?\d+)?", text) else text


def native_input(given: Input | None) -> str | list[tuple[str, _native.Given]] | None:
    if given is None or isinstance(given, str):
        return given
    if not isinstance(given, Mapping):
        raise TypeError(f"input must be a str or a dict, not {type(given).__name__}")
    return [(name, _words(value)) for name, value in given.items()]


def _bracketed(words: _native.Given) -> str:
    return words if isinstance(words, str) else f"[{', '.join(map(_bracketed, words))}]"


def _words(value: object) -> _native.Given:
    if isinstance(value, str):
        return value
    if isinstance(value, Die):
        return value.as_die()
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Rational):
        # Only a decimal can be written with more than 64 bits.
        return f"{Decimal(int(value.numerator)):f}.0/{Decimal(int(value.denominator)):f}.0"
    if isinstance(value, Real | Decimal):
        # 0.35 means what was typed, and not the nearest binary fraction.
        decimal = Decimal(str(value))
        if not decimal.is_finite():
            raise ValueError(f"a game takes finite numbers, not {value}")
        return f"{decimal:f}" if "." in f"{decimal:f}" else f"{decimal:f}.0"
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return [_words(item) for item in value]
    raise TypeError(f"a game takes numbers, text and lists of them, not {type(value).__name__}")
