//! Arguments that no move ever takes back, such as a set that only gains bits. Once a move has changed
//! them, play cannot return to the position before it.

use std::collections::HashMap;

use super::walk::{Node, any_node};
use crate::ir::{Expr, ExprKind, Function, Module, Op, Stmt};
use crate::runtime::Context;
use crate::types::Type;

/// Following definitions could take exponential time.
const DEEPEST: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Rising,
    Falling,
    GainingBits,
    LosingBits,
}

/// Pairs of places among the arguments, whose two values go only one way, though they may swap as two
/// players' do. A single argument is paired with itself.
pub fn monotone_pairs(module: &Module, context: &Context, states: &[usize]) -> Vec<[usize; 2]> {
    let bodies: Vec<Body> =
        states.iter().map(|&state| Body::new(module, context, &module.states[state])).collect();
    let is_int = |at: usize| {
        bodies
            .iter()
            .all(|body| at < body.state.params.len() && body.state.locals[at].ty == Type::Int)
    };
    let places: Vec<usize> = (0..module.width()).filter(|&at| is_int(at)).collect();
    let pairs =
        places.iter().flat_map(|&a| places.iter().filter(move |&&b| a <= b).map(move |&b| [a, b]));
    let holds = |[a, b]: [usize; 2], way| {
        bodies.iter().all(|body| {
            let follows = |arg: &Expr, place| body.follows(arg, place, way, DEEPEST);
            body.targets.iter().all(|args| {
                (follows(&args[a], a) && follows(&args[b], b))
                    || (follows(&args[a], b) && follows(&args[b], a))
            })
        })
    };
    let ways = [Way::Rising, Way::Falling, Way::GainingBits, Way::LosingBits];
    pairs.filter(|&pair| ways.into_iter().any(|way| holds(pair, way))).collect()
}

struct Body<'a> {
    module: &'a Module,
    context: &'a Context,
    state: &'a Function,
    targets: Vec<&'a [Expr]>,
    /// Of the locals that are never assigned: their values, and the least values of those that count loops.
    values: HashMap<usize, &'a Expr>,
    lows: HashMap<usize, &'a Expr>,
}

impl<'a> Body<'a> {
    fn new(module: &'a Module, context: &'a Context, state: &'a Function) -> Self {
        let (targets, values, lows) = Default::default();
        let mut body = Self { module, context, state, targets, values, lows };
        let is_fixed = |local: usize| !state.locals[local].is_assigned;
        any_node(&state.body, &mut |node| {
            match node {
                Node::Stmt(Stmt::Part(_, args)) => body.targets.push(args),
                Node::Stmt(Stmt::Let(local, value)) if is_fixed(*local) => {
                    _ = body.values.insert(*local, value)
                }
                Node::Stmt(Stmt::For(each)) if is_fixed(each.local) => {
                    _ = body.lows.insert(each.local, &each.low)
                }
                _ => {}
            }
            false
        });
        body
    }

    /// Whether `expr` is the argument at `place`, or beyond it in this way.
    fn follows(&self, expr: &Expr, place: usize, way: Way, depth: u32) -> bool {
        let follows = |expr: &Expr| depth > 0 && self.follows(expr, place, way, depth - 1);
        let is_moved = |from: &Expr, by: &Expr| follows(from) && self.is_natural(by, depth);
        match (&expr.kind, way) {
            (ExprKind::Local(local), _) if *local == place => !self.state.locals[place].is_assigned,
            (ExprKind::Local(local), _) => {
                self.values.get(local).is_some_and(|value| follows(value))
            }
            (ExprKind::If(parts), _) => parts[1..].iter().all(follows),
            (ExprKind::Op(Op::Add, args), Way::Rising) => {
                is_moved(&args[0], &args[1]) || is_moved(&args[1], &args[0])
            }
            (ExprKind::Op(Op::Subtract, args), Way::Falling) => is_moved(&args[0], &args[1]),
            (ExprKind::Op(Op::Max, args), Way::Rising)
            | (ExprKind::Op(Op::Min, args), Way::Falling)
            | (ExprKind::Op(Op::Or, args), Way::GainingBits)
            | (ExprKind::Op(Op::And, args), Way::LosingBits) => args.iter().any(follows),
            _ => false,
        }
    }

    /// Whether an int is never negative.
    fn is_natural(&self, expr: &Expr, depth: u32) -> bool {
        let is_natural = |expr: &Expr| depth > 0 && self.is_natural(expr, depth - 1);
        let (heap, globals) = (&self.context.heap, &self.context.globals.values);
        let ints = |list: &Expr| match (&list.kind, list.ty.item()) {
            (ExprKind::Global(index), Some(Type::Int)) => {
                heap.items(globals[*index]).iter().all(|&int| int >= 0)
            }
            (ExprKind::List(items), _) => items.iter().all(is_natural),
            _ => false,
        };
        match &expr.kind {
            ExprKind::Int(value) => *value >= 0,
            ExprKind::Global(index) => {
                self.module.globals[*index].ty == Type::Int && globals[*index] >= 0
            }
            ExprKind::Local(local) => {
                self.values.get(local).or(self.lows.get(local)).is_some_and(|low| is_natural(low))
            }
            ExprKind::If(parts) => parts[1..].iter().all(is_natural),
            ExprKind::Op(Op::Abs | Op::Popcount | Op::BitLength | Op::Len, _) => true,
            ExprKind::Op(Op::Add | Op::Multiply | Op::FloorDivide | Op::Min, args) => {
                args.iter().all(is_natural)
            }
            ExprKind::Op(Op::Max | Op::And, args) => args.iter().any(is_natural),
            ExprKind::Op(Op::ShiftLeft | Op::ShiftRight, args) => is_natural(&args[0]),
            ExprKind::Op(Op::Modulo, args) => is_natural(&args[1]),
            ExprKind::Op(Op::Index, args) => match &args[0].kind {
                ExprKind::Local(local) => self.values.get(local).is_some_and(|list| ints(list)),
                _ => ints(&args[0]),
            },
            _ => false,
        }
    }
}
