//! Calling compiled code, on a stack that is large enough.

use gunbai_game::Error;
use gunbai_game::record::Records;

use super::Program;
use crate::native::Entry;
use crate::runtime::Fault;
use crate::source::Diagnostic;

/// Left for the runtime's own calls, below the deepest recursive helper.
const STACK_MARGIN_BYTES: usize = 512 << 10;
const FIRST_LARGER_STACK_BYTES: usize = 32 << 20;

impl Program {
    #[inline(always)]
    pub(super) fn call(
        &mut self,
        entry: Entry,
        position: &[i64],
        records: &mut Records,
    ) -> Result<i64, Error> {
        let result = self.call_once(entry, position, records);
        if self.context.failed == 0 { Ok(result) } else { self.recover(entry, position, records) }
    }

    #[expect(unsafe_code)]
    #[inline(always)]
    fn call_once(&mut self, entry: Entry, position: &[i64], records: &mut Records) -> i64 {
        if self.has_recursion {
            self.measure_stack();
        }
        // SAFETY: every entry here is from `self.code`. `expand` checks a position's width. Globals
        // are set in the file's order and use only those above them, and the states and the
        // question run only when `is_ready`.
        unsafe { self.code.call(entry, &mut self.context, position, records) }
    }

    #[inline(never)]
    fn measure_stack(&mut self) {
        let left = stacker::remaining_stack().unwrap_or(0);
        self.context.stack_limit = std::ptr::from_ref(&left).addr() - left + STACK_MARGIN_BYTES;
    }

    /// Reports a failed call. Rules have no effects, so one that ran out of stack is simply run
    /// again on a larger one, for as long as memory allows.
    #[cold]
    fn recover(
        &mut self,
        entry: Entry,
        position: &[i64],
        records: &mut Records,
    ) -> Result<i64, Error> {
        let mut stack_bytes = FIRST_LARGER_STACK_BYTES;
        loop {
            *records = Records::default();
            match self.context.recover() {
                (Fault::Limit(limit), _) => return Err(limit.into()),
                (Fault::Rules(message), site) => {
                    return Err(self.sources.error(*Diagnostic::at(site, message)));
                }
                (Fault::Overflow(message), site) => {
                    let error = self.sources.explain(*Diagnostic::at(site, message));
                    return Err(Error::Overflow(error.into()));
                }
                (Fault::Stack, _) => self.context.heap.budget.make_room(stack_bytes)?,
            }
            let result = stacker::grow(stack_bytes, || self.call_once(entry, position, records));
            if self.context.failed == 0 {
                return Ok(result);
            }
            stack_bytes *= 4;
        }
    }
}
