//! Checked rules, and the questions asked of them. Threads can share both.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use gunbai_game::{Budget, Error};

use crate::analysis::{has_text, is_hopeless, mentions_score, mentions_winner, text_arguments};
use crate::check::Layout;
use crate::checked::CheckedRules;
use crate::code::Engine;
use crate::compiled::{Compiled, Coverage};
use crate::front::{File, Functions, Question, Source};
use crate::ir::{Declared, Module};
use crate::source::Sources;
use crate::stack::{Deep, Stack};

/// A file whose names and types have been checked. It is compiled as questions come to need it.
pub struct Rules {
    pub(crate) checked: Arc<CheckedRules>,
    compiled: Mutex<BTreeMap<Coverage, Arc<Compiled>>>,
    engine: Engine,
}

/// A checked question, with the code of all that it can need.
#[derive(Clone)]
pub struct Query {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) asked: Arc<Asked>,
}

pub(crate) struct Asked {
    /// The question's texts. The file's `start` has none.
    pub typed: Vec<String>,
    pub is_table: bool,
    pub functions: Deep<Functions>,
    /// Those of the rules, and the question's own text.
    pub sources: Sources,
    /// For each state and each argument, whether text can get there. Empty if there is no text.
    pub texts: Vec<Vec<bool>>,
}

impl Rules {
    /// A fault of the rules, here and later, is a [`RulesError`](crate::RulesError).
    pub fn new(source: Source, budget: &Budget) -> Result<Self, Error> {
        let settings = source.settings.iter().map(|(name, value)| name.len() + value.len());
        let source_bytes = source.text.len() + settings.sum::<usize>();
        let stack = Stack::for_source(source_bytes);
        stack.run(|| {
            let mut sources = Sources::default();
            let file = File::check(&mut sources, source, budget);
            budget.check()?;
            let file = file.map_err(|diagnostic| sources.error(*diagnostic))?;
            let states = &file.module.states;
            let checked = CheckedRules {
                sources,
                source_bytes,
                has_text: has_text(&file.module),
                mentions_score: states.iter().any(mentions_score),
                mentions_winner: states.iter().any(mentions_winner),
                is_hopeless: is_hopeless(states),
                file: Deep::new(file, stack),
            };
            Ok(Self {
                checked: Arc::new(checked),
                compiled: Mutex::default(),
                engine: Engine::usual(),
            })
        })?
    }

    /// The same rules, to be run by `engine` and not by [the usual one](Engine::usual).
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Whether any state says `score`.
    pub fn mentions_score(&self) -> bool {
        self.checked.mentions_score
    }

    /// Whether any state says `outcome`.
    pub fn mentions_outcome(&self) -> bool {
        !self.checked.module().outcomes.is_empty()
    }

    /// Whether any state says `win` or `lose`.
    pub fn mentions_winner(&self) -> bool {
        self.checked.mentions_winner
    }

    /// Whether it is a game of chance that the starting player cannot win in normal play.
    pub fn is_hopeless(&self) -> bool {
        self.checked.is_hopeless
    }

    /// Checks `question`, and compiles what it needs unless an earlier one has.
    pub fn query(&self, question: Question, budget: &Budget) -> Result<Query, Error> {
        self.query_with(question, false, budget)
    }

    /// The same with code that [spends](Budget::spend) steps for its work, and so is a little slower.
    pub fn metered_query(&self, question: Question, budget: &Budget) -> Result<Query, Error> {
        self.query_with(question, true, budget)
    }

    fn query_with(
        &self,
        question: Question,
        is_metered: bool,
        budget: &Budget,
    ) -> Result<Query, Error> {
        let (texts, is_table): (Vec<&str>, _) = match question {
            Question::Start => (Vec::new(), false),
            Question::Position(text) => (vec![text], false),
            Question::Ranges(text, formula) => ([text].into_iter().chain(formula).collect(), true),
            Question::Over(text, named) => {
                (named.iter().map(String::as_str).chain([text]).collect(), true)
            }
        };
        let typed: Vec<String> = texts.into_iter().map(Into::into).collect();
        let bytes = typed.iter().map(String::len).reduce(|a, b| a + b);
        let stack = bytes.map_or(self.checked.stack(), Stack::for_source);
        let mut sources = self.checked.sources.clone();
        let checked = stack.run(|| self.checked.file.question(&mut sources, question))?;
        let functions = checked.map_err(|diagnostic| sources.error(*diagnostic))?;
        let (functions, module) = (Deep::new(functions, stack), self.checked.module());
        let compiled = self.compile(
            Coverage { needed: needed_by(module, &functions), is_metered, engine: self.engine },
            budget,
        )?;
        let mut texts = Vec::new();
        if self.checked.has_text || functions.all().any(|function| !function.texts.is_empty()) {
            let stack = Stack::for_source(self.checked.source_bytes + bytes.unwrap_or(0));
            texts = stack.run(|| text_arguments(module, functions.all(), budget))??;
        }
        let asked = Asked { typed, is_table, functions, sources, texts };
        Ok(Query { compiled, asked: Arc::new(asked) })
    }

    /// The lock is not held meanwhile, since a waiting thread could not see its own budget run out.
    fn compile(&self, coverage: Coverage, budget: &Budget) -> Result<Arc<Compiled>, Error> {
        let cache = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(compiled) = cache().get(&coverage) {
            return Ok(compiled.clone());
        }
        let compiled = Arc::new(Compiled::new(self.checked.clone(), &coverage, budget)?);
        Ok(cache().entry(coverage).or_insert(compiled).clone())
    }
}

impl Query {
    /// Whether an instance must read input before it can answer.
    pub fn needs_input(&self) -> bool {
        let module = self.compiled.rules.module();
        self.compiled.steps.iter().any(|step| module.is_input(Declared::Global(step.global)))
    }

    /// Whether it is a [`Question::Ranges`].
    pub fn is_table(&self) -> bool {
        self.asked.is_table
    }

    /// The ranges and the columns of a [`Question::Ranges`].
    pub fn layout(&self) -> &Layout {
        &self.asked.functions.layout
    }

    /// Its positions, with each range's name in its place.
    pub fn pattern(&self) -> &str {
        self.asked.functions.pattern.trim()
    }

    /// Whether they are of one state, with ranges that are whole arguments and independent.
    pub fn is_box(&self) -> bool {
        self.asked.functions.whole.is_some()
    }
}

fn needed_by(module: &Module, question: &Functions) -> BTreeSet<Declared> {
    let needed = module.reachable(question.all().flat_map(|function| &function.uses).copied());
    if !needed.iter().any(|&item| module.is_input(item)) {
        return needed;
    }
    // The input is read whole, or not at all.
    let globals = (0..module.globals.len()).map(Declared::Global);
    module.reachable(globals.filter(|&item| module.is_input(item)).chain(needed))
}
