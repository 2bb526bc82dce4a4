"""Errors, limits, signals, threads and forks. None may harm the interpreter or a later answer."""

import _thread
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import gunbai

SPINS = "state s(n) { while n > 0 {} }"
GROWS = "state s(n) { move s(n + 1) }"


def test_a_fault_has_its_place():
    with pytest.raises(gunbai.RulesError) as caught:
        gunbai.Game("state 山(数) {\n  move 山(数 / 2)\n}")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.source, error.line, error.column, error.end_column) == ("rules", 2, 10, 15)
    assert error.message == "expected an int, found a ratio"
    assert "`//`" in error.hint

    with pytest.raises(gunbai.RulesError, match="division by zero") as caught:
        gunbai.Game("state s(n) { move s(n - 1 // n) }").solve("s(1)")
    assert caught.value.play == ("s(1)", "s(0)")
    with pytest.raises(gunbai.RulesError, match="did you mean `goal`"):
        gunbai.load("pig", gaol=3)
    with pytest.raises(gunbai.QuestionError, match="has chance"):
        gunbai.load("craps").solve()


@pytest.mark.parametrize(
    ("rules", "limit", "value"),
    [
        (SPINS, "timeout", 0.1),
        (SPINS, "timeout", 0),
        (GROWS, "max_states", 1000),
        (GROWS, "max_memory", 50 << 20),
        ("fn f(n) { return 1 + f(n) }\nstate s(n) { move s(f(n)) }", "max_memory", 200 << 20),
        ("state s(n) { let xs = [0] * 10 ** 15 }", "max_memory", None),
    ],
)
def test_a_limit_names_its_argument(rules, limit, value):
    with pytest.raises(gunbai.LimitError, match=limit) as caught:
        gunbai.Game(rules).solve("s(1)", **{limit: value})
    assert caught.value.limit == limit


def test_the_interpreters_memory_does_not_count():
    held = b"x" * (200 << 20)
    assert (
        gunbai.load("wythoff").solve("heaps(200, 200)", max_memory=len(held) // 2).winner == "first"
    )


def test_a_limit_keeps_the_bounds_that_were_reached():
    walk = gunbai.Game(
        "state s(n) { if n == 0 { win }; chance 1/2: s(n - 1); chance 1/2: s(n + 1) }"
    )
    with pytest.raises(gunbai.LimitError) as caught:
        walk.odds("s(1)", tolerance=1e-9, max_states=10_000)
    assert 0.99 < caught.value.bounds.low < caught.value.bounds.high == 1


def test_ctrl_c_stops_a_question_and_the_game_still_answers():
    game = gunbai.Game(SPINS)
    # The timer needs the interpreter's lock, so this also shows that the question has let go of it.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        game.solve("s(1)", timeout=60)
    assert game.solve("s(0)").winner == "second"


def test_threads_share_a_game():
    game = gunbai.load("wythoff")
    positions = [f"heaps({n * 7 % 90}, {n * 11 % 90})" for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(game.solve, positions))
    alone = gunbai.load("wythoff")
    assert answers == [alone.solve(position) for position in positions]


def test_deep_rules_fit_a_small_stack():
    chain = "n" + " + 1" * 900
    rules = "fn f(n) { return if n == 0 { 0 } else { 1 + f(n - 1) } }\n"
    rules += f"state s(n) {{ if {chain} < f(100000) {{ win }} }}"

    def ask():
        with pytest.raises(gunbai.RulesError, match="nested"):
            gunbai.Game("let x = " + "(" * 5000 + "1" + ")" * 5000)
        return gunbai.Game(rules).solve("s(0" + " + 0" * 900 + ")").winner

    usual = threading.stack_size(256 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(ask).result() == "first"
    finally:
        threading.stack_size(usual)


def limit_reached(game):
    try:
        game.solve("s(1)", timeout=0.05)
    except gunbai.LimitError as error:
        return error.limit


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_a_forked_process_still_watches_the_clock():
    game = gunbai.Game(SPINS)
    assert limit_reached(game) == "timeout"
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(limit_reached, [game]).get(60) == "timeout"
