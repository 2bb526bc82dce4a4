//! Holds the prover to brute force, on random statements whose quantifiers are bounded.

use gunbai_logic::{Expr, IBig, Numeration, Op, Prover, Relation, UBig, Undecided, Var, learn};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

/// A term or a statement, with its meaning worked out apart from the crate's own evaluation. The meaning takes
/// a value for each variable in scope.
#[derive(Clone)]
struct Both(Expr, Meaning);

type Meaning = std::rc::Rc<dyn Fn(&[i128]) -> i128>;

fn both(expr: Expr, meaning: impl Fn(&[i128]) -> i128 + 'static) -> Both {
    Both(expr, std::rc::Rc::new(meaning))
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Theory {
    Linear,
    Bits,
    Roots(i64, i64),
    /// Division by the first variable and this constant, or by that constant alone.
    Radix(bool, i64),
}

struct Maker {
    rng: SmallRng,
    theory: Theory,
    vars: Vec<Var>,
}

const BOUND: i128 = 5;

impl Maker {
    fn constant(&mut self, choices: &[i64]) -> Both {
        let value = *choices.choose(&mut self.rng).unwrap();
        both(value.into(), move |_| value.into())
    }

    fn var(&self, at: usize) -> Both {
        both(self.vars[at].into(), move |point| point[at])
    }

    fn op(op: Op, Both(a, f): Both, Both(b, g): Both, meaning: fn(i128, i128) -> i128) -> Both {
        both(op.of([a, b]), move |point| meaning(f(point), g(point)))
    }

    fn unary(op: Op, Both(a, f): Both, meaning: fn(i128) -> i128) -> Both {
        both(op.of([a]), move |point| meaning(f(point)))
    }

    fn sum(Both(a, f): Both, times: i64, Both(b, g): Both) -> Both {
        both(a + b * times, move |point| f(point) + i128::from(times) * g(point))
    }

    fn divided(&mut self, a: Both, b: Both) -> Both {
        match self.rng.random() {
            true => Self::op(Op::Divide, a, b, |a, b| if b > 0 { a.div_euclid(b) } else { 0 }),
            false => Self::op(Op::Modulo, a, b, |a, b| if b > 0 { a.rem_euclid(b) } else { 0 }),
        }
    }

    fn term(&mut self, depth: u32) -> Both {
        let at = self.rng.random_range(0..self.vars.len());
        if depth == 0 {
            let is_radix = matches!(self.theory, Theory::Radix(true, _));
            let constants: &[i64] = if is_radix { &[0, 1, -2] } else { &[0, 1, -3, 7, 45, -1000] };
            return if self.rng.random_ratio(3, 4) {
                self.var(at)
            } else {
                self.constant(constants)
            };
        }
        let [a, b] = [depth - 1, 0].map(|depth| self.term(depth));
        let small = self.constant(&[2, 3, 4]);
        let length = |a| Self::unary(Op::BitLength, a, |a| (128 - a.max(0).leading_zeros()).into());
        match (self.rng.random_range(0..14), self.theory) {
            (0 | 1, _) => Self::sum(a, *[1, -1, 2, -3].choose(&mut self.rng).unwrap(), b),
            (2, _) => self.divided(a, small),
            (3, _) => Self::op(Op::Min, a, b, i128::min),
            (4, _) => Self::op(Op::Max, a, b, i128::max),
            (5, _) => Self::unary(Op::Abs, a, i128::abs),
            (6, _) => {
                let Both(test, holds) = self.statement(0);
                both(test.choose(&a.0, &b.0), move |point| {
                    if holds(point) == 1 { a.1(point) } else { b.1(point) }
                })
            }
            (7, Theory::Linear) => Self::op(
                Op::Multiply,
                Self::op(Op::Modulo, a, small, i128::rem_euclid),
                b,
                |a, b| a * b,
            ),
            (7, Theory::Bits) => Self::op(Op::And, a, b, |a, b| a & b),
            (8, Theory::Bits) => Self::op(Op::Or, a, b, |a, b| a | b),
            (9, Theory::Bits) => Self::op(Op::Xor, a, b, |a, b| a ^ b),
            (10, Theory::Bits) => {
                let ones = Self::unary(Op::Popcount, a, |a| a.max(0).count_ones().into());
                Self::op(Op::Modulo, Self::sum(b, 1, ones), small, i128::rem_euclid)
            }
            (11, Theory::Bits) => {
                let exponent = Self::sum(length(a), 1, self.constant(&[0, 1, -2]));
                let power =
                    Self::unary(Op::PowerOfTwo, exponent, |a| if a < 0 { 0 } else { 1 << a });
                let two = self.constant(&[2]);
                let bit =
                    Self::op(
                        Op::Divide,
                        b,
                        power.clone(),
                        |a, b| if b > 0 { a.div_euclid(b) } else { 0 },
                    );
                if self.rng.random() {
                    power
                } else {
                    Self::op(Op::Modulo, bit, two, i128::rem_euclid)
                }
            }
            (12, Theory::Bits) => {
                let other = if self.rng.random() { length(b) } else { small };
                let Both(gap, f) =
                    Self::sum(Self::sum(length(a), -1, other), 1, self.constant(&[0, 1, -1]));
                both(gap.at_most(0).choose(1, 0), move |point| (f(point) <= 0).into())
            }
            (7..=10, Theory::Roots(p, q)) => {
                let square = Self::op(Op::Multiply, b.clone(), b, |a, b| a * b);
                let radicand = Self::op(
                    Op::Divide,
                    Self::sum(self.constant(&[0]), p, square),
                    self.constant(&[q]),
                    i128::div_euclid,
                );
                Self::unary(Op::Isqrt, radicand, i128::isqrt)
            }
            (7..=13, Theory::Radix(has_var, more)) => {
                let m = Self::sum(self.constant(&[more]), has_var.into(), self.var(0));
                match self.rng.random_range(0..6) {
                    0 => Self::op(Op::Min, Self::unary(Op::Abs, a, i128::abs), m, i128::min),
                    1 => {
                        let (rest, other) =
                            (self.divided(a, m), Self::sum(self.constant(&[0, 2]), 1, self.var(0)));
                        self.divided(rest, other)
                    }
                    2 => Self::op(Op::Multiply, self.divided(a, m.clone()), m, |a, b| a * b),
                    _ => self.divided(a, m),
                }
            }
            _ => a,
        }
    }

    fn statement(&mut self, depth: u32) -> Both {
        match if depth == 0 { self.rng.random_range(0..2) } else { self.rng.random_range(0..8) } {
            kind @ (0 | 1) => {
                let [Both(a, f), Both(b, g)] =
                    [depth.min(1) + depth.min(1), depth.min(1)].map(|depth| self.term(depth));
                match kind {
                    0 => both(a.at_most(b), move |point| (f(point) <= g(point)).into()),
                    _ => both(a.equals(b), move |point| (f(point) == g(point)).into()),
                }
            }
            2 => {
                let Both(a, f) = self.statement(depth);
                both(!a, move |point| 1 - f(point))
            }
            kind @ (3 | 4) => {
                let [Both(a, f), Both(b, g)] =
                    [depth, depth - 1].map(|depth| self.statement(depth.min(1)));
                match kind {
                    3 => both(a & b, move |point| f(point) & g(point)),
                    _ => both(a | b, move |point| f(point) | g(point)),
                }
            }
            _ if self.vars.len() > 2 => self.statement(depth),
            kind => {
                let (var, argument) = (Var::new(self.rng.random()), self.term(1));
                self.vars.push(var);
                let (Both(body, f), params) = (self.statement(depth), self.vars.clone());
                self.vars.pop();
                let least = if var.is_natural() { 0 } else { -BOUND };
                let at = move |point: &[i128], value: i128| f(&[point, &[value]].concat());
                if kind == 5 {
                    let terms = self.vars.iter().map(|&var| Expr::from(var)).chain([argument.0]);
                    return both(Relation::new("r", &params, &body).of(terms), move |point| {
                        match argument.1(point) {
                            value if value < 0 && var.is_natural() => 0,
                            value => at(point, value),
                        }
                    });
                }
                let is_near = Op::Abs.of([var.into()]).at_most(BOUND as i64);
                both((is_near & body).for_some(&[var]), move |point| {
                    (least..=BOUND).map(|value| at(point, value)).max().unwrap()
                })
            }
        }
    }
}

fn prover() -> Prover {
    Prover::new(60_000_000, || false)
}

/// Gives the share of the statements that were decided.
fn compare(theories: &[Theory]) -> f64 {
    let count = std::env::var("STATEMENTS").map_or(90, |count| count.parse().unwrap());
    let mut decided = 0;
    for seed in 0..count {
        let (mut rng, theory) =
            (SmallRng::seed_from_u64(seed), theories[seed as usize % theories.len()]);
        let vars = vec![
            Var::new(rng.random() || matches!(theory, Theory::Radix(..))),
            Var::new(rng.random()),
        ];
        let mut maker = Maker { rng, theory, vars: vars.clone() };
        let Both(statement, meaning) = maker.statement(2);
        let ends = |at: usize, centre: i64, side: i64| {
            (centre - if vars[at].is_natural() && centre == 0 { 0 } else { side })..=centre + side
        };
        let far = maker.rng.random_range(1 << 20..1 << 55);
        let mut boxes = vec![[ends(0, 0, 5), ends(1, 0, 9)]];
        if !matches!(theory, Theory::Radix(true, _)) {
            boxes.push([
                ends(0, far, 2),
                ends(1, if vars[1].is_natural() { far / 3 } else { -far }, 2),
            ]);
        }
        let mut prover = prover();
        for [xs, ys] in boxes {
            let points = xs.clone().flat_map(|x| ys.clone().map(move |y| [x, y]));
            let expected: Vec<[i64; 2]> =
                points.clone().filter(|point| meaning(&point.map(i128::from)) == 1).collect();
            let numbers = |point: &[i64; 2]| point.map(IBig::from).to_vec();
            for point in points {
                let holds =
                    statement.holds(&Vec::from_iter(vars.iter().copied().zip(numbers(&point))));
                assert!(
                    holds.is_none_or(|holds| holds == expected.contains(&point)),
                    "{theory:?}, seed {seed}, at {point:?}"
                );
            }
            let within = |at: usize, range: &std::ops::RangeInclusive<i64>| {
                Expr::from(vars[at]).at_least(*range.start())
                    & Expr::from(vars[at]).at_most(*range.end())
            };
            let boxed = &statement & within(0, &xs) & within(1, &ys);
            if let Ok(example) = prover.example(&boxed, &vars) {
                let is_right = example.map_or(expected.is_empty(), |found| {
                    expected.iter().any(|point| numbers(point) == found)
                });
                assert!(is_right, "{theory:?}, seed {seed}");
                decided += u64::from(*xs.start() <= 0);
            }
            if let Ok(all) = prover.solutions(&boxed, &vars)
                && let (Ok(count), Ok(members)) = (all.count(), all.members(usize::MAX))
            {
                assert_eq!(
                    (count, members),
                    (expected.len().into(), expected.iter().map(numbers).collect()),
                    "{theory:?}, seed {seed}"
                );
            }
        }
    }
    decided as f64 / count as f64
}

#[test]
fn linear_statements_agree_with_brute_force() {
    assert!(compare(&[Theory::Linear]) > 0.9);
}

#[test]
fn statements_on_bits_agree_with_brute_force() {
    assert!(compare(&[Theory::Bits]) > 0.8);
}

#[test]
fn statements_with_roots_agree_with_brute_force() {
    let roots =
        [(5, 1), (2, 1), (1, 2), (5, 4), (13, 1), (20, 9)].map(|(p, q)| Theory::Roots(p, q));
    assert!(compare(&roots) > 0.4);
}

#[test]
fn statements_that_divide_by_a_variable_or_a_large_number_agree_with_brute_force() {
    let divisors =
        [(true, 1), (true, 0), (true, -1), (true, 3), (false, 501), (false, 1_000_000_007)];
    assert!(compare(&divisors.map(|(has_var, more)| Theory::Radix(has_var, more))) > 0.5);
}

#[test]
fn unbounded_theorems_are_decided() {
    let [x, y, z] = [(); 3].map(|()| Var::natural());
    let mut prover = prover();
    // The greatest amount that coins of 6, 9 and 20 cannot pay is 43.
    let (amount, paid) =
        (Var::natural(), Expr::from(x) * 6 + Expr::from(y) * 9 + Expr::from(z) * 20);
    let unpaid = !paid.equals(amount).for_some(&[x, y, z]);
    assert_eq!(prover.example(&(&unpaid & Expr::from(amount).at_least(44)), &[amount]), Ok(None));
    assert_eq!(
        prover.least(&amount.into(), &(unpaid & Expr::from(amount).at_least(38))),
        Ok(Some(43.into()))
    );
    // Beatty's theorem: the multiples of the golden ratio and of its square share out the positive integers.
    let golden = Op::Divide.of([Op::Isqrt.of([Expr::from(x) * x * 5]) + x, 2.into()]);
    let [low, high] = [golden.clone(), golden + x].map(|term| term.equals(amount).for_some(&[x]));
    let strays = Expr::from(amount).at_least(1) & ((&low & &high) | (!low & !high));
    assert_eq!(prover.example(&strays, &[amount]), Ok(None));
}

#[test]
fn what_cannot_be_decided_says_why() {
    let [x, y, z] = [(); 3].map(|()| Expr::from(Var::natural()));
    assert_eq!(prover().example(&(&x * &y).equals(&z), &[]), Err(Undecided::Arithmetic));
    let mixed = Op::Isqrt.of([&x * &x * 5]).equals(Op::Xor.of([y.clone(), z.clone()]));
    assert_eq!(prover().example(&mixed, &[]), Err(Undecided::Arithmetic));
    let long = (&x * 99_991 + &y * 65_537).equals(&z * 100_003 + 1);
    assert_eq!(Prover::new(100_000, || false).example(&long, &[]), Err(Undecided::TooLarge));
    assert_eq!(Prover::new(u64::MAX, || true).example(&x.below(&y), &[]), Err(Undecided::TooLarge));
}

#[test]
fn an_automaton_is_learned_from_its_small_members_and_not_from_noise() {
    let sample = |is_member: fn(u32) -> bool| {
        (0..1 << 12).filter(move |&n| is_member(n)).map(|n| vec![UBig::from(n)])
    };
    let evil =
        learn("evil", Numeration::BINARY, (1, 12), sample(|n| n.count_ones() % 2 == 0)).unwrap();
    let (n, mut prover) = (Expr::from(Var::natural()), prover());
    let is_even = Op::Modulo.of([Op::Popcount.of([n.clone()]), 2.into()]).equals(0);
    let differs = (evil.of([&n]) & !&is_even) | (!evil.of([&n]) & is_even);
    assert_eq!(prover.example(&differs, &[]), Ok(None));
    assert!(
        learn("squares", Numeration::BINARY, (1, 12), sample(|n| n.isqrt().pow(2) == n)).is_none()
    );
}
