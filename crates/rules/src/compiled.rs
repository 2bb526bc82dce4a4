//! The code for the part of a file that some questions need, with the constants that it uses.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use gunbai_game::kernel::Features;
use gunbai_game::record::Records;
use gunbai_game::{Budget, Error};

use crate::analysis::{Constant, features, largest_constant};
use crate::call::Callee;
use crate::checked::CheckedRules;
use crate::code::{Code, Engine, Entry};
use crate::input::{Input, Shape};
use crate::ir::{Declared, Global, Module, Source, Unit};
use crate::runtime::{Constants, Context, Globals};
use crate::source::Diagnostic;
use crate::{literal, lone_dice};

/// It holds no address of any context, so instances on any thread can run it at once.
pub struct Compiled {
    pub rules: Arc<CheckedRules>,
    pub code: Code,
    pub constants: Constants,
    /// With the values that do not depend on the input.
    pub globals: Globals,
    /// What each case of the input takes, in order.
    pub steps: Vec<Step>,
    /// `None` for a state that the questions cannot reach.
    pub states: Vec<Option<Entry>>,
    /// Whether it recurses on the machine's stack, as the interpreter never does.
    pub has_recursion: bool,
    pub rules_read_input: bool,
    pub is_metered: bool,
    pub features: Features,
    needed: BTreeSet<Declared>,
    metered: OnceLock<Arc<Self>>,
}

/// Which code to make.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Coverage {
    /// It must hold all that its members name.
    pub needed: BTreeSet<Declared>,
    /// Whether the code counts its loops and calls.
    pub is_metered: bool,
    pub engine: Engine,
}

/// Gives a global its value from the input. It has the code of the global, or of its sizes.
pub struct Step {
    pub global: usize,
    pub entries: Vec<Entry>,
}

impl Compiled {
    pub fn new(
        rules: Arc<CheckedRules>,
        coverage: &Coverage,
        budget: &Budget,
    ) -> Result<Self, Error> {
        rules.stack().run(|| Self::compile(rules, coverage, budget))?
    }

    /// The same code, but metered.
    pub fn metered(self: &Arc<Self>, budget: &Budget) -> Result<Arc<Self>, Error> {
        if let Some(known) = Some(self).filter(|own| own.is_metered).or(self.metered.get()) {
            return Ok(known.clone());
        }
        let coverage =
            Coverage { needed: self.needed.clone(), is_metered: true, engine: self.code.engine() };
        let made = Self::new(self.rules.clone(), &coverage, budget)?;
        Ok(self.metered.get_or_init(|| made.into()).clone())
    }

    fn compile(
        rules: Arc<CheckedRules>,
        coverage: &Coverage,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (module, &Coverage { ref needed, is_metered, engine }) = (rules.module(), coverage);
        let reads_input = |from: Vec<Declared>| {
            module.reachable(from).into_iter().any(|item| module.is_given(item))
        };
        let (mut fixed, mut varying, mut reached) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_recursion = false;
        for &item in needed {
            budget.check()?;
            match item {
                Declared::Global(index) if reads_input(vec![item]) => varying.push(index),
                Declared::Global(index) => fixed.push(index),
                Declared::State(index) => reached.push(index),
                Declared::Helper(index) => {
                    has_recursion |= engine == Engine::Native && module.is_recursive(index)
                }
            }
        }
        let rules_read_input = reads_input(reached.iter().copied().map(Declared::State).collect());

        let mut code = Code::new(module, engine, is_metered)?;
        let globals = Globals::unset(module.globals.len());
        let mut context = Context::new(&Constants::default(), globals, budget.clone());
        // Each is computed before the next is compiled, so that it is a constant there.
        for global in fixed {
            let value = match literal::value(&mut context, module.globals[global].functions()[0]) {
                Some(value) => value,
                None => {
                    let entry = code.compile(module, &mut context, &units_of(module, global))?[0];
                    let callee =
                        Callee { code: &code, entry, sources: &rules.sources, has_recursion };
                    callee.call(&mut context, &[], &mut Records::default())?
                }
            };
            context.globals.values[global] = value;
            context.globals.is_fixed[global] = true;
        }
        let mut steps = Vec::new();
        for global in varying {
            let entries = code.compile(module, &mut context, &units_of(module, global))?;
            steps.push(Step { global, entries });
        }
        // A die that is already a table is never played, and compiling would take most of the time.
        let is_table = |&die: &usize| {
            context.globals.is_fixed[die]
                && context.heap.bag.table(context.globals.values[die]).is_some()
        };
        if lone_dice::global(module).filter(is_table).is_some() {
            reached.clear();
        }
        let units: Vec<_> =
            reached.iter().map(|&state| Unit::State(&module.states[state])).collect();
        let features = features(reached.iter().map(|&state| &module.states[state]));
        let mut states = vec![None; module.states.len()];
        for (state, entry) in reached.into_iter().zip(code.compile(module, &mut context, &units)?) {
            states[state] = Some(entry);
        }
        let (constants, globals) = (context.heap.into_constants(), context.globals);
        Ok(Self {
            rules,
            code,
            constants,
            globals,
            steps,
            states,
            has_recursion,
            rules_read_input,
            is_metered,
            needed: needed.clone(),
            metered: OnceLock::new(),
            features,
        })
    }

    pub fn largest_constant(&self, context: &Context) -> Option<Constant> {
        let (rules, states) = (&self.rules, self.reached_states().into_iter().map(Declared::State));
        let used = rules.module().reachable(states);
        rules
            .stack()
            .run(|| largest_constant(rules.module(), &rules.sources, context, used))
            .ok()?
    }

    pub fn reached_states(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&state| self.states[state].is_some()).collect()
    }

    /// The value of one global, or those of the columns of some rows.
    pub fn values_of(
        &self,
        steps: &[Step],
        context: &mut Context,
        input: &mut Input,
    ) -> Result<Vec<i64>, Error> {
        let mut shapes = Vec::new();
        for Step { global, entries } in steps {
            let call = |&entry| self.callee(entry).call(context, &[], &mut Records::default());
            let results: Vec<i64> = entries.iter().map(call).collect::<Result<_, _>>()?;
            let Global { name, span, source, .. } = &self.rules.module().globals[*global];
            let Source::Input { sizes, leaf, .. } = source else { return Ok(results) };
            let size = |size: i64| {
                u64::try_from(size).map_err(|_| {
                    let message = format!("the size of `{name}` is {size}, which is negative");
                    self.rules.sources.error(*Diagnostic::at(*span, message))
                })
            };
            let mut results = results.into_iter();
            let sizes = sizes.iter().map(|code| code.as_ref().and_then(|_| results.next()));
            let sizes = sizes.map(|given| given.map(size).transpose()).collect::<Result<_, _>>()?;
            shapes.push(Shape { name, sizes, leaf: *leaf });
        }
        input.values(&mut context.heap, &shapes)
    }

    #[inline(always)]
    pub fn callee(&self, entry: Entry) -> Callee<'_> {
        let (code, has_recursion) = (&self.code, self.has_recursion);
        Callee { code, entry, sources: &self.rules.sources, has_recursion }
    }
}

fn units_of(module: &Module, global: usize) -> Vec<Unit<'_>> {
    module.globals[global].functions().into_iter().map(Unit::Value).collect()
}
