//! The functions of a kernel: one for each node or, in a sweep, one for a run of its positions.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_module::FuncId;
use gunbai_game::Error;

use super::sink::{Sink, Uses};
use crate::analysis::{has_statement, may_withdraw};
use crate::ir::{Function, Module, Stmt};
use crate::kernel::machine::{Machine, Stop};
use crate::kernel::numbers::OPEN;
use crate::kernel::services;
use crate::native::builder::{Builder, build};
use crate::native::linker::Linker;
use crate::runtime::Context;

/// In instructions. It takes some milliseconds to compile.
const LONGEST_UNROLLED: usize = 6000;

/// Defines the function of each node, and gives them all.
pub fn define(
    linker: &mut Linker,
    module: &Module,
    runtime: &mut Context,
    machine: &mut Machine,
    long_range: i64,
) -> Result<Vec<Option<FuncId>>, Error> {
    // Each takes its cell, its arguments, and the turn or the end of its run.
    let words = |node: usize| 2 + module.states[node / 2].params.len();
    let nodes = machine.nodes.iter().enumerate();
    let ids: Vec<_> =
        nodes.map(|(node, own)| own.as_ref().map(|_| linker.declare(words(node)))).collect();
    machine.exits.clear();
    for (node, id) in ids.iter().enumerate().filter_map(|(node, id)| Some((node, (*id)?))) {
        let (state, context) =
            (&module.states[node / 2], std::ptr::from_mut(runtime).expose_provenance());
        let uses = uses(state, machine);
        let mut translate = |denominator, unrolls_until| {
            let (mut multiple, mut scorers) = (None, Vec::new());
            let unit = build(linker, module, runtime, state, words(node), |builder, params, _| {
                builder.context = builder.int(context as i64);
                let (tally, spills) = (builder.declare_tally(machine), builder.stack_slot(96));
                let [settle, done] = [(); 2].map(|()| builder.ir.create_block());
                let (cell, turn, args) =
                    (params[0], params[params.len() - 1], params[1..params.len() - 1].to_vec());
                builder.kernel = Some(Sink {
                    machine,
                    ids: &ids,
                    long_range,
                    node,
                    state,
                    uses,
                    args,
                    cell,
                    turn,
                    visit: cell,
                    tally,
                    marks: None,
                    spills,
                    settle,
                    done,
                    exits: Vec::new(),
                    is_dry: false,
                    denominator,
                    multiple: Some(1),
                    may_repeat: false,
                    pending: Vec::new(),
                    scorers: Vec::new(),
                });
                builder.unrolls_until = unrolls_until;
                builder.kernel_function();
                (multiple, scorers) =
                    (builder.sink().multiple, std::mem::take(&mut builder.sink_mut().scorers));
            });
            unit.map(|unit| ((unit, scorers), multiple))
        };
        // Only translating tells how long the unrolled code is, and which denominators are constants. It is
        // quick beside compiling.
        let (mut unrolls_until, mut translated) =
            (LONGEST_UNROLLED, translate(None, LONGEST_UNROLLED)?);
        if translated.0.0.func.dfg.num_insts() > LONGEST_UNROLLED {
            (unrolls_until, translated) = (0, translate(None, 0)?);
        }
        let (unit, scorers) = match translated {
            (_, multiple @ Some(_)) if uses.chances => {
                translate(multiple, if unrolls_until > 0 { usize::MAX } else { 0 })?.0
            }
            (unit, _) => unit,
        };
        linker.define(id, unit, &runtime.heap.budget)?;
        for (id, offer) in scorers {
            let unit = build(linker, module, runtime, state, 2, |builder, params, _| {
                builder.score_target(&offer, params[1])
            })?;
            linker.define(id, unit, &runtime.heap.budget)?;
        }
    }
    Ok(ids)
}

fn uses(state: &Function, machine: &Machine) -> Uses {
    let has = |test: fn(&Stmt) -> bool| has_statement(&state.body, test);
    let has_weights = !machine.job.arithmetic.is_impartial()
        && machine.job.arithmetic != gunbai_game::kernel::Arithmetic::Integer;
    Uses {
        chances: has_weights
            && has(|statement| matches!(statement, Stmt::Offer(offer) if offer.kind.is_chance())),
        decisions: has(
            |statement| matches!(statement, Stmt::Offer(offer) if !offer.kind.is_chance()),
        ),
        own_score: machine.job.counts_scores
            && has(|statement| matches!(statement, Stmt::Score(_))),
    }
}

impl Builder<'_> {
    fn kernel_function(&mut self) {
        let Sink { node, cell, done, .. } = *self.sink();
        let bounds = self.node(node).bounds.clone();
        for (arg, &bounds) in self.sink().args.clone().into_iter().zip(&bounds) {
            self.bounded(arg, bounds);
        }
        match self.assumed().sweep.clone().filter(|order| order.node == node) {
            None => {
                self.begin(cell);
                self.position();
                self.enter(done);
            }
            Some(order) => {
                let (axis, sign) = order.axes[order.axes.len() - 1];
                let (counter, last) = (self.variable(self.sink().args[axis]), self.sink().turn);

                let header = self.loop_header();
                let current = self.ir.use_var(counter);
                self.sink_mut().args[axis] = self.bounded(current, bounds[axis]);
                self.sink_mut().cell = self.own_slot();
                self.position();
                if self.enter(done) {
                    let (again, after) = (self.ir.create_block(), self.ir.create_block());
                    let is_last = self.ir.ins().icmp(IntCC::Equal, current, last);
                    self.fork(is_last, after, again);
                    self.enter(again);
                    let next = self.ir.ins().iadd_imm_s(current, -sign);
                    self.ir.def_var(counter, next);
                    self.jump(header);
                    self.ir.seal_block(header);
                    self.enter(after);
                }
            }
        }
        if self.is_live {
            self.release_owners();
            let nothing = self.int(0);
            self.ir.ins().return_(&[nothing]);
            self.is_live = false;
        }
        self.finish_exits();
    }

    /// Checks the stack and the limits, and marks the cell as open.
    fn begin(&mut self, cell: Value) {
        let fuel = self.register(offset_of!(Machine, fuel));
        let fuel = self.ir.ins().iadd_imm_s(fuel, -1);
        self.set_register(offset_of!(Machine, fuel), fuel);
        let is_spent = self.ir.ins().icmp_imm_s(IntCC::SignedLessThanOrEqual, fuel, 0);
        self.when_rarely(is_spent, |this| {
            this.routine(services::REVIEW, []);
            this.pass_on_stop();
        });
        if self.assumed().has_cycles {
            let visits = self.register(offset_of!(Machine, visits));
            let visit = self.ir.ins().iadd_imm_s(visits, 1);
            self.set_register(offset_of!(Machine, visits), visit);
            self.store_unaligned(I64, visit, cell, 8);
            self.sink_mut().visit = visit;
        }
        if self.node(self.sink().node).kept.is_some() {
            let (top, limit) = (
                self.ir.ins().get_stack_pointer(I64),
                self.register(offset_of!(Machine, stack_limit)),
            );
            let is_deep = self.ir.ins().icmp(IntCC::UnsignedLessThan, top, limit);
            self.stop_if(is_deep, Stop::Deep);
            let open = self.int(OPEN as i64);
            self.store_mark(open, cell);
        }
    }

    /// The body of the state, up to the storing of its value.
    fn position(&mut self) {
        let Sink { state, settle, .. } = *self.sink();
        // No option may be solved that an ending goes on to withdraw, so a first pass looks for one.
        for is_dry in [true, false].into_iter().skip(usize::from(!may_withdraw(state))) {
            if self.is_live {
                self.sink_mut().is_dry = is_dry;
                (0..state.params.len()).for_each(|local| self.bind_parameter(local));
                self.reset_tally();
                self.statements(&state.body);
            }
        }
        self.jump(settle);
        if self.enter(settle) {
            self.settle();
        }
    }
}
