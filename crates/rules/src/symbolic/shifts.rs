//! Proves that, from some size of one argument on, a state's moves only lower it by bounded steps and
//! are otherwise the same.
//!
//! The state is run from a huge value of the argument, once upward and once downward. Upward nothing
//! may ever change. Downward, the first change shows where the regularity begins.

use gunbai_game::shifts::{Shift, Shifts, Track};

use super::Run;
use super::affine::{Affine, ENDLESS, Horizon, LONGEST_PERIOD, Stop};
use super::lists::Lists;
use super::moves::{Moves, Sink};
use crate::ir::Module;
use crate::runtime::Context;
use crate::source::Span;
use crate::types::Type;

/// Small multiples of it are still within an [`Affine`]'s bounds.
const HUGE: i64 = 1 << 36;
/// A loop that changes another argument is written out, for at most this many iterations.
const MOST_ITERATIONS: i64 = 1 << 12;

/// With the place that stood in the way or, failing that, the one that the shifts begin after.
pub fn shifts(
    module: &Module,
    context: &mut Context,
    state: usize,
    track: &Track,
    fuel: &mut usize,
) -> (Option<Shifts>, Span) {
    let site = module.states[state].span;
    let mut analysis = Analysis { module, context, state, track, fuel, site };
    let mut period = 1;
    while period <= LONGEST_PERIOD {
        match analysis.with_period(period) {
            Ok(shifts) => return (Some(shifts), analysis.site),
            Err(Stop::Period(times)) => period *= times,
            Err(_) => break,
        }
    }
    (None, analysis.site)
}

struct Analysis<'a> {
    module: &'a Module,
    context: &'a mut Context,
    state: usize,
    track: &'a Track,
    fuel: &'a mut usize,
    site: Span,
}

impl<'a> Analysis<'a> {
    fn with_period(&mut self, period: i64) -> Result<Shifts, Stop> {
        let mut shifts =
            Shifts { from: 0, period, targets: Vec::new(), has_sums: false, line: None };
        let mut cause = self.site;
        for value in HUGE..HUGE + period {
            let (more, targets) = self.run(Affine { value, along: period, looping: 0 }, ENDLESS)?;
            (more == ENDLESS).then_some(()).ok_or(Stop::Unknown)?;
            shifts.has_sums |= targets.has_sums;
            for part in targets.parts {
                shifts.targets.extend(self.shift(part, value)?);
            }
            let (more, _) =
                self.run(Affine { value, along: -period, looping: 0 }, value / period)?;
            let from = value - period * more;
            if from > shifts.from {
                (shifts.from, cause) = (from, self.site);
            }
        }
        self.site = cause;
        Ok(shifts)
    }

    /// Gives for how many positions after the first the state runs alike.
    fn run(&mut self, size: Affine, most: i64) -> Result<(i64, Targets<'a>), Stop> {
        let (module, Context { globals, heap, lists: numbered, .. }) =
            (self.module, &*self.context);
        let (function, mut lists) = (&module.states[self.state], Lists::new(heap));
        let argument = |(at, local): (usize, usize)| match self.track.position[at] {
            _ if at == self.track.axis => {
                (function.locals[local].ty == Type::Int).then_some(size).ok_or(Stop::Unknown)
            }
            value if function.locals[local].ty == Type::Int => Affine::fixed(value),
            number => {
                let items = numbered.list(number as usize).iter().copied().map(Affine::fixed);
                lists.literal(items.collect::<Result<_, _>>()?)
            }
        };
        let args = (module.first_argument()..).zip(0..function.params.len()).map(argument);
        let args = args.collect::<Result<_, _>>()?;
        let targets =
            Targets { module, along: size.along, parts: Vec::new(), named: 0, has_sums: false };
        let mut run = Run::new(module, globals, most, *self.fuel, Moves::new(targets, lists));
        run.site = function.span;
        let ran = run.call(function, args);
        (*self.fuel, self.site) =
            (run.fuel, run.cut_by.filter(|_| ran.is_ok()).unwrap_or(run.site));
        match ran {
            Err(Stop::End) => run.reader.sink.parts.clear(),
            other => other?,
        }
        Ok((run.horizon.more, run.reader.sink))
    }

    /// `None` for a position that stays the same as the argument grows.
    fn shift(&mut self, part: Part, size: i64) -> Result<Option<Shift>, Stop> {
        let Some(axis) = part.axis else { return Ok(None) };
        let first = self.module.first_argument();
        let mut position = vec![0; self.module.width()];
        position[0] = part.state as i64;
        for (word, argument) in position[first..].iter_mut().zip(&part.args) {
            *word = match argument {
                Argument::Int(value) => value.value,
                Argument::List(items) => {
                    let Context { lists, heap, .. } = &mut *self.context;
                    lists.number(items, &heap.budget).map_err(|_| Stop::Unknown)? as i64
                }
            };
        }
        let step = size - std::mem::take(&mut position[first + axis]);
        let (least, most) = (step.min(step - part.spread), step.max(step - part.spread));
        (least >= 0).then_some(()).ok_or(Stop::Unknown)?;
        Ok(Some(Shift { track: Track { position, axis: first + axis }, least, most }))
    }
}

#[derive(Clone)]
enum Argument {
    Int(Affine),
    List(Vec<i64>),
}

#[derive(Clone)]
struct Part {
    state: usize,
    args: Vec<Argument>,
    /// The argument that follows the large one.
    axis: Option<usize>,
    /// What a loop adds to that, from its first iteration to its last.
    spread: i64,
}

struct Targets<'a> {
    module: &'a Module,
    along: i64,
    parts: Vec<Part>,
    /// How many parts the move being read has so far.
    named: usize,
    has_sums: bool,
}

impl Sink for Targets<'_> {
    const TAKES_ANY_DECISION: bool = true;

    fn mark(&self) -> [usize; 2] {
        [self.parts.len(), self.named]
    }

    fn rewind(&mut self, [parts, named]: [usize; 2]) {
        self.parts.truncate(parts);
        self.named = named;
    }

    fn part(
        &mut self,
        _: &mut Horizon,
        lists: &Lists,
        state: usize,
        values: Vec<Affine>,
    ) -> Result<(), Stop> {
        let (mut axis, mut args) = (None, Vec::new());
        for (at, (value, local)) in
            values.into_iter().zip(&self.module.states[state].locals).enumerate()
        {
            if local.ty != Type::Int {
                let fixed =
                    |item: Affine| item.is_fixed().then_some(item.value).ok_or(Stop::Unknown);
                args.push(Argument::List(
                    lists.items(value)?.into_iter().map(fixed).collect::<Result<_, _>>()?,
                ));
            } else if value.along == 0 || (value.along == self.along && axis.replace(at).is_none())
            {
                args.push(Argument::Int(value));
            } else {
                return Err(Stop::Unknown);
            }
        }
        self.parts.push(Part { state, args, axis, spread: 0 });
        self.named += 1;
        Ok(())
    }

    fn end_move(&mut self, _: &mut Horizon) -> Result<(), Stop> {
        self.has_sums |= std::mem::take(&mut self.named) > 1;
        Ok(())
    }

    fn end_stretch(&mut self, [start, _]: [usize; 2], more: Affine) -> Result<(), Stop> {
        let slope = |argument: &Argument| {
            if let Argument::Int(value) = argument { value.looping } else { 0 }
        };
        for mut part in self.parts.split_off(start) {
            let varies = |at: usize| slope(&part.args[at]) != 0;
            if (0..part.args.len()).any(varies) && !more.is_fixed() {
                return Err(Stop::Unknown);
            }
            let changes_track = |at| varies(at) && part.axis.is_some_and(|axis| axis != at);
            if !(0..part.args.len()).any(changes_track) {
                part.spread = part.axis.map_or(0, |axis| slope(&part.args[axis]) * more.value);
                self.parts.push(part);
                continue;
            }
            (more.value < MOST_ITERATIONS).then_some(()).ok_or(Stop::Unknown)?;
            for _ in 0..=more.value {
                self.parts.push(part.clone());
                for argument in &mut part.args {
                    if let Argument::Int(value) = argument {
                        value.value += value.looping;
                    }
                }
            }
        }
        Ok(())
    }
}
