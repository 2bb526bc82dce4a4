"""What a question costs from Python. bench/python runs it."""

import statistics
import time
import tracemalloc
from collections.abc import Callable

import gunbai

HALVE = "state heap(n) { for k in 1..=n // 2 { move heap(n - k) } }"
CALLS = 5000


def median_microseconds(ask: Callable[[int], object], calls: int = CALLS) -> float:
    times = []
    for call in range(calls):
        start = time.perf_counter()
        ask(call)
        times.append(time.perf_counter() - start)
    return 1e6 * statistics.median(times)


def main() -> None:
    halve, craps, sushi = gunbai.Game(HALVE), gunbai.load("craps"), gunbai.load("sushi")
    questions: dict[str, Callable[[int], object]] = {
        "`solve`, of two heaps below 100": lambda n: halve.solve(
            f"heap({n % 97}) + heap({n % 89})"
        ),
        "`table`, of 100 heaps": lambda _: halve.table("heap(0..100)"),
        "`odds` of craps": lambda _: craps.odds(),
        "`expect` of Sushi, with input": lambda _: sushi.expect(input="3 1 1 1"),
    }
    print("| Question | Median time |\n| --- | --- |")
    for name, ask in questions.items():
        print(f"| {name} | {median_microseconds(ask):.0f} µs |")
    compiling = median_microseconds(lambda _: gunbai.Game(HALVE).solve("heap(9)"), 200)
    print(f"| A new game and its first question | {compiling:.0f} µs |")

    halve.table("heap(0..9)").to_numpy()
    start = time.perf_counter()
    table = gunbai.Game(HALVE).table("heap(0..10 ** 6)")
    solved = time.perf_counter() - start
    converting = median_microseconds(lambda _: table.to_numpy(), 9)
    tracemalloc.start()
    array = table.to_numpy()
    blocks, (_, peak) = len(tracemalloc.take_snapshot().traces), tracemalloc.get_traced_memory()
    print(
        f"\nA table of {array.size:,} values takes {1e3 * solved:.0f} ms to solve, and "
        f"{converting / 1e3:.1f} ms to reach NumPy,\nin {blocks} Python allocations and "
        f"{peak / array.size:.1f} bytes a value."
    )


if __name__ == "__main__":
    main()
