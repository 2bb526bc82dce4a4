//! The positions that a proof is about: those that it starts from, and those that play can reach.

use gunbai_game::Ending;
use gunbai_logic::{Expr, IBig, Prover, Var};
use gunbai_rules::{Instance, Part, Shape, Translation, Untranslatable};

/// Positions that are picked out by some ranges, most of which have no upper end.
#[derive(Clone, Debug)]
pub struct Start {
    pub vars: Vec<Var>,
    pub names: Vec<String>,
    /// The first value of each range and perhaps its last, in the earlier ones.
    pub ends: Vec<(Expr, Option<Expr>)>,
    pub parts: Vec<Part>,
}

/// That the sum of some numbers, each added or taken, is at least `least`.
#[derive(Clone, Debug)]
pub struct Bound {
    /// Each number's index, and 1 or -1.
    pub terms: Vec<(usize, i64)>,
    pub least: i64,
}

/// The positions of one shape that satisfy some bounds, and what they offer.
pub struct Place {
    /// Each number is a constant, or one of `vars`.
    pub part: Part,
    pub vars: Vec<Var>,
    pub names: Vec<String>,
    /// As in `heap(n, 3)`.
    pub pattern: String,
    bounds: Vec<Bound>,
    pub offers: Translation,
}

/// Places that play from a start never leaves, and why it ends there.
pub struct Reach {
    pub start: Start,
    pub places: Vec<Place>,
    /// For each place, terms that are never negative. They fall with every move, as words do in a dictionary.
    pub measure: Vec<Vec<Expr>>,
}

impl Start {
    pub fn holds(&self) -> Expr {
        let within = |(&var, (first, last)): (&Var, &(Expr, Option<Expr>))| {
            first.at_most(var) & Expr::all(last.iter().map(|last| last.at_least(var)))
        };
        Expr::all(self.vars.iter().zip(&self.ends).map(within))
    }

    pub fn named(&self) -> Vec<(Var, String)> {
        self.vars.iter().copied().zip(self.names.clone()).collect()
    }

    /// As in `n >= 0` and `0 <= b <= a`.
    pub fn in_words(&self) -> Vec<String> {
        let names = self.named();
        let range = |(name, (first, last)): (&String, &(Expr, Option<Expr>))| match last {
            None => format!("{name} >= {}", first.written(&names)),
            Some(last) if last == first => format!("{name} = {}", first.written(&names)),
            Some(last) => {
                format!("{} <= {name} <= {}", first.written(&names), last.written(&names))
            }
        };
        self.names.iter().zip(&self.ends).map(range).collect()
    }
}

impl Bound {
    fn sum(&self, numbers: &[Expr]) -> Expr {
        self.terms.iter().fold(0.into(), |sum: Expr, &(at, sign)| sum + &numbers[at] * sign)
    }
}

impl Place {
    pub fn new(game: &Instance, shape: &Shape, bounds: Vec<Bound>) -> Result<Self, Untranslatable> {
        let (mut numbers, mut vars, mut names, mut texts) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (at, name) in game.names_in(shape).into_iter().enumerate() {
            match ends(&bounds, at) {
                [Some(least), Some(most)] if least == most => {
                    numbers.push(least.into());
                    texts.push(least.to_string());
                }
                [least, _] => {
                    vars.push(Var::new(least.is_some_and(|least| least >= 0)));
                    numbers.push(vars[vars.len() - 1].into());
                    texts.push(name.clone());
                    names.push(name);
                }
            }
        }
        let (pattern, part) =
            (game.pattern_of(shape, &texts), Part { shape: shape.clone(), numbers });
        Ok(Self { offers: game.translate(&part)?, part, vars, names, pattern, bounds })
    }

    /// That a position of its shape is one of its own. It implies that each constant is right, and that no
    /// natural variable is given a negative number.
    pub fn contains(&self, numbers: &[Expr]) -> Expr {
        Expr::all(self.bounds.iter().map(|bound| bound.sum(numbers).at_least(bound.least)))
    }

    pub fn domain(&self) -> Expr {
        self.contains(&self.part.numbers)
    }

    /// Puts the simpler condition in place of that of an overflow, where it is enough.
    pub fn ease_hazards(&mut self, prover: &mut Prover) {
        let domain = self.domain();
        for hazard in &mut self.offers.hazards {
            if let Some(outgrows) = hazard.outgrows.take()
                && prover.example(&(&domain & &outgrows), &[]) == Ok(None)
            {
                (hazard.when, hazard.up_to) = (outgrows, None);
            }
        }
    }

    /// Those of a position's numbers that stand for its variables.
    pub fn open<T: Clone>(&self, numbers: &[T]) -> Vec<T> {
        let pairs = self.part.numbers.iter().zip(numbers);
        pairs
            .filter(|(own, _)| own.constant().is_none())
            .map(|(_, number)| number.clone())
            .collect()
    }

    /// What puts a position's numbers in place of its variables.
    pub fn given(&self, numbers: &[Expr]) -> Vec<(Var, Expr)> {
        self.vars.iter().copied().zip(self.open(numbers)).collect()
    }

    /// The position where its variables have these values, as the rules write it.
    pub fn position(&self, game: &Instance, values: impl IntoIterator<Item = IBig>) -> String {
        let given: Vec<_> =
            self.vars.iter().copied().zip(values.into_iter().map(Expr::from)).collect();
        let texts = self.part.numbers.iter().map(|own| own.substituted(&given).written(&[]));
        game.pattern_of(&self.part.shape, &Vec::from_iter(texts))
    }

    /// The least and the greatest value of each variable, where there is one.
    pub fn ends(&self) -> Vec<[Option<i64>; 2]> {
        self.open(&Vec::from_iter((0..self.part.numbers.len()).map(|at| ends(&self.bounds, at))))
    }

    pub fn named(&self) -> Vec<(Var, String)> {
        self.vars.iter().copied().zip(self.names.clone()).collect()
    }

    /// As in `n >= 0` and `n - most >= 0`.
    pub fn in_words(&self) -> Vec<String> {
        let written = |bound: &Bound| {
            let sum = Some(bound.sum(&self.part.numbers)).filter(|sum| sum.constant().is_none())?;
            Some(match bound.terms.iter().all(|&(_, sign)| sign < 0) {
                true => {
                    format!("{} <= {}", (-&sum).written(&self.named()), -i128::from(bound.least))
                }
                false => format!("{} >= {}", sum.written(&self.named()), bound.least),
            })
        };
        self.bounds.iter().filter_map(written).collect()
    }
}

fn ends(bounds: &[Bound], at: usize) -> [Option<i64>; 2] {
    [1, -1].map(|sign| bounds.iter().find(|own| own.terms == [(at, sign)])?.least.checked_mul(sign))
}

impl Reach {
    pub fn place_of(&self, shape: &Shape) -> Option<usize> {
        self.places.iter().position(|place| place.part.shape == *shape)
    }

    pub fn hard_line(&self) -> Option<u32> {
        self.places.iter().find_map(|place| place.offers.hard_line)
    }

    pub fn has_sums(&self) -> bool {
        self.places.iter().flat_map(|place| &place.offers.decisions).any(|own| own.parts.len() > 1)
    }

    pub fn has_draws(&self) -> bool {
        self.places.iter().any(|Place { offers, .. }| {
            let chosen = offers.decisions.iter().filter_map(|decision| decision.ending);
            offers.endings.iter().map(|own| own.0).chain(chosen).any(|own| own == Ending::Draw)
        })
    }

    pub fn contains(&self, part: &Part) -> Expr {
        self.place_of(&part.shape)
            .map_or(false.into(), |at| self.places[at].contains(&part.numbers))
    }
}
