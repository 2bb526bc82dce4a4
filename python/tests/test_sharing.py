"""Answers in other processes, and in a type checker."""

import multiprocessing
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import mypy.api
import pytest

import gunbai

ROOT = Path(__file__).parents[2]
HUGE = "state s(n) { chance 1/2: end score (1/3) ** 10000 + n; chance else: end score 1/2 }"


def copied(answer):
    return pickle.loads(pickle.dumps(answer))


def test_a_table_is_the_same_after_pickling():
    ruin = gunbai.load("gamblers-ruin")
    for table in [
        gunbai.load("kayles").table("row(0..200)"),
        gunbai.load("wythoff").table("heaps(0..9, 0..=a)", of="winner"),
        ruin.table("purse(1..goal)", of="odds", sweep={"goal": "2,4", "p": [0.4, 0.5]}),
        ruin.table("purse(0..3)", of="odds", tolerance=1e-6),
        ruin.table("purse(0..3)", of="odds", mod=7),
        gunbai.load("blackjack").table("first(11..=12, 0, 3..=4)", of="decision"),
    ]:
        table.to_pandas()
        copy = copied(table)
        assert (repr(copy), copy.ranges, copy.period) == (repr(table), table.ranges, table.period)
        assert copy.to_pandas().equals(table.to_pandas())
        assert copy._repr_svg_() == table._repr_svg_()


def test_the_other_answers_are_the_same_after_pickling():
    scores = gunbai.Game("state s() { score 1; chance 1/2: end; chance else: s() }").dist("s()")
    copy = copied(scores)
    assert (copy, copy.mean, copy.remainder) == (scores, 2, scores.remainder)
    for heaps in [gunbai.heaps("0.77"), gunbai.heaps("grundy", 500), gunbai.heaps("0.77", 100)]:
        copy = copied(heaps)
        assert (list(copy), copy.period) == (list(heaps), heaps.period)
        assert copy.solve([5, 7]) == heaps.solve([5, 7])
    solution = gunbai.load("subtraction").solve("heap(10 ** 18 + 1)", misere=True)
    assert (copied(solution), copied(solution).period.of) == (solution, "winner")


def test_a_pickle_of_another_version_is_refused():
    version = gunbai.__version__.encode()
    data = pickle.dumps(gunbai.heaps("0.77")).replace(version, b"9" * len(version))
    with pytest.raises(ValueError, match="pickled by gunbai 999"):
        pickle.loads(data)


def test_a_very_long_fraction_is_shown_rounded_and_kept_whole():
    game = gunbai.Game(HUGE)
    table, scores = game.table("s(0..2)", of="expect"), game.dist("s(0)")
    assert "~0.25" in repr(table)
    assert "~6.12989E-4772 to 1/2" in repr(scores)
    assert min(copied(scores)) == Fraction(1, 3**10000)


def test_a_pool_of_processes_returns_answers():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        table = pool.apply(gunbai.load("nim").table, ["heap(0..4)"])
    assert list(table) == [0, 1, 2, 3]


def test_the_manuals_sweep_runs_on_a_dask_cluster(tmp_path):
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    script, printed = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", manual, re.S).groups()
    (tmp_path / "sweep.py").write_text(script)
    done = subprocess.run(
        [sys.executable, "sweep.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stdout) == (0, printed), done.stderr


def test_a_type_checker_knows_the_kind_of_each_answer(tmp_path):
    (tmp_path / "use.py").write_text(
        """
from decimal import Decimal
from fractions import Fraction
from typing_extensions import assert_type
import gunbai

game = gunbai.load("pig")
assert_type(game.odds(timeout=1), Fraction)
assert_type(game.odds("turn(0, 0, 0)", mod=7), int)
assert_type(game.odds(digits=3, minimize=True), Decimal)
assert_type(game.odds(tolerance=1e-9), gunbai.Bounds)
assert_type(game.expect(given="win"), Fraction | float)
assert_type(game.expect(digits=3), Decimal | float)
"""
    )
    report, _, status = mypy.api.run([str(tmp_path / "use.py")])
    assert status == 0, report
