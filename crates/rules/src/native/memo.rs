//! Remembering a helper's last results, in a kernel. Helpers are pure, and a game tends to ask one about the
//! same few hands or boards in every position.

use cranelift_codegen::ir::{InstBuilder, Value};

use super::builder::Builder;
use crate::analysis::is_worth_remembering;
use crate::kernel::table::GOLDEN_RATIO;
use crate::types::Type;

const ENTRY_BITS: i64 = 15;

impl Builder<'_> {
    pub fn is_worth_remembering(&self, helper: usize, result: &Type) -> bool {
        self.linker.knows_input && is_worth_remembering(&self.module.helpers[helper], result)
    }

    /// `call` runs only if the result for `args` is not in the cache. An entry is a flag, the result and then
    /// the arguments.
    pub fn remembered(
        &mut self,
        helper: usize,
        args: &[Value],
        call: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let words = 2 + args.len();
        let cache =
            self.linker.caches.entry(helper).or_insert_with(|| vec![0; words << ENTRY_BITS]);
        let (address, mut hash) = (cache.as_mut_ptr().expose_provenance(), self.int(0));
        for &arg in args {
            let turned = self.ir.ins().rotl_imm_u(hash, 32);
            let mixed = self.ir.ins().bxor(turned, arg);
            hash = self.ir.ins().imul_imm_s(mixed, GOLDEN_RATIO as i64);
        }
        let index = self.ir.ins().ushr_imm_u(hash, 64 - ENTRY_BITS);
        let offset = self.ir.ins().imul_imm_u(index, 8 * words as i64);
        let (entry, one) = (self.ir.ins().iadd_imm_s(offset, address as i64), self.int(1));
        let key: Vec<(usize, Value)> =
            [(0, one)].into_iter().chain((16..).step_by(8).zip(args.iter().copied())).collect();
        let mut differences = self.int(0);
        for &(offset, word) in &key {
            let stored = self.load(entry, offset);
            let difference = self.ir.ins().bxor(stored, word);
            differences = self.ir.ins().bor(differences, difference);
        }
        let cached = self.load(entry, 8);
        let result = self.variable(cached);
        self.when_rarely(differences, |this| {
            let fresh = call(this);
            key.iter()
                .chain(&[(8, fresh)])
                .for_each(|&(offset, word)| this.store(word, entry, offset));
            this.ir.def_var(result, fresh);
        });
        self.ir.use_var(result)
    }
}
