import math
from decimal import Decimal
from fractions import Fraction

import pytest

import gunbai


def test_a_distribution_maps_scores_to_chances(tmp_path):
    scores = gunbai.load("ability-score").dist()
    assert (scores[18], sum(scores.values()), scores.remainder) == (Fraction(7, 432), 1, 0)
    assert (scores.mean, scores.percentile(50)) == (Fraction(15869, 1296), 12)
    assert scores.at_least(17) == scores[17] + scores[18]
    assert scores.to_pandas().shape == (16, 2)
    five = gunbai.load("ability-score", rolled=5).dist()
    scores.plot(tmp_path / "both.svg", at_least=True, beside={"five dice": five})
    assert "five dice" in (tmp_path / "both.svg").read_text()


def test_what_the_remainder_leaves_open_is_refused():
    flips = gunbai.Game("state s() { score 1; chance 1/2: end; chance else: s() }")
    counts = flips.dist("s()", cut=0.1)
    assert (list(counts), counts.remainder) == ([1, 2, 3, 4], Fraction(1, 16))
    assert counts.at_least(4) == Fraction(1, 8)
    for question in (lambda: counts.percentile(99), lambda: counts.at_least(9)):
        with pytest.raises(ValueError, match="smaller cut"):
            question()


def test_the_other_means():
    assert gunbai.load("gamblers-ruin").expect(given="win") == 33
    assert gunbai.load("monopoly").expect(per="turn", digits=4) == Decimal("0.0624")
    die = gunbai.Game("state die(t) { chance 1/2: die(t + 1); chance else: end score t }")
    estimate = die.expect("die(0)", cut=1e-12, digits=3)
    assert estimate.value == 1
    assert 0 < estimate.left_out < 1e-12
    with pytest.raises(ValueError, match="at most one"):
        die.expect("die(0)", cut=1e-12, per="die")


def test_decisions_have_values_and_a_chart():
    blackjack = gunbai.load("blackjack")
    values = blackjack.moves("hand(16, 0, 10)", digits=3)
    assert list(values.values()) == [Decimal("-0.540"), Decimal("-0.540")]
    chart = blackjack.table("first(11..=12, 0, 3..=4)", of="decision")
    assert chart.to_numpy().tolist() == [["double", "double"], ["hit", "stand"]]


def test_a_sweep_is_a_range_of_the_table():
    ruin = gunbai.load("gamblers-ruin")
    table = ruin.table(of="odds", sweep={"p": [0.5, Fraction(1, 3)], "goal": range(2, 5)})
    assert table.ranges == {"p": [Fraction(1, 2), Fraction(1, 3)], "goal": range(2, 5)}
    assert (table[0.5, 4], table[Fraction(1, 3), 2]) == (Fraction(1, 4), Fraction(1, 3))
    assert table.to_pandas()["goal"].tolist() == [2, 3, 4, 2, 3, 4]
    ragged = ruin.table("purse(1..goal)", of="odds", sweep={"goal": "2,4"})
    assert (ragged[4, 3], ragged.to_numpy().mask.sum()) == (Fraction(3, 4), 2)


def test_a_swept_column_has_a_plain_type():
    ruin = gunbai.load("gamblers-ruin")
    frame = ruin.table(of="odds", sweep={"p": [0.01, 0.03], "goal": [2, 5]}).to_pandas()
    assert frame.dtypes.astype(str).tolist() == ["float64", "int64", "float64"]
    assert frame.query("p == 0.03 and goal == 2")["odds"].tolist() == [0.03]


def test_a_mean_that_does_not_exist_spoils_only_its_own_cell():
    means = gunbai.load("gamblers-ruin").table("purse(0..2)", of="expect", given="win").to_numpy()
    assert math.isnan(means[0])
    assert means[1] == 33


def test_the_moments_are_those_of_all_the_scores():
    flips = gunbai.Game("state s() { score 1; chance 1/2: end; chance else: s() }")
    counts = flips.dist("s()", cut=0.1)
    assert (counts.mean, counts.deviation, counts.percentile(100)) == (2, math.sqrt(2), math.inf)
    pot = gunbai.Game("state s(n) { chance 1/2: end score (2/1) ** n; chance else: s(n + 1) }")
    with pytest.raises(gunbai.QuestionError, match="unknown"):
        _ = pot.dist("s(0)").mean


def test_ties_are_told_and_an_aim_is_asked_for():
    rules = """state bet(n) { choose end score 1; choose toss(n) }
        state toss(n) { chance 1/2: end score 1 - n; chance 1/2: END score 1 + n + n // 2 }"""
    game = gunbai.Game(rules.replace("END", "end"))
    with pytest.warns(UserWarning, match="decisions tie"):
        assert game.dist("bet(1)").depends_on_ties
    chart = game.table("bet(1..=2)", of="decision")
    assert ({chart[1], *chart.tied_with(1)}, chart.tied_with(2)) == ({"end", "toss"}, [])
    with pytest.raises(gunbai.QuestionError, match='of="odds"'):
        gunbai.Game(rules.replace("END", "win")).moves("bet(1)")
