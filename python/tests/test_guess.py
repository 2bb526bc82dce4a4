import pickle

import numpy
import pytest

import gunbai

TAKE = "state heap(n, k) { for t in 1..=min(n, k) { move heap(n - t, k) } }"


def test_a_guess_can_be_called_printed_and_pickled():
    formula = gunbai.Game(TAKE).guess("heap(0..=40, 1..=8)")
    assert (str(formula), formula.arguments, formula.proved) == ("n % (k + 1)", ("n", "k"), True)
    assert formula(10**30, 6) == formula(k=6, n=10**30) == 10**30 % 7
    assert pickle.loads(pickle.dumps(formula))(9, 3) == 1
    assert "(proved)" in repr(formula)
    assert "not proved" in repr(gunbai.guess(n % 3 for n in range(60)))
    with pytest.raises(TypeError, match=r"takes \(n, k\)"):
        formula(1, 2, 3)
    assert gunbai.Game(TAKE).guess("heap(0..=40, 3)", misere=True)(5) is False


def test_no_formula_is_an_error_with_what_was_seen():
    with pytest.raises(gunbai.NoFormulaError) as raised:
        gunbai.guess([n % 3 if n < 80 else n % 4 for n in range(100)])
    assert "`n % 3` fits the smaller positions, but fails at n = 80" in raised.value.clues[0]


def test_a_table_of_any_origin_gets_a_formula():
    assert str(gunbai.guess(n & -n for n in range(200))) == "n & -n"
    cells = {(x, y): numpy.bool_(x != y) for x in range(20) for y in range(20)}
    assert str(gunbai.guess(cells, names=["x", "y"])) == "x != y"
    with pytest.raises(ValueError, match="identifiers"):
        gunbai.guess([1] * 20, names=["n); import os; ("])


def test_a_check_gives_the_smallest_failure():
    game = gunbai.Game(TAKE)
    assert game.check("heap(0..20, 1..5)", "n % (k + 1) != 0")
    assert game.check("heap(0..20, 1..5)", "n % k").counterexample == ("heap(1, 1)", (1, 1), 1, 0)


def test_a_guessed_solution_says_so():
    game = gunbai.Game("state heap(n) { for d in 1..=n { if n % d == 0 { move heap(n - d) } } }")
    far = game.solve("heap(10 ** 18) + heap(5)", guess=True)
    assert (far.grundy, far.proved) == (19 ^ 1, False)
    assert far.guessed == {"heap(n)": "bit_length(n & -n)"}
    assert game.solve("heap(7)", guess=True).proved
    assert gunbai.Game(TAKE).solve("heap(10 ** 18, 6)").period == (7, 0, 0, True)


def test_dependent_ranges_leave_gaps_in_a_table():
    table = gunbai.load("wythoff").table("heaps(0..3, 0..=a)", of="winner")
    assert (len(table), table.shape, table[2, 1]) == (6, (3, 3), "second")
    assert table.to_numpy().mask.tolist()[1] == [False, False, True]
    assert table.to_pandas().b.tolist() == [0, 0, 1, 0, 1, 2]
    with pytest.raises(IndexError):
        table[1, 2]
    assert gunbai.load("nim").table("heap(0..2) + heap(0..3)").to_numpy().tolist() == [
        [0, 1, 2],
        [1, 0, 3],
    ]
