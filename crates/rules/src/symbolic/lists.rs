//! Lists in a symbolic run. Their lengths are fixed, and their items may vary.

use gunbai_game::amount::gcd;
use gunbai_game::saturating_size;

use super::affine::{Affine, Horizon, Stop};
use crate::ir::{Builtin, Comparison, Expr, ExprKind, Op};
use crate::runtime::Heap;
use crate::types::Type;

/// A list's value is its object's number, or for a literal the complement of its index.
pub struct Lists<'a> {
    pub literals: Vec<Vec<Affine>>,
    objects: &'a Heap,
}

impl<'a> Lists<'a> {
    pub fn new(objects: &'a Heap) -> Self {
        Self { literals: Vec::new(), objects }
    }

    pub fn literal(&mut self, items: Vec<Affine>) -> Result<Affine, Stop> {
        self.literals.push(items);
        Affine::fixed(-(self.literals.len() as i64))
    }

    pub fn len(&self, list: Affine) -> usize {
        if list.value < 0 {
            self.literals[!list.value as usize].len()
        } else {
            self.objects.items(list.value).len()
        }
    }

    fn item(&self, list: Affine, index: usize) -> Result<Affine, Stop> {
        match list.value {
            _ if index >= self.len(list) => Err(Stop::Unknown),
            ..0 => Ok(self.literals[!list.value as usize][index]),
            _ => Affine::fixed(self.objects.items(list.value)[index]),
        }
    }

    pub fn items(&self, list: Affine) -> Result<Vec<Affine>, Stop> {
        (0..self.len(list)).map(|index| self.item(list, index)).collect()
    }

    /// The value of an expression that is a list, reads one, or calls the runtime. It takes fuel for
    /// each item that it reads.
    pub fn apply(
        &mut self,
        horizon: &mut Horizon,
        fuel: &mut usize,
        expr: &Expr,
        operands: Vec<Affine>,
    ) -> Result<Affine, Stop> {
        let mut items = |list: Affine| {
            *fuel = fuel.checked_sub(self.len(list)).ok_or(Stop::Unknown)?;
            self.items(list)
        };
        let (builtin, args) = match (&expr.kind, &operands[..]) {
            (ExprKind::List(_), _) => return self.literal(operands),
            (ExprKind::Op(Op::Len, _), &[list]) => return Affine::fixed(self.len(list) as i64),
            (ExprKind::Op(Op::Index, _), &[list, index]) if index.is_fixed() => {
                return self.item(list, saturating_size(index.value as u64));
            }
            (ExprKind::Builtin(builtin, args), _) => (*builtin, args),
            _ => return Err(Stop::Unknown),
        };
        let are_fixed = operands.iter().all(|operand| operand.is_fixed());
        let known = |value: Option<i64>| Affine::fixed(value.ok_or(Stop::Unknown)?);
        match (builtin, &operands[..]) {
            (Builtin::Unpack, &[list, len]) if self.len(list) as i64 == len.value => Ok(list),
            (Builtin::Contains, &[item, list]) if args[0].ty == Type::Int => {
                let mut others = items(list)?.into_iter();
                let found = others.try_fold(false, |found, other| {
                    Ok(found || horizon.holds(Comparison::Equal, item, other)?)
                });
                Affine::fixed(found?.into())
            }
            (Builtin::Concat, &[first, second]) => {
                let joined = [items(first)?, items(second)?].concat();
                self.literal(joined)
            }
            (Builtin::Least | Builtin::Greatest | Builtin::Sum, &[list])
                if expr.ty == Type::Int =>
            {
                let mut items = items(list)?.into_iter();
                let (op, first) = match builtin {
                    Builtin::Sum => (Op::Add, Some(Affine::default())),
                    Builtin::Least => (Op::Min, items.next()),
                    _ => (Op::Max, items.next()),
                };
                items.try_fold(first.ok_or(Stop::Unknown)?, |all, item| {
                    horizon.operate(op, all, item)
                })
            }
            (Builtin::Power, &[base, exponent]) if are_fixed => {
                known(u32::try_from(exponent.value).ok().and_then(|to| base.value.checked_pow(to)))
            }
            (Builtin::Gcd, &[a, b]) if are_fixed => {
                known(gcd(a.value.unsigned_abs(), b.value.unsigned_abs()).try_into().ok())
            }
            (Builtin::Isqrt, &[square]) if are_fixed => known(square.value.checked_isqrt()),
            _ => Err(Stop::Unknown),
        }
    }
}
