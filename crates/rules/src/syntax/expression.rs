//! Expressions, with Python's precedence.

use super::lexer::Kind;
use super::parser::Parser;
use super::tree::{Binary, Clause, Comparison, Expr, ExprKind, Relation, Unary};
use crate::source::{Checked, Diagnostic, Span};

const NOT: u8 = 3;
const RELATION: u8 = 4;
const SIGN: u8 = 11;

/// An operator, and how tightly it binds.
pub fn binary(spelling: &str) -> Option<(Binary, u8)> {
    Some(match spelling {
        "or" => (Binary::Or, 1),
        "and" => (Binary::And, 2),
        "|" => (Binary::BitOr, 5),
        "^" => (Binary::BitXor, 6),
        "&" => (Binary::BitAnd, 7),
        "<<" => (Binary::ShiftLeft, 8),
        ">>" => (Binary::ShiftRight, 8),
        "+" => (Binary::Add, 9),
        "-" => (Binary::Subtract, 9),
        "*" => (Binary::Multiply, 10),
        "/" => (Binary::Divide, 10),
        "//" => (Binary::FloorDivide, 10),
        "%" => (Binary::Modulo, 10),
        "**" => (Binary::Power, 12),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Checked<Expr> {
        self.operand(0)
    }

    pub fn expression_or_range(&mut self) -> Checked<Expr> {
        let start = self.token().span;
        let at_dots = |this: &Self| this.is("..") || this.is("..=");
        let low = if at_dots(self) { None } else { Some(self.expression()?) };
        match low {
            Some(low) if !at_dots(self) => Ok(low),
            _ => {
                let inclusive = self.is("..=");
                self.advance();
                let high = if self.is("]") && !inclusive { None } else { Some(self.expression()?) };
                Ok(self.node(
                    start,
                    ExprKind::Range { low: low.map(Box::new), high: high.map(Box::new), inclusive },
                ))
            }
        }
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn operand(&mut self, least: u8) -> Checked<Expr> {
        self.nested(|this| {
            let start = this.token().span;
            let mut left = this.prefixed(least)?;
            loop {
                let kind = if let Some((op, binding)) =
                    binary(this.spelling(0)).filter(|op| op.1 >= least)
                {
                    this.advance();
                    this.skip_newlines();
                    let right =
                        this.operand(if op == Binary::Power { SIGN } else { binding + 1 })?;
                    ExprKind::Binary(op, Box::new(left), Box::new(right))
                } else if least <= RELATION && this.relation().is_some() {
                    ExprKind::Chain(Box::new(left), this.relations()?)
                } else {
                    return Ok(left);
                };
                this.descend()?;
                left = this.node(start, kind);
            }
        })
    }

    fn relation(&self) -> Option<Relation> {
        Some(Relation::Compare(match self.spelling(0) {
            "==" => Comparison::Equal,
            "!=" => Comparison::NotEqual,
            "<" => Comparison::Less,
            "<=" => Comparison::LessOrEqual,
            ">" => Comparison::Greater,
            ">=" => Comparison::GreaterOrEqual,
            "in" => return Some(Relation::In),
            "not" if self.spelling(1) == "in" => return Some(Relation::NotIn),
            _ => return None,
        }))
    }

    fn relations(&mut self) -> Checked<Vec<(Relation, Expr)>> {
        let mut chain = Vec::new();
        while let Some(relation) = self.relation() {
            self.eat("not");
            self.advance();
            self.skip_newlines();
            self.descend()?;
            chain.push((relation, self.operand(RELATION + 1)?));
        }
        Ok(chain)
    }

    fn prefixed(&mut self, least: u8) -> Checked<Expr> {
        let start = self.token().span;
        let (op, binding) = match self.spelling(0) {
            "not" if least <= NOT => (Some(Unary::Not), NOT),
            "-" => (Some(Unary::Negate), SIGN),
            "~" => (Some(Unary::Invert), SIGN),
            "+" => (None, SIGN),
            _ => return self.indexed(),
        };
        self.advance();
        if op == Some(Unary::Negate)
            && matches!(self.token().kind, Kind::Int(0x8000_0000_0000_0000) | Kind::Bits(i64::MIN))
        {
            self.advance();
            return Ok(self.node(start, ExprKind::Int(i64::MIN)));
        }
        let operand = self.operand(binding)?;
        Ok(match op {
            Some(op) => self.node(start, ExprKind::Unary(op, Box::new(operand))),
            None => operand,
        })
    }

    fn indexed(&mut self) -> Checked<Expr> {
        let start = self.token().span;
        let kind = self.atom()?;
        let mut value = self.node(start, kind);
        while self.eat("[") {
            self.descend()?;
            let index = self.expression_or_range()?;
            if self.is(":") {
                return Err(self.unexpected("`]`").hint("a slice is written `xs[a..b]`"));
            }
            self.expect("]")?;
            value = self.node(start, ExprKind::Index(Box::new(value), Box::new(index)));
        }
        if self.eat("!") {
            value = self.node(start, ExprKind::Unary(Unary::Explode, Box::new(value)));
        }
        Ok(value)
    }

    fn atom(&mut self) -> Checked<ExprKind> {
        let start = self.token().span;
        let literal = match self.token().kind.clone() {
            Kind::Int(value) => ExprKind::Int(
                value
                    .try_into()
                    .map_err(|_| Diagnostic::at(start, "this number does not fit in 64 bits"))?,
            ),
            Kind::Bits(bits) => ExprKind::Int(bits),
            Kind::Decimal(value) => ExprKind::Ratio(value),
            Kind::Text(codes) => ExprKind::Text(codes),
            Kind::Dice(notation) => ExprKind::Dice(notation),
            _ if self.is_keyword("outcome") && self.eat("outcome") => {
                return Ok(ExprKind::Outcome(Box::new(self.expression()?)));
            }
            _ if self.is("true") || self.is("false") => ExprKind::Bool(self.is("true")),
            _ if self.eat("if") => return self.conditional(),
            _ if self.eat("(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner.kind);
            }
            _ if self.eat("[") => return self.list(),
            _ if self.is("{") && self.opens_with_let() => return Ok(self.braced()?.kind),
            _ => {
                let name = self.name().map_err(|_| self.unexpected("a value"))?;
                if !self.eat("(") {
                    return Ok(ExprKind::Name(name.text));
                }
                return Ok(ExprKind::Call(name, self.separated(")", Self::element)?));
            }
        };
        self.advance();
        Ok(literal)
    }

    fn conditional(&mut self) -> Checked<ExprKind> {
        let (condition, then) = (self.expression()?, self.braced()?);
        if !self.eat("else") {
            return Err(self
                .unexpected("`else`")
                .hint("an `if` that gives a value needs both branches"));
        }
        let start = self.token().span;
        let otherwise = match self.eat("if") {
            true => self.nested(Self::conditional).map(|kind| self.node(start, kind))?,
            false => self.braced()?,
        };
        Ok(ExprKind::If(Box::new(condition), Box::new(then), Box::new(otherwise)))
    }

    fn braced(&mut self) -> Checked<Expr> {
        self.skip_newlines();
        let start = self.token().span;
        self.expect("{")?;
        self.skip_newlines();
        let mut statements = Vec::new();
        // Only a `let` begins statements, since nothing else in them could be of use.
        while self.is("let")
            || (!statements.is_empty()
                && (self.is("for") || self.is("while") || !self.is_last_in_block()))
        {
            statements.push(self.nested(Self::statement)?);
            self.end_statement()?;
        }
        if self.is("}") && !statements.is_empty() {
            return Err(self
                .unexpected("a value")
                .hint("a block in an expression ends in its value"));
        }
        let value = self.expression()?;
        self.skip_separators();
        self.expect("}")?;
        Ok(match statements.is_empty() {
            true => value,
            false => self.node(start, ExprKind::Block(statements, Box::new(value))),
        })
    }

    fn list(&mut self) -> Checked<ExprKind> {
        if self.eat("]") {
            return Ok(ExprKind::List(Vec::new()));
        }
        let first = self.expression_or_range()?;
        if self.is("for") {
            let comprehension = self.comprehension(first)?;
            return self.expect("]").map(|()| comprehension);
        }
        if !self.eat(",") && !self.is("]") {
            return Err(self.unexpected("`,` or `]`"));
        }
        let rest = self.separated("]", Self::expression_or_range)?;
        Ok(ExprKind::List([first].into_iter().chain(rest).collect()))
    }

    /// An argument: a value, a comprehension without its brackets, or a table's range.
    fn element(&mut self) -> Checked<Expr> {
        let start = self.token().span;
        let value = self.expression_or_range()?;
        if !self.is("for") {
            return Ok(value);
        }
        let kind = self.comprehension(value)?;
        Ok(self.node(start, kind))
    }

    fn comprehension(&mut self, item: Expr) -> Checked<ExprKind> {
        self.nested(|this| {
            let mut clauses = Vec::new();
            loop {
                this.descend()?;
                if this.eat("for") {
                    let pattern = this.pattern()?;
                    this.expect("in")?;
                    clauses.push(Clause::For(pattern, this.expression_or_range()?));
                } else if this.eat("if") {
                    clauses.push(Clause::If(this.expression()?));
                } else {
                    return Ok(ExprKind::Comprehension(Box::new(item), clauses));
                }
            }
        })
    }

    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }
}
