"""Answers one question with icepool. It prints its time, and then the rows of `gunbai dist -q`."""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import icepool


def pulls(copies: int) -> Any:
    """As the built-in game `gacha`."""
    weights, alive = {}, 1000**90
    for pity in range(90):
        weights[pity + 1] = alive * min(1000, 6 + 60 * max(0, pity - 72)) // 1000
        alive -= weights[pity + 1]
    prize = icepool.Die(weights).simplify()
    return copies @ (icepool.d2 @ prize)


class Cancel(icepool.MultisetEvaluator):
    """As `dice/cancel.game`."""

    def initial_state(self, order: icepool.Order, *_: Any) -> tuple[int, int]:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder()
        return 2, 0

    def next_state(self, state: Any, _: Any, face: int, green: int, red: int) -> tuple[int, int]:
        room, lead = state
        taken = min(abs(green - red), room)
        return room - taken, lead + (taken if green > red else -taken)

    def final_outcome(self, state: Any, *_: Any) -> Any:
        return state[1]


class Duel(icepool.MultisetEvaluator):
    """As `dice/duel.game`."""

    def initial_state(self, order: icepool.Order, *_: Any) -> tuple[int, int, bool]:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder()
        return 0, 0, False

    def next_state(self, state: Any, _: Any, face: int, a: int, b: int) -> tuple[int, int, bool]:
        critical, hits, is_over = state
        if is_over or face == 0 or a * b > 0 or (a - b) * hits < 0:
            return critical, hits, True
        return (a - b if face == 21 else critical), hits + a - b, False

    def final_outcome(self, state: Any, *_: Any) -> Any:
        return state[:2]


def cancel(each: int) -> Any:
    side = icepool.Pool([icepool.d(sides) for sides in [4, 6, 8, 10, 12] * each])
    return Cancel().evaluate(side, side)


def duel(count: int, *skills: int) -> Any:
    def shot(skill: int) -> Any:
        return icepool.d20.map(lambda x: 21 if x == skill else 0 if x > skill else x)

    return Duel().evaluate(*(shot(skill).pool(count) for skill in skills))


d = icepool.d
QUESTIONS: dict[str, Callable[..., Any]] = {
    "keep": lambda count, sides, keep: d(sides).highest(count, keep),
    "explode": lambda count: count @ d(6).explode(depth=9),
    "opposed": lambda n: d(10).highest(n, n // 2) - d(10).highest(n, n // 2),
    "best": lambda keep, count: (3 @ d(6)).highest(count, keep),
    "sets": lambda count: (
        d(10).pool(count).all_counts(filter=2).map(lambda sizes: sizes[::-1], star=False)
    ),
    "cancel": cancel,
    "duel": duel,
    "pulls": pulls,
}

start = time.perf_counter()
die = QUESTIONS[sys.argv[1]](*map(int, sys.argv[2:]))
rows = [(value, Fraction(ways, die.denominator())) for value, ways in die.items() if ways]
print(time.perf_counter() - start)
sys.set_int_max_str_digits(0)
for value, chance in rows:
    print(list(value) if isinstance(value, tuple) else value, chance)
