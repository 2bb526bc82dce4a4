//! Calling compiled code, on a stack that is large enough.

use gunbai_game::Error;
use gunbai_game::platform::remaining_stack;
use gunbai_game::record::Records;

use crate::code::{Code, Entry};
use crate::runtime::{Context, Fault};
use crate::source::{Diagnostic, Sources};
use crate::stack::Stack;

/// Left for the runtime's own calls, below the deepest recursive helper.
const STACK_MARGIN_BYTES: usize = 512 << 10;
pub const RECURSION_STACK_BYTES: usize = 32 << 20;

/// An entry of `code`, whose spans point into `sources`.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub code: &'a Code,
    pub entry: Entry,
    pub sources: &'a Sources,
    pub has_recursion: bool,
}

impl Callee<'_> {
    #[inline(always)]
    pub fn call(
        self,
        context: &mut Context,
        position: &[i64],
        records: &mut Records,
    ) -> Result<i64, Error> {
        let result = self.call_once(context, position, records);
        if context.failed == 0 { Ok(result) } else { self.recover(context, position, records) }
    }

    #[expect(unsafe_code)]
    #[inline(always)]
    fn call_once(self, context: &mut Context, position: &[i64], records: &mut Records) -> i64 {
        if self.has_recursion {
            measure_stack(context);
        }
        // SAFETY: the entry is from this code, and `Instance::expand` checks a position's width.
        // Globals are set in the file's order and use only those above them, and states and
        // questions run only once an instance is ready.
        unsafe { self.code.call(self.entry, context, position, records) }
    }

    /// Reports a failed call. Rules have no effects, so one that ran out of stack is simply run
    /// again on a larger one, for as long as memory allows.
    #[cold]
    fn recover(
        self,
        context: &mut Context,
        position: &[i64],
        records: &mut Records,
    ) -> Result<i64, Error> {
        let left = remaining_stack();
        let mut stack_bytes = RECURSION_STACK_BYTES.max(left.saturating_mul(4));
        loop {
            let Records { keeps_ranges, merges_chances, .. } = *records;
            *records = Records { keeps_ranges, merges_chances, ..Records::default() };
            match context.recover() {
                (Fault::Limit(limit), _) => return Err(limit.into()),
                (Fault::Rules(message, hint), site) => {
                    let hint = hint.map(Into::into);
                    return Err(self
                        .sources
                        .error(Diagnostic { hint, ..*Diagnostic::at(site, message) }));
                }
                (Fault::Overflow(message), site) => {
                    let error = self.sources.explain(*Diagnostic::at(site, message));
                    return Err(Error::Overflow(error.into()));
                }
                (Fault::Stack, _) => context.heap.budget.make_room(stack_bytes)?,
            }
            let result =
                Stack::of(stack_bytes).run(|| self.call_once(context, position, records))?;
            if context.failed == 0 {
                return Ok(result);
            }
            stack_bytes *= 4;
        }
    }
}

#[inline(never)]
pub fn measure_stack(context: &mut Context) {
    let left = remaining_stack();
    context.stack_limit = std::ptr::from_ref(&left).addr() - left + STACK_MARGIN_BYTES;
}
