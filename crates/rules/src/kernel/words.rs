//! Positions and values as the game has them, and as a kernel's code does.

use super::driver::Kernel;
use super::host::Host;
use super::machine::Frame;
use super::numbers::{Words, reals};
use gunbai_game::Limit;
use gunbai_game::kernel::{Arithmetic, Number};

impl Kernel {
    /// The error of a pair of doubles is argued beside `native::kernel::numbers`. A ball's radius was
    /// itself rounded, in fewer than 10^12 steps.
    pub(super) fn number(&self, value: Words) -> Number {
        let ([low, high], machine) = (reals(value), &self.machine);
        match machine.job.arithmetic {
            Arithmetic::Ball => Number::Real { parts: [high, 0.0], error: 1.001 * low },
            Arithmetic::DoubleDouble => {
                let error =
                    16.0 * f64::EPSILON * f64::EPSILON * machine.largest * machine.roundings;
                Number::Real { parts: [high, low], error }
            }
            _ => Number::Int(value[0] as i64),
        }
    }

    /// A position's arguments as the code takes them, if they are within its bounds.
    #[inline]
    pub(super) fn encode<'b>(
        &self,
        host: &Host,
        node: usize,
        position: &[i64],
        buffer: &'b mut [i64; gunbai_game::MAX_WIDTH],
    ) -> Option<&'b [i64]> {
        let (assumed, given) = (&self.machine.assumed, host.arguments(position));
        for (at, (word, &arg)) in buffer.iter_mut().zip(given).enumerate() {
            *word = match assumed.packing.filter(|_| host.is_list(node / 2, at)) {
                Some(packing) => packing.pack(host.context.lists.list(arg as usize))?,
                None => arg,
            };
        }
        let args = &buffer[..given.len()];
        let is_in_ring =
            assumed.sweep.as_ref().filter(|order| order.node == node).is_none_or(|order| {
                let (rank, sign) = order.axes[0];
                (0..=order.reach)
                    .contains(&args[rank].saturating_sub(self.machine.row).saturating_mul(sign))
            });
        (is_in_ring && self.machine.nodes[node].as_ref()?.admits(args)).then_some(args)
    }

    pub(super) fn decode(&self, host: &mut Host, frame: &Frame) -> Result<Vec<i64>, Limit> {
        let (module, state) = (host.module(), frame.node / 2);
        let mut position = vec![0; module.width()];
        position[0] = state as i64;
        for (at, &arg) in frame.args().iter().enumerate() {
            position[module.first_argument() + at] =
                match self.machine.assumed.packing.filter(|_| host.is_list(state, at)) {
                    Some(packing) => {
                        let items: Vec<i64> = packing.unpack(arg).collect();
                        host.context.lists.number(&items, &self.machine.budget)? as i64
                    }
                    None => arg,
                };
        }
        Ok(position)
    }
}
