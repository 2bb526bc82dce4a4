//! Brings a body to the form in which it can be cut. Each roll is a `let` of its own, of a die that does not
//! explode, and stands in no loop but a `while`. No offer rolls. Each place is marked with a [`Stmt::Cut`].
//!
//! An expression cannot assign, so its rolls can run before the rest of it.

use std::rc::Rc;

use gunbai_game::Ending;

use super::{Cutter, Place, assign, first_offer, has_roll, placeholder, rolls};
use crate::analysis::{Node, any_node};
use crate::ir::{Builtin, ByFace, Comparison, Expr, ExprKind, For, Offer, Op, Stmt};
use crate::source::{Checked, Span};
use crate::types::Type;

/// Where statements stand.
#[derive(Clone, Copy)]
pub struct Within {
    is_in_loop: bool,
    /// Offers need a place only after a roll, and only before the outermost statement that has no roll.
    marks_offers: bool,
}

impl Cutter<'_> {
    pub(super) fn hoisted(&mut self, mut body: Vec<Stmt>) -> Checked<Rc<Vec<Stmt>>> {
        any_node(&body, &mut |node| {
            if let Node::Stmt(Stmt::Let(local, value)) = node {
                self.note_constant(*local, value);
            }
            false
        });
        self.defer_rolls_in_offers(&mut body)?;
        self.bound_explosions(&mut body);
        let (first, within) =
            (self.places.len(), Within { is_in_loop: false, marks_offers: has_roll(&body) });
        let body = Rc::new(self.block(body, within));
        self.places[first..].iter_mut().for_each(|place| place.body = body.clone());
        Ok(body)
    }

    fn block(&mut self, statements: Vec<Stmt>, within: Within) -> Vec<Stmt> {
        let mut out = Vec::new();
        statements.into_iter().for_each(|statement| self.statement(statement, within, &mut out));
        out
    }

    pub(super) fn statement(
        &mut self,
        mut statement: Stmt,
        mut within: Within,
        out: &mut Vec<Stmt>,
    ) {
        let own = std::slice::from_ref(&statement);
        let (has_roll, offer) = (has_roll(own), first_offer(own));
        match statement {
            Stmt::For(each) if has_roll => return self.for_loop(*each, within, out),
            Stmt::While(condition, mut body) if rolls(&condition) => {
                let always = Expr::bool(true, condition.span);
                body.insert(0, Stmt::If(condition, Vec::new(), vec![Stmt::Break]));
                return self.statement(Stmt::While(always, body), within, out);
            }
            Stmt::ByFace(each) => return self.by_face(*each, within, out),
            Stmt::Goto(offer) => return self.goto(*offer, within, out),
            Stmt::Outcome(value, line) => return self.outcome(value, line, within, out),
            Stmt::Score(amount) if self.scores_explosion(&amount) => {
                return self.score_in_steps(amount, within, out);
            }
            // Several plays go on from one list, so it is not for one alone to change.
            Stmt::Push(local, item) => {
                let (ty, span) = (self.locals[local].ty.clone(), item.span);
                let value = Expr { kind: ExprKind::List(vec![item]), ty, span };
                statement = Stmt::Assign { local, path: Vec::new(), value, appends: true };
            }
            _ => {}
        }
        let is_offer = matches!(statement, Stmt::Offer(_) | Stmt::Draw(..));
        within.is_in_loop |= matches!(statement, Stmt::For(_) | Stmt::While(..));
        let (exprs, blocks) = statement.parts_mut();
        self.operands(exprs, within, out);
        let rolls_within = blocks.iter().any(|block| super::has_roll(block));
        let place =
            offer.filter(|_| !rolls_within && std::mem::replace(&mut within.marks_offers, false));
        for block in blocks.into_iter().filter(|_| !is_offer) {
            *block = self.block(std::mem::take(block), within);
        }
        if let Some(span) = place {
            self.mark(false, span, within, out);
        }
        let statement = match statement {
            Stmt::Draw(result, die, mut offer) => {
                let draw = self.draw(die, result, out);
                offer.probability = Some(draw.share.clone());
                draw.around(vec![Stmt::Offer(offer)])
            }
            other => other,
        };
        out.push(statement);
    }

    fn mark(
        &mut self,
        is_roll: bool,
        span: Span,
        Within { is_in_loop, .. }: Within,
        out: &mut Vec<Stmt>,
    ) {
        out.push(Stmt::Cut(self.places.len()));
        self.places.push(Place { is_roll, is_in_loop, span, body: Rc::default(), target: None });
    }

    /// Takes the rolls out of each. One that another roll follows is worked out first, so that only its result
    /// is carried past that roll.
    fn operands(&mut self, exprs: Vec<&mut Expr>, within: Within, out: &mut Vec<Stmt>) {
        let mut rolling =
            Vec::from_iter(exprs.into_iter().filter(|expr| rolls(expr))).into_iter().peekable();
        while let Some(expr) = rolling.next() {
            let value = self.expr(std::mem::replace(expr, Expr::int(0, expr.span)), within, out);
            *expr = if rolling.peek().is_some() { self.keep(value, out) } else { value };
        }
    }

    pub(super) fn expr(&mut self, expr: Expr, within: Within, out: &mut Vec<Stmt>) -> Expr {
        if !rolls(&expr) {
            return expr;
        }
        let mut expr = self.with_arithmetic_on_dice(expr);
        reduce_as_it_grows(&mut expr);
        let Expr { ty, span, .. } = expr.clone_head();
        match expr.kind {
            ExprKind::Builtin(Builtin::Roll, mut args) => {
                let source = self.expr(args.remove(0), within, out);
                if self.may_explode(&source) {
                    return Expr { ty, ..self.roll_in_steps(source, false, within, out) };
                }
                let local = self.local(ty.clone(), false);
                self.mark(true, span, within, out);
                out.push(Stmt::Let(local, Expr::builtin(Builtin::Roll, [source], ty, span)));
                self.read(local, span)
            }
            ExprKind::If(parts) if parts[1..].iter().any(rolls) => {
                let ([condition, then, otherwise], local) =
                    (*parts, self.variable(placeholder(&ty, span), out));
                let [then, otherwise] = [then, otherwise].map(|value| vec![assign(local, value)]);
                self.statement(Stmt::If(condition, then, otherwise), within, out);
                self.read(local, span)
            }
            ExprKind::Block(statements, result) => {
                out.extend(self.block(statements, within));
                self.expr(*result, within, out)
            }
            _ => {
                self.operands(expr.parts_mut().1.iter_mut().collect(), within, out);
                expr
            }
        }
    }

    fn for_loop(&mut self, mut each: For, within: Within, out: &mut Vec<Stmt>) {
        self.operands(vec![&mut each.low, &mut each.high], within, out);
        if !has_roll(&each.body) {
            return self.statement(Stmt::For(Box::new(each)), within, out);
        }
        let For { local, low, high, inclusive, mut body } = each;
        let span = low.span;
        if let [.., Stmt::Push(_, item)] = &body[..]
            && let Some(die) =
                item.rolled().filter(|die| die.ty == Type::Die && self.is_constant(die))
        {
            let count = Expr::op(Op::Subtract, [high.clone(), low.clone()], Type::Int, span);
            let count =
                Expr::op(Op::Add, [count, Expr::int(inclusive.into(), span)], Type::Int, span);
            self.keep(
                Expr::builtin(Builtin::CheckOrders, [die.clone(), count], Type::Int, item.span),
                out,
            );
        }
        let (counter, high) = (self.variable(low, out), self.keep(high, out));
        let (current, comparison) = (
            self.read(counter, span),
            if inclusive { Comparison::LessOrEqual } else { Comparison::Less },
        );
        let next = Expr::op(Op::Add, [current.clone(), Expr::int(1, span)], Type::Int, span);
        body.splice(..0, [Stmt::Let(local, current.clone()), assign(counter, next)]);
        let goes_on = Expr::op(Op::Compare(comparison), [current, high], Type::Bool, span);
        self.statement(Stmt::While(goes_on, body), within, out);
    }

    /// For each face, each pool is rolled for the pool that is left below that face.
    fn by_face(&mut self, mut each: ByFace, within: Within, out: &mut Vec<Stmt>) {
        self.operands(each.pools.iter_mut().collect(), within, out);
        let span = each.pools[0].span;
        let int = |op, a, b| Expr::op(op, [a, b], Type::Int, span);
        let (mut all, mut rests) = (Expr::int(-1, span), Vec::new());
        for pool in each.pools {
            let pool = self.keep(pool, out);
            all = Expr::builtin(Builtin::PossibleFaces, [pool.clone(), all], Type::Die, span);
            rests.push(self.variable(pool, out));
        }
        let faces =
            Expr::builtin(Builtin::FaceList, [self.keep(all, out)], Type::list(Type::Int), span);
        let counter = self.variable(Expr::op(Op::Len, [faces.clone()], Type::Int, span), out);
        let left = self.read(counter, span);
        // The face is looked up again after the rolls, so that it is not carried past them.
        let face = int(Op::Index, faces, left.clone());
        let mut body = vec![assign(counter, int(Op::Subtract, left.clone(), Expr::int(1, span)))];
        for (rest, count) in rests.into_iter().zip(each.counts) {
            let size = Expr::builtin(Builtin::PoolSize, [self.read(rest, span)], Type::Int, span);
            let split = Expr::builtin(
                Builtin::Split,
                [self.read(rest, span), face.clone()],
                Type::Die,
                span,
            );
            let after = self.local(Type::Pool, false);
            let size_after =
                Expr::builtin(Builtin::PoolSize, [self.read(after, span)], Type::Int, span);
            body.push(Stmt::Let(after, Expr::builtin(Builtin::Roll, [split], Type::Pool, span)));
            body.push(Stmt::Let(count, int(Op::Subtract, size, size_after)));
            body.push(assign(rest, self.read(after, span)));
        }
        body.push(Stmt::Let(each.face, face));
        body.extend(each.body);
        let goes_on = Expr::op(
            Op::Compare(Comparison::Greater),
            [left, Expr::int(0, span)],
            Type::Bool,
            span,
        );
        self.statement(Stmt::While(goes_on, body), within, out);
    }

    /// What is left is a `goto` with one target and no score.
    fn goto(&mut self, mut offer: Offer, within: Within, out: &mut Vec<Stmt>) {
        if let Some(amount) = offer.score.take() {
            self.statement(Stmt::Score(amount), within, out);
        }
        match offer.target.pop().expect("it has one target") {
            Stmt::If(condition, then, otherwise) => {
                let [then, otherwise] = [then, otherwise]
                    .map(|target| vec![Stmt::Goto(Box::new(Offer { target, ..offer.clone() }))]);
                self.statement(Stmt::If(condition, then, otherwise), within, out);
            }
            Stmt::Outcome(value, _) => self.outcome(value, offer.line, within, out),
            mut target => {
                self.operands(target.parts_mut().0, within, out);
                out.push(Stmt::Goto(Box::new(Offer { target: vec![target], ..offer })));
            }
        }
    }

    /// The place comes after the value has been packed, so that all plays with one outcome merge.
    fn outcome(&mut self, value: Expr, line: u32, within: Within, out: &mut Vec<Stmt>) {
        let (span, index) = (value.span, self.outcomes.len() as i64);
        self.outcomes.push((value.ty.clone(), self.file.text_outcomes.contains(&span)));
        let packed = super::piece::packed(self.expr(value, within, out));
        let packed = self.keep(packed, out);
        self.mark(false, span, within, out);
        self.keep(
            Expr::builtin(Builtin::Report, [packed, Expr::int(index, span)], Type::Int, span),
            out,
        );
        out.push(Stmt::End(Ending::Draw, line));
    }
}

impl Expr {
    /// Its type and its place, without what it holds.
    fn clone_head(&self) -> Self {
        Self { ty: self.ty.clone(), ..Self::int(0, self.span) }
    }
}

/// In `sum(roll(1d6) for i in 0..20)` the list would tell every order of the rolls apart. So after each item
/// it is replaced by a list that gives the same result.
fn reduce_as_it_grows(expr: &mut Expr) {
    use Builtin::{Greatest, Least, RatioSum, Sort, Sum, XorAll};
    let (whole, head) = (
        expr.clone_head(),
        match &expr.kind {
            ExprKind::Builtin(reducer @ (Sum | RatioSum | XorAll | Least | Greatest | Sort), _) => {
                Some(*reducer)
            }
            ExprKind::Op(Op::Len, _) => None,
            _ => return,
        },
    );
    let ExprKind::Block(statements, result) = &mut expr.parts_mut().1[0].kind else { return };
    let ExprKind::Local(list) = result.kind else { return };
    let one = |item| Expr { kind: ExprKind::List(vec![item]), ..result.clone_head() };
    let reduced = match head {
        Some(Sort) => Expr::builtin(Sort, [(**result).clone()], whole.ty, whole.span),
        Some(reducer) => one(Expr::builtin(reducer, [(**result).clone()], whole.ty, whole.span)),
        None => {
            let blank = placeholder(result.ty.item().expect("it is a list"), whole.span);
            let count = Expr::op(Op::Len, [(**result).clone()], Type::Int, whole.span);
            Expr::builtin(Builtin::Repeat, [one(blank), count], result.ty.clone(), whole.span)
        }
    };
    after_each_push(statements, list, &assign(list, reduced));
}

fn after_each_push(statements: &mut Vec<Stmt>, list: usize, added: &Stmt) {
    for at in (0..statements.len()).rev() {
        match &mut statements[at] {
            Stmt::Push(local, _) if *local == list => statements.insert(at + 1, added.clone()),
            other => other
                .parts_mut()
                .1
                .into_iter()
                .for_each(|block| after_each_push(block, list, added)),
        }
    }
}
