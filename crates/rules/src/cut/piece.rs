//! The arguments of a piece, and what is kept to tell people where play stands.

use std::rc::Rc;

use gunbai_game::record::Kind;
use gunbai_game::{MAX_WIDTH, Turn};

use super::rest::live_variables;
use super::{Cutter, has_roll};
use crate::analysis::{Node, any_node, any_under, has_statement};
use crate::ir::{Builtin, Expr, ExprKind, Function, Offer, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::unquoted;
use crate::types::Type;

/// Each piece can repeat the rest of its state, so the code grows with the square of their number.
const MOST_PIECES: usize = 200;
/// One integer of a position tells the state.
const MOST_ARGUMENTS: usize = MAX_WIDTH - 1;
/// In nodes. A pool of twenty dice that are written out fits.
const LONGEST_CONSTANT: usize = 64;

/// What makes a state a piece of another.
pub struct Piece {
    pub state: usize,
    pub line: u32,
    /// Those of its arguments that have a name in the rules.
    pub variables: Vec<Variable>,
    /// The decision whose rolls it makes.
    pub offer: Option<Template>,
}

pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// Which of the piece's arguments holds it. Unless it is one word or a list of ints, it is packed.
    pub param: usize,
    /// Which of the state's arguments it is, if it is one and is never assigned.
    pub argument: Option<usize>,
}

/// A decision as it is written.
pub struct Template {
    pub turn: Turn,
    pub target: Vec<Segment>,
    pub score: Option<Vec<Segment>>,
}

pub enum Segment {
    Text(String),
    /// The value of the piece's variable of this index.
    Variable(usize),
}

/// A piece, and the locals whose values it takes.
pub struct Target {
    index: usize,
    live: Vec<usize>,
}

/// A piece that has no code yet.
pub struct Waiting {
    target: Rc<Target>,
    body: Vec<Stmt>,
    is_hoisted: bool,
    piece: Piece,
}

/// A list of `value` alone, as ints.
pub fn packed(value: Expr) -> Expr {
    let (ty, span) = (Type::list(value.ty.clone()), value.span);
    let list = Expr { kind: ExprKind::List(vec![value]), ty, span };
    Expr::builtin(Builtin::ToInts, [list], Type::list(Type::Int), span)
}

fn unpacked(ints: Expr, ty: Type) -> Expr {
    let span = ints.span;
    let list = Expr::builtin(Builtin::FromInts, [ints], Type::list(ty.clone()), span);
    Expr::op(Op::Index, [list, Expr::int(0, span)], ty, span)
}

/// The type of an argument that holds such a value as it is; `None` if it must be packed.
fn plain_type(ty: &Type) -> Option<Type> {
    if ty.is_object() {
        Some(ty.clone()).filter(|ty| ty.item() == Some(&Type::Int))
    } else {
        Some(Type::Int)
    }
}

/// Whether it is one position or an ending, and no sum.
pub fn has_one_target(target: &[Stmt]) -> bool {
    match target {
        [Stmt::If(_, then, otherwise)] => has_one_target(then) && has_one_target(otherwise),
        _ => matches!(target, [Stmt::Part(..) | Stmt::Finish(_) | Stmt::Outcome(..)]),
    }
}

impl Cutter<'_> {
    /// The state itself, up to its first places.
    pub(super) fn head(&mut self, body: Vec<Stmt>) -> Checked<Function> {
        let hoisted = self.hoisted(body)?;
        let (code, params) =
            (self.code(hoisted.to_vec())?, Vec::from_iter(0..self.state.params.len()));
        let text_params = self.state.text_params.clone();
        Ok(Function { text_params, ..self.renamed(&params, code) })
    }

    pub(super) fn finish(
        &mut self,
        Waiting { target, body, is_hoisted, piece }: Waiting,
    ) -> Checked<Function> {
        let (span, ints) = (self.state.span, Type::list(Type::Int));
        let (own, surplus) = target.arguments();
        let (mut params, mut code) = (Vec::new(), Vec::new());
        for &local in own {
            let ty = self.locals[local].ty.clone();
            params.push(if plain_type(&ty).is_some() {
                local
            } else {
                self.local(ints.clone(), false)
            });
            if plain_type(&ty).is_none() {
                code.push(Stmt::Let(
                    local,
                    unpacked(self.read(params[params.len() - 1], span), ty),
                ));
            }
        }
        if !surplus.is_empty() {
            params.push(self.local(ints.clone(), false));
            let all = unpacked(self.read(params[own.len()], span), Type::list(ints.clone()));
            let all = self.keep(all, &mut code);
            for (&local, at) in surplus.iter().zip(0..) {
                let one =
                    Expr::op(Op::Index, [all.clone(), Expr::int(at, span)], ints.clone(), span);
                code.push(Stmt::Let(local, unpacked(one, self.locals[local].ty.clone())));
            }
        }
        let body = if is_hoisted { body } else { self.hoisted(body)?.to_vec() };
        code.extend(self.code(body)?);
        let mut function = self.renamed(&params, code);
        for param in &mut function.locals[..params.len()] {
            param.ty = plain_type(&param.ty).expect("the others are packed");
        }
        Ok(Function { piece: Some(Box::new(piece)), ..function })
    }

    /// The position at a place.
    pub(super) fn piece_at(&mut self, place: usize) -> Checked<Stmt> {
        let target = match self.places[place].target.clone() {
            Some(target) => target,
            None => {
                let rest = self.rest_after(place);
                self.add_piece(rest, true, self.places[place].span)?
            }
        };
        self.places[place].target = Some(target.clone());
        Ok(self.position(&target))
    }

    /// The position that offers nothing.
    pub(super) fn stuck(&mut self) -> Checked<Stmt> {
        let target = self
            .stuck
            .clone()
            .map_or_else(|| self.add_piece(Vec::new(), true, self.state.span), Ok)?;
        self.stuck = Some(target.clone());
        Ok(self.position(&target))
    }

    /// Has each offer that rolls, or ends in an outcome, lead to a piece that does so.
    pub(super) fn defer_rolls_in_offers(&mut self, statements: &mut Vec<Stmt>) -> Checked<()> {
        for mut statement in std::mem::take(statements) {
            match statement {
                // Such a draw has no last chance, but its chances add up to 1, so it is a roll.
                Stmt::Draw(result, die, offer) if self.may_explode(&die) => {
                    let span = die.span;
                    statements.push(Stmt::Let(
                        result,
                        Expr::builtin(Builtin::Roll, [die], Type::Int, span),
                    ));
                    statement = Stmt::Goto(offer);
                }
                Stmt::Offer(ref mut offer) | Stmt::Draw(_, _, ref mut offer) => {
                    self.defer(offer)?
                }
                _ => statement
                    .parts_mut()
                    .1
                    .into_iter()
                    .try_for_each(|block| self.defer_rolls_in_offers(block))?,
            }
            statements.push(statement);
        }
        Ok(())
    }

    /// Whether an offer has been made to lead to a piece.
    pub(super) fn is_deferred(&self, target: &[Stmt]) -> bool {
        matches!(target, [Stmt::Part(index, _)] if *index >= self.first_piece)
    }

    fn defer(&mut self, offer: &mut Offer) -> Checked<()> {
        let passes = matches!(offer.kind, Kind::Move | Kind::ChancePass);
        let kind = if passes { Kind::ChancePass } else { Kind::Chance };
        let body = vec![Stmt::Goto(Box::new(Offer { kind, probability: None, ..offer.clone() }))];
        if !has_roll(&body)
            && !has_statement(&body, |statement| matches!(statement, Stmt::Outcome(..)))
        {
            return Ok(());
        } else if !has_one_target(&offer.target) {
            return Err(Diagnostic::at(offer.span, "a move to a sum of games cannot roll dice"));
        }
        let target = self.add_piece(body.clone(), false, offer.span)?;
        let variables = &self.waiting[self.waiting.len() - 1].piece.variables;
        let template = |span| self.template(span, &body, &target, variables);
        let turn = if passes { Turn::Passes } else { Turn::Stays };
        let score = offer.score.take().map(|score| template(score.span));
        let template = Template { turn, target: template(offer.target_span), score };
        self.waiting.back_mut().expect("it has just been added").piece.offer = Some(template);
        offer.kind = if offer.kind.is_chance() { Kind::Chance } else { Kind::Choose };
        offer.target = vec![self.position(&target)];
        Ok(())
    }

    /// The text at `span` on one line, with a gap wherever `body` reads one of the `variables`.
    fn template(
        &self,
        span: Span,
        body: &[Stmt],
        target: &Target,
        variables: &[Variable],
    ) -> Vec<Segment> {
        let mut gaps = Vec::new();
        any_node(body, &mut |node| {
            if let Node::Expr(Expr { kind: ExprKind::Local(local), span: read, .. }) = node
                && (span.start..span.end).contains(&read.start)
            {
                let is_named = |variable: &Variable| {
                    target.live[variable.param] == *local
                        && variable.name == self.file.sources.text(*read)
                };
                gaps.extend(
                    variables.iter().position(is_named).map(|at| (read.start, read.end, at)),
                );
            }
            false
        });
        gaps.sort_unstable();
        gaps.dedup();
        let text = |start, end| {
            let lines = self.file.sources.text(Span { start, end }).split('\n').enumerate().map(
                |(at, line)| {
                    let line = &line[..unquoted(line)
                        .find(|&(_, c)| c == '#')
                        .map_or(line.len(), |(at, _)| at)];
                    if at == 0 { line } else { line.trim_start() }
                },
            );
            Segment::Text(Vec::from_iter(lines).join(" "))
        };
        let (mut segments, mut from) = (Vec::new(), span.start);
        for (start, end, variable) in gaps {
            segments.extend([text(from, start), Segment::Variable(variable)]);
            from = end;
        }
        segments.push(text(from, span.end));
        segments
    }

    fn add_piece(&mut self, body: Vec<Stmt>, is_hoisted: bool, span: Span) -> Checked<Rc<Target>> {
        if self.pieces == MOST_PIECES {
            let message =
                format!("`{}` has over {MOST_PIECES} rolls and outcomes", self.state.name);
            return Err(Diagnostic::at(span, message)
                .hint("put them in a loop, or move some to another state"));
        }
        let live =
            live_variables(&body).into_iter().filter(|local| !self.constants.contains_key(local));
        let target =
            Rc::new(Target { index: self.first_piece + self.pieces, live: live.collect() });
        let variable = |(param, &local): (usize, &usize)| {
            let own = &self.locals[local];
            let argument = (local < self.state.params.len() && !own.is_assigned).then_some(local);
            let can_be_shown = own.ty == Type::Die || !own.ty.has_dice();
            Some(Variable {
                name: own.name.clone().filter(|_| can_be_shown)?,
                ty: own.ty.clone(),
                param,
                argument,
            })
        };
        let variables = target.arguments().0.iter().enumerate().filter_map(variable).collect();
        let piece =
            Piece { state: self.index, line: self.file.sources.line(span), variables, offer: None };
        self.waiting.push_back(Waiting { target: target.clone(), body, is_hoisted, piece });
        self.pieces += 1;
        Ok(target)
    }

    fn position(&self, target: &Target) -> Stmt {
        let (span, (own, surplus)) = (self.state.span, target.arguments());
        let argument = |&local: &usize| match plain_type(&self.locals[local].ty) {
            Some(ty) => Expr { ty, ..self.read(local, span) },
            None => packed(self.read(local, span)),
        };
        let mut args = Vec::from_iter(own.iter().map(argument));
        if !surplus.is_empty() {
            let each = surplus.iter().map(|&local| packed(self.read(local, span))).collect();
            args.push(packed(Expr {
                kind: ExprKind::List(each),
                ty: Type::list(Type::list(Type::Int)),
                span,
            }));
        }
        Stmt::Part(target.index, args)
    }

    /// Whether it is quick to compute from no variable.
    pub(super) fn is_constant(&self, value: &Expr) -> bool {
        let is_unsuited = |node: Node| match node {
            Node::Expr(Expr { kind: ExprKind::Local(read), .. }) => {
                !self.constants.contains_key(read)
            }
            Node::Expr(Expr { kind: ExprKind::Builtin(builtin, _), .. }) => {
                use Builtin::{EvenShare, RatioDivide, Widen};
                !(builtin.is_on_dice() || matches!(builtin, EvenShare | RatioDivide | Widen))
            }
            Node::Expr(Expr { kind: ExprKind::Call(..), .. }) | Node::Stmt(_) => true,
            Node::Expr(_) => false,
        };
        !any_under(value, &mut |node| is_unsuited(node))
    }

    /// Notes a local that is never assigned, if its `value` is a short constant.
    pub(super) fn note_constant(&mut self, local: usize, value: &Expr) {
        if self.locals[local].is_assigned || !self.is_constant(value) {
            return;
        }
        let (mut value, mut nodes) = (value.clone(), 0);
        value.change_all(&mut |expr| {
            nodes += 1;
            if let ExprKind::Local(read) = expr.kind {
                *expr = self.constants[&read].clone();
            }
        });
        self.constants.extend((nodes <= LONGEST_CONSTANT).then_some((local, value)));
    }
}

impl Target {
    /// The locals that have an argument each, and those that share the last.
    fn arguments(&self) -> (&[usize], &[usize]) {
        let count = self.live.len();
        self.live.split_at(if count <= MOST_ARGUMENTS { count } else { MOST_ARGUMENTS - 1 })
    }
}
