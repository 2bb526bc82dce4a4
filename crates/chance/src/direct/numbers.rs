//! The kinds of number in which a game can be evaluated as it is explored. `None` means that this
//! kind will not do.

use std::cell::Cell;

use gunbai_game::Ratio;
use gunbai_game::amount::{Amount, Short};

use crate::answer::{Bounds, Value};
use crate::linear::{Arithmetic, Modulus, Prime};

/// A value that packs into a word below this needs no place of its own.
pub const PACKED: u32 = 1 << 31;
const RECENT_BITS: u32 = 8;

pub trait Numbers {
    type Value: Copy;
    type Weight: Copy;
    const ZERO: Self::Value;
    const ONE: Self::Value;
    const CERTAIN: Self::Weight;

    fn score(&self, amount: &Amount) -> Option<Self::Value>;
    fn weight(&self, amount: &Amount) -> Option<Self::Weight>;
    fn plus(&self, a: Self::Value, b: Self::Value) -> Option<Self::Value>;
    fn negated(&self, value: Self::Value) -> Self::Value;
    fn scaled(&self, weight: Self::Weight, value: Self::Value) -> Self::Value;
    /// Also whether that is `b`, which wins no tie.
    fn better(&self, a: Self::Value, b: Self::Value, is_min: bool) -> Option<(Self::Value, bool)>;

    /// Whether its leading digits are known, however small it is.
    fn has_digits(_: &Self::Value) -> bool {
        true
    }

    fn pack(_: Self::Value) -> Option<u32> {
        None
    }

    fn unpack(_: u32) -> Self::Value {
        Self::ZERO
    }
}

/// For games without chance. None is `i64::MIN`, so each can be negated.
pub struct Integers;

impl Numbers for Integers {
    type Value = i64;
    type Weight = ();
    const ZERO: i64 = 0;
    const ONE: i64 = 1;
    const CERTAIN: () = ();

    #[inline(always)]
    fn score(&self, amount: &Amount) -> Option<i64> {
        #[cold]
        fn whole(ratio: Ratio) -> Option<i64> {
            i64::try_from(ratio.numerator())
                .ok()
                .filter(|&value| ratio.is_int() && value != i64::MIN)
        }

        match amount {
            Amount::Short(short) if let (value, 1) = short.parts() => Some(value),
            _ => whole(amount.ratio()),
        }
    }

    fn weight(&self, amount: &Amount) -> Option<()> {
        amount.order(&Amount::ONE).is_eq().then_some(())
    }

    #[inline(always)]
    fn plus(&self, a: i64, b: i64) -> Option<i64> {
        a.checked_add(b).filter(|&sum| sum != i64::MIN)
    }

    #[inline(always)]
    fn negated(&self, value: i64) -> i64 {
        -value
    }

    #[inline(always)]
    fn scaled(&self, (): (), value: i64) -> i64 {
        value
    }

    #[inline(always)]
    fn better(&self, a: i64, b: i64, is_min: bool) -> Option<(i64, bool)> {
        Some(if is_min { (a.min(b), b < a) } else { (a.max(b), b > a) })
    }

    #[inline(always)]
    fn pack(value: i64) -> Option<u32> {
        u32::try_from(value.wrapping_add((PACKED / 2).into())).ok().filter(|&word| word < PACKED)
    }

    #[inline(always)]
    fn unpack(word: u32) -> i64 {
        i64::from(word) - i64::from(PACKED / 2)
    }
}

/// For games without decisions, since residues have no order.
pub struct Residues {
    modulus: Modulus,
    /// By a hash. A game repeats a few chances over and over.
    recent_weights: [Cell<(Short, u64)>; 1 << RECENT_BITS],
}

impl Residues {
    pub fn new(prime: Prime) -> Self {
        let recent_weights = [const { Cell::new((Short::ONE, 1)) }; _];
        Self { modulus: Modulus::new(prime.get()), recent_weights }
    }

    fn convert(&self, amount: &Amount) -> Option<u64> {
        let Amount::Short(short) = amount else { return self.modulus.convert(&amount.ratio()) };
        let (numerator, denominator) = short.parts();
        let reduced =
            |size: u64| if size < self.modulus.value { size } else { size % self.modulus.value };
        let mut size = reduced(numerator.unsigned_abs());
        if denominator != 1 {
            size = self.modulus.times(size, self.modulus.reciprocal(&reduced(denominator as u64))?);
        }
        Some(if numerator < 0 { self.negated(size) } else { size })
    }
}

impl Numbers for Residues {
    type Value = u64;
    type Weight = u64;
    const ZERO: u64 = 0;
    const ONE: u64 = 1;
    const CERTAIN: u64 = 1;

    #[inline(always)]
    fn score(&self, amount: &Amount) -> Option<u64> {
        match amount {
            Amount::Short(short)
                if let (whole @ 0.., 1) = short.parts()
                    && (whole as u64) < self.modulus.value =>
            {
                Some(whole as u64)
            }
            _ => self.convert(amount),
        }
    }

    #[inline(always)]
    fn weight(&self, amount: &Amount) -> Option<u64> {
        let &Amount::Short(short) = amount else { return self.convert(amount) };
        let hash = (short.word() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let recent = &self.recent_weights[(hash >> (u64::BITS - RECENT_BITS)) as usize];
        if recent.get().0 != short {
            recent.set((short, self.convert(amount)?));
        }
        Some(recent.get().1)
    }

    #[inline(always)]
    fn plus(&self, a: u64, b: u64) -> Option<u64> {
        Some((a + b).min((a + b).wrapping_sub(self.modulus.value)))
    }

    #[inline(always)]
    fn negated(&self, value: u64) -> u64 {
        if value == 0 { 0 } else { self.modulus.value - value }
    }

    #[inline(always)]
    fn scaled(&self, weight: u64, value: u64) -> u64 {
        self.modulus.times(weight, value)
    }

    fn better(&self, _: u64, _: u64, _: bool) -> Option<(u64, bool)> {
        None
    }

    #[inline(always)]
    fn pack(value: u64) -> Option<u32> {
        u32::try_from(value).ok().filter(|&word| word < PACKED)
    }

    #[inline(always)]
    fn unpack(word: u32) -> u64 {
        word.into()
    }
}

/// A double, and a bound on its error. Each operation allows twice what it can round by.
#[derive(Clone, Copy)]
pub struct Ball {
    middle: f64,
    radius: f64,
}

pub struct Balls;

impl Ball {
    /// Covers underflow.
    const FLOOR: f64 = 1e-280;
    /// No sum of so small scores, however weighted, overflows unnoticed.
    const LARGEST: f64 = 1e100;

    pub fn bounds(self) -> Option<Bounds> {
        // The radius was itself rounded, in fewer than 10^12 steps.
        let [middle, radius] = [self.middle, self.radius * 1.001].map(Ratio::try_from);
        let (middle, radius) = middle.ok().zip(radius.ok())?;
        Some(Bounds { low: Value::Finite(&middle - &radius), high: Value::Finite(middle + radius) })
    }
}

impl Numbers for Balls {
    type Value = Ball;
    type Weight = f64;
    const ZERO: Ball = Ball { middle: 0.0, radius: 0.0 };
    const ONE: Ball = Ball { middle: 1.0, radius: 0.0 };
    const CERTAIN: f64 = 1.0;

    #[inline(always)]
    fn score(&self, amount: &Amount) -> Option<Ball> {
        self.weight(amount).map(|middle| Ball { middle, radius: middle.abs() * f64::EPSILON })
    }

    #[inline(always)]
    fn weight(&self, amount: &Amount) -> Option<f64> {
        #[cold]
        fn long(ratio: &Ratio) -> Option<f64> {
            Some(ratio.to_f64().value())
                .filter(|near| near.is_normal() && near.abs() < Ball::LARGEST)
        }

        match amount {
            Amount::Short(short) if let (whole, 1) = short.parts() => Some(whole as f64),
            Amount::Short(short) => Some(short.parts().0 as f64 / short.parts().1 as f64),
            Amount::Long(ratio) => long(ratio),
        }
    }

    #[inline(always)]
    fn plus(&self, a: Ball, b: Ball) -> Option<Ball> {
        let middle = a.middle + b.middle;
        Some(Ball { middle, radius: a.radius + b.radius + middle.abs() * f64::EPSILON })
    }

    #[inline(always)]
    fn negated(&self, value: Ball) -> Ball {
        Ball { middle: -value.middle, ..value }
    }

    #[inline(always)]
    fn scaled(&self, weight: f64, value: Ball) -> Ball {
        let middle = weight * value.middle;
        Ball {
            middle,
            radius: weight * value.radius + middle.abs() * (2.0 * f64::EPSILON) + Ball::FLOOR,
        }
    }

    #[inline(always)]
    fn better(&self, a: Ball, b: Ball, is_min: bool) -> Option<(Ball, bool)> {
        let is_second = if is_min { b.middle < a.middle } else { b.middle > a.middle };
        // An infinite radius, which follows any overflow, is kept.
        let radius = if a.radius > b.radius { a.radius } else { b.radius };
        Some((Ball { middle: if is_second { b.middle } else { a.middle }, radius }, is_second))
    }

    fn has_digits(value: &Ball) -> bool {
        value.radius < 1e-9 * value.middle.abs()
    }
}
