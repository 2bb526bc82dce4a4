//! The top-level names of a file.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use gunbai_game::MAX_WIDTH;

use crate::ir::Declared;
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{Expr, Function, Item, Leaf, Name};
use crate::types::Type;

/// Inference may take a round over the file for each declaration.
const MAX_DECLARATIONS: usize = 500;
/// One integer of a position tells the state.
const MAX_ARGUMENTS: usize = MAX_WIDTH - 1;

#[derive(Clone, Copy)]
pub enum Definition<'a> {
    Value(&'a Expr, Option<&'a Type>),
    /// With how many columns come before it in its rows.
    Input(&'a [Option<Expr>], Leaf, usize),
}

/// Values and things to call have separate names, so a variable may be called `sum` or `len`.
#[derive(Default)]
pub struct Declarations<'a> {
    pub globals: Vec<(&'a Name, Definition<'a>)>,
    pub helpers: Vec<&'a Function>,
    pub states: Vec<&'a Function>,
    pub start: Option<&'a Expr>,
    pub values: HashMap<&'a str, usize>,
    pub callables: HashMap<&'a str, Declared>,
    pub global_types: Vec<Option<Type>>,
    pub helper_types: Vec<Option<Type>>,
    /// Whose types have been asked for, since inference last looked.
    pub types_read: RefCell<BTreeSet<Declared>>,
}

impl<'a> Declarations<'a> {
    pub fn collect(items: &'a [Item]) -> Checked<Self> {
        let mut this = Self::default();
        for item in items {
            match item {
                Item::Value { name, annotation, value, .. } => {
                    this.add_global(name, Definition::Value(value, annotation.as_ref()))?;
                }
                Item::Input { name, sizes, leaf, earlier_columns } => {
                    this.add_global(name, Definition::Input(sizes, *leaf, *earlier_columns))?
                }
                Item::Helper(helper) => {
                    this.add_callable(helper, Declared::Helper(this.helpers.len()))?;
                    this.helpers.push(helper);
                    this.helper_types.push(None);
                }
                Item::State(state) => {
                    check_arguments(state)?;
                    this.add_callable(state, Declared::State(this.states.len()))?;
                    this.states.push(state);
                }
                Item::Start(start) if this.start.is_none() => this.start = Some(start),
                Item::Start(start) => {
                    return Err(Diagnostic::at(start.span, "there is already a `start`"));
                }
            }
        }
        Ok(this)
    }

    /// The globals and helpers, in the file's order.
    pub fn with_values(&self) -> Vec<Declared> {
        let globals = self
            .globals
            .iter()
            .zip(0..)
            .map(|((name, _), at)| (name.span.start, Declared::Global(at)));
        let helpers = self
            .helpers
            .iter()
            .zip(0..)
            .map(|(helper, at)| (helper.name.span.start, Declared::Helper(at)));
        let mut all: Vec<_> = globals.chain(helpers).collect();
        all.sort();
        all.into_iter().map(|(_, declared)| declared).collect()
    }

    pub fn without_type(&mut self) -> Vec<Declared> {
        self.with_values().into_iter().filter(|&item| self.type_mut(item).is_none()).collect()
    }

    /// The type of a global or a helper, which is called `name` at `span`.
    pub fn type_of(&self, item: Declared, name: &str, span: Span) -> Checked<Type> {
        self.types_read.borrow_mut().insert(item);
        let ty = match item {
            Declared::Global(index) => &self.global_types[index],
            Declared::Helper(index) => &self.helper_types[index],
            Declared::State(_) => unreachable!("a state has no value"),
        };
        ty.clone().ok_or_else(|| {
            let mut error = Diagnostic::at(span, format!("the type of `{name}` depends on itself"));
            error.is_consequence = true;
            error
        })
    }

    pub fn type_mut(&mut self, item: Declared) -> &mut Option<Type> {
        match item {
            Declared::Global(index) => &mut self.global_types[index],
            Declared::Helper(index) => &mut self.helper_types[index],
            Declared::State(_) => unreachable!("a state has no value"),
        }
    }

    fn add_global(&mut self, name: &'a Name, definition: Definition<'a>) -> Checked<()> {
        let is_new = self.values.insert(&name.text, self.globals.len()).is_none();
        self.globals.push((name, definition));
        self.global_types.push(None);
        self.admit(name, is_new)
    }

    fn add_callable(&mut self, function: &'a Function, declared: Declared) -> Checked<()> {
        for (at, (param, _)) in function.params.iter().enumerate().take(MAX_DECLARATIONS) {
            self.admit(
                param,
                function.params[..at].iter().all(|(earlier, _)| earlier.text != param.text),
            )?;
        }
        let is_new = self.callables.insert(&function.name.text, declared).is_none();
        self.admit(&function.name, is_new)
    }

    fn admit(&self, name: &Name, is_new: bool) -> Checked<()> {
        if !is_new {
            return Err(Diagnostic::at(name.span, format!("`{}` is declared twice", name.text)));
        }
        if self.values.len() + self.callables.len() > MAX_DECLARATIONS {
            return Err(Diagnostic::at(
                name.span,
                format!("a file can declare at most {MAX_DECLARATIONS} names"),
            ));
        }
        Ok(())
    }
}

fn check_arguments(state: &Function) -> Checked<()> {
    if let Some((name, _)) = state.params.get(MAX_ARGUMENTS) {
        let error = Diagnostic::at(
            name.span,
            format!("a state can have at most {MAX_ARGUMENTS} arguments"),
        );
        return Err(error.hint("gather them in a list"));
    }
    match state.params.iter().find(|(_, ty)| *ty != Type::Int && ty.item() != Some(&Type::Int)) {
        Some((name, ty)) => Err(Diagnostic::at(
            name.span,
            format!("a state's argument must be an int or a list of ints, not {ty}"),
        )),
        None => Ok(()),
    }
}
