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


def opposed(count: int) -> Any:
    half = icepool.d10.highest(count, count // 2)
    return half - half


QUESTIONS: dict[str, Callable[..., Any]] = {
    "keep": lambda count, sides, keep: icepool.d(sides).highest(count, keep),
    "explode": lambda count: count @ icepool.d6.explode(depth=9),
    "opposed": opposed,
    "pulls": pulls,
}

start = time.perf_counter()
die = QUESTIONS[sys.argv[1]](*map(int, sys.argv[2:]))
rows = [(score, Fraction(ways, die.denominator())) for score, ways in die.items() if ways]
print(time.perf_counter() - start)
sys.set_int_max_str_digits(0)
for score, chance in rows:
    print(score, chance)
