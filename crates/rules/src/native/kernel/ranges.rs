//! Long affine loops. They run a stretch at a time as for offers, and the runtime folds each range.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use gunbai_game::kernel::Reason;

use super::options::{Outcome, Share};
use super::sink::{Fraction, Kept, Pending};
use crate::analysis::{Node, any_node, score_of_target};
use crate::ir::{ExprKind, Offer, Op, Stmt};
use crate::kernel::blocks::Range;
use crate::kernel::machine::{Machine, Stop};
use crate::kernel::services;
use crate::native::builder::{Binding, Builder};

/// Whether each offer in a loop leads to one position, or to an ending.
pub fn has_single_targets(body: &[Stmt]) -> bool {
    fn is_single(target: &[Stmt]) -> bool {
        match target {
            [Stmt::If(_, then, otherwise)] => is_single(then) && is_single(otherwise),
            _ => matches!(target, [] | [Stmt::Part(..) | Stmt::Finish(_)]),
        }
    }
    !any_node(
        body,
        &mut |node| matches!(node, Node::Stmt(Stmt::Offer(offer)) if !is_single(&offer.target)),
    )
}

impl Builder<'_> {
    /// Stops if a loop that could be a range has this many more iterations, and is not compiled as one.
    pub fn refuse_long_range(&mut self, more: Value, body: &[Stmt]) {
        let (least, mut line) = (self.sink().long_range - 1, None);
        if !self.interval(more).is_within(0, least - 1) {
            any_node(body, &mut |node| {
                line =
                    if let Node::Stmt(Stmt::Offer(offer)) = node { Some(offer.line) } else { None };
                line.is_some()
            });
            let is_long = self.ir.ins().icmp_imm_s(IntCC::UnsignedGreaterThanOrEqual, more, least);
            let exit = self.exit(Stop::LongRange, line);
            self.leave_if(is_long, exit);
        }
    }

    /// The address of a function, which is yet to be defined, for an offer's [score of its target](score_of_target).
    pub fn scorer(&mut self, offer: &Offer) -> Value {
        let id = self.linker.declare(2);
        self.sink_mut().scorers.push((id, offer.clone()));
        let function = self.linker.import(id, self.ir.func);
        self.ir.ins().func_addr(I64, function)
    }

    /// The body of that function. It takes the context, and the address of the target's arguments.
    pub fn score_target(&mut self, offer: &Offer, target: Value) {
        let (score, args) = score_of_target(offer).expect("it has a scorer");
        for (at, arg) in args.iter().enumerate() {
            if let ExprKind::Local(local) = arg.kind
                && !arg.ty.is_object()
            {
                let value = self.load(target, 8 * at);
                self.frame.bindings[local] = Some(Binding::Fixed(value.into()));
            }
        }
        let score = self.expr(score).bits;
        self.release_owners();
        self.ir.ins().return_(&[score]);
    }

    fn kept(&mut self, value: Value) -> Kept {
        self.constant(value).map_or_else(|| Kept::Variable(self.variable(value)), Kept::Constant)
    }

    fn recalled(&mut self, kept: Kept) -> Value {
        match kept {
            Kept::Constant(known) => self.int(known),
            Kept::Variable(variable) => self.ir.use_var(variable),
        }
    }

    /// Notes an option of the stretch's first iteration.
    pub fn await_range(&mut self, outcome: Outcome, share: Share) {
        let (zero, one) = (self.int(0), self.int(1));
        let flips = share.chance.is_none() && self.minimises();
        let Fraction { numerator, denominator } =
            share.addend.unwrap_or(Fraction { numerator: zero, denominator: one });
        let [score, slope] = [numerator, share.slope.unwrap_or(zero)].map(|int| match flips {
            true => self.checked(Op::Subtract, zero, int, Reason::Overflow),
            false => int,
        });
        let mut fields = vec![
            (offset_of!(Range, is_sum), self.int(share.chance.is_some().into())),
            (offset_of!(Range, sign), self.int(if flips { -share.sign } else { share.sign })),
            (offset_of!(Range, score), score),
            (offset_of!(Range, slope), slope),
            (offset_of!(Range, denominator), denominator),
            (offset_of!(Range, scorer), share.scorer.unwrap_or(zero)),
        ];
        if share.scorer.is_some() {
            fields.extend([
                (offset_of!(Range, context), self.context),
                (offset_of!(Range, scorer_sign), self.int(share.sign)),
            ]);
        }
        let (node, mut own) = match outcome {
            Outcome::Worth(worth) => {
                fields.push((offset_of!(Range, ending), self.int(worth)));
                (-1, zero)
            }
            Outcome::Position(target, slopes) => {
                if !self.sink().is_dry && !self.admit(&target) {
                    return;
                }
                for (at, (&arg, slope)) in target.args.iter().zip(slopes).enumerate() {
                    fields.extend([
                        (offset_of!(Range, first) + 8 * at, arg),
                        (offset_of!(Range, step) + 8 * at, slope),
                    ]);
                }
                (target.node as i64, self.sink().cell)
            }
        };
        match share.may_repeat && node == self.sink().node as i64 {
            true => self.sink_mut().may_repeat = true,
            false => own = zero,
        }
        fields.extend([(offset_of!(Range, node), self.int(node)), (offset_of!(Range, own), own)]);
        let fields = fields.into_iter().map(|(offset, value)| (offset, self.kept(value))).collect();
        let chance =
            share.chance.map(|chance| [self.kept(chance.numerator), self.kept(chance.denominator)]);
        let is_reached = self.ir.declare_var(I64);
        self.ir.def_var(is_reached, one);
        self.sink_mut().pending.push(Pending { is_reached, fields, chance });
    }

    /// Folds in the ranges that a stretch of `count` iterations has reached.
    pub fn fold_ranges(&mut self, count: Value) {
        let all = std::mem::take(&mut self.sink_mut().pending);
        for pending in &all {
            let (is_reached, zero) = (self.ir.use_var(pending.is_reached), self.int(0));
            self.ir.def_var(pending.is_reached, zero);
            self.when(is_reached, |this| this.fold_range(pending, count));
        }
        self.sink_mut().pending = all;
    }

    fn fold_range(&mut self, Pending { fields, chance, .. }: &Pending, count: Value) {
        let weight = chance.map(|parts| {
            let [numerator, denominator] = parts.map(|part| self.recalled(part));
            let weight = self.commensurate(Fraction { numerator, denominator });
            let all = self.checked(Op::Multiply, weight, count, Reason::LongFraction);
            self.add_to_total(all);
            weight
        });
        if weight.is_none() {
            self.note_decision();
        }
        if self.sink().is_dry {
            return;
        }
        self.set_register(offset_of!(Machine, range.count), count);
        for &(offset, kept) in fields {
            let value = self.recalled(kept);
            self.set_register(offset_of!(Machine, range) + offset, value);
        }
        let repeats = self.routine(services::FOLD_RANGE, []);
        let (is_stopped, exit) =
            (self.register(offset_of!(Machine, is_stopped)), self.exit(Stop::Deep, None));
        self.leave_if(is_stopped, exit);
        let machine = self.machine();
        let term = self.load_number(machine, offset_of!(Machine, numbers));
        let Some(weight) = weight else { return self.decide(&term) };
        let unsolved = self.ir.ins().imul(weight, repeats);
        self.count_up(self.sink().tally.unsolved, unsolved);
        self.accumulate(weight, &term);
    }
}
