//! Statements with a name and parameters. The prover builds the automaton of each only once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Expr, Kind, Var};
use crate::automaton::Automaton;

/// It is false where a natural parameter is given a negative number.
#[derive(Clone, Debug)]
pub struct Relation(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    name: String,
    params: Vec<Var>,
    definition: Definition,
}

#[derive(Debug)]
pub(crate) enum Definition {
    Statement(Expr),
    /// Its variables are the parameters, which are natural.
    Automaton(Automaton),
}

impl Relation {
    /// That `body` holds, for some values of those of its variables that are no parameters.
    pub fn new(name: impl Into<String>, params: &[Var], body: &Expr) -> Self {
        let definition = Definition::Statement(body.for_some_but(params));
        Self(Arc::new(Inner { name: name.into(), params: params.into(), definition }))
    }

    pub(crate) fn of_automaton(name: String, automaton: Automaton) -> Self {
        let params = automaton.vars.clone();
        Self(Arc::new(Inner { name, params, definition: Definition::Automaton(automaton) }))
    }

    /// The statement that it holds of these terms, one for each parameter.
    pub fn of(&self, terms: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
        let terms: Vec<Expr> = terms.into_iter().map(Into::into).collect();
        assert_eq!(terms.len(), self.params().len(), "`{}` takes other arguments", self.name());
        Expr::node(Kind::Holds(self.clone()), terms)
    }

    /// The same with its definition written out, unless that is an automaton.
    pub(crate) fn expanded(&self, terms: &[Expr]) -> Option<Expr> {
        let Definition::Statement(body) = self.definition() else { return None };
        let (mut given, mut named, mut are_equal) = (Vec::new(), Vec::new(), Expr::from(true));
        for (&param, term) in self.params().iter().zip(terms) {
            if param.is_natural() && !term.range().is_natural() {
                let var = Var::natural();
                are_equal = are_equal & term.equals(var);
                named.push(var);
                given.push((param, var.into()));
            } else {
                given.push((param, term.clone()));
            }
        }
        Some((are_equal & body.substituted(&given)).for_some(&named))
    }

    /// How many states its automaton has, if it was learned as one.
    pub fn state_count(&self) -> Option<usize> {
        if let Definition::Automaton(own) = self.definition() {
            Some(own.state_count())
        } else {
            None
        }
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn params(&self) -> &[Var] {
        &self.0.params
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.0.definition
    }
}

impl PartialEq for Relation {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Relation {}

impl Hash for Relation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
