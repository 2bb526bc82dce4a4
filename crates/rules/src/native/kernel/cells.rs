//! Values in memory: in the cells of a table, and on their way to the runtime.

use super::numbers::types;
use super::sink::Number;
use crate::analysis::Interval;
use crate::kernel::machine::Stop;
use crate::kernel::numbers::{FLOOR, OPEN};
use crate::native::builder::Builder;
use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use gunbai_game::kernel::{Arithmetic, Reason};

impl Builder<'_> {
    /// The value in a cell, whose first word is `mark`.
    pub fn read_cell(&mut self, cell: Value, mark: Value) -> Number {
        let format = self.assumed().format;
        let value = match format.arithmetic {
            Arithmetic::Ball | Arithmetic::DoubleDouble => return self.load_number(cell, 0),
            _ => self.ir.ins().iadd_imm_s(mark, format.bias().wrapping_neg() as i64),
        };
        let most = match format.arithmetic {
            Arithmetic::Grundy => self.assumed().mex_bound as i64 - 1,
            Arithmetic::Winner => 1,
            Arithmetic::Residue(prime) => prime as i64 - 1,
            _ => (format.bias() - 1) as i64,
        };
        let least = (OPEN + 1).wrapping_sub(format.bias()) as i64;
        vec![self.bounded(value, Interval::new(least, most))]
    }

    /// Stores the position's value, which must have been rounded.
    pub fn write_cell(&mut self, number: Number) {
        let (format, cell, widest) =
            (self.assumed().format, self.sink().cell, self.sink().machine.job.widest);
        match format.arithmetic {
            Arithmetic::Ball if widest.is_finite() => {
                let (radius, most) =
                    (self.ir.ins().extractlane(number[0], 0), self.ir.ins().f64const(widest));
                let is_wide = self.ir.ins().fcmp(FloatCC::GreaterThan, radius, most);
                self.stop_if(is_wide, Stop::Declined(Reason::Rounding));
            }
            Arithmetic::Ball => {}
            Arithmetic::DoubleDouble => {
                // A low part of zero would look like a mark.
                let (bits, floor) = (
                    self.ir.ins().bitcast(I64, MemFlagsData::new(), number[0]),
                    self.int(FLOOR.to_bits() as i64),
                );
                let first = self.ir.ins().umax(bits, floor);
                self.store_mark(first, cell);
                return self.store_unaligned(F64, number[1], cell, 8);
            }
            _ => {
                if format.arithmetic == Arithmetic::Integer {
                    let above_marks =
                        self.ir.ins().iadd_imm_s(number[0], (format.bias() - OPEN - 1) as i64);
                    let most = u64::MAX >> (64 - 8 * format.mark_bytes());
                    self.stop_above(above_marks, most - OPEN - 1, Stop::Narrow);
                }
                let mark = self.ir.ins().iadd_imm_s(number[0], format.bias() as i64);
                return self.store_mark(mark, cell);
            }
        }
        self.store_number(&number, cell, 0);
    }

    /// As the runtime's [`Words`](crate::kernel::numbers::Words).
    pub fn store_number(&mut self, number: &[Value], address: Value, offset: usize) {
        for (at, (&ty, &part)) in types(self.kind_of_value()).iter().zip(number).enumerate() {
            self.store_unaligned(ty, part, address, offset + 8 * at);
        }
    }

    pub fn load_number(&mut self, address: Value, offset: usize) -> Number {
        let types = types(self.kind_of_value()).iter().enumerate();
        types.map(|(at, &ty)| self.load_unaligned(ty, address, offset + 8 * at)).collect()
    }
}
