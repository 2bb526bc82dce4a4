"""Which methods answered a question."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from . import _native


@dataclass(frozen=True)
class Step:
    """One method that was used, or tried and given up."""

    method: str
    """`kernel`, `search`, `heaps`, `period`, `proof`, `retrograde` or `graph`."""
    used: bool
    """False if it was given up."""
    detail: str
    """What it computed and how, or why it was given up."""

    def __str__(self) -> str:
        return f"{'' if self.used else 'no '}{self.method}: {self.detail}"


@contextmanager
def explain() -> Iterator[list[Step]]:
    """Gives a list that, after the block, has the steps of this thread's questions in it."""
    steps: list[Step] = []
    outer = _native.record_steps([])
    try:
        yield steps
    finally:
        own = _native.record_steps(None) or []
        _native.record_steps(None if outer is None else outer + own)
        steps.extend(Step(*step) for step in own)
