"""Guessed formulas, verdicts on the user's own, and their proofs."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from . import _native
from ._errors import NoFormulaError
from ._values import allowance


@dataclass(frozen=True)
class Proof:
    """Why a formula holds for ever."""

    domain: tuple[str, ...]
    """It holds wherever all of these do, such as `n >= 0`."""
    steps: tuple[str, ...]
    """What was shown, in sentences."""
    smt_lib: str | None = field(repr=False)
    """Questions to which another prover must answer `unsat`. A proof by a period has none."""


@dataclass(frozen=True)
class Formula:
    """A formula, guessed or proved. Call it with the ranges' values, or print it."""

    expression: str
    """In the rule language."""
    arguments: tuple[str, ...]
    python: str
    """The source of a function `f`."""
    cpp: str
    agreeing: int
    """How many positions it was tested on."""
    proved: bool
    has_draws: bool = False
    """If so, where a condition is false it is a loss or a draw."""
    proof: Proof | None = field(default=None, compare=False)
    unproved_because: str | None = None

    def __call__(self, *arguments: int, **named: int) -> int:
        """The Grundy value, or as a `bool` whether the player to move wins."""
        given = dict(zip(self.arguments, arguments, strict=False), **named)
        if len(arguments) + len(named) != len(given) or given.keys() != set(self.arguments):
            raise TypeError(f"the formula takes ({', '.join(self.arguments)})")
        return self._function(*(operator.index(given[name]) for name in self.arguments))

    def __str__(self) -> str:
        return self.expression

    def __repr__(self) -> str:
        status = "proved" if self.proved else f"not proved, {self.agreeing:,} positions agree"
        return f"<gunbai.Formula {self.expression} ({status})>"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_function"}

    @cached_property
    def _function(self) -> Callable[..., int]:
        # The source is gunbai's own, and Python's integers have no limit.
        scope: dict[str, Any] = {}
        exec(self.python, scope)
        function: Callable[..., int] = scope["f"]
        return function


class Counterexample(NamedTuple):
    """A position where a formula fails."""

    position: str
    arguments: tuple[int, ...]
    value: int
    formula: int | None
    """What the formula gives, or `None` if it has no value there."""


@dataclass(frozen=True)
class Verdict:
    """It is true unless the formula fails somewhere. Only `proved` says that it never does."""

    tested: int
    counterexample: Counterexample | None
    proof: Proof | None = field(default=None, compare=False)
    unproved_because: str | None = None

    @property
    def proved(self) -> bool:
        return self.proof is not None

    def __bool__(self) -> bool:
        return self.counterexample is None


def guess(
    values: Mapping[int, int] | Mapping[tuple[int, ...], int] | Iterable[int],
    *,
    names: Sequence[str] | None = None,
    timeout: float | None = None,
) -> Formula:
    """A formula for a dict from arguments to values, or for a list's values at 0, 1, 2 and so on.

    Values that are all `bool` get a condition. It raises `NoFormulaError` if it finds none.
    """
    pairs: list[tuple[Any, Any]] = list(
        values.items() if isinstance(values, Mapping) else enumerate(values)
    )
    rows = [(list(key) if isinstance(key, tuple) else [key], value) for key, value in pairs]
    width = len(rows[0][0]) if rows else 1
    names = list(names or ("n" if width == 1 else "abcdefghijklmno"[:width]))
    if not all(name.isidentifier() for name in names) or len(set(names)) < len(names):
        raise ValueError(f"names must be different identifiers, not {names}")
    # NumPy's truth values are of a type of its own, which has this name too.
    is_condition = all(type(value).__name__ in ("bool", "bool_") for _, value in rows)
    numbers = [(key, int(value) if is_condition else value) for key, value in rows]
    return formula(_native.guess(names, numbers, is_condition, allowance(timeout, None, None)))


def formula(conjecture: _native.Conjecture) -> Formula:
    found, agreeing, words, has_draws, clues = conjecture
    if found is None:
        error = NoFormulaError("\n".join(["no formula was found", *clues]))
        error.clues = tuple(clues)
        raise error
    expression, python, cpp = found.sources()
    names, (proof, reason) = tuple(found.names()), _proof(words)
    proved = proof is not None
    return Formula(expression, names, python, cpp, agreeing, proved, has_draws, proof, reason)


def _proof(words: _native.Proof) -> tuple[Proof | None, str | None]:
    proof, reason = words
    return Proof(tuple(proof[0]), tuple(proof[1]), proof[2]) if proof else None, reason


def verdict(native: _native.Verdict) -> Verdict:
    tested, is_condition, failure, words = native
    if failure is None:
        return Verdict(tested, None, *_proof(words))
    position, arguments, value, claimed = failure
    kind = bool if is_condition else int
    given = None if claimed is None else kind(claimed)
    return Verdict(tested, Counterexample(position, tuple(arguments), kind(value), given))
