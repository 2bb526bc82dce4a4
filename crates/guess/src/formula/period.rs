//! Seeing from its form that an expression in one variable repeats.

use super::expr::Expr;
use super::ops::{Binary, gcd};

/// From `start` on, the value at `n + length` is the value at `n` plus `step`.
#[derive(Clone, Copy)]
struct Repeat {
    start: i64,
    length: i64,
    step: i64,
}

/// A start and a length.
pub fn of(expr: &Expr) -> Option<(i64, i64)> {
    repeat(expr).filter(|repeat| repeat.step == 0).map(|repeat| (repeat.start, repeat.length))
}

fn repeat(expr: &Expr) -> Option<Repeat> {
    let constant_from = |start| Repeat { start, length: 1, step: 0 };
    match expr {
        Expr::Var(_) => return Some(Repeat { start: 0, length: 1, step: 1 }),
        Expr::Loop(_) => return None,
        Expr::Among(item, items, _) if matches!(**item, Expr::Var(_)) => {
            return Some(constant_from(items.iter().max()?.checked_add(1)?));
        }
        Expr::Binary(op, sides) if let Expr::Int(c) = sides[1] => match op {
            _ if op.is_condition() && matches!(sides[0], Expr::Var(_)) => {
                return Some(constant_from(c.checked_add(1)?));
            }
            Binary::Modulo | Binary::Divide if c > 0 => {
                let Repeat { start, length, step } = repeat(&sides[0])?;
                let common = gcd(step.unsigned_abs(), c.unsigned_abs()) as i64;
                let step = if *op == Binary::Divide { step / common } else { 0 };
                return Some(Repeat { start, length: length.checked_mul(c / common)?, step });
            }
            _ => {}
        },
        _ => {}
    }
    let parts: Vec<Repeat> = expr.children().into_iter().map(repeat).collect::<Option<_>>()?;
    let start = parts.iter().map(|part| part.start).max().unwrap_or(0);
    let length = parts.iter().try_fold(1i64, |all, part| {
        all.checked_mul(part.length / gcd(all as u64, part.length as u64) as i64)
    })?;
    let step = |at: usize| parts[at].step.checked_mul(length / parts[at].length);
    let step = match expr {
        _ if parts.iter().all(|part| part.step == 0) => 0,
        Expr::Binary(Binary::Add, _) => step(0)?.checked_add(step(1)?)?,
        Expr::Binary(Binary::Subtract, _) => step(0)?.checked_sub(step(1)?)?,
        Expr::Binary(Binary::Multiply, sides) if let Expr::Int(times) = sides[0] => {
            step(1)?.checked_mul(times)?
        }
        _ => return None,
    };
    Some(Repeat { start, length, step })
}
