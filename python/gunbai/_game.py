from __future__ import annotations

import errno
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _native
from ._answers import Bounds, Counts, Decision, Estimate, Number, Solution, move, number, period_of
from ._distribution import Distribution, Sweep, distributions, places
from ._errors import QuestionError
from ._formula import Formula, Verdict, formula, verdict
from ._table import Table
from ._values import (
    Input,
    Value,
    allowance,
    chance,
    count,
    expression,
    native_input,
    native_range,
    whole,
)
from ._values import sweep as native_sweep

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Well above the limit on a file, which the rules then report.
_MOST_BYTES = 4 << 20


class _Terms(TypedDict, total=False):
    """The arguments that leave the type of an answer as it is."""

    minimize: bool
    misere: bool
    input: Input | None
    timeout: float | None
    max_states: int | None
    max_memory: int | None


class _MeanTerms(_Terms, total=False):
    given: Literal["win", "lose", "end"] | None
    per: str | None


class _DistTerms(_Terms, total=False):
    of: Literal["score", "outcome"] | None
    digits: int | None
    cut: float | None


class Game:
    """Rules in gunbai's language, with other values for some of their params.

    A game remembers what it has solved, and threads may share one. Every question takes:

    - `position`, such as `"heap(3) + heap(4)"`; by default the game's `start`
    - `misere`: whoever cannot move wins
    - `input`: a judge's text, or a dict with a value for each of the game's inputs
    - `timeout` in seconds, `max_states` in positions and `max_memory` in bytes
    """

    def __init__(self, rules: str, /, **params: Value) -> None:
        if re.fullmatch(r"\S+\.game", rules) or rules in games():
            raise ValueError(f"Game takes the text of the rules; write gunbai.load({rules!r})")
        self._compile("rules", rules, [(name, expression(value)) for name, value in params.items()])

    def solve(
        self,
        position: str | None = None,
        *,
        max_moves: int | None = 1000,
        guess: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Solution:
        """Who wins a game without chance, its Grundy value, and the winning moves.

        A position that is out of reach is answered from a proved formula, if one is found. With
        `guess`, a formula that is only guessed will do. The solution is then not `proved`.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        most = count("max_moves", max_moves)
        text, winner, grundy, moves, complete, reason, period, guessed, proved = self._native.solve(
            position, most, bool(guess), terms
        )
        return Solution(
            text,
            winner,
            grundy,
            [move(*found) for found in moves],
            complete,
            reason,
            period_of(period[0], *period[1]) if period else None,
            dict(guessed),
            dict(proved),
        )

    @overload
    def odds(self, position: str | None = None, **terms: Unpack[_Terms]) -> Fraction: ...
    @overload
    def odds(self, position: str | None = None, *, mod: int, **terms: Unpack[_Terms]) -> int: ...
    @overload
    def odds(
        self, position: str | None = None, *, digits: int, **terms: Unpack[_Terms]
    ) -> Decimal: ...
    @overload
    def odds(
        self, position: str | None = None, *, tolerance: float, **terms: Unpack[_Terms]
    ) -> Bounds: ...
    @overload
    def odds(
        self,
        position: str | None = None,
        *,
        mod: int | None = None,
        digits: int | None = None,
        tolerance: float | None = None,
        **terms: Unpack[_Terms],
    ) -> Fraction | int | Decimal | Bounds: ...
    def odds(
        self,
        position: str | None = None,
        *,
        mod: int | None = None,
        digits: int | None = None,
        tolerance: float | None = None,
        minimize: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Number:
        """The probability that the player to move wins, as a `Fraction`.

        With `mod` it is an `int` modulo that prime, with `digits` a `Decimal` of so many places,
        and with `tolerance` `Bounds` that close. With `minimize`, that player wants it small.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        return self._evaluate(
            position, chance("odds", minimize, mod, digits, tolerance), False, terms
        )[0]

    @overload
    def expect(
        self, position: str | None = None, **terms: Unpack[_MeanTerms]
    ) -> Fraction | float: ...
    @overload
    def expect(
        self, position: str | None = None, *, mod: int, **terms: Unpack[_MeanTerms]
    ) -> int: ...
    @overload
    def expect(
        self, position: str | None = None, *, digits: int, **terms: Unpack[_MeanTerms]
    ) -> Decimal | float: ...
    @overload
    def expect(
        self, position: str | None = None, *, tolerance: float, **terms: Unpack[_MeanTerms]
    ) -> Bounds: ...
    @overload
    def expect(
        self,
        position: str | None = None,
        *,
        cut: float,
        digits: int | None = None,
        **terms: Unpack[_MeanTerms],
    ) -> Estimate | Fraction | Decimal | float: ...
    @overload
    def expect(
        self,
        position: str | None = None,
        *,
        cut: float | None = None,
        mod: int | None = None,
        digits: int | None = None,
        tolerance: float | None = None,
        **terms: Unpack[_MeanTerms],
    ) -> Number: ...
    def expect(
        self,
        position: str | None = None,
        *,
        given: Literal["win", "lose", "end"] | None = None,
        per: str | None = None,
        cut: float | None = None,
        mod: int | None = None,
        digits: int | None = None,
        tolerance: float | None = None,
        minimize: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Number:
        """The expected score of the player to move, less the opponent's. It can be `math.inf`.

        The arguments, and the types that they lead to, are those of `odds`. Beside them:

        - `given`: the mean of only the plays that end so, under the best strategy for the odds
        - `per`: for play that never ends, the long-run score for each visit to that state
        - `cut`: for positions that never run out, an `Estimate` without play less likely than that
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        asked = chance("expect", minimize, mod, digits, tolerance, (given, per, cut))
        return self._evaluate(position, asked, False, terms)[0]

    @overload
    def dist(
        self, position: str | None = None, *, sweep: Sweep, **terms: Unpack[_DistTerms]
    ) -> dict[Any, Distribution]: ...
    @overload
    def dist(self, position: str | None = None, **terms: Unpack[_DistTerms]) -> Distribution: ...
    def dist(
        self,
        position: str | None = None,
        *,
        sweep: Sweep | None = None,
        of: Literal["score", "outcome"] | None = None,
        digits: int | None = None,
        cut: float | None = None,
        minimize: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Distribution | dict[Any, Distribution]:
        """The chance of each total score, under the best strategy for `expect`. If the rules have
        outcomes it is of those, unless `of` is `"score"`.

        Where scores have no bound, they are listed until less than `cut` is left: by default 1e-9.
        With `digits` the chances are decimals, which is far quicker. With `sweep`, as in
        `{"copies": range(1, 4)}`, it gives a dict of distributions by value, or by tuple of values.
        """
        if of not in (None, "score", "outcome"):
            raise ValueError(f'`of` is "score" or "outcome", not {of!r}')
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        asked = bool(minimize), cut, places(digits), of == "score"
        answers = self._swept(sweep).dist(position, asked, terms)
        if of and any(found.subject()[0] != of for _, found in answers):
            raise QuestionError("the rules have no `outcome`")
        return distributions(answers, asked[2], None)

    def moves(
        self,
        position: str | None = None,
        *,
        of: Literal["odds", "expect"] | None = None,
        mod: int | None = None,
        digits: int | None = None,
        tolerance: float | None = None,
        cut: float | None = None,
        minimize: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> dict[str, Number]:
        """Every decision at a position of a game of chance, with its value.

        That is the expected score for rules with scores, and the odds for rules with wins. For
        rules with both, `of` must say which.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        asked = chance(
            self._aim(of, "of", cut is not None),
            minimize,
            mod,
            digits,
            tolerance,
            (None, None, cut),
        )
        return {text: number(value) for text, value in self._native.moves(position, asked, terms)}

    def strategy(
        self,
        position: str | None = None,
        *,
        of: Literal["odds", "expect"],
        tolerance: float | None = None,
        minimize: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> list[Decision]:
        """The best decision at every position that play can reach, for the odds or for the score.

        There is none where the expectation is infinite. A `tolerance` is quicker for a large game.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        return self._evaluate(position, chance(of, minimize, None, None, tolerance), True, terms)[1]

    def table(
        self,
        positions: str | None = None,
        *,
        of: Literal["winner", "odds", "expect", "decision"] | None = None,
        sweep: Sweep | None = None,
        aim: Literal["odds", "expect"] | None = None,
        given: Literal["win", "lose", "end"] | None = None,
        per: str | None = None,
        cut: float | None = None,
        mod: int | None = None,
        digits: int | None = None,
        tolerance: float | None = None,
        minimize: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Table:
        """Values over ranges, such as `"pile(0..=5, 0..20)"`.

        They are Grundy values, or else winners, unless `of` says otherwise. A range may be an item
        of a list, stand in a sum, or depend on an earlier argument.

        `sweep` makes params the first ranges, as in `{"p": [0.4, 0.5]}` or `{"goal": range(1, 9)}`.
        Decisions are the best for `aim`, which by default is as for `moves`.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        is_sure = of is None or of == "winner"
        mean = given, per, cut
        if is_sure and (minimize or {mod, digits, tolerance, *mean} != {None}):
            raise ValueError('arguments such as digits and minimize need of="odds" or of="expect"')
        measure = self._aim(aim, "aim", mean != (None, None, None)) if of == "decision" else str(of)
        asked = None if is_sure else chance(measure, minimize, mod, digits, tolerance, mean)
        return Table(self._swept(sweep).table(positions, asked, of, terms))

    def guess(
        self,
        positions: str,
        *,
        winner: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Formula:
        """A formula for the Grundy values of some ranges, such as `"heap(0..=60, 1..=12)"`.

        With `winner`, or where there are only winners, it is true where the player to move wins.
        It is proved, or else tested far beyond the ranges. It raises `NoFormulaError` if it finds
        none.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        return formula(self._native.guess(positions, bool(winner), terms))

    def check(
        self,
        positions: str,
        expression: str,
        *,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Verdict:
        """Proves or refutes your own formula, in the rule language, or else tests it."""
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        return verdict(self._native.check(positions, expression, terms))

    def count(
        self,
        positions: str,
        *,
        over: Mapping[str, range | str] | None = None,
        mod: int | None = None,
        guess: bool = False,
        misere: bool = False,
        input: Input | None = None,
        timeout: float | None = None,
        max_states: int | None = None,
        max_memory: int | None = None,
    ) -> Counts:
        """How many positions of some ranges are won, lost and drawn, perhaps modulo `mod`.

        `over` names ranges that the positions compute with, as in `{"n": range(1, 101)}` or
        `{"n": "1..=100"}`. With `guess`, a formula that is not proved will do.
        """
        terms = bool(misere), native_input(input), allowance(timeout, max_states, max_memory)
        modulus = None if mod is None else whole("mod", mod)
        if modulus == 0:
            raise ValueError("mod must be at least 1")
        ranges = [f"{name}={native_range(values)}" for name, values in (over or {}).items()]
        texts, guessed, proved = self._native.count(positions, ranges, bool(guess), terms)
        wins, losses, draws = (int(text) % modulus if modulus else int(text) for text in texts)
        return Counts(wins, losses, draws, dict(guessed), dict(proved))

    def __repr__(self) -> str:
        name, _, params = self._source
        return f"<gunbai.Game {name}{''.join(f', {param}={value}' for param, value in params)}>"

    def __getstate__(self) -> tuple[str, str, list[tuple[str, str]]]:
        return self._source

    def __setstate__(self, source: tuple[str, str, list[tuple[str, str]]]) -> None:
        self._compile(*source)

    def _compile(self, name: str, rules: str, params: list[tuple[str, str]]) -> None:
        self._source = name, rules, params
        self._native = _native.Game(name, rules, params, [])
        self.rules = rules

    def _swept(self, sweep: Sweep | None) -> _native.Game:
        sweeps = [native_sweep(param, values) for param, values in (sweep or {}).items()]
        return _native.Game(*self._source, sweeps) if sweeps else self._native

    def _aim(self, given: str | None, argument: str, is_mean: bool) -> str:
        aim = given or ("expect" if is_mean else self._native.aim())
        if aim is None:
            raise QuestionError(
                "the rules have both scores and wins, so say what the decisions are to be best "
                f'for: {argument}="odds", or {argument}="expect"'
            )
        return aim

    def _evaluate(
        self,
        position: str | None,
        asked: _native.Chance,
        with_strategy: bool,
        terms: _native.Terms,
    ) -> tuple[Number, list[Decision]]:
        figure, strategy, stopped = self._native.evaluate(position, asked, with_strategy, terms)
        value = number(figure)
        if stopped:
            stopped.bounds = value if isinstance(value, Bounds) else None
            raise stopped
        return value, [Decision(*row) for row in strategy]


def load(game: str | PathLike[str], /, **params: Value) -> Game:
    """A built-in game by its name, or a `.game` file by its path."""
    built_in = {name: rules for name, _, rules in _native.built_in_games()}
    if isinstance(game, str) and game.lower() in built_in:
        name, rules = f"{game.lower()}.game", built_in[game.lower()]
    else:
        name = fspath(game)
        try:
            with open(game, "rb") as file:
                rules = _native.decode(file.read(_MOST_BYTES))
        except FileNotFoundError:
            reason = "No such file or built-in game (gunbai.games() lists those)"
            raise FileNotFoundError(errno.ENOENT, reason, name) from None
    loaded = Game.__new__(Game)
    loaded._compile(name, rules, [(param, expression(value)) for param, value in params.items()])
    return loaded


def games() -> dict[str, str]:
    """The names of the built-in games, each with a line about it."""
    return {name: summary for name, summary, _ in _native.built_in_games()}
