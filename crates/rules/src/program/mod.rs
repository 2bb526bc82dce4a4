//! A compiled file, with the question asked of it.

mod call;

use std::cell::{Cell, OnceCell};

use gunbai_game::record::{Header, Records};
use gunbai_game::{Budget, Error, Game, Grid, HeapRule, Interner, Offer, Steady};

use crate::analysis::{mentions_score, mentions_winner, only_gains};
use crate::front::{self, Question};
use crate::input::Input;
use crate::ir::{Declared, Module, Source};
use crate::native::{Code, Entry, Unit, check_size};
use crate::runtime::{Context, Globals};
use crate::source::{Diagnostic, Sources};
use crate::symbolic::{heap_rule, steadiness};
use crate::types::Type;

/// Compiling recurses as deep as the source nests.
const COMPILER_STACK_BYTES: usize = 256 << 20;
/// Enough to follow the deepest rules symbolically. Some systems' main threads have less.
const ANALYSIS_STACK_BYTES: usize = 4 << 20;

/// Rules in native code.
///
/// Only what the question can need is compiled, read and computed. Its methods may panic on a
/// position that did not come from this program, or came before the last [`Program::read`].
pub struct Program {
    sources: Sources,
    module: Module,
    width: usize,
    code: Code,
    context: Box<Context>,
    globals: Globals,
    /// What each case of the input takes, in order.
    steps: Vec<Step>,
    /// Whether every global that the question can need has its value.
    is_ready: bool,
    /// `None` for a state that the question cannot reach.
    states: Vec<Option<Entry>>,
    /// For each state, once it has been asked for.
    heap_rules: Vec<OnceCell<Option<HeapRule>>>,
    question: Option<Entry>,
    is_table: bool,
    has_recursion: bool,
    rules_read_input: bool,
}

/// One argument of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// As its state declares it.
    pub name: &'a str,
    /// Which integer of the position stands for it.
    pub index: usize,
    /// Its items, if it is a list. If not, that integer is its value.
    pub items: Option<&'a [i64]>,
}

/// Gives a global its value from the input. It has the code of the global, or of its sizes.
struct Step {
    global: usize,
    entries: Vec<Entry>,
}

impl Program {
    /// Compiles `text`, which messages call `name`. Each setting replaces a param's value.
    ///
    /// A fault of the rules, here and later, is a [`RulesError`](crate::RulesError).
    pub fn new(
        name: &str,
        text: &str,
        settings: &[(&str, &str)],
        question: Question,
        budget: Budget,
    ) -> Result<Self, Error> {
        stacker::grow(COMPILER_STACK_BYTES, || {
            let mut sources = Sources::default();
            let module =
                front::module(&mut sources, name, text, settings, question).and_then(|module| {
                    let sizes = module.functions().try_for_each(check_size);
                    sizes.map(|()| module)
                });
            let module = module.map_err(|diagnostic| sources.error(*diagnostic))?;
            let count = module.globals.len();
            let mut program = Self {
                sources,
                width: module.width(),
                code: Code::new(&module)?,
                context: Box::new(Context::new(budget)),
                globals: Globals {
                    values: vec![Cell::new(0); count].into(),
                    is_fixed: vec![false; count],
                },
                steps: Vec::new(),
                is_ready: false,
                states: vec![None; module.states.len()],
                heap_rules: vec![OnceCell::new(); module.states.len()],
                question: None,
                is_table: matches!(question, Question::Table(_)),
                has_recursion: false,
                rules_read_input: false,
                module,
            };
            program.compile().map(|()| program)
        })
    }

    /// Whether [`Program::read`] must come before any question.
    pub fn needs_input(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Whether what a position offers can depend on the input. If not, what a solver has learnt
    /// holds for every test case.
    pub fn rules_read_input(&self) -> bool {
        self.rules_read_input
    }

    /// Whether any state says `score`.
    #[doc(hidden)]
    pub fn mentions_score(&self) -> bool {
        self.module.states.iter().any(mentions_score)
    }

    /// Whether any state says `win` or `lose`.
    #[doc(hidden)]
    pub fn mentions_winner(&self) -> bool {
        self.module.states.iter().any(mentions_winner)
    }

    /// Reads one test case, in place of the last. It reads nothing unless it needs input.
    pub fn read(&mut self, input: &mut Input) -> Result<(), Error> {
        self.is_ready = false;
        if self.rules_read_input {
            self.context.lists = Interner::default();
            self.heap_rules.fill(OnceCell::new());
        }
        for at in 0..self.steps.len() {
            let (global, entries) = (self.steps[at].global, self.steps[at].entries.clone());
            let results =
                entries.into_iter().map(|entry| self.call(entry, &[], &mut Records::default()));
            let results: Vec<i64> = results.collect::<Result<_, _>>()?;
            let value = match &self.module.globals[global].source {
                Source::Computed(_) => results[0],
                Source::Input { .. } => self.read_global(global, &results, input)?,
            };
            let old = self.globals.values[global].replace(value);
            if old != 0 && self.module.globals[global].ty.is_object() {
                self.context.heap.release(old);
            }
        }
        self.is_ready = true;
        Ok(())
    }

    /// The parts of the position that was asked about. It panics for a [`Question::Table`].
    pub fn position(&mut self) -> Result<Vec<Vec<i64>>, Error> {
        Ok(self.parts_end_to_end()?.chunks(self.width).map(<[i64]>::to_vec).collect())
    }

    /// The same in one allocation, for a sum of very many parts.
    #[doc(hidden)]
    pub fn parts_end_to_end(&mut self) -> Result<Vec<i64>, Error> {
        assert!(!self.is_table, "the question is a table");
        let mut words = self.answer()?;
        words.truncate(Header(words[0]).size(self.width));
        words.remove(0);
        Ok(words)
    }

    /// The positions that a [`Question::Table`] asked about. It panics for any other question.
    pub fn grid(&mut self) -> Result<Grid, Error> {
        assert!(self.is_table, "the question is not a table");
        let words = self.answer()?;
        Ok(Grid::new(&words[1..=self.width], &words[2 + self.width..]))
    }

    /// The name of a position's state, and its arguments.
    pub fn arguments(&self, position: &[i64]) -> (&str, Vec<Argument<'_>>) {
        let state = &self.module.states[self.state_of(position)];
        let indices = self.module.first_argument()..;
        let arguments =
            state.params.iter().zip(&state.locals).zip(indices).map(|((name, local), index)| {
                let items = (local.ty != Type::Int)
                    .then(|| self.context.lists.list(position[index] as usize));
                Argument { name, index, items }
            });
        (&state.name, arguments.collect())
    }

    fn compile(&mut self) -> Result<(), Error> {
        let module = &self.module;
        let reads_input = |from: Vec<Declared>| {
            module.reachable(from).into_iter().any(|item| module.is_input(item))
        };
        let mut roots = Vec::from_iter(module.question.uses.iter().copied());
        if reads_input(roots.clone()) {
            // The input is read whole, or not at all.
            roots.extend(
                (0..module.globals.len())
                    .map(Declared::Global)
                    .filter(|&item| module.is_input(item)),
            );
        }
        let (mut fixed, mut varying, mut states) = (Vec::new(), Vec::new(), Vec::new());
        for item in module.reachable(roots) {
            match item {
                Declared::Global(index) if reads_input(vec![item]) => varying.push(index),
                Declared::Global(index) => fixed.push(index),
                Declared::State(index) => states.push(index),
                Declared::Helper(index) => self.has_recursion |= module.is_recursive(index),
            }
        }
        self.rules_read_input = reads_input(states.iter().copied().map(Declared::State).collect());

        // Each is computed before the next is compiled, so that it is a constant there.
        for global in fixed {
            let entry = self.translate(|module| units_of(module, global))?[0];
            let value = self.call(entry, &[], &mut Records::default())?;
            self.globals.values[global].set(value);
            self.globals.is_fixed[global] = true;
        }
        for global in varying {
            let entries = self.translate(|module| units_of(module, global))?;
            self.steps.push(Step { global, entries });
        }
        let mut entries = self.translate(|module| {
            states
                .iter()
                .map(|&state| &module.states[state])
                .chain([&module.question])
                .map(Unit::State)
                .collect()
        })?;
        self.question = entries.pop();
        states.into_iter().zip(entries).for_each(|(state, entry)| self.states[state] = Some(entry));
        self.is_ready = self.steps.is_empty();
        Ok(())
    }

    fn translate(&mut self, units: impl FnOnce(&Module) -> Vec<Unit>) -> Result<Vec<Entry>, Error> {
        self.code.compile(&self.module, &self.globals, &mut self.context, &units(&self.module))
    }

    /// Reads an input, whose sizes have been computed but for those that the input gives.
    fn read_global(
        &mut self,
        global: usize,
        computed: &[i64],
        input: &mut Input,
    ) -> Result<i64, Error> {
        let declared = &self.module.globals[global];
        let Source::Input { sizes, leaf } = &declared.source else {
            unreachable!("it is an input")
        };
        let mut computed = computed.iter();
        let size = |code: &Option<_>| {
            let Some(&size) = code.as_ref().and_then(|_| computed.next()) else { return Ok(None) };
            let negative = Diagnostic::at(
                declared.span,
                format!("the size of `{}` is {size}, which is negative", declared.name),
            );
            u64::try_from(size).map(Some).map_err(|_| self.sources.error(*negative))
        };
        let sizes = sizes.iter().map(size).collect::<Result<Vec<_>, _>>()?;
        input.value(&mut self.context.heap, &declared.name, &sizes, *leaf)
    }

    /// The records of the question's offer.
    fn answer(&mut self) -> Result<Vec<i64>, Error> {
        assert!(self.is_ready, "the input must be read first");
        let mut records = Records::default();
        let len = self.call(self.question.expect("it is compiled"), &[], &mut records)?;
        records.words.truncate(len as usize);
        Ok(records.words)
    }

    #[inline(always)]
    fn state_of(&self, position: &[i64]) -> usize {
        if self.states.len() > 1 { position[0] as usize } else { 0 }
    }

    #[cfg(test)]
    pub(crate) fn parts(&self) -> (&Module, usize) {
        (&self.module, self.context.heap.live_objects())
    }
}

fn units_of(module: &Module, global: usize) -> Vec<Unit<'_>> {
    module.globals[global].functions().into_iter().map(Unit::Value).collect()
}

impl Game for Program {
    fn width(&self) -> usize {
        self.width
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        assert!(self.is_ready && position.len() == self.width, "no input yet, or not a position");
        let entry =
            self.states[self.state_of(position)].expect("the question can reach this state");
        let records = offer.records();
        records.len = self.call(entry, position, records)? as usize;
        Ok(())
    }

    fn steady(&self, first: &[i64], step: &[i64], count: u64) -> Option<Steady> {
        let (state, start) =
            (&self.module.states[self.state_of(first)], self.module.first_argument());
        let arguments = start..start + state.params.len();
        let changes_state = step[..start].iter().any(|&step| step != 0);
        if changes_state {
            return None;
        }
        let (first, step) = (&first[arguments.clone()], &step[arguments]);
        stacker::maybe_grow(ANALYSIS_STACK_BYTES, COMPILER_STACK_BYTES, || {
            steadiness(&self.module, &self.globals, state, first, step, count)
        })
    }

    fn heap_rule(&self, position: &[i64]) -> Option<(usize, HeapRule)> {
        let state = self.state_of(position);
        let analyse = || {
            stacker::grow(COMPILER_STACK_BYTES, || {
                heap_rule(&self.module, &self.globals, &self.context.heap, state)
            })
        };
        (self.module.states[state].params.len() == 1).then_some(())?;
        Some((self.module.first_argument(), self.heap_rules[state].get_or_init(analyse).clone()?))
    }

    fn only_gains(&self) -> bool {
        self.module.states.iter().all(only_gains)
    }

    fn describe(&self, position: &[i64]) -> String {
        let (state, arguments) = self.arguments(position);
        let value = |argument: &Argument| match argument.items {
            Some(items) => format!("{items:?}"),
            None => position[argument.index].to_string(),
        };
        format!("{state}({})", arguments.iter().map(value).collect::<Vec<_>>().join(", "))
    }
}
