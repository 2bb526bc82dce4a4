"""Says who wins, exactly: Grundy values, odds and expectations from a few lines of rules.

>>> import gunbai
>>> gunbai.load("nim").solve("heap(3) + heap(5)").winner
'first'
>>> gunbai.load("craps").odds()
Fraction(244, 495)
"""

from ._answers import Bounds, Counts, Decision, Estimate, Move, Period, Solution, WinnerPeriod
from ._distribution import Distribution, dice
from ._draws import Placing, Standing, Transcript, rank, verify
from ._errors import Error, LimitError, NoFormulaError, QuestionError, RulesError, VerifyError
from ._explain import Step, explain
from ._formula import Counterexample, Formula, Proof, Verdict, guess
from ._game import Game, games, load
from ._heaps import Heaps, heaps
from ._native import VERSION
from ._table import Table

__version__ = VERSION
__all__ = [
    "Bounds",
    "Counterexample",
    "Counts",
    "Decision",
    "Distribution",
    "Error",
    "Estimate",
    "Formula",
    "Game",
    "Heaps",
    "LimitError",
    "Move",
    "NoFormulaError",
    "Period",
    "Placing",
    "Proof",
    "QuestionError",
    "RulesError",
    "Solution",
    "Standing",
    "Step",
    "Table",
    "Transcript",
    "Verdict",
    "VerifyError",
    "WinnerPeriod",
    "dice",
    "explain",
    "games",
    "guess",
    "heaps",
    "load",
    "rank",
    "verify",
]

# Tracebacks and help should name what users can import.
for _name in __all__:
    globals()[_name].__module__ = __name__
