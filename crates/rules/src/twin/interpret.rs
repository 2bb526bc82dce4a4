//! The checked form, run as plainly as can be.

use dashu_int::IBig;
use dashu_int::ops::{Abs, Gcd, UnsignedAbs};
use gunbai_game::record::Kind;
use gunbai_game::{Ending, Ratio, Turn, saturating_size};

use super::dice;
use super::rolls::{Behaviour, Rolls};
use crate::ir::{Builtin, Expr, ExprKind, Function, Module, Offer, Op, Source, Stmt};
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Int(i64),
    Ratio(Ratio),
    List(Vec<Value>),
    /// A die or a pool: each result with its chance, and then the faces that it can show.
    Random(Vec<(Value, Ratio)>, Vec<i64>),
}

/// Why statements stopped early.
pub enum Halt {
    Fault(Span),
    /// Too much work for a test.
    Exhausted,
    Break,
    Continue,
    Return,
    End(Ending),
    /// A `goto` or an outcome, with all that follows from it.
    Left(Behaviour),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expansion {
    pub ending: Option<Ending>,
    pub score: Option<Ratio>,
    /// Each as text, and whether it is a chance.
    pub branches: Vec<(String, bool)>,
}

impl Expansion {
    pub fn add(
        &mut self,
        turn: Turn,
        probability: Option<Ratio>,
        parts: Vec<String>,
        ending: Option<Ending>,
        score: Option<Ratio>,
    ) {
        let [probability, score] =
            [probability, score].map(|ratio| ratio.map(|ratio| ratio.to_string()));
        let text = format!("{turn:?} {probability:?} {parts:?} {ending:?} {score:?}");
        self.branches.push((text, probability.is_some()));
    }

    /// The order of branches does not matter, and nor does a decision that is offered twice. A chance
    /// that is offered twice is twice as likely.
    pub fn normalise(&mut self) {
        self.branches.sort();
        self.branches.dedup_by(|later, earlier| later == earlier && !later.1);
    }
}

pub fn expand(module: &Module, state: usize, args: &[i64]) -> Result<Expansion, Halt> {
    let mut twin = Twin::new(module, None);
    let state = &module.states[state];
    match twin.run(state, args.iter().copied().map(Value::Int).collect()) {
        Err(Halt::End(ending)) => {
            return Ok(Expansion { ending: Some(ending), branches: vec![], ..twin.expansion });
        }
        halted => halted?,
    }
    twin.expansion.normalise();
    twin.check_chances(state).map(|()| twin.expansion)
}

#[derive(Clone)]
pub struct Twin<'a> {
    module: &'a Module,
    pub locals: Vec<Value>,
    returned: Value,
    pub fuel: usize,
    pub expansion: Expansion,
    pub parts: Vec<String>,
    pub finish: Option<Ending>,
    total: Option<Ratio>,
    has_decisions: bool,
    /// For a module that has not been cut.
    pub rolls: Option<Rolls>,
}

impl<'a> Twin<'a> {
    pub fn new(module: &'a Module, rolls: Option<Rolls>) -> Self {
        Self {
            module,
            locals: Vec::new(),
            returned: Value::Int(0),
            fuel: 20_000,
            expansion: Expansion::default(),
            parts: Vec::new(),
            finish: None,
            total: None,
            has_decisions: false,
            rolls,
        }
    }

    pub fn check_chances(&self, state: &Function) -> Result<(), Halt> {
        let wanted = if self.has_decisions { Ratio::ZERO } else { Ratio::ONE };
        self.total
            .as_ref()
            .is_none_or(|total| *total == wanted)
            .then_some(())
            .ok_or(Halt::Fault(state.span))
    }

    pub fn run(&mut self, function: &Function, mut args: Vec<Value>) -> Result<(), Halt> {
        args.resize(function.locals.len(), Value::Int(0));
        let outer = std::mem::replace(&mut self.locals, args);
        let halted = self.block(&function.body);
        self.locals = outer;
        halted
    }

    fn call(&mut self, function: &Function, args: Vec<Value>) -> Result<Value, Halt> {
        match self.run(function, args) {
            Err(Halt::Return) => Ok(self.returned.clone()),
            halted => halted.and(Err(Halt::Fault(function.span))),
        }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.fuel = self.fuel.checked_sub(work).ok_or(Halt::Exhausted)?;
        Ok(())
    }

    pub fn block(&mut self, statements: &[Stmt]) -> Result<(), Halt> {
        self.spend(1)?;
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    /// Whether the loop goes on.
    pub fn iterate(&mut self, body: &[Stmt]) -> Result<bool, Halt> {
        match self.block(body) {
            Err(Halt::Break) => Ok(false),
            Err(Halt::Continue) => Ok(true),
            halted => halted.map(|()| true),
        }
    }

    fn statement(&mut self, statement: &Stmt) -> Result<(), Halt> {
        match statement {
            Stmt::Let(local, value) => self.locals[*local] = self.eval(value)?,
            Stmt::Assign { local, path, value, appends } => {
                let (indices, value) = (self.each(path)?, self.eval(value)?);
                let mut place = &mut self.locals[*local];
                for (index, expr) in indices.iter().zip(path) {
                    place = place
                        .items_mut()
                        .get_mut(saturating_size(index.int() as u64))
                        .ok_or(Halt::Fault(expr.span))?;
                }
                *place = if *appends {
                    Value::List([place.items(), value.items()].concat())
                } else {
                    value
                };
            }
            Stmt::Push(local, item) => {
                let item = self.eval(item)?;
                self.locals[*local].items_mut().push(item);
            }
            Stmt::If(condition, then, otherwise) => {
                let taken = if self.eval(condition)?.int() != 0 { then } else { otherwise };
                self.block(taken)?;
            }
            Stmt::For(each) => {
                let (low, high) = (self.eval(&each.low)?.int(), self.eval(&each.high)?.int());
                for counter in (low..=high).filter(|&counter| each.inclusive || counter < high) {
                    self.locals[each.local] = Value::Int(counter);
                    if !self.iterate(&each.body)? {
                        break;
                    }
                }
            }
            Stmt::While(condition, body) => {
                while self.eval(condition)?.int() != 0 && self.iterate(body)? {}
            }
            Stmt::Break => return Err(Halt::Break),
            Stmt::Continue => return Err(Halt::Continue),
            Stmt::End(ending, _) => return Err(Halt::End(*ending)),
            Stmt::Return(value) => {
                self.returned = self.eval(value)?;
                return Err(Halt::Return);
            }
            Stmt::Offer(offer) => {
                let given = offer.probability.as_ref().map(|given| self.eval(given)).transpose()?;
                self.offer(offer, given.map(|given| given.ratio()))?;
            }
            Stmt::Draw(local, die, offer) => {
                for (face, chance) in dice::results(&self.eval(die)?) {
                    self.locals[*local] = face.clone();
                    self.offer(offer, Some(chance.clone()))?;
                }
            }
            Stmt::ByFace(each) => self.by_face(each)?,
            Stmt::Goto(offer) => return Err(self.goto(offer)),
            Stmt::Outcome(value, _) => return Err(self.outcome(value)),
            Stmt::Cut(_) => unreachable!("it stands only while cutting"),
            Stmt::Part(state, args) => {
                let show = |arg: &Value| match arg {
                    Value::List(items) => {
                        format!("{:?}", items.iter().map(Value::int).collect::<Vec<_>>())
                    }
                    int => int.int().to_string(),
                };
                let args: Vec<String> = self.each(args)?.iter().map(show).collect();
                self.parts.push(format!(
                    "{}({})",
                    self.module.states[*state].name,
                    args.join(", ")
                ));
            }
            Stmt::Finish(ending) => self.finish = Some(*ending),
            Stmt::Score(amount) => {
                let amount = self.eval(amount)?.ratio();
                *self.expansion.score.get_or_insert(Ratio::ZERO) += amount;
            }
        }
        Ok(())
    }

    fn offer(&mut self, offer: &Offer, given: Option<Ratio>) -> Result<(), Halt> {
        let mut probability = None;
        self.rolls.iter_mut().for_each(|rolls| rolls.has_offered = true);
        if [Kind::Chance, Kind::ChancePass].contains(&offer.kind) {
            let total = self.total.get_or_insert(Ratio::ZERO);
            let chance = given.unwrap_or(Ratio::ONE - &*total);
            *total += &chance;
            if chance <= Ratio::ZERO {
                return chance.is_zero().then_some(()).ok_or(Halt::Fault(offer.span));
            }
            probability = Some(chance);
        }
        self.has_decisions |= probability.is_none();
        if self.rolls.is_some() {
            return self.offer_that_may_roll(offer, probability);
        }
        self.block(&offer.target)?;
        let score = offer
            .score
            .as_ref()
            .map(|score| self.eval(score))
            .transpose()?
            .map(|score| score.ratio());
        let turn = if [Kind::Choose, Kind::Chance].contains(&offer.kind) {
            Turn::Stays
        } else {
            Turn::Passes
        };
        self.expansion.add(
            turn,
            probability,
            std::mem::take(&mut self.parts),
            self.finish.take(),
            score,
        );
        Ok(())
    }

    pub fn each(&mut self, exprs: &[Expr]) -> Result<Vec<Value>, Halt> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    pub fn eval(&mut self, expr: &Expr) -> Result<Value, Halt> {
        let value = match &expr.kind {
            ExprKind::Int(value) => Value::Int(*value),
            ExprKind::Ratio(value) => Value::Ratio(value.clone()),
            ExprKind::List(items) => Value::List(self.each(items)?),
            ExprKind::Local(local) => self.locals[*local].clone(),
            ExprKind::Global(index) => match &self.module.globals[*index].source {
                Source::Computed(function) => self.call(function, vec![])?,
                Source::Input { .. } => unreachable!("no test of the twin reads input"),
            },
            ExprKind::Call(helper, args) => {
                let args = self.each(args)?;
                self.call(&self.module.helpers[*helper], args)?
            }
            ExprKind::Op(op, args) => {
                operate(*op, &self.each(args)?).ok_or(Halt::Fault(expr.span))?
            }
            ExprKind::Builtin(Builtin::Roll, args) => {
                let source = self.eval(&args[0])?;
                self.roll(&source, expr.span)?
            }
            ExprKind::Builtin(builtin, args) if builtin.is_on_dice() => {
                let args = self.each(args)?;
                self.spend(dice::work(*builtin, &args))?;
                dice::apply(*builtin, &args).ok_or(Halt::Fault(expr.span))?
            }
            ExprKind::Builtin(builtin, args) => {
                let args = self.each(args)?;
                if matches!(builtin, Builtin::Repeat | Builtin::RatioPower) {
                    self.spend(saturating_size(args[1].int().unsigned_abs()).saturating_mul(200))?;
                }
                apply(*builtin, &args).ok_or(Halt::Fault(expr.span))?
            }
            ExprKind::If(parts) => {
                let taken = if self.eval(&parts[0])?.int() != 0 { 1 } else { 2 };
                self.eval(&parts[taken])?
            }
            ExprKind::Block(statements, result) => {
                self.block(statements).and_then(|()| self.eval(result))?
            }
        };
        self.spend(match &value {
            Value::Int(_) => 0,
            Value::Ratio(ratio) => ratio.to_string().len(),
            Value::List(items) => items.len(),
            Value::Random(results, _) => results.len(),
        })?;
        Ok(value)
    }
}

fn fit(exact: impl TryInto<i64>) -> Option<Value> {
    exact.try_into().ok().map(Value::Int)
}

pub fn operate(op: Op, args: &[Value]) -> Option<Value> {
    match op {
        Op::Len => return fit(args[0].items().len()),
        Op::Index => return args[0].items().get(usize::try_from(args[1].int()).ok()?).cloned(),
        _ => {}
    }
    let (a, b) = (i128::from(args[0].int()), i128::from(args[args.len() - 1].int()));
    let floor = |a: i128, b: i128| (b != 0).then(|| (a * b.signum()).div_euclid(b.abs()));
    let scale = || (b >= 0).then(|| 1i128 << b.min(64));
    fit(match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::FloorDivide => floor(a, b)?,
        Op::Modulo => a - b * floor(a, b)?,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::ShiftLeft => a.checked_mul(scale()?)?,
        Op::ShiftBitsLeft => match a.checked_mul(scale()?)? {
            bits if bits >> 63 == 1 => bits - (1 << 64),
            shifted => shifted,
        },
        Op::ShiftRight => floor(a, scale()?)?,
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Abs => a.abs(),
        Op::Popcount => (0..64).map(|bit| a >> bit & 1).sum(),
        Op::BitLength => (0..).find(|bits| a.abs() >> bits == 0)?,
        Op::Compare(comparison) => comparison.holds(a, b).into(),
        Op::Len | Op::Index => unreachable!(),
    })
}

pub fn apply(builtin: Builtin, args: &[Value]) -> Option<Value> {
    let (a, b) = (&args[0], &args[args.len() - 1]);
    let quotient = |a: Ratio, b: Ratio| (!b.is_zero()).then(|| a / b);
    Some(match builtin {
        Builtin::Power => {
            let exponent = u64::try_from(b.int()).ok()?;
            let exponent = if exponent > 100 { 100 + exponent % 2 } else { exponent };
            fit(IBig::from(a.int()).pow(exponent as usize))?
        }
        Builtin::Gcd if (a.int(), b.int()) == (0, 0) => Value::Int(0),
        Builtin::Gcd => {
            fit(IBig::from(a.int()).unsigned_abs().gcd(IBig::from(b.int()).unsigned_abs()))?
        }
        Builtin::Isqrt => fit(u128::try_from(a.int()).ok()?.isqrt())?,
        Builtin::Widen => Value::Ratio(a.int().into()),
        Builtin::RatioAdd => Value::Ratio(a.ratio() + b.ratio()),
        Builtin::RatioSubtract => Value::Ratio(a.ratio() - b.ratio()),
        Builtin::RatioMultiply => Value::Ratio(a.ratio() * b.ratio()),
        Builtin::RatioDivide => Value::Ratio(quotient(a.ratio(), b.ratio())?),
        Builtin::RatioFloorDivide => fit(quotient(a.ratio(), b.ratio())?.floor())?,
        Builtin::RatioModulo => {
            Value::Ratio(a.ratio() - b.ratio() * quotient(a.ratio(), b.ratio())?.floor())
        }
        Builtin::RatioPower => {
            let power = (0..b.int().abs()).fold(Ratio::ONE, |power, _| power * a.ratio());
            Value::Ratio(if b.int() < 0 { quotient(Ratio::ONE, power)? } else { power })
        }
        Builtin::RatioAbs => Value::Ratio(a.ratio().abs()),
        Builtin::RatioSum => {
            Value::Ratio(a.items().iter().fold(Ratio::ZERO, |sum, item| sum + item.ratio()))
        }
        Builtin::Order => Value::Int(a.cmp(b) as i64),
        Builtin::Contains => Value::Int(b.items().contains(a).into()),
        Builtin::Concat => Value::List([a.items(), b.items()].concat()),
        Builtin::Repeat => Value::List((0..b.int()).flat_map(|_| a.items().to_vec()).collect()),
        Builtin::Slice => Value::List(
            a.items()
                .get(usize::try_from(args[1].int()).ok()?..usize::try_from(b.int()).ok()?)?
                .to_vec(),
        ),
        Builtin::Sort => {
            let mut items = a.items().to_vec();
            items.sort();
            Value::List(items)
        }
        Builtin::Reverse => Value::List(a.items().iter().rev().cloned().collect()),
        Builtin::XorAll => Value::Int(a.items().iter().fold(0, |all, item| all ^ item.int())),
        Builtin::Factors => {
            let (mut rest, mut primes) = (Some(a.int()).filter(|&number| number > 0)?, Vec::new());
            while let Some(prime) = (2..=rest).find(|divisor| rest % divisor == 0) {
                primes.push(Value::Int(prime));
                rest /= prime;
            }
            Value::List(primes)
        }
        Builtin::EvenShare => Value::Ratio(quotient(Ratio::ONE, a.int().max(0).into())?),
        Builtin::Shares => {
            let weight = |item: &Value| match item {
                Value::Int(whole) => Ratio::from(*whole),
                _ => item.ratio(),
            };
            let weights = || a.items().iter().map(weight);
            let total = weights().fold(Ratio::ZERO, |sum, weight| sum + weight);
            (!total.is_zero() && weights().all(|weight| weight >= Ratio::ZERO)).then_some(())?;
            Value::List(weights().map(|weight| Value::Ratio(weight / &total)).collect())
        }
        Builtin::Least => a.items().iter().min()?.clone(),
        Builtin::Greatest => a.items().iter().max()?.clone(),
        Builtin::Sum => fit(a.items().iter().map(|item| i128::from(item.int())).sum::<i128>())?,
        Builtin::Unpack => (a.items().len() as i64 == b.int()).then(|| a.clone())?,
        _ => unreachable!("only the cut makes {builtin:?}"),
    })
}

impl Value {
    pub fn int(&self) -> i64 {
        let Self::Int(value) = self else { panic!("{self:?} is not an int") };
        *value
    }

    pub fn ratio(&self) -> Ratio {
        let Self::Ratio(value) = self else { panic!("{self:?} is not a ratio") };
        value.clone()
    }

    pub fn items(&self) -> &[Self] {
        let Self::List(items) = self else { panic!("{self:?} is not a list") };
        items
    }

    fn items_mut(&mut self) -> &mut Vec<Self> {
        let Self::List(items) = self else { panic!("not a list") };
        items
    }
}
