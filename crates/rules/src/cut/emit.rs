//! Turns the statements of a piece into code that has only offers.
//!
//! Up to its roll a piece runs as any state does. After the roll it runs once for each result, and each way on
//! is a chance: to the position of a `goto`, to an ending, or to the piece at the next place. What it scores on
//! the way becomes that chance's score.

use std::collections::VecDeque;

use gunbai_game::Ratio;
use gunbai_game::record::Kind;

use super::piece::has_one_target;
use super::rest::{has_loop_control, live_variables};
use super::{Cutter, assign, has_offer, placeholder};
use crate::analysis::has_statement;
use crate::ir::{Builtin, Expr, ExprKind, Offer, Op, Stmt};
use crate::source::{Checked, Span};
use crate::types::Type;

/// One run through statements, either before the roll or after it.
struct Pass {
    /// After the roll: the chance of this result.
    share: Option<Expr>,
    /// After the roll: the local that adds up the scores, if there are any.
    gain: Option<usize>,
    /// The local that says whether an offer has been made, if a way on can follow one.
    has_offered: Option<usize>,
    /// The local that says that the way on has been taken, within a loop.
    has_left: Option<usize>,
    /// How many ways on have had to jump out.
    jumps: usize,
    /// Whether the next roll may be this piece's own.
    may_roll: bool,
}

/// Where statements stand in a pass.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// Nothing follows them.
    Last,
    Followed,
    InLoop,
}

impl Cutter<'_> {
    /// The code of a piece, or of the state itself.
    pub(super) fn code(&mut self, statements: Vec<Stmt>) -> Checked<Vec<Stmt>> {
        let (span, mut out) = (self.state.span, Vec::new());
        let is_risky = self.may_go_on_after_offer(&statements, false).is_none();
        let has_offered = is_risky.then(|| self.variable(Expr::bool(false, span), &mut out));
        let mut pass = Pass {
            share: None,
            gain: None,
            has_offered,
            has_left: None,
            jumps: 0,
            may_roll: !is_risky,
        };
        let mut body = self.emit(statements.into(), Standing::Last, &mut pass)?;
        out.extend(pass.has_left.map(|local| Stmt::Let(local, Expr::bool(false, span))));
        if pass.jumps > 0 {
            body.push(Stmt::Break);
            body = vec![Stmt::While(Expr::bool(true, span), body)];
        }
        out.extend(body);
        Ok(out)
    }

    fn emit(
        &mut self,
        mut statements: VecDeque<Stmt>,
        standing: Standing,
        pass: &mut Pass,
    ) -> Checked<Vec<Stmt>> {
        let (mut out, has_rolled) = (Vec::new(), pass.share.is_some());
        while let Some(statement) = statements.pop_front() {
            match statement {
                Stmt::Cut(place) if !has_rolled && !self.places[place].is_roll => continue,
                // A state's first roll can be reached in no other way, and so needs no piece.
                Stmt::Cut(place)
                    if std::mem::take(&mut pass.may_roll)
                        && standing == Standing::Last
                        && !self.places[place].is_in_loop =>
                {
                    statements = self.rest_after(place).into();
                    continue;
                }
                Stmt::Let(result, ref value) if let Some(source) = value.rolled() => {
                    self.each_result(source.clone(), result, statements, &mut out)?;
                }
                Stmt::Cut(place) => {
                    let offer = self.way_to(place, pass, &mut out)?;
                    self.go_on(offer, false, standing, pass, &mut out);
                }
                Stmt::Goto(offer) => self.go_on(*offer, true, standing, pass, &mut out),
                Stmt::End(ending, line) if has_rolled => {
                    let offer = Offer { line, ..self.way(Stmt::Finish(ending), self.state.span) };
                    self.go_on(offer, true, standing, pass, &mut out);
                }
                Stmt::End(..) | Stmt::Break | Stmt::Continue => out.push(statement),
                other => {
                    self.emit_passing(other, &mut statements, standing, pass, &mut out)?;
                    continue;
                }
            }
            break;
        }
        Ok(out)
    }

    /// A statement after which play may go on to the `later` ones.
    fn emit_passing(
        &mut self,
        mut statement: Stmt,
        later: &mut VecDeque<Stmt>,
        standing: Standing,
        pass: &mut Pass,
        out: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let span = self.state.span;
        match statement {
            Stmt::Score(amount) if pass.share.is_some() => out.push(self.gained(amount, pass)),
            Stmt::Offer(_) => {
                out.push(statement);
                out.extend(pass.has_offered.map(|local| assign(local, Expr::bool(true, span))));
            }
            Stmt::While(condition, body)
                if !has_loop_control(&body) && self.always_goes_on(&body, pass) =>
            {
                later.push_front(Stmt::If(condition, body, Vec::new()));
            }
            Stmt::If(condition, then, otherwise) => {
                // What follows goes into the arm that can come to it, and then the other needs no jump.
                let mut arms = [then, otherwise].map(VecDeque::from);
                let ends =
                    arms.each_mut().map(|arm| self.always_goes_on(arm.make_contiguous(), pass));
                match ends {
                    [true, true] => later.clear(),
                    [true, false] | [false, true] => arms[usize::from(ends[0])].append(later),
                    [false, false] => {}
                }
                let standing = if standing == Standing::Last && !later.is_empty() {
                    Standing::Followed
                } else {
                    standing
                };
                let [then, otherwise] = arms;
                out.push(Stmt::If(
                    condition,
                    self.emit(then, standing, pass)?,
                    self.emit(otherwise, standing, pass)?,
                ));
            }
            Stmt::For(_) | Stmt::While(..) => {
                let (body, jumps) = (statement.parts_mut().1.remove(0), pass.jumps);
                *body = self.emit(std::mem::take(body).into(), Standing::InLoop, pass)?;
                out.push(statement);
                if let Some(has_left) = pass.has_left.filter(|_| pass.jumps > jumps) {
                    let jump = if standing == Standing::InLoop { Stmt::Break } else { pass.jump() };
                    out.push(Stmt::If(self.read(has_left, span), vec![jump], Vec::new()));
                }
            }
            _ => out.push(statement),
        }
        Ok(())
    }

    /// The loop of a roll, in which the `rest` runs.
    fn each_result(
        &mut self,
        source: Expr,
        result: usize,
        rest: VecDeque<Stmt>,
        out: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let (span, mut rest) = (source.span, Vec::from(rest));
        let may_be_impossible = matches!(source.kind, ExprKind::Builtin(Builtin::Weights, _));
        let (draw, live) = (self.draw(source, result, out), live_variables(&rest));
        let is_fraction = |statement: &Stmt| match statement {
            Stmt::Score(amount) => amount.widened().is_none(),
            Stmt::Offer(offer) => offer.score.iter().any(|amount| amount.widened().is_none()),
            _ => false,
        };
        let kind = if has_statement(&rest, is_fraction) { Type::Ratio } else { Type::Int };
        let gain = self.local(kind.clone(), true);
        let share = Some(draw.share.clone());
        let mut pass = Pass {
            share,
            gain: Some(gain),
            has_offered: None,
            has_left: None,
            jumps: 0,
            may_roll: false,
        };
        if !self.always_goes_on(&rest, &pass) {
            let stuck = self.stuck()?;
            rest.push(Stmt::Goto(Box::new(self.way(stuck, span))));
        }
        let mut body = self.emit(rest.into(), Standing::Last, &mut pass)?;

        let is_assigned = |local: usize| {
            has_statement(
                &body,
                |statement| matches!(statement, Stmt::Assign { local: own, .. } if *own == local),
            )
        };
        // Each result starts from the variables as they were before the roll.
        let copies = live.into_iter().filter(|&local| is_assigned(local));
        let mut first =
            Vec::from_iter(copies.map(|local| Stmt::Let(local, self.read(local, span))));
        first.extend(pass.has_left.map(|local| Stmt::Let(local, Expr::bool(false, span))));
        match is_assigned(gain) {
            true => first.push(Stmt::Let(gain, placeholder(&kind, span))),
            false => drop_scores(&mut body),
        }
        first.extend(body);
        if may_be_impossible {
            let sides = [draw.share.clone(), placeholder(&Type::Ratio, span)];
            let sign = Expr::builtin(Builtin::Order, sides, Type::Bool, span);
            first = vec![Stmt::If(sign, first, Vec::new())];
        }
        out.push(draw.around(first));
        Ok(())
    }

    fn gained(&self, amount: Expr, pass: &Pass) -> Stmt {
        let (span, gain) = (amount.span, pass.gain.expect("it is after the roll"));
        let so_far = self.read(gain, span);
        let sum = match amount.widened() {
            Some(int) if so_far.ty == Type::Int => {
                Expr::op(Op::Add, [so_far, int.clone()], Type::Int, span)
            }
            _ => Expr::builtin(Builtin::RatioAdd, [so_far, amount], Type::Ratio, span),
        };
        assign(gain, sum)
    }

    /// The way on to a place. A decision that has no rival needs no position, and is taken at once.
    fn way_to(&mut self, place: usize, pass: &Pass, out: &mut Vec<Stmt>) -> Checked<Offer> {
        if self.places[place].target.is_none()
            && let [Stmt::Offer(offer)] = &self.rest_after(place)[..]
            && !offer.kind.is_chance()
            && has_one_target(&offer.target)
            && !self.is_deferred(&offer.target)
        {
            out.extend(offer.score.clone().map(|amount| self.gained(amount, pass)));
            let kind = if offer.kind == Kind::Move { Kind::ChancePass } else { Kind::Chance };
            return Ok(Offer { kind, score: None, ..(**offer).clone() });
        }
        let target = self.piece_at(place)?;
        Ok(self.way(target, self.places[place].span))
    }

    fn way(&self, target: Stmt, span: Span) -> Offer {
        let (target, line) = (vec![target], self.file.sources.line(span));
        Offer {
            kind: Kind::Chance,
            probability: None,
            target,
            target_span: span,
            score: None,
            span,
            line,
        }
    }

    /// Makes `offer` the only way on, and leaves the rest.
    fn go_on(
        &mut self,
        mut offer: Offer,
        is_goto: bool,
        standing: Standing,
        pass: &mut Pass,
        out: &mut Vec<Stmt>,
    ) {
        let span = offer.span;
        if let Some(has_offered) = pass.has_offered {
            let mut refusal = Vec::new();
            self.keep(
                Expr::builtin(Builtin::Late, [Expr::bool(is_goto, span)], Type::Int, span),
                &mut refusal,
            );
            out.push(Stmt::If(self.read(has_offered, span), refusal, Vec::new()));
        }
        let certain = || Expr { kind: ExprKind::Ratio(Ratio::ONE), ty: Type::Ratio, span };
        match self.file.has_chance {
            true => offer.probability = Some(pass.share.clone().unwrap_or_else(certain)),
            false => {
                offer.kind = if offer.kind == Kind::ChancePass { Kind::Move } else { Kind::Choose }
            }
        }
        offer.score = pass.gain.map(|gain| match self.read(gain, span) {
            int if int.ty == Type::Int => Expr::builtin(Builtin::Widen, [int], Type::Ratio, span),
            ratio => ratio,
        });
        out.push(Stmt::Offer(Box::new(offer)));
        pass.jumps += usize::from(standing != Standing::Last);
        match standing {
            Standing::Last => {}
            Standing::Followed => out.push(pass.jump()),
            Standing::InLoop => {
                let has_left = *pass.has_left.get_or_insert_with(|| self.local(Type::Bool, true));
                out.extend([assign(has_left, Expr::bool(true, span)), Stmt::Break]);
            }
        }
    }

    /// Whether every path through `statements` takes a way on.
    fn always_goes_on(&self, statements: &[Stmt], pass: &Pass) -> bool {
        statements.iter().any(|statement| match statement {
            Stmt::Goto(_) => true,
            Stmt::End(..) => pass.share.is_some(),
            Stmt::Cut(place) => pass.share.is_some() || self.places[*place].is_roll,
            Stmt::If(_, then, otherwise) => {
                self.always_goes_on(then, pass) && self.always_goes_on(otherwise, pass)
            }
            _ => false,
        })
    }

    /// `None` if a roll or a `goto` can follow an offer. Otherwise, whether there may be an offer after
    /// `statements`, given whether there may be one `before`.
    fn may_go_on_after_offer(&self, statements: &[Stmt], before: bool) -> Option<bool> {
        let mut offered = before;
        for statement in statements {
            let in_loop = |body: &[Stmt]| {
                let offered = offered || has_offer(body);
                self.may_go_on_after_offer(body, offered).map(|_| offered)
            };
            offered = match statement {
                Stmt::Goto(_) => return (!offered).then_some(false),
                Stmt::Cut(place) if self.places[*place].is_roll => {
                    return (!offered).then_some(false);
                }
                // A piece starts with its roll, and nothing after that runs in this pass.
                Stmt::Let(_, value) if value.rolled().is_some() => return Some(false),
                Stmt::End(..) => return Some(false),
                Stmt::Offer(_) => true,
                Stmt::If(_, then, otherwise) => {
                    self.may_go_on_after_offer(then, offered)?
                        | self.may_go_on_after_offer(otherwise, offered)?
                }
                Stmt::For(each) => in_loop(&each.body)?,
                Stmt::While(_, body) => in_loop(body)?,
                _ => offered,
            };
        }
        Some(offered)
    }
}

impl Pass {
    /// Out of the pass, from statements that stand in no loop of their own: on to the next result, or out of
    /// the loop that [`Cutter::code`] puts round the piece.
    fn jump(&self) -> Stmt {
        if self.share.is_some() { Stmt::Continue } else { Stmt::Break }
    }
}

fn drop_scores(statements: &mut [Stmt]) {
    for statement in statements {
        match statement {
            Stmt::Offer(offer) => offer.score = None,
            other => other.parts_mut().1.into_iter().for_each(|block| drop_scores(block)),
        }
    }
}
