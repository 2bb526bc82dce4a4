import pickle
import re

import pytest
import z3

import gunbai

TAKE = "state heap(n, k) { for t in 1..=min(n, k) { move heap(n - t, k) } }"
ALICE_BROWN = """state piles(x, y) {
  for i in 1..=x // 2 { move piles(x - 2 * i, y + i) }
  for i in 1..=y // 2 { move piles(x + i, y - 2 * i) }
}"""
ENDINGS = """state heap(n) {
  if n == -2 { end }
  if n % 5 == 4 { lose }
  move heap(n - 1)
  if n % 5 == 2 { choose heap(n - 2) }
}"""
TURTLES = """state head(n) {
  move nothing
  for a in 0..n { move head(a); for b in 0..a { move head(a) + head(b) } }
}"""
HALF = "state heap(n) { for t in max(1, (n + 1) // 2)..=n { move heap(n - t) } }"
POWERS = "state heap(n) { for i in 0..bit_length(n) { move heap(n - 2 ** i) } }"


def answers(script, work=300_000):
    """What z3 says to each question. Its limit counts work, and so is the same on any machine."""
    definitions, *questions = re.sub(r"\(echo .*", "", script).split("(push 1)")
    for question in questions:
        solver = z3.Solver(ctx=z3.Context())
        solver.set(rlimit=work, timeout=3000)
        solver.from_string(definitions + question.split("(check-sat)")[0])
        yield str(solver.check())


@pytest.mark.parametrize(
    ("game", "positions", "options", "is_linear"),
    [
        (gunbai.load("nim"), "heap(0..=50)", {}, True),
        (gunbai.load("subtraction"), "heap(0..=100)", {"misere": True}, True),
        (gunbai.Game(TAKE), "heap(0..=60, 3)", {}, True),
        (gunbai.Game(ALICE_BROWN), "piles(0..=30, 0..=30)", {"winner": True}, True),
        (gunbai.Game(ENDINGS), "heap(0..=100)", {}, False),
        (gunbai.Game(TAKE), "heap(0..=60, 1..=12)", {}, False),
        (gunbai.Game(POWERS), "heap(0..=100)", {}, False),
        (gunbai.load("wythoff"), "heaps(0..=60, 0..=60)", {"winner": True}, False),
    ],
)
def test_z3_agrees_with_each_obligation_that_it_can_decide(game, positions, options, is_linear):
    said = list(answers(game.guess(positions, **options).proof.smt_lib))
    assert "sat" not in said
    assert set(said) == {"unsat"} if is_linear else "unsat" in said


def test_z3_finds_fault_with_a_script_whose_formula_is_tampered_with():
    script = gunbai.Game(TAKE).guess("heap(0..=60, 3)").proof.smt_lib
    assert "sat" in answers(re.sub(r"\(mod (n\.\d+) 4\)", r"(mod \1 5)", script))


@pytest.mark.parametrize(
    ("game", "positions", "winner"),
    [
        (gunbai.Game(TURTLES), "head(0..=100)", False),
        (gunbai.load("wythoff"), "heaps(0..=60, 0..=60)", True),
        (gunbai.load("fibonacci-nim"), "heap(1..=250, n - 1)", True),
    ],
)
def test_the_recursive_definitions_of_a_script_give_the_true_values(game, positions, winner):
    definitions = game.guess(positions, winner=winner).proof.smt_lib.split("(push 1)")[0]
    name, params = re.search(r"\(define-fun (value\.\d+) \((.*)\) Bool", definitions).groups()
    for point in [(3, 2), (5, 3), (13, 12), (18, 4), (18, 5)]:
        point = point[: params.count("Int") - 1]
        solution = game.solve(f"{positions.split('(')[0]}({', '.join(map(str, point))})")
        value = int(solution.winner == "first") if winner else solution.grundy
        denial = f"(push 1)(assert (not ({name} {' '.join(map(str, point))} {value})))"
        assert list(answers(definitions + denial, work=30_000_000)) == ["unsat"], point


def test_a_formula_and_a_verdict_carry_their_proof_or_why_there_is_none():
    formula = gunbai.Game(HALF).guess("heap(0..=300)")
    assert (str(formula), formula.proof.domain) == ("bit_length(n)", ("n >= 0",))
    assert pickle.loads(pickle.dumps(formula)).proof == formula.proof
    game = gunbai.Game(
        "state heap(n) { for d in 1..=n { if gcd(n, d) == d { move heap(n - d) } } }"
    )
    verdict = game.check("heap(0..20)", "n > 0")
    assert (bool(verdict), verdict.proved) == (True, False)
    assert verdict.unproved_because == "line 1 has `gcd`"


def test_a_far_position_is_solved_and_far_ranges_are_counted():
    nim = gunbai.load("nim")
    solution = nim.solve("heap(10 ** 18) + heap(5)")
    assert (solution.grundy, solution.proved) == (10**18 ^ 5, True)
    assert solution.formulas == {"heap(n)": "n"}
    counts = nim.count("heap(n) + heap(2 * n) + heap(3 * n)", over={"n": range(1, 2**30 + 1)})
    assert (counts.wins, counts.losses, counts.draws) == (2**30 - 2178309, 2178309, 0)
    assert nim.count("heap(n)", over={"n": "0..=10 ** 18"}, mod=7).wins == 10**18 % 7
    with pytest.raises(ValueError, match="step 1"):
        nim.count("heap(n)", over={"n": range(0, 9, 2)})
