//! The kernels of an instance, one for each kind of value.

use gunbai_game::Method;
use gunbai_game::kernel::{Arithmetic, Halt, Job, Number, Reason};

use super::Instance;
use crate::code::Engine;
use crate::kernel::{Host, Kernel, Tuning, describe};
use crate::size::is_too_long_for_kernel;

impl Instance {
    /// Sets the sizes at which later kernels change their ways.
    pub fn tune(&mut self, tuning: Tuning) {
        self.tuning = tuning;
    }

    pub(super) fn by_kernel(
        &mut self,
        job: &Job,
        position: &[i64],
        is_second: bool,
    ) -> Result<Number, Halt> {
        assert!(self.is_ready && position.len() == self.width, "no input yet, or not a position");
        if self.compiled.code.engine() == Engine::Interpreter {
            self.context
                .heap
                .budget
                .note(Method::Kernel, false, || Reason::Interpreted.to_string());
            return Err(Halt::Declined(Reason::Interpreted, None));
        }

        let at = self
            .kernels
            .iter_mut()
            .position(|kernel| kernel.machine.job == *job || kernel.pins_anew(job));
        if let Some(at) = at {
            let host = Host { compiled: &self.compiled, context: &mut self.context };
            match (self.kernels[at].known(&host, position, is_second), self.kernels[at].refusal) {
                (Some(known), _) => return Ok(known),
                (None, Some((reason, line))) => return Err(Halt::Declined(reason, line)),
                (None, None) => {}
            }
        }

        let mut host = Host { compiled: &self.compiled, context: &mut self.context };
        let (module, budget) = (host.module(), host.context.heap.budget.clone());
        let decline = |reason: Reason, line: Option<u32>| {
            let place = line.map(|line| format!(", on line {line}")).unwrap_or_default();
            budget
                .note(Method::Kernel, false, || format!("for {}, {reason}{place}", job.arithmetic));
            Halt::Declined(reason, line)
        };
        let at = match at {
            Some(at) => at,
            None if is_too_long_for_kernel(module, &self.compiled.reached_states()) => {
                return Err(decline(Reason::LongRules, None));
            }
            None => {
                // Many test cases share one kernel, in which the input is then no constant.
                let knows_input = self.cases_read <= 1 || !self.compiled.rules_read_input;
                let kind = |job: &Job| {
                    (
                        std::mem::discriminant(&job.arithmetic),
                        job.is_exhaustive,
                        job.pinned.is_some(),
                    )
                };
                self.kernels.retain(|kernel| kind(&kernel.machine.job) != kind(job));
                self.kernels.push(Kernel::new(&host, job, knows_input, self.tuning));
                self.kernels.len() - 1
            }
        };
        let kernel = &mut self.kernels[at];
        let value = kernel.evaluate(&mut host, position, is_second);
        match value {
            Ok(_) => budget.note(Method::Kernel, true, || describe(module, &kernel.machine)),
            Err(Halt::Declined(reason, line)) => {
                // Large tables go, since the next method may need the memory. Small code may serve the next case.
                if !kernel.forget() {
                    *kernel = Kernel::new(&host, job, false, self.tuning);
                }
                kernel.refusal = Some((reason, line));
                decline(reason, line);
            }
            Err(Halt::Fault(_)) => drop(decline(Reason::Fault, None)),
            // Its tables may be half moved.
            Err(Halt::Limit(..)) => {
                let kernel = self.kernels.remove(at);
                budget.note(Method::Kernel, true, || describe(module, &kernel.machine));
            }
        }
        value
    }

    pub(super) fn forget_values(&mut self, arithmetic: Arithmetic) {
        self.kernels
            .retain_mut(|kernel| kernel.machine.job.arithmetic != arithmetic || kernel.forget());
    }
}
