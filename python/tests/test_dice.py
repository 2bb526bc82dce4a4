import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from matplotlib.figure import Figure

import gunbai

BLADES = """param n = 4
state action() {
  let r = roll(pool(n, 1d6))
  score max(r)
  outcome if r[n - 2] == 6 { "critical" } else if max(r) >= 4 { "$ome $uccess" } else { "bad" }
}
start action()"""


def test_dice_give_a_distribution_in_which_the_impossible_is_zero():
    scores = gunbai.dice("4d6kh3")
    assert scores == gunbai.load("ability-score").dist()
    assert (scores[2], scores[3.5], 2 in scores, scores.get(2, "none")) == (0, 0, False, "none")
    assert scores.at_most(4) == Fraction(5, 1296)
    assert scores.to_numpy()[0].tolist() == [3, 1 / 1296]
    assert gunbai.dice("repeat(n, 1d10 >= 8)", n=2)[2] == Fraction(9, 100)
    with pytest.raises(gunbai.RulesError, match="not a way to write dice"):
        gunbai.dice("4d6x3")


def test_an_exploding_die_has_its_true_mean_and_no_chance_beyond_its_list():
    scores = gunbai.dice("1d6!")
    assert (scores.mean, scores[6], scores[7]) == (Fraction(21, 5), 0, Fraction(1, 36))
    with pytest.raises(KeyError, match="smaller cut"):
        scores[1001]


def test_digits_and_sweeps():
    coins = gunbai.dice("4d2", digits=3)
    assert (coins[4], coins.at_least(7)) == (Decimal("0.063"), Decimal("0.313"))
    assert pickle.loads(pickle.dumps(coins))[4] == Decimal("0.063")
    pulls = gunbai.load("gacha").dist(sweep={"copies": range(1, 3)}, digits=5)
    assert (list(pulls), pulls[1][1], pulls[1].percentile(90)) == ([1, 2], Decimal("0.003"), 155)
    pools = gunbai.dice("repeat(n, one)", sweep={"n": [1, 2], "one": ["1d4", "1d6"]})
    assert pools[2, "1d6"].mean == 7


def test_outcomes_are_texts_and_tuples():
    game = gunbai.Game(BLADES)
    names = game.dist()
    assert (names.of, names["critical"], names["other"]) == ("outcome", Fraction(19, 144), 0)
    assert names.to_pandas().query("outcome == 'bad'")["chance"].item() == 1 / 16
    assert game.dist(of="score")[1] == Fraction(1, 1296)
    with pytest.raises(gunbai.QuestionError, match="not numbers"):
        _ = names.mean
    hands = gunbai.dice("pool(2, 1d2)")
    assert dict(hands) == {(1, 1): 0.25, (1, 2): 0.5, (2, 2): 0.25}
    assert (hands[[1, 2]], hands.to_numpy()[0, 0]) == (0.5, (1, 1))


def test_a_distribution_can_be_a_param():
    rules = "param weapon = 1d4\nstate hit() { score roll(weapon + weapon); end }\nstart hit()"
    turns = gunbai.Game("state s() { score roll(40d6 - 150); end }").dist("s()")
    for die in (turns, gunbai.dice("1d6! + 1"), gunbai.dice("die(n)", n=3)):
        assert gunbai.Game(rules, weapon=die).expect() == 2 * die.mean
    with pytest.raises(ValueError, match="all listed"):
        gunbai.Game(rules, weapon=gunbai.load("gamblers-ruin").dist())


def test_plots_go_to_files_and_to_axes(tmp_path):
    path, (bars, steps) = tmp_path / "dice.svg", Figure().subplots(2)
    gunbai.dice("2d6").plot(path, at_most=True, title="Two <dice>", xlabel="Pips")
    assert all(text in path.read_text() for text in ("Two &lt;dice&gt;", "Pips", "at most"))
    gunbai.Game(BLADES).dist().plot(bars, beside={"two": gunbai.Game(BLADES, n=2).dist()})
    assert [bar.get_height() for bar in bars.patches][1::3] == [1 / 16, 1 / 4]
    gunbai.dice("1d4").plot(ax=steps, at_least=True, title="One die")
    assert (list(steps.lines[0].get_ydata()), steps.get_title()) == (
        [1, 0.75, 0.5, 0.25],
        "One die",
    )
