//! The way on from each guard that can fail.

use super::driver::{Kernel, STACK_GROWTH, Task};
use super::host::Host;
use super::machine::{Frame, LEVEL_BITS, Stop};
use super::numbers::Format;
use super::survey::survey;
use super::sweep::Sweep;
use crate::runtime::Fault;
use gunbai_game::kernel::{Arithmetic, Halt, Reason};
use gunbai_game::{Limit, Offer};

/// A set of Grundy values takes a byte of the stack for each.
const LARGEST_MEX: usize = 1 << 14;

/// Of a line of play that fills the stack, so many positions go on the work list.
const CHECKPOINTS: usize = 16;

impl Kernel {
    /// Deals with the machine's stop. Gives the tasks that are to come before this one, the most urgent last.
    pub(super) fn recover(
        &mut self,
        host: &mut Host,
        task: &Task,
        root: &Task,
    ) -> Result<Vec<Task>, Halt> {
        let machine = &mut *self.machine;
        // A sweep leaves an option unknown, and does not stop, if that needs a row that has gone.
        let (mut stop, line) = machine.stop.take().unwrap_or((Stop::Outside, None));
        let (frames, old) = (std::mem::take(&mut machine.frames), machine.assumed.format);
        machine.is_stopped = 0;
        machine.components.abandon(old);
        machine.history.truncate(0);
        match host.context.forgive() {
            Some(Fault::Limit(limit)) => stop = Stop::Limit(limit),
            Some(Fault::Stack) => stop = Stop::Declined(Reason::Endless),
            _ => {}
        }
        if let Err(limit) = machine.budget.check() {
            stop = Stop::Limit(limit);
        }
        let at_task = |limit| Halt::Limit(limit, task.position.clone());
        let position = match frames.first() {
            Some(frame) => self.decode(host, frame).map_err(at_task)?,
            None => task.position.clone(),
        };
        let limit = |limit| Halt::Limit(limit, position.clone());
        let declined = |reason| Err(Halt::Declined(reason, line));
        let was_sweeping = self.machine.assumed.sweep.is_some();
        if !matches!(stop, Stop::Limit(_)) {
            self.stop_sweeping(host).map_err(limit)?;
        }
        if stop == Stop::Outside && !was_sweeping && self.look_from(host, &position)? {
            return Ok(Vec::new());
        }
        let (arithmetic, assumed) = (old.arithmetic, &mut self.machine.assumed);
        match stop {
            Stop::Limit(reached) => return Err(limit(reached)),
            // The position may be one that play never reaches.
            Stop::Outside | Stop::Fault | Stop::LongRange | Stop::LongLoop if was_sweeping => {}
            Stop::Declined(reason) => return declined(reason),
            Stop::Fault if task.depth > 0 => return declined(Reason::Fault),
            Stop::Fault => {
                let play = frames.iter().rev().map(|frame| self.decode(host, frame));
                return Err(Halt::Fault(play.collect::<Result<_, _>>().map_err(limit)?));
            }

            Stop::Outside => return declined(Reason::Fault),
            Stop::Full => self.make_room(host, root)?,
            Stop::Deep if self.stack_bytes < self.tables.tuning.stack_bytes => {
                self.stack_bytes *= STACK_GROWTH
            }
            Stop::Deep => match self.checkpoints(host, &frames, task, root)? {
                tasks if !tasks.is_empty() => return Ok(tasks),
                _ if self.machine.assumed.rows.take().is_some() => {
                    self.lay_out_all(host, old).map_err(limit)?
                }
                _ => self.stack_bytes *= 2,
            },
            Stop::Levels => {
                assumed.levels = (4 * assumed.levels).min(1 << (LEVEL_BITS - 1));
                self.lay_out_all(host, old).map_err(limit)?;
            }
            Stop::Narrow if arithmetic == Arithmetic::Grundy && assumed.mex_bound < LARGEST_MEX => {
                assumed.mex_bound = (4 * assumed.mex_bound).min(LARGEST_MEX);
                assumed.format.bytes = if assumed.mex_bound <= 128 { 1 } else { 2 };
                self.lay_out_all(host, old).map_err(limit)?;
            }
            Stop::Narrow if arithmetic == Arithmetic::Integer && old.bytes < 8 => {
                assumed.format.bytes = 8;
                self.may_sweep |= was_sweeping;
                self.lay_out_all(host, old).map_err(limit)?;
                self.try_sweep(host, root)?;
            }
            Stop::Narrow => return declined(Reason::Overflow),
            Stop::Cycle if matches!(arithmetic, Arithmetic::Ball | Arithmetic::Residue(_)) => {
                (assumed.has_cycles, assumed.format.bytes, self.may_sweep) = (true, 16, false);
                self.lay_out_all(host, old).map_err(limit)?;
            }
            Stop::Cycle => return declined(Reason::Cycle),
            Stop::LongLoop => (assumed.has_long_loops, self.code) = (true, None),
            Stop::LongRange => self.allow_ranges(host, &position).map_err(|halt| match halt {
                Halt::Declined(reason, _) => Halt::Declined(reason, line),
                other => other,
            })?,
            Stop::LargeDenominator => {
                (assumed.residue_bits, self.code) = (64, None);
                self.machine.inverses.fill([0; 2]);
            }
        }
        Ok(Vec::new())
    }

    /// Profiles play from `position`, and makes room for what is seen. Says whether that changed anything.
    pub(super) fn look_from(&mut self, host: &mut Host, position: &[i64]) -> Result<bool, Halt> {
        let (tables, width) = (&mut self.tables, position.len());
        tables.note(host, position);
        let longest = if tables.tuning.looks_far {
            survey(host, position, |host, _, targets| {
                targets.chunks(width).for_each(|target| tables.note(host, target));
            })?
        } else {
            let mut targets = Vec::new();
            let longest = host.targets(position, &mut Offer::new(width), &mut targets);
            targets.chunks(width).for_each(|target| tables.note(host, target));
            longest.unwrap_or(0)
        };
        let (limit, mut has_changed) = (|limit| Halt::Limit(limit, position.to_vec()), false);
        if longest >= tables.tuning.long_range as u64 && !self.machine.assumed.has_ranges {
            self.allow_ranges(host, position)?;
            has_changed = true;
        }
        if self.tables.packing() != self.machine.assumed.packing {
            self.machine.assumed.packing = self.tables.packing();
            self.machine.nodes.fill_with(|| None);
            self.machine.blocks = Default::default();
        }
        has_changed |= self.tables.widen(host, &mut self.machine).map_err(limit)?;
        self.code.take_if(|_| has_changed);
        Ok(has_changed)
    }

    /// A range reads its options from tables that keep them.
    pub(super) fn allow_ranges(&mut self, host: &Host, position: &[i64]) -> Result<(), Halt> {
        if self.machine.job.arithmetic.is_impartial() {
            return Err(Halt::Declined(Reason::LongRange, None));
        }
        (self.machine.assumed.has_ranges, self.machine.assumed.rows, self.may_sweep) =
            (true, None, false);
        self.tables.single_use.clear();
        self.lay_out_all(host, self.machine.assumed.format)
            .map_err(|limit| Halt::Limit(limit, position.to_vec()))
    }

    pub(super) fn lay_out_all(&mut self, host: &Host, old: Format) -> Result<(), Limit> {
        self.code = None;
        for index in 0..self.machine.nodes.len() {
            if let Some(node) = &self.machine.nodes[index] {
                let is_dense = node.kept.as_ref().is_some_and(|kept| kept.layout.is_dense());
                self.tables.lay_out(host, &mut self.machine, index, is_dense, old)?;
            }
        }
        Ok(())
    }

    pub(super) fn stop_sweeping(&mut self, host: &Host) -> Result<(), Limit> {
        let Some(order) = self.machine.assumed.sweep.take() else { return Ok(()) };
        (self.machine.node(order.node).kept, self.code) = (None, None);
        let format = self.machine.assumed.format;
        self.tables.lay_out(host, &mut self.machine, order.node, true, format)
    }

    /// Positions along a line of play that has filled the stack. Solving them from the deepest up enters each
    /// position about twice.
    pub(super) fn checkpoints(
        &self,
        host: &mut Host,
        frames: &[Frame],
        task: &Task,
        root: &Task,
    ) -> Result<Vec<Task>, Halt> {
        let (mut buffer, root_node) =
            ([0; _], 2 * host.state_of(&root.position) + usize::from(root.is_second));
        let below = &frames[..frames.len().saturating_sub(1)];
        let root_args =
            self.encode(host, root_node, &root.position, &mut buffer).unwrap_or_default();
        if task.depth > 0
            && below.iter().any(|frame| frame.node == root_node && frame.args() == root_args)
        {
            return Err(Halt::Declined(Reason::LargeCycle, None));
        }
        let (mut tasks, spacing, mut last) = (Vec::new(), frames.len().div_ceil(CHECKPOINTS), 0);
        for (frame, depth) in below.iter().rev().zip(1..) {
            if frame.is_kept && depth >= last + spacing {
                let position = self
                    .decode(host, frame)
                    .map_err(|limit| Halt::Limit(limit, task.position.clone()))?;
                tasks.push(Task {
                    position,
                    is_second: frame.node % 2 == 1,
                    depth: task.depth + depth as u64,
                });
                last = depth;
            }
        }
        Ok(tasks)
    }

    /// Grows each hash table that is full, unless its positions turn out to suit a sweep or a box.
    pub(super) fn make_room(&mut self, host: &mut Host, task: &Task) -> Result<(), Halt> {
        let limit = |limit| Halt::Limit(limit, task.position.clone());
        let (format, budget) = (self.machine.assumed.format, self.machine.budget.clone());
        for index in 0..self.machine.nodes.len() {
            let Some(node) = &mut self.machine.nodes[index] else { continue };
            let is_full =
                |table: &&mut super::table::Table| !table.layout.is_dense() && table.room <= 0;
            if let Some(table) = node.scratch.as_mut().filter(is_full) {
                *table = table.doubled(&budget).map_err(limit)?;
            }
            if node.kept.as_ref().is_some_and(|kept| kept.layout.is_dense() && kept.room <= 0) {
                (node.dependent, self.code) = (None, None);
                self.tables
                    .lay_out(host, &mut self.machine, index, false, format)
                    .map_err(limit)?;
                continue;
            } else if node.kept.as_mut().filter(is_full).is_none() {
                continue;
            }
            if self.tables.suits_box(node, format) {
                if node.dependent.as_ref().is_none_or(Vec::is_empty)
                    && self.try_sweep(host, task)?
                {
                    return Ok(());
                }
                self.code = None;
                self.tables.lay_out(host, &mut self.machine, index, true, format).map_err(limit)?;
            }
            if let Some(table) = self.machine.node(index).kept.as_mut().filter(is_full) {
                *table = table.doubled(&budget).map_err(limit)?;
            }
        }
        Ok(())
    }

    /// Sweeps, if that suits the game. The next attempt then finds the value, or what went wrong.
    pub(super) fn try_sweep(&mut self, host: &mut Host, task: &Task) -> Result<bool, Halt> {
        let node = 2 * host.state_of(&task.position) + usize::from(task.is_second);
        let assumed = &self.machine.assumed;
        let is_allowed = std::mem::take(&mut self.may_sweep)
            && assumed.rows.is_none()
            && !assumed.has_long_loops;
        if !is_allowed || self.machine.node(node).kept.is_none() {
            return Ok(false);
        }
        let Some(sweep) = Sweep::plan(host, &self.tables, &mut self.machine, node, &task.position)
        else {
            return Ok(false);
        };
        sweep
            .lay_out(&mut self.machine)
            .map_err(|limit| Halt::Limit(limit, task.position.clone()))?;
        (self.machine.assumed.sweep, self.code) = (Some(sweep.order.clone()), None);
        self.compile(host, &task.position)?;
        self.ready(host);
        sweep.run(host, &mut self.machine);
        if self.known(host, &task.position, task.is_second).is_none() {
            self.machine.halt(Stop::Outside, None);
        }
        Ok(true)
    }
}
