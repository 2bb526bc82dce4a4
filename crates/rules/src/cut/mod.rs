//! Cuts each state at its rolls, so that what is left has only the offers that solvers know.
//!
//! A *piece* is a state that the compiler adds. It runs the rest of a state's body from one place, and its
//! arguments are the variables that are still needed there, so plays that agree on those merge. There are
//! three kinds of place:
//!
//! - Before a roll. The piece has a chance for each face, and runs on within that chance to the next place.
//! - Before offers or an outcome that follow a roll, since a player decides, or the game ends, at a position.
//! - Within an offer that rolls, since that roll must come after the offer is taken.
//!
//! `hoist` brings a body to a form in which each roll is a statement and each place is marked. `rest` finds
//! what follows a place, `emit` turns that into offers, and `piece` gives it its arguments.

mod capping;
mod draw;
mod emit;
mod exploding;
mod hoist;
mod piece;
mod rename;
mod rest;

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use gunbai_game::Budget;

pub use self::piece::{Piece, Segment, Variable};
use self::piece::{Target, Waiting};
use crate::analysis::{Node, any_node, any_under, has_statement, text_outcomes};
use crate::ir::{Builtin, Declared, Expr, ExprKind, Function, Local, Module, Stmt};
use crate::source::{Checked, Sources, Span};
use crate::types::Type;

/// It gives up at a limit, with a result that means nothing: check the budget afterwards.
pub fn cut(
    module: &mut Module,
    start: Option<&Function>,
    sources: &Sources,
    budget: &Budget,
) -> Checked<()> {
    let is_uncut = |statement: &Stmt| {
        matches!(statement, Stmt::Draw(..) | Stmt::ByFace(_) | Stmt::Goto(_) | Stmt::Outcome(..))
    };
    let needs_cut =
        |state: &Function| has_statement(&state.body, is_uncut) || has_roll(&state.body);
    let uncut =
        Vec::from_iter((0..module.states.len()).filter(|&at| needs_cut(&module.states[at])));
    if uncut.is_empty() {
        return Ok(());
    }
    let is_chance = |statement: &Stmt| match statement {
        Stmt::Offer(offer) => offer.kind.is_chance(),
        _ => matches!(statement, Stmt::Draw(..)),
    };
    let file = File {
        sources,
        has_chance: module
            .states
            .iter()
            .any(|state| has_roll(&state.body) || has_statement(&state.body, is_chance)),
        explodes: module
            .functions()
            .any(|function| has_builtin(&function.body, Builtin::Exploding)),
        text_outcomes: text_outcomes(module, start, budget).unwrap_or_default(),
    };
    for index in uncut.into_iter().take_while(|_| budget.check().is_ok()) {
        let (first_piece, body) =
            (module.states.len(), std::mem::take(&mut module.states[index].body));
        let state = &module.states[index];
        let mut cutter = Cutter {
            file: &file,
            state,
            index,
            first_piece,
            outcomes: &mut module.outcomes,
            locals: state.locals.clone(),
            constants: HashMap::new(),
            places: Vec::new(),
            waiting: VecDeque::new(),
            pieces: 0,
            stuck: None,
        };
        let mut functions = vec![cutter.head(body)?];
        while let Some(waiting) = cutter.waiting.pop_front().filter(|_| budget.check().is_ok()) {
            functions.push(cutter.finish(waiting)?);
        }
        let pieces = (first_piece..first_piece + functions.len() - 1).map(Declared::State);
        functions[0].uses.extend(pieces);
        module.states[index] = functions.remove(0);
        module.states.extend(functions);
    }
    Ok(())
}

/// What holds for the whole file.
struct File<'a> {
    sources: &'a Sources,
    /// Without chance a `goto` is a decision with no rival, so that every solver can follow it.
    has_chance: bool,
    /// Whether any die can explode.
    explodes: bool,
    text_outcomes: Vec<Span>,
}

/// Cuts one state. Its pieces share its numbering of locals, until each is renamed.
struct Cutter<'a> {
    file: &'a File<'a>,
    state: &'a Function,
    index: usize,
    /// The index among the states of its first piece.
    first_piece: usize,
    outcomes: &'a mut Vec<(Type, bool)>,
    locals: Vec<Local>,
    /// The locals that a piece computes again, which is cheaper than an argument.
    constants: HashMap<usize, Expr>,
    places: Vec<Place>,
    /// The pieces that have their arguments, and not yet their code, in order.
    waiting: VecDeque<Waiting>,
    pieces: usize,
    /// The piece that offers nothing, for play that comes to the end of the body after a roll.
    stuck: Option<Rc<Target>>,
}

/// Where a piece can start.
struct Place {
    is_roll: bool,
    is_in_loop: bool,
    span: Span,
    /// The body in which it is marked.
    body: Rc<Vec<Stmt>>,
    target: Option<Rc<Target>>,
}

impl Cutter<'_> {
    fn local(&mut self, ty: Type, is_assigned: bool) -> usize {
        self.locals.push(Local { name: None, ty, is_assigned });
        self.locals.len() - 1
    }

    fn read(&self, local: usize, span: Span) -> Expr {
        Expr { kind: ExprKind::Local(local), ty: self.locals[local].ty.clone(), span }
    }

    /// Computes `value` once, in `out`, and gives a way to read it again.
    fn keep(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        if matches!(value.kind, ExprKind::Local(local) if !self.locals[local].is_assigned) {
            return value;
        }
        let (local, span) = (self.local(value.ty.clone(), false), value.span);
        self.note_constant(local, &value);
        out.push(Stmt::Let(local, value));
        self.read(local, span)
    }

    /// A local that starts as `value`, and is assigned later.
    fn variable(&mut self, value: Expr, out: &mut Vec<Stmt>) -> usize {
        let local = self.local(value.ty.clone(), true);
        out.push(Stmt::Let(local, value));
        local
    }
}

fn assign(local: usize, value: Expr) -> Stmt {
    Stmt::Assign { local, path: Vec::new(), value, appends: false }
}

/// Any value of this type, for a variable that is assigned before it is read.
fn placeholder(ty: &Type, span: Span) -> Expr {
    let kind = match ty {
        Type::Ratio => ExprKind::Ratio(Default::default()),
        Type::List(_) => ExprKind::List(Vec::new()),
        _ => ExprKind::Int(0),
    };
    Expr { kind, ty: ty.clone(), span }
}

fn has_builtin(statements: &[Stmt], wanted: Builtin) -> bool {
    any_node(statements, &mut |node| is_builtin(node, wanted))
}

fn is_builtin(node: Node, wanted: Builtin) -> bool {
    matches!(node, Node::Expr(Expr { kind: ExprKind::Builtin(builtin, _), .. }) if *builtin == wanted)
}

fn is_roll(node: Node) -> bool {
    is_builtin(node, Builtin::Roll) || matches!(node, Node::Stmt(Stmt::ByFace(_)))
}

pub fn has_roll(statements: &[Stmt]) -> bool {
    any_node(statements, &mut is_roll)
}

pub fn rolls(expr: &Expr) -> bool {
    any_under(expr, &mut is_roll)
}

fn has_offer(statements: &[Stmt]) -> bool {
    first_offer(statements).is_some()
}

fn first_offer(statements: &[Stmt]) -> Option<Span> {
    let mut span = None;
    any_node(statements, &mut |node| {
        if let Node::Stmt(Stmt::Offer(offer) | Stmt::Draw(_, _, offer)) = node {
            span = Some(offer.span);
        }
        span.is_some()
    });
    span
}
