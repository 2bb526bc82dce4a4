//! How a kernel's code reaches its machine, and how it stops.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use gunbai_game::kernel::{Arithmetic, Reason};

use super::sink::Sink;
use crate::kernel::machine::{Assumptions, Machine, Stop};
use crate::kernel::services::{self, Routine};
use crate::native::builder::Builder;

impl<'a> Builder<'a> {
    pub fn sink(&self) -> &Sink<'a> {
        self.kernel.as_ref().expect("a kernel is being translated")
    }

    pub fn sink_mut(&mut self) -> &mut Sink<'a> {
        self.kernel.as_mut().expect("a kernel is being translated")
    }

    pub fn assumed(&self) -> &Assumptions {
        &self.sink().machine.assumed
    }

    pub fn kind_of_value(&self) -> Arithmetic {
        self.sink().machine.job.arithmetic
    }

    pub fn machine(&mut self) -> Value {
        let address = std::ptr::from_mut(self.sink_mut().machine).expose_provenance();
        self.int(address as i64)
    }

    pub fn register(&mut self, offset: usize) -> Value {
        let machine = self.machine();
        self.load(machine, offset)
    }

    pub fn set_register(&mut self, offset: usize, value: Value) {
        let machine = self.machine();
        self.store(value, machine, offset);
    }

    pub fn set_arguments(&mut self, args: &[Value]) {
        for (at, &arg) in args.iter().enumerate() {
            self.set_register(offset_of!(Machine, arguments) + 8 * at, arg);
        }
    }

    pub fn routine<const N: usize>(&mut self, routine: Routine<N>, args: [Value; N]) -> Value {
        let machine = self.machine();
        self.call_address(routine.0, &[&[machine], &args[..]].concat())
    }

    /// Returns if the routine just called has stopped the machine.
    pub fn pass_on_stop(&mut self) {
        let (is_stopped, exit) =
            (self.register(offset_of!(Machine, is_stopped)), self.exit_numbered(0));
        self.leave_if(is_stopped, exit);
    }

    pub fn stop_if(&mut self, condition: Value, stop: Stop) {
        let exit = self.exit(stop, None);
        self.leave_if(condition, exit);
    }

    /// Stops unless `value` is at most `most`, as unsigned words.
    pub fn stop_above(&mut self, value: Value, most: u64, stop: Stop) {
        let known = self.interval(value);
        if most < u64::MAX && !(known.low >= 0 && known.high as u64 <= most) {
            let is_above = self.ir.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, value, most as i64);
            self.stop_if(is_above, stop);
        }
    }

    /// The code that follows is not live.
    pub fn decline(&mut self, reason: Reason, line: u32) {
        let exit = self.exit(Stop::Declined(reason), Some(line));
        self.jump(exit);
    }

    /// The code that follows stays live, even if the condition is a constant.
    pub fn leave_if(&mut self, condition: Value, exit: Block) {
        let after = self.ir.create_block();
        self.branch_on(condition, exit, after);
        self.enter(after);
    }

    pub fn exit(&mut self, stop: Stop, line: Option<u32>) -> Block {
        // In a sweep these may befall a position that play never reaches.
        let is_local = matches!(
            stop,
            Stop::Fault
                | Stop::Outside
                | Stop::Declined(
                    Reason::Fraction | Reason::LongFraction | Reason::NoResidue | Reason::Endless
                )
        );
        if is_local && self.assumed().sweep.is_some() {
            return self.sink().done;
        }
        let exits = &mut self.sink_mut().machine.exits;
        let index = exits.iter().position(|&exit| exit == (stop, line)).unwrap_or_else(|| {
            exits.push((stop, line));
            exits.len() - 1
        });
        self.exit_numbered(index + 1)
    }

    pub fn exit_numbered(&mut self, number: usize) -> Block {
        let known = self.sink().exits.iter().find(|(other, _)| *other == number);
        known.map(|&(_, block)| block).unwrap_or_else(|| {
            let block = self.ir.create_block();
            self.ir.set_cold_block(block);
            self.sink_mut().exits.push((number, block));
            block
        })
    }

    /// Fills in the exits, after all the rest.
    pub fn finish_exits(&mut self) {
        let (number, [tidy, abandon]) =
            (self.ir.declare_var(I64), [(); 2].map(|()| self.ir.create_block()));
        [tidy, abandon].into_iter().for_each(|block| self.ir.set_cold_block(block));
        for (exit, block) in std::mem::take(&mut self.sink_mut().exits) {
            if self.enter(block) {
                let value = self.int(exit as i64);
                self.ir.def_var(number, value);
                // A fault can leave a list half assigned, and so its objects go only with the heap.
                let stop = exit.checked_sub(1).map(|at| self.sink().machine.exits[at].0);
                self.jump(if stop.is_none_or(|stop| stop == Stop::Fault) { abandon } else { tidy });
            }
        }
        if self.enter(tidy) {
            self.release_owners();
            self.jump(abandon);
        }
        if self.enter(abandon) {
            let Sink { node, cell, ref args, .. } = *self.sink();
            self.set_arguments(&args.clone());
            let args = [self.int(node as i64), cell, self.ir.use_var(number)];
            let nothing = self.routine(services::ABANDON, args);
            self.ir.ins().return_(&[nothing]);
        }
    }
}
