import math
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy
import pytest

import gunbai

ROOT = Path(__file__).parents[2]
HALVE = "state heap(n) { for k in 1..=n // 2 { move heap(n - k) } }"
ECHO = """
param p = 0
param xs = [1]
state s() { choose end score p + sum(xs) }
start s()
"""


def test_a_solution_has_its_winner_value_and_moves():
    answer = gunbai.Game(HALVE).solve("heap(1000000) + heap(77)")
    assert (answer.winner, answer.grundy) == ("first", 500019)
    assert answer.moves == ["part 1: heap(1000000) -> heap(638975)"]
    assert (answer.moves[0].part, answer.moves[0].to) == (0, "heap(638975)")
    assert pickle.loads(pickle.dumps(answer)).moves[0].to == "heap(638975)"

    misere = gunbai.load("nim").solve("heap(1) + heap(1)", misere=True, max_moves=1)
    assert (misere.winner, misere.grundy, misere.no_grundy_because) == (
        "first",
        None,
        "misère play",
    )
    assert (len(misere.moves), misere.moves_complete) == (1, False)
    assert gunbai.load("kayles").solve("row(10 ** 18)").period == (12, 71, 0, True)


def test_each_kind_of_number_has_its_type():
    craps = gunbai.load("craps")
    assert craps.odds() == Fraction(244, 495)
    assert craps.odds(mod=998244353) == 244 * pow(495, -1, 998244353) % 998244353
    assert craps.odds(digits=4) == Decimal("0.4929")
    low, high = craps.odds(tolerance=1e-12)
    assert low <= Fraction(244, 495) <= high < low + Decimal("1e-12")
    assert gunbai.Game("state s() { choose s() score 1 }").expect("s()") == math.inf
    assert gunbai.Game("state s() { choose end score -7/2 }").expect("s()") == Fraction(-7, 2)


def test_a_fraction_may_have_more_digits_than_python_reads_in_decimal():
    game = gunbai.Game("state s(n) { if n == 0 { win }; chance 1/7: s(n - 1); chance else: end }")
    assert game.odds("s(6000)") == Fraction(1, 7**6000)


@pytest.mark.parametrize(
    ("params", "total"),
    [
        ({"p": -3}, -2),
        ({"p": Fraction(-3, 5)}, Fraction(2, 5)),
        ({"p": 0.35}, Fraction(27, 20)),
        ({"p": 1e-30}, 1 + Fraction(1, 10**30)),
        ({"p": Fraction(-(10**30), 7)}, 1 - Fraction(10**30, 7)),
        ({"p": "2 ** 5"}, 33),
        ({"p": numpy.int8(4), "xs": numpy.array([2, 3])}, 9),
        ({"xs": (Fraction(1, 2), 1)}, Fraction(3, 2)),
        ({"xs": range(5)}, 10),
    ],
)
def test_params_take_pythons_values(params, total):
    game = gunbai.Game(ECHO, **params)
    assert game.expect() == pickle.loads(pickle.dumps(game)).expect() == total


def test_a_wrong_argument_is_named():
    craps = gunbai.load("craps")
    assert craps.odds(mod=1e9 + 7, max_states=1e6, misere=0) == craps.odds(mod=10**9 + 7)
    wrong = {"max_states": -1, "timeout": "1", "max_memory": "1G", "mod": 0.5, "digits": 10**10}
    for name, value in wrong.items():
        with pytest.raises((TypeError, ValueError), match=name):
            craps.odds(**{name: value})
    with pytest.raises(ValueError, match="Ben threw 7"):
        gunbai.rank({"Aoi": 0, "Ben": 7}, hands=5)
    with pytest.raises(ValueError, match=r"gunbai\.load"):
        gunbai.Game("pig.game")
    with pytest.warns(UserWarning, match="no `score`"):
        gunbai.load("pig", goal=5).expect()


def test_input_is_a_text_or_a_dict():
    sushi = gunbai.load("sushi")
    assert sushi.expect(input="3 1 1 1") == Fraction(11, 2)
    assert sushi.expect(input={"plate": [3], "n": 1}) == 3
    rows = gunbai.Game(
        "input n, rows[n][*], p: ratio, word: text\n"
        "state s() { choose end score sum(sum(row) for row in rows) + p + len(word) }"
    )
    given = {"n": 2, "rows": [[1, 2], []], "p": Fraction(1, 2), "word": "abc"}
    assert rows.expect("s()", input=given) == Fraction(13, 2)
    for change, words in [
        ({"n": 3}, "length of `rows` must be 3"),
        ({"rows": [[1], 2]}, r"`rows\[1\]` must be a list"),
        ({"word": "a b"}, "one number or word"),
        ({"n": 1.5}, "must be an int"),
        ({"extra": 1}, "no input called `extra`"),
    ]:
        with pytest.raises(gunbai.RulesError, match=words):
            rows.expect("s()", input=given | change)
    with pytest.raises(gunbai.RulesError, match="has no `plate`"):
        sushi.expect(input={"n": 1})
    with pytest.raises(gunbai.QuestionError, match="reads input"):
        sushi.expect()


def test_a_table_has_an_axis_for_each_range():
    game = gunbai.load("wythoff")
    table = game.table("heaps(2..5, 0..=6)")
    array, frame = table.to_numpy(), table.to_pandas()
    assert array.shape == (3, 7)
    assert list(frame.columns) == [*table.ranges, "grundy"]
    assert list(table) == array.ravel().tolist() == list(reversed(table))[::-1]
    assert numpy.array_equal(table, array)
    for a, b, value in frame.itertuples(index=False):
        assert value == array[a - 2, b] == table[a, b] == game.solve(f"heaps({a}, {b})").grundy
    shapes = [
        game.table(f"heaps({text})").to_numpy().shape for text in ("3, 0..4", "3..4, 0..0", "1, 2")
    ]
    assert shapes == [(4,), (1, 0), ()]
    with pytest.raises(IndexError):
        table[1, 0]


def test_tables_hold_winners_and_odds_too():
    winners = gunbai.load("nim").table("heap(0..3)", misere=True)
    assert winners.to_numpy().tolist() == list(winners) == ["first", "second", "first"]
    risk = gunbai.load("risk")
    odds = risk.table("battle(1..=2, 1)", of="odds")
    assert odds[1] == Fraction(5, 12)
    assert odds.to_numpy().tolist() == [float(value) for value in odds]
    assert risk.table("battle(1..=2, 1)", of="odds", mod=3).to_numpy().tolist() == [-1, -1]


def test_tables_draw_themselves(tmp_path):
    for values in gunbai.load("kayles").table("row(0..200)"), gunbai.heaps("0.77"):
        assert values.period == (12, 71, 0, True)
        assert values._repr_svg_().startswith("<svg")
        values.plot(tmp_path / "values.PNG")
        assert (tmp_path / "values.PNG").read_bytes().startswith(b"\x89PNG")
    assert gunbai.load("nim").table("heap(0..0)")._repr_svg_() is None


def test_a_game_on_heaps_answers_for_any_heap_once_it_has_a_period():
    kayles = gunbai.heaps("0.77")
    assert kayles.to_numpy().tolist() == list(kayles)
    assert kayles[10**18] == 1
    assert kayles.solve([5, 12, 10**18]).moves[0].to == "1 + 999999999999999997"
    with pytest.raises(IndexError, match="needs a period"):
        gunbai.heaps("grundy", 100).solve([101])


def test_a_file_is_read_as_it_was_saved(tmp_path):
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        (tmp_path / "山.game").write_text(HALVE.replace("heap", "山"), encoding)
        assert gunbai.load(tmp_path / "山.game").solve("山(10)").grundy == 5
    with pytest.raises(FileNotFoundError, match="built-in"):
        gunbai.load("nimm")


def test_throws_are_ranked_and_transcripts_verified():
    ranking = gunbai.rank({"Aoi": 0, "Ben": 2, "Cat": 3}, hands=5)
    assert [row.name for row in ranking] == ["Ben", "Aoi", "Cat"]
    vectors = ROOT / "crates/draw/tests/vectors"
    for folder in vectors, vectors / "format-2":
        for path in folder.glob("valid-*.json"):
            assert gunbai.verify(path).ranking[0].place == 1
            assert gunbai.verify(path) == gunbai.verify(path.read_text("utf-8"))
        for path in folder.glob("invalid-*.json"):
            with pytest.raises(gunbai.VerifyError):
                gunbai.verify(path)


def test_the_package_carries_the_whole_command():
    def run(*args):
        done = subprocess.run(
            [sys.executable, "-m", "gunbai", *args], capture_output=True, text=True
        )
        return done.returncode, done.stdout

    assert run("odds", "craps", "-q") == (0, "244/495\n")
    assert run("solve", "nimm") == (2, "")
    assert "--listen" in run("serve", "--help")[1]


def test_explain_names_the_method_of_each_question_in_its_block():
    pairs = gunbai.Game("state left(n) { if n > 0 { move left(n - 1) score n } }")
    craps = gunbai.load("craps")
    with gunbai.explain() as outer:
        pairs.expect("left(63)")
        with gunbai.explain() as inner:
            craps.odds()
    pairs.expect("left(1000)")
    assert [step.method for step in inner if step.used] == ["graph"]
    assert [step.method for step in outer if step.used] == ["kernel", "graph"]
