//! One decision or chance: its weight, its target's value, and its score.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use gunbai_game::Ending;
use gunbai_game::kernel::{Arithmetic, Reason};
use gunbai_game::record::Kind;

use super::lookup::Target;
use super::sink::{Fraction, Number};
use crate::analysis::score_of_target;
use crate::ir::{Expr, Offer, Stmt};
use crate::kernel::machine::Stop;
use crate::kernel::numbers::OPEN;
use crate::kernel::services;
use crate::kernel::table::GOLDEN_RATIO;
use crate::native::builder::Builder;

/// A search for a win looks over so many unsolved decisions, before it tries the most promising.
const MOST_POSTPONED: i64 = 64;

/// What an option leads to.
pub enum Outcome {
    /// With the slope of each argument, in a stretch.
    Position(Target, Vec<Value>),
    Worth(i64),
}

/// How an option's value counts for its position: `sign` times it, plus `addend`.
pub struct Share {
    /// `None` for a decision.
    pub chance: Option<Fraction>,
    pub sign: i64,
    pub addend: Option<Fraction>,
    /// In a stretch, what each iteration adds to the addend.
    pub slope: Option<Value>,
    /// In a stretch, the address of a function that gives each target's score.
    pub scorer: Option<Value>,
    /// Whether it is a chance that keeps the turn, and so may be divided out if it repeats the position.
    pub may_repeat: bool,
}

impl Builder<'_> {
    pub fn kernel_offer(&mut self, offer: &Offer) {
        let (after, mut chance) = (self.ir.create_block(), None);
        if self.kind_of_value() == Arithmetic::Grundy {
            return self.grundy_offer(offer);
        } else if offer.kind.is_chance() && !self.sink().uses.chances {
            return self.decline(Reason::Chance, offer.line);
        } else if offer.kind.is_chance() {
            chance = Some(self.possible_chance(offer, after));
        }
        if self.is_live {
            self.options(&offer.target, offer, chance, after);
        }
        self.jump(after);
        self.enter(after);
    }

    /// A chance's probability. If that is 0 it goes to `skipped`.
    fn possible_chance(&mut self, offer: &Offer, skipped: Block) -> Fraction {
        let (tally, one) = (self.sink().tally.clone(), self.int(1));
        self.ir.def_var(tally.has_chance, one);
        let chance = match &offer.probability {
            Some(probability) => self.fraction(probability),
            None => {
                let (denominator, total) =
                    (self.common_denominator(), self.ir.use_var(tally.total));
                Fraction { numerator: self.ir.ins().isub(denominator, total), denominator }
            }
        };
        let Fraction { numerator, denominator } = chance;
        if self.constant(numerator) == Some(0) {
            self.jump(skipped);
        } else if !self.interval(numerator).is_within(1, self.interval(denominator).low) {
            let less = self.ir.ins().iadd_imm_s(numerator, -1);
            let is_odd = self.ir.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, less, denominator);
            self.when_rarely(is_odd, |this| {
                this.stop_if(numerator, Stop::Fault);
                this.jump(skipped);
            });
        }
        chance
    }

    /// Each way that the offer's target can go is an option of its own.
    fn options(&mut self, target: &[Stmt], offer: &Offer, chance: Option<Fraction>, after: Block) {
        let job = self.sink().machine.job.clone();
        let passes = matches!(offer.kind, Kind::Move | Kind::ChancePass);
        let is_second = self.is_second() != (passes && job.are_apart);
        let ending = |this: &Self, ending: Ending| Outcome::Worth(this.worth(ending, is_second));
        let outcome = match target {
            [Stmt::If(condition, then, otherwise)] => {
                let arms = [self.ir.create_block(), self.ir.create_block()];
                self.branch(condition, arms[0], arms[1]);
                for (arm, target) in arms.into_iter().zip([then, otherwise]) {
                    if self.enter(arm) {
                        self.options(target, offer, chance, after);
                        self.jump(after);
                    }
                }
                return;
            }
            [Stmt::Part(state, args)] => {
                let (target, slopes) = self.target(2 * state + usize::from(is_second), args);
                Outcome::Position(target, slopes)
            }
            [Stmt::Finish(end)] => ending(self, *end),
            [] if job.arithmetic == Arithmetic::Winner => ending(self, self.stuck()),
            _ => return self.decline(Reason::Sum, offer.line),
        };
        let is_negated = passes && !job.are_apart;
        let (mut addend, mut slope, one) = (None, None, self.int(1));
        let mut scorer = None;
        match &offer.score {
            Some(_)
                if job.counts_scores
                    && self.stretch.is_some()
                    && score_of_target(offer).is_some() =>
            {
                scorer = Some(self.scorer(offer))
            }
            Some(score) if let Some(int) = score.widened().filter(|_| job.counts_scores) => {
                let int = self.expr(int);
                (addend, slope) =
                    (Some(Fraction { numerator: int.bits, denominator: one }), int.slope);
            }
            Some(score) => addend = self.score(score),
            None => {}
        }
        if is_negated && !job.counts_scores && job.arithmetic != Arithmetic::Winner {
            addend = Some(Fraction { numerator: one, denominator: one });
        }
        let (sign, may_repeat) = (if is_negated { -1 } else { 1 }, offer.kind == Kind::Chance);
        let share = Share {
            chance,
            sign,
            addend,
            slope,
            scorer,
            may_repeat: may_repeat && scorer.is_none() && !self.assumed().has_cycles,
        };
        match self.stretch.is_some() {
            true => self.await_range(outcome, share),
            false => self.option(outcome, share, offer, after),
        }
    }

    /// The position that `args` name, with their slopes.
    pub fn target(&mut self, node: usize, args: &[Expr]) -> (Target, Vec<Value>) {
        let state = &self.module.states[node / 2];
        let is_scratch =
            self.assumed().rows.as_ref().is_some_and(|rows| !rows.is_entry(state, args));
        let argument = |arg: &Expr| {
            let value =
                if arg.ty.is_object() { self.list_word(arg).into() } else { self.expr(arg) };
            (value.bits, value.slope.unwrap_or_else(|| self.int(0)))
        };
        let (args, slopes) = args.iter().map(argument).unzip();
        (Target { node, args, is_scratch }, slopes)
    }

    fn option(&mut self, outcome: Outcome, share: Share, offer: &Offer, after: Block) {
        // What `chance else` takes is over the common denominator already.
        let weight = share.chance.map(|chance| match offer.probability {
            Some(_) => self.commensurate(chance),
            None => chance.numerator,
        });
        match weight {
            Some(weight) => self.add_to_total(weight),
            None => self.note_decision(),
        }
        let flips = weight.is_none() && self.minimises();
        let term = |this: &mut Self, value: Number| {
            if let (Arithmetic::Residue(prime), Some(_), -1, false) =
                (this.kind_of_value(), weight, share.sign, this.sink().machine.job.counts_scores)
            {
                // A sum of odds has room for terms just above the prime.
                let one = this.int((prime + 1) as i64);
                return vec![this.ir.ins().isub(one, value[0])];
            }
            let value = if (share.sign < 0) != flips { this.negated(&value) } else { value };
            let Some(addend) = share.addend.map(|addend| this.number_of(addend)) else {
                return value;
            };
            let addend = if flips { this.negated(&addend) } else { addend };
            this.plus(&addend, &value)
        };
        let value = match outcome {
            _ if self.sink().is_dry => return,
            Outcome::Worth(worth) => {
                let worth = self.int(worth);
                self.number_of_int(worth)
            }
            Outcome::Position(target, _) => {
                let is_same_node = target.node == self.sink().node;
                let repeated = weight.filter(|_| share.may_repeat && is_same_node);
                let (tally, has_cycles) = (self.sink().tally.clone(), self.assumed().has_cycles);
                let own = self.sink().cell;
                let mut on_open = |this: &mut Self, cell: Value| {
                    if !has_cycles {
                        let exit = this.exit(Stop::Cycle, None);
                        let Some(weight) = repeated else { return this.jump(exit) };
                        let is_other = this.ir.ins().icmp(IntCC::NotEqual, cell, own);
                        this.leave_if(is_other, exit);
                        return this.count_up(tally.unsolved, weight);
                    }
                    let (zero, one) = (this.zero(), this.int(1));
                    let addend = if weight.is_some() { zero } else { term(this, zero) };
                    this.pass_number(0, &addend);
                    let sign = if flips { -share.sign } else { share.sign };
                    let numerator = this.ir.ins().imul_imm_s(weight.unwrap_or(one), sign);
                    let denominator =
                        if weight.is_some() { this.common_denominator() } else { one };
                    let args = [this.load_unaligned(I64, cell, 8), numerator, denominator];
                    this.around_call(|this| this.routine(services::DEFER, args));
                    this.pass_on_stop();
                    this.count_up(tally.deferred, one);
                    match weight {
                        Some(weight) => this.count_up(tally.unsolved, weight),
                        None => this.jump(after),
                    }
                };
                let is_itself = is_same_node && target.args == self.sink().args;
                let steps =
                    Vec::from_iter(target.args.iter().copied().zip(self.sink().args.clone()));
                let differs =
                    |&(arg, own)| self.known_difference(arg, own).is_some_and(|step| step != 0);
                let may_repeat = repeated.is_some() && !steps.iter().any(differs);
                self.sink_mut().may_repeat |= may_repeat;
                if let Some(weight) = repeated.filter(|_| is_itself) {
                    self.count_up(tally.unsolved, weight);
                    if share.addend.is_none() {
                        return;
                    }
                    self.zero()
                } else if !self.admit(&target) {
                    return;
                } else if !self.sink().machine.job.is_exhaustive && self.orders_moves(&target) {
                    self.known_or_postponed(&target, share.sign, offer.line, after)
                } else if may_repeat || has_cycles {
                    self.value_of(&target, &mut on_open)
                } else {
                    self.value_of(&target, &mut |this, _| {
                        let exit = this.exit(Stop::Cycle, None);
                        this.jump(exit);
                    })
                }
            }
        };
        let term = term(self, value);
        match weight {
            Some(weight) => self.accumulate(weight, &term),
            None => self.decide(&term),
        }
    }

    /// Where positions are sparse, the order of the search decides how many it meets. So a target that is
    /// not known is left for the history heuristic, and the code goes to `after`.
    fn known_or_postponed(
        &mut self,
        target: &Target,
        sign: i64,
        line: u32,
        after: Block,
    ) -> Number {
        let [known, unsolved, absent] = [(); 3].map(|()| self.ir.create_block());
        let cell = self.slot(target.node, false, &target.args, Some(absent));
        let mark = self.load_mark(cell);
        let is_known = self.ir.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, mark, OPEN as i64);
        self.fork(is_known, known, unsolved);
        self.enter(unsolved);
        self.jump(absent);
        self.enter(absent);
        // The sum of the arguments changes alike, whichever player's they are.
        let mut change = self.int(line.into());
        for (args, sign) in [(target.args.clone(), 1), (self.sink().args.clone(), -1)] {
            for arg in args {
                change = if sign > 0 {
                    self.ir.ins().iadd(change, arg)
                } else {
                    self.ir.ins().isub(change, arg)
                };
            }
        }
        let hash = self.ir.ins().imul_imm_s(change, GOLDEN_RATIO as i64);
        self.set_arguments(&target.args);
        let (args, one) = ([self.int(target.node as i64), hash, self.int(sign)], self.int(1));
        self.routine(services::POSTPONE, args);
        self.count_up(self.sink().tally.deferred, one);
        self.try_postponed(MOST_POSTPONED);
        let best = self.get(&self.sink().tally.best.clone());
        self.decide(&best);
        self.jump(after);
        self.enter(known);
        self.read_cell(cell, mark)
    }
}
