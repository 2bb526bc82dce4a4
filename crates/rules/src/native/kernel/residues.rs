//! Dividing residues, by Montgomery's reduction and a cache of inverses.

use crate::kernel::machine::{CACHED_INVERSES, Stop};
use crate::kernel::services;
use crate::native::builder::Builder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64, I128};
use cranelift_codegen::ir::{InstBuilder, Value};
use gunbai_game::kernel::Reason;

impl Builder<'_> {
    /// Takes the prime off a residue that is no less.
    pub fn below(&mut self, residue: Value, prime: u64) -> Value {
        let less = self.ir.ins().iadd_imm_s(residue, -(prime as i64));
        self.ir.ins().umin(residue, less)
    }

    pub fn doubled_width(&mut self, int: Value) -> Value {
        if self.assumed().residue_bits == 32 { int } else { self.ir.ins().uextend(I128, int) }
    }

    pub fn residue_over(&mut self, sum: Value, divisor: Value, prime: u64) -> Value {
        let (reduced, inverse) = (self.montgomery(sum, prime), self.scaled_inverse(divisor));
        let (reduced, inverse) = (self.doubled_width(reduced), self.doubled_width(inverse));
        let product = self.ir.ins().imul(reduced, inverse);
        let quotient = self.montgomery(product, prime);
        self.below(quotient, prime)
    }

    /// `product` over the radix, below twice the prime. The product must be below the prime times the radix.
    fn montgomery(&mut self, product: Value, prime: u64) -> Value {
        // Each of Newton's steps doubles the bits of the inverse that are right.
        let inverse =
            (0..5).fold(prime, |x, _| x.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(x))));
        let bits = self.assumed().residue_bits;
        let (half, whole) = if bits == 32 { (I32, I64) } else { (I64, I128) };
        let factor =
            self.ir.ins().iconst(half, (inverse.wrapping_neg() & u64::MAX >> (64 - bits)) as i64);
        let (low, prime) = (self.ir.ins().ireduce(half, product), self.int(prime as i64));
        let times = self.ir.ins().imul(low, factor);
        let (times, prime) = (self.ir.ins().uextend(whole, times), self.doubled_width(prime));
        let multiple = self.ir.ins().imul(times, prime);
        let sum = self.ir.ins().iadd(product, multiple);
        if bits == 32 { self.ir.ins().ushr_imm_u(sum, 32) } else { self.ir.ins().isplit(sum).1 }
    }

    fn scaled_inverse(&mut self, denominator: Value) -> Value {
        let none = Stop::Declined(Reason::NoResidue);
        if let Some(known) = self.constant(denominator).filter(|&known| known > 0) {
            let inverse = services::invert(self.sink_mut().machine, known as u64);
            if inverse != 0 {
                return self.int(inverse);
            }
        }
        let cache = self.sink_mut().machine.inverses.as_mut_ptr().expose_provenance();
        let index = self.ir.ins().band_imm_u(denominator, CACHED_INVERSES as i64 - 1);
        let offset = self.ir.ins().ishl_imm_u(index, 4);
        let entry = self.ir.ins().iadd_imm_s(offset, cache as i64);
        let (key, cached) = (self.load(entry, 0), self.load(entry, 8));
        let (inverse, is_other) =
            (self.variable(cached), self.ir.ins().icmp(IntCC::NotEqual, key, denominator));
        self.when_rarely(is_other, |this| {
            let found = this.routine(services::INVERT, [denominator]);
            let is_zero = this.ir.ins().icmp_imm_s(IntCC::Equal, found, 0);
            this.stop_if(is_zero, none);
            this.ir.def_var(inverse, found);
        });
        self.ir.use_var(inverse)
    }
}
