//! Running a kernel, and going on when one of its guards fails.
//!
//! At any stop the code unwinds, and every position that was open becomes unknown again. Tables can then
//! move, and the code can be replaced. What was solved stays, so the search soon gets back to where it was.

use std::collections::HashSet;

use gunbai_game::Limit;
use gunbai_game::kernel::{Halt, Job, Number, Reason};

use super::host::Host;
use super::machine::{Assumptions, FUEL, Machine, Stop};
use super::numbers::{FLOOR, Numbers, Words, reals, words};
use super::tables::Tables;
use super::tuning::Tuning;
use crate::analysis::{Rows, single_use_states};
use crate::native::Code;
use crate::stack::Stack;

/// Left below the deepest position, for its own frame and for the runtime.
const STACK_MARGIN_BYTES: usize = 1 << 20;
/// A search starts on a part of its stack, which the caller's own stack mostly has room for.
pub(super) const STACK_GROWTH: usize = 16;
const MOST_COMPILATIONS: usize = 200;
/// A line of play is taken for one that never ends if it is longer than this, and than a few times every
/// number of the game. Where bounds from a part of the game may do, far less is tried.
const LONG_PLAY: u64 = 1 << 21;
const LONGEST_PLAY: u64 = 1 << 27;

pub struct Kernel {
    pub machine: Box<Machine>,
    pub tables: Tables,
    /// `None` once it no longer fits the machine.
    pub(super) code: Option<Code>,
    compilations: usize,
    pub(super) may_sweep: bool,
    pub(super) stack_bytes: usize,
    /// Why it has declined, for good.
    pub refusal: Option<(Reason, Option<u32>)>,
}

#[expect(unsafe_code)]
// SAFETY: every pointer in it leads to memory or code that it owns, and is used only during a call.
unsafe impl Send for Kernel {}

/// A position that is to be solved from an empty stack.
#[derive(Clone)]
pub(super) struct Task {
    pub(super) position: Vec<i64>,
    pub(super) is_second: bool,
    /// How many positions lie before it in the line of play.
    pub(super) depth: u64,
}

impl Kernel {
    pub fn new(host: &Host, job: &Job, knows_input: bool, tuning: Tuning) -> Self {
        let (module, states) = (host.module(), host.compiled.reached_states());
        let mut tables = Tables::new(module.states.len(), tuning);
        let mut assumed = Assumptions::new(job.arithmetic, knows_input);
        if job.pinned.is_none() && job.is_exhaustive {
            tables.single_use = single_use_states(module, &states);
            assumed.rows =
                Rows::find(module, &states, &tables.single_use).filter(|_| job.may_forget);
        }
        let budget = host.context.heap.budget.clone();
        let machine = Box::new(Machine::new(job.clone(), assumed, module.states.len(), budget));
        Self {
            machine,
            tables,
            code: None,
            compilations: 0,
            stack_bytes: 0,
            may_sweep: job.may_forget,
            refusal: None,
        }
    }

    /// Takes up a job that differs only in what is pinned. Says whether it does.
    pub fn pins_anew(&mut self, job: &Job) -> bool {
        let machine = &mut *self.machine;
        let (Some(_), Some((_, value))) = (&machine.job.pinned, &job.pinned) else { return false };
        let is_alike = self.refusal.is_none()
            && machine.job == Job { pinned: machine.job.pinned.clone(), ..job.clone() };
        if is_alike {
            (machine.job, machine.largest) = (job.clone(), machine.largest.max(*value as f64));
            self.clear();
        }
        is_alike
    }

    fn clear(&mut self) {
        let machine = &mut *self.machine;
        let nodes = machine.nodes.iter_mut().flatten();
        nodes
            .flat_map(|node| node.kept.iter_mut().chain(&mut node.scratch))
            .for_each(|table| table.clear());
        (machine.blocks, machine.entered, machine.fuel, machine.has_met_win) =
            (Default::default(), 0, FUEL, 0);
        (machine.is_used, self.compilations) = (false, 0);
    }

    /// Drops the values. False if the tables are so large that a new kernel would be quicker.
    pub fn forget(&mut self) -> bool {
        let machine = &*self.machine;
        let tables =
            machine.nodes.iter().flatten().flat_map(|node| node.kept.iter().chain(&node.scratch));
        let is_small = tables.map(|table| table.size()).sum::<usize>()
            <= ((1 << 20) + 64 * machine.positions() as usize).min(8 << 20);
        // The last digits of a real value must not depend on earlier questions.
        if !is_small || machine.job.arithmetic.is_real() || machine.assumed.sweep.is_some() {
            return false;
        }
        if machine.is_used {
            self.clear();
        }
        self.refusal = None;
        true
    }

    /// The value of a position, if it has been kept.
    #[inline]
    pub fn known(&mut self, host: &Host, position: &[i64], is_second: bool) -> Option<Number> {
        let (node, format) =
            (2 * host.state_of(position) + usize::from(is_second), self.machine.assumed.format);
        let is_pinned =
            self.machine.job.pinned.as_ref().is_some_and(|(pinned, _)| pinned == position);
        let mut buffer = [0; _];
        let args = self.encode(host, node, position, &mut buffer).filter(|_| !is_pinned)?;
        let value = format.read(self.machine.node(node).kept.as_mut()?.payload(args, false)?)?;
        Some(self.number(value))
    }

    pub fn evaluate(
        &mut self,
        host: &mut Host,
        position: &[i64],
        is_second: bool,
    ) -> Result<Number, Halt> {
        self.machine.budget = host.context.heap.budget.clone();
        self.machine.is_used = true;
        self.stack_bytes = self.tables.tuning.stack_bytes / STACK_GROWTH;
        let mut work = vec![Task { position: position.to_vec(), is_second, depth: 0 }];
        let mut waiting = HashSet::new();
        loop {
            let stack = Stack::of(self.usable_stack() + STACK_MARGIN_BYTES);
            let value = stack.run(|| self.work_off(host, &mut work, &mut waiting));
            if let Some(value) = value.map_err(|limit| Halt::Limit(limit, position.to_vec()))?? {
                return Ok(self.number(value));
            }
        }
    }

    /// Gives the value of the first task, or `None` if it needs a larger stack. `waiting` has the other tasks.
    fn work_off(
        &mut self,
        host: &mut Host,
        work: &mut Vec<Task>,
        waiting: &mut HashSet<(Vec<i64>, bool)>,
    ) -> Result<Option<Words>, Halt> {
        let stack_bytes = self.usable_stack();
        while let Some(task) = work.last().filter(|_| self.usable_stack() == stack_bytes) {
            match self.attempt(host, task)? {
                Some(value) if work.len() == 1 => return Ok(Some(value)),
                Some(_) => {
                    _ = work.pop().map(|task| waiting.remove(&(task.position, task.is_second)))
                }
                None => {
                    for task in self.recover(host, task, &work[0])? {
                        if self.machine.budget.hold_states(self.machine.positions() + task.depth)
                            == Err(Limit::States)
                        {
                            return Err(Halt::Declined(Reason::Limit, None));
                        } else if task.depth > LONGEST_PLAY
                            || task.depth
                                > if self.machine.job.reserve.is_some() {
                                    LONG_PLAY / 16
                                } else {
                                    LONG_PLAY
                                }
                                && task.depth / 4
                                    > self.tables.scale(host).max(host.magnitude(&work[0].position))
                        {
                            return Err(Halt::Declined(Reason::Endless, None));
                        } else if !waiting.insert((task.position.clone(), task.is_second)) {
                            return Err(Halt::Declined(Reason::LargeCycle, None));
                        }
                        work.push(task);
                    }
                    if self.machine.assumed.sweep.is_some() {
                        work.truncate(1);
                        waiting.clear();
                    }
                }
            }
        }
        Ok(None)
    }

    fn usable_stack(&self) -> usize {
        self.stack_bytes + 64 * self.machine.assumed.mex_bound
    }

    /// `None` if the code has stopped.
    fn attempt(&mut self, host: &mut Host, task: &Task) -> Result<Option<Words>, Halt> {
        let node = 2 * host.state_of(&task.position) + usize::from(task.is_second);
        let (mut buffer, mut pinned) = ([0; _], [0; _]);
        if self.encode(host, node, &task.position, &mut buffer).is_none() {
            self.stop_sweeping(host).map_err(|limit| Halt::Limit(limit, task.position.clone()))?;
            self.look_from(host, &task.position)?;
        }
        self.compile(host, &task.position)?;
        let args = self.encode(host, node, &task.position, &mut buffer).expect("it has been seen");
        let (format, pin) = (self.machine.assumed.format, self.machine.job.pinned.clone());
        let mut is_kept = self.machine.node(node).kept.is_some();
        if let Some((position, value)) = pin {
            let node = 2 * host.state_of(&position);
            let args =
                self.encode(host, node, &position, &mut pinned).expect("it is asked for first");
            let value = Numbers(format.arithmetic).int(value.into()).expect("it is small");
            let real = words([reals(value)[0] + FLOOR, reals(value)[1]]);
            match self.machine.cell(node, args) {
                Some(cell) => {
                    format.write(cell, if format.arithmetic.is_real() { real } else { value })
                }
                None => self.machine.halt(Stop::Full, None),
            }
            is_kept &= position != task.position;
        }
        self.ready(host);
        Ok(match is_kept {
            _ if self.machine.stop.is_some() => None,
            true if self.machine.assumed.sweep.is_some() => {
                self.machine.cell(node, args).and_then(|cell| format.read(cell))
            }
            true => self.machine.value(node, args),
            false => self.machine.evaluate(node, [0u8; 16].as_mut_ptr(), args),
        })
    }

    pub(super) fn ready(&mut self, host: &mut Host) {
        let top = std::ptr::from_ref(&self).addr();
        self.machine.stack_limit = top - self.usable_stack();
        if host.compiled.has_recursion {
            crate::call::measure_stack(host.context);
        }
        std::hint::black_box(std::ptr::from_mut(host.context).expose_provenance());
    }

    pub(super) fn compile(&mut self, host: &mut Host, position: &[i64]) -> Result<(), Halt> {
        if self.code.is_none() {
            // Lines hold addresses of the old code.
            self.machine.blocks = Default::default();
            self.compilations += 1;
            if self.compilations > MOST_COMPILATIONS {
                return Err(Halt::Declined(Reason::Irregular, None));
            }
            let (rules, machine) = (&host.compiled.rules, &mut *self.machine);
            let compile = || {
                Code::kernel(rules.module(), host.context, machine, self.tables.tuning.long_range)
            };
            self.code = Some(match rules.stack().run(compile).map_err(Into::into).flatten() {
                Ok(code) => code,
                Err(gunbai_game::Error::Limit(limit)) => {
                    return Err(Halt::Limit(limit, position.to_vec()));
                }
                Err(_) => return Err(Halt::Declined(Reason::Uncompiled, None)),
            });
        }
        Ok(())
    }
}
