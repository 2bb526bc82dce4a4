//! How a function fails. Nothing unwinds: it sets the context's flag and returns, and so does each caller.
//! The objects that they held are then freed with the heap.
//!
//! Most operations can fail, so a function's failures share a few blocks. Calls of their own would be
//! most of what there is to compile.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Value};

use gunbai_game::Limit;

use super::builder::{Builder, Failures};
use crate::kernel::machine::Stop;
use crate::runtime::{Context, Trap, table};
use crate::source::Span;

/// Cranelift's time grows with the square of the jumps to one block.
const MOST_SHARING: usize = 32;

impl Builder<'_> {
    /// Returns if the call just made has failed.
    pub fn propagate(&mut self, span: Span) {
        let failed = self.field(offset_of!(Context, failed));
        if self.kernel.is_some() {
            let exit = self.exit_numbered(0);
            return self.leave_if(failed, exit);
        }
        self.when_rarely(failed, |this| {
            let site = this.int(span.word());
            this.leave_by(|failures| &mut failures.passing_on, &[site]);
        });
    }

    pub fn trap_if(&mut self, condition: Value, trap: Trap, details: &[Value], span: Span) {
        match self.kernel {
            Some(_) => self.stop_if(condition, stop_for(trap)),
            None => self.when_rarely(condition, |this| this.trap(trap, details, span)),
        }
    }

    pub fn trap(&mut self, trap: Trap, details: &[Value], span: Span) {
        if self.kernel.is_some() {
            let exit = self.exit(stop_for(trap), None);
            return self.jump(exit);
        }
        let (site, mut args) = (self.int(span.word()), [self.int(trap as i64); 4]);
        args[0] = site;
        args[2..2 + details.len()].copy_from_slice(details);
        self.leave_by(|failures| &mut failures.trapping, &args);
    }

    /// Stops if time or memory has run out. Every loop and every helper does this.
    pub fn poll(&mut self) {
        let address = self.field(offset_of!(Context, stop_flag));
        let is_stopped = self.ir.ins().atomic_load(I8, MemFlagsData::trusted(), address);
        self.trap_if(is_stopped, Trap::Stopped, &[], self.frame.function.span);
        if self.linker.is_metered {
            let left = self.field(offset_of!(Context, polls_left));
            let left = self.ir.ins().iadd_imm_s(left, -1);
            self.store(left, self.context, offset_of!(Context, polls_left));
            let is_spent = self.ir.ins().ushr_imm_u(left, 63);
            self.trap_if(is_spent, Trap::Stopped, &[], self.frame.function.span);
        }
    }

    /// Fills in the shared blocks, after all the rest.
    pub fn finish_failures(&mut self) {
        let Failures { passing_on, trapping } = std::mem::take(&mut self.failures);
        for (block, _) in passing_on.into_iter().chain(trapping) {
            self.ir.switch_to_block(block);
            self.ir.set_cold_block(block);
            let params = self.ir.block_params(block).to_vec();
            if let [_, trap, a, b] = params[..] {
                self.service(table::TRAP, [trap, a, b]);
            }
            let nothing = self.service(table::BLAME, [params[0]]);
            self.ir.ins().return_(&[nothing]);
        }
    }

    fn leave_by(&mut self, pick: fn(&mut Failures) -> &mut Vec<(Block, usize)>, args: &[Value]) {
        let blocks = pick(&mut self.failures);
        let (block, jumps) =
            blocks.pop_if(|(_, jumps)| *jumps < MOST_SHARING).unwrap_or_else(|| {
                let block = self.ir.create_block();
                args.iter().for_each(|_| _ = self.ir.append_block_param(block, I64));
                (block, 0)
            });
        blocks.push((block, jumps + 1));
        let args: Vec<BlockArg> = args.iter().map(|&arg| arg.into()).collect();
        self.ir.ins().jump(block, &args);
        self.is_live = false;
    }
}

/// A kernel only notes that the rules are at fault. The ordinary code then says how.
fn stop_for(trap: Trap) -> Stop {
    if let Trap::Stopped = trap { Stop::Limit(Limit::Time) } else { Stop::Fault }
}
