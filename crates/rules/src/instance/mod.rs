//! Compiled rules with one input and one thread's memory: the game that a solver is given.

mod kernels;
mod metered;
mod question;
mod words;

use std::cell::OnceCell;
use std::sync::Arc;

use gunbai_game::kernel::{Arithmetic, Features, Halt, Job, Number};
use gunbai_game::record::Records;
use gunbai_game::shifts::{Obstacle, Shifts, Track};
use gunbai_game::{
    Budget, Error, Game, HeapRule, Interner, Limit, Offer, Outcome, Steady, WrittenOffer,
};

use crate::analysis::{Constant, monotone_pairs};
use crate::call::RECURSION_STACK_BYTES;
use crate::code::{Code, Entry};
use crate::compiled::{Compiled, Step};
use crate::input::Input;
use crate::ir::{Declared, Module};
use crate::kernel::{Kernel, Tuning};
use crate::lone_dice;
use crate::rules::{Asked, Query};
use crate::runtime::{Context, Table, read_packed};
use crate::source::Sources;
use crate::stack::Stack;
use crate::symbolic::{heap_rule, shifts, steadiness};
use crate::types::Type;

/// The search for steady offers has so little fuel that it goes no deeper than this.
const STEADINESS_STACK_BYTES: usize = 4 << 20;

/// Its methods may panic on a position that did not come from it, or came before the last
/// [`Instance::read`], and on a query that it does not [serve](Instance::serves).
pub struct Instance {
    compiled: Arc<Compiled>,
    pub(crate) context: Box<Context>,
    width: usize,
    /// Whether every global that a question can need has its value.
    is_ready: bool,
    /// For each state, once it has been asked for.
    heap_rules: Vec<OnceCell<Option<HeapRule>>>,
    /// The question in hand.
    asked: Option<Arc<Asked>>,
    /// For each of its functions, the last that had to be compiled.
    questions: [Option<CompiledQuestion>; 2],
    kernels: Vec<Kernel>,
    tuning: Tuning,
    cases_read: u64,
}

/// Its constants are in the instance's heap.
struct CompiledQuestion {
    asked: Arc<Asked>,
    code: Code,
    entry: Entry,
    arguments: Vec<i64>,
    records: Records,
}

/// One argument of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument<'a> {
    /// As its state declares it.
    pub name: &'a str,
    /// Which integer of the position stands for it.
    pub index: usize,
    /// Its items, if it is a list. If not, that integer is its value.
    pub items: Option<&'a [i64]>,
}

impl Instance {
    /// An instance that serves `query`, and has read nothing yet.
    pub fn new(query: &Query, budget: Budget) -> Self {
        Self::of(query.compiled.clone(), budget)
    }

    fn of(compiled: Arc<Compiled>, budget: Budget) -> Self {
        Self {
            context: Box::new(Context::new(&compiled.constants, compiled.globals.clone(), budget)),
            width: compiled.rules.module().width(),
            is_ready: compiled.steps.is_empty(),
            heap_rules: vec![OnceCell::new(); compiled.states.len()],
            asked: None,
            questions: [None, None],
            kernels: Vec::new(),
            tuning: Tuning::USUAL,
            cases_read: 0,
            compiled,
        }
    }

    /// Whether it has the code that `query` needs.
    pub fn serves(&self, query: &Query) -> bool {
        Arc::ptr_eq(&self.compiled, &query.compiled)
    }

    /// Replaces the budget, for the next question.
    pub fn set_budget(&mut self, budget: Budget) {
        self.context.set_budget(budget);
    }

    /// Whether what a position offers can depend on the input.
    pub fn rules_read_input(&self) -> bool {
        self.compiled.rules_read_input
    }

    /// The values that the states take from the input, as words. Test cases in which they are equal have the same rules.
    pub fn input_of_states(&self) -> Vec<i64> {
        let (module, mut words) = (self.module(), Vec::new());
        let used =
            module.reachable(self.compiled.reached_states().into_iter().map(Declared::State));
        for Step { global, .. } in
            self.compiled.steps.iter().filter(|step| used.contains(&Declared::Global(step.global)))
        {
            let word = self.context.globals.values[*global];
            if module.globals[*global].ty.is_object() {
                self.context.heap.pack(word, &mut words)
            } else {
                words.push(word)
            }
        }
        words
    }

    /// Runs `search` on a stack that has room for deep recursion, if the rules recurse. Otherwise
    /// each position that recursed deeply would need a new stack of its own.
    pub fn with_stack<T>(query: &Query, search: impl FnOnce() -> T) -> Result<T, Limit> {
        Stack::of(if query.compiled.has_recursion { RECURSION_STACK_BYTES } else { 0 }).run(search)
    }

    /// Reads one test case, in place of the last. It reads nothing unless it needs input.
    pub fn read(&mut self, input: &mut Input) -> Result<(), Error> {
        self.is_ready = false;
        if self.rules_read_input() {
            self.context.lists = Interner::default();
            self.heap_rules.fill(OnceCell::new());
            self.cases_read += 1;
            self.kernels
                .retain_mut(|kernel| !kernel.machine.assumed.knows_input && kernel.forget());
        }
        let (compiled, context) = (&*self.compiled, &mut *self.context);
        let globals = &compiled.rules.module().globals;
        for together in
            compiled.steps.chunk_by(|_, next| globals[next.global].earlier_columns() > 0)
        {
            let values = compiled.values_of(together, context, input)?;
            for (Step { global, .. }, value) in together.iter().zip(values) {
                let old = std::mem::replace(&mut context.globals.values[*global], value);
                if old != 0 && globals[*global].ty.is_object() {
                    context.heap.release(old);
                }
            }
        }
        self.is_ready = true;
        Ok(())
    }

    /// The name of a position's state, and its arguments.
    pub fn arguments(&self, position: &[i64]) -> (&str, Vec<Argument<'_>>) {
        let state = &self.module().states[self.state_of(position)];
        let indices = self.module().first_argument()..;
        let arguments =
            state.params.iter().zip(&state.locals).zip(indices).map(|((name, local), index)| {
                let items = (local.ty != Type::Int)
                    .then(|| self.context.lists.list(position[index] as usize));
                Argument { name, index, items }
            });
        (&state.name, arguments.collect())
    }

    /// A test for the positions of the state of this name.
    pub fn state_called(&self, name: &str) -> Option<impl Fn(&[i64]) -> bool + use<>> {
        let index = self.state_names().position(|other| other == name)?;
        let is_alone = self.module().first_argument() == 0;
        Some(move |position: &[i64]| is_alone || position[0] == index as i64)
    }

    /// The largest number that the states use, from their text, a param, a `let` or the input.
    pub fn largest_constant(&self) -> Option<Constant> {
        self.compiled.largest_constant(&self.context)
    }

    /// In the order of the file.
    pub fn state_names(&self) -> impl Iterator<Item = &str> {
        self.module().states.iter().filter(|state| state.piece.is_none()).map(|state| &*state.name)
    }

    /// The integer that stands for a list in a position.
    pub fn number_of(&mut self, items: &[i64]) -> Result<i64, Limit> {
        Ok(self.context.lists.number(items, &self.context.heap.budget)? as i64)
    }

    /// The faces of a source that is only a die, unless that explodes.
    pub fn lone_die(&self) -> Option<&Table> {
        let Context { globals, heap, .. } = &*self.context;
        heap.bag.table(globals.values[lone_dice::global(self.module())?])
    }

    /// Whether any state says `outcome`.
    pub fn has_outcomes(&self) -> bool {
        !self.module().outcomes.is_empty()
    }

    pub(crate) fn module(&self) -> &Module {
        self.compiled.rules.module()
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.compiled.rules.sources
    }

    #[inline(always)]
    fn state_of(&self, position: &[i64]) -> usize {
        if self.compiled.states.len() > 1 { position[0] as usize } else { 0 }
    }

    #[inline(always)]
    fn run_state(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        let entry = self.compiled.states[self.state_of(position)];
        let callee = self.compiled.callee(entry.expect("the question can reach this state"));
        let records = offer.records();
        records.len = callee.call(&mut self.context, position, records)? as usize;
        if records.has_other_ranges && !records.keeps_ranges {
            records.unfold(self.width, &self.context.heap.budget)?;
        }
        Ok(())
    }

    #[cfg(test)]
    pub(crate) fn live_objects(&self) -> usize {
        self.context.heap.live_objects()
    }
}

impl Game for Instance {
    fn width(&self) -> usize {
        self.width
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        assert!(self.is_ready && position.len() == self.width, "no input yet, or not a position");
        match self.compiled.is_metered {
            true => self.run_state_metered(position, offer),
            false => self.run_state(position, offer),
        }
    }

    fn steady(&self, first: &[i64], step: &[i64], count: u64) -> Option<Steady> {
        let (module, globals) = (self.module(), &self.context.globals);
        let (state, start) = (&module.states[self.state_of(first)], module.first_argument());
        let arguments = start..start + state.params.len();
        let changes_state = step[..start].iter().any(|&step| step != 0);
        if changes_state {
            return None;
        }
        let (first, step) = (&first[arguments.clone()], &step[arguments]);
        let stack = self.compiled.rules.stack().at_most(STEADINESS_STACK_BYTES);
        stack.run(|| steadiness(module, globals, state, first, step, count)).ok()?
    }

    fn heap_rule(&self, position: &[i64]) -> Option<(usize, HeapRule)> {
        let (module, state) = (self.module(), self.state_of(position));
        let Context { globals, heap, .. } = &*self.context;
        let analyse =
            || self.compiled.rules.stack().run(|| heap_rule(module, globals, heap, state)).ok()?;
        (module.states[state].params.len() == 1).then_some(())?;
        Some((module.first_argument(), self.heap_rules[state].get_or_init(analyse).clone()?))
    }

    fn shifts(&mut self, track: &Track, fuel: &mut usize) -> Result<Shifts, Obstacle> {
        let (state, rules) = (self.state_of(&track.position), &self.compiled.rules);
        let analyse = || shifts(rules.module(), &mut self.context, state, track, fuel);
        let line = |span| Some(rules.sources.line(span));
        let (shifts, site) = rules.stack().run(analyse).map_err(|_| Obstacle::Rule(None))?;
        shifts
            .map(|shifts| Shifts { line: line(site), ..shifts })
            .ok_or_else(|| Obstacle::Rule(line(site)))
    }

    fn features(&self) -> Option<Features> {
        let features = Features {
            is_long: self.compiled.features.is_long && self.tuning.trial_positions > 0,
            ..self.compiled.features
        };
        // Metered code counts its steps, which a kernel does not.
        (!self.compiled.is_metered).then_some(Features {
            trial_positions: if features.is_long {
                features.trial_positions
            } else {
                self.tuning.trial_positions
            },
            is_warm: self.cases_read > 1
                && self.kernels.iter().any(|kernel| kernel.machine.job.arithmetic.is_impartial()),
            ..features
        })
    }

    fn evaluate(&mut self, job: &Job, position: &[i64], is_second: bool) -> Result<Number, Halt> {
        self.by_kernel(job, position, is_second)
    }

    fn has_met_win(&self) -> bool {
        self.kernels.iter().any(|kernel| kernel.machine.has_met_win != 0)
    }

    fn forget(&mut self, arithmetic: Arithmetic) {
        self.forget_values(arithmetic);
    }

    fn is_left_for_good(&self, position: &[i64], targets: &[i64]) -> bool {
        let (module, states) = (self.module(), self.compiled.reached_states());
        let pairs = self
            .compiled
            .rules
            .stack()
            .run(|| monotone_pairs(module, &self.context, &states))
            .unwrap_or_default();
        let values = |position: &[i64], pair: [usize; 2]| {
            let [a, b] = pair.map(|at| position[module.first_argument() + at]);
            (a.min(b), a.max(b))
        };
        targets
            .chunks(self.width)
            .all(|target| pairs.iter().any(|&pair| values(position, pair) != values(target, pair)))
    }

    fn only_gains(&self) -> bool {
        self.compiled.rules.file.only_gains
    }

    fn magnitude(&self, position: &[i64]) -> u64 {
        let of_argument = |Argument { index, items, .. }| match items {
            None => position[index].unsigned_abs(),
            Some(items) => {
                items.iter().map(|item| item.unsigned_abs()).fold(items.len() as u64, u64::max)
            }
        };
        self.arguments(position).1.into_iter().map(of_argument).max().unwrap_or(0)
    }

    fn scale(&self) -> Option<u64> {
        Some(self.largest_constant().map_or(0, |constant| constant.size))
    }

    fn outcome(&mut self, position: &[i64]) -> Result<Option<Outcome>, Error> {
        self.context.heap.outcome = None;
        self.expand(position, &mut Offer::new(self.width))?;
        Ok(self.context.heap.outcome.take().map(|(index, words)| {
            let (ty, is_text) = &self.module().outcomes[index];
            read_packed(&words, ty, *is_text)
        }))
    }

    fn is_partway(&self, position: &[i64]) -> bool {
        self.module().states[self.state_of(position)].piece.is_some()
    }

    fn written_offer(&self, position: &[i64]) -> Option<WrittenOffer> {
        self.offer_in_words(position)
    }

    fn describe(&self, position: &[i64]) -> String {
        self.in_words(position)
    }
}
