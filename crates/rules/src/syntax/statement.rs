use super::expression::binary;
use super::parser::{Parser, YIELDING};
use super::tree::{Expr, ExprKind, How, Pattern, Stmt, StmtKind, ending};
use crate::source::{Checked, Diagnostic};

const STATEMENTS: [&str; 14] = [
    "break", "chance", "choose", "continue", "end", "for", "if", "let", "lose", "move", "return",
    "score", "while", "win",
];

impl Parser<'_> {
    pub fn block(&mut self) -> Checked<Vec<Stmt>> {
        self.skip_newlines();
        self.expect("{")?;
        self.skip_separators();
        let mut statements = Vec::new();
        while !self.eat("}") {
            statements.push(self.nested(Self::statement)?);
            self.end_statement()?;
        }
        Ok(statements)
    }

    pub fn pattern(&mut self) -> Checked<Pattern> {
        let start = self.token().span;
        if !self.eat("[") {
            return self.name().map(Pattern::Name);
        }
        let items = self.separated("]", |this| this.nested(Self::pattern))?;
        Ok(Pattern::Row(items, self.since(start)))
    }

    pub fn statement(&mut self) -> Checked<Stmt> {
        let (start, line) = (self.token().span, self.token().line);
        let word = self.spelling(0).to_owned();
        // `score` and `end` are fine names for variables.
        let is_keyword = STATEMENTS.contains(&&*word) || self.is_keyword(&word);
        let kind = if !is_keyword || is_assignment(self.spelling(1)) {
            self.assignment()?
        } else {
            self.advance();
            self.after_keyword(&word)?
        };
        Ok(Stmt { kind, span: self.since(start), line })
    }

    fn after_keyword(&mut self, keyword: &str) -> Checked<StmtKind> {
        Ok(match keyword {
            "let" => {
                let (pattern, annotation) = (self.pattern()?, self.annotation()?);
                self.expect("=")?;
                self.skip_newlines();
                StmtKind::Let(pattern, annotation, self.expression()?)
            }
            "if" => {
                let (condition, then) = (self.expression()?, self.block()?);
                let otherwise = match self.eat("else") {
                    true if self.is("if") => vec![self.nested(Self::statement)?],
                    true => self.block()?,
                    false => Vec::new(),
                };
                StmtKind::If(condition, then, otherwise)
            }
            "for" => {
                let pattern = self.pattern()?;
                self.expect("in")?;
                StmtKind::For(pattern, self.expression_or_range()?, self.block()?)
            }
            "while" => StmtKind::While(self.expression()?, self.block()?),
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            "return" => StmtKind::Return(self.expression()?),
            "score" => StmtKind::Score(self.expression()?),
            "move" => self.offer(How::Move)?,
            "goto" => self.offer(How::Goto)?,
            "outcome" => StmtKind::Outcome(self.expression()?),
            "choose" => self.offer(How::Choose)?,
            "chance" => {
                if self.spelling(1) == "%" && self.spelling(2) == ":" {
                    let error =
                        Diagnostic::at(self.token().span, "a probability is not in per cent");
                    return Err(error.hint("write it as in `1/2` or `0.5`"));
                }
                let index = (self.spelling(1) == "in").then(|| self.name()).transpose()?;
                let is_rest =
                    self.eat(if index.is_some() { "in" } else { "else" }) && index.is_none();
                let probability = if is_rest { None } else { Some(self.expression_or_range()?) };
                self.expect(":")?;
                self.skip_newlines();
                if self.is("move") && self.spelling(2) == "(" {
                    let error = self.unexpected("a position");
                    return Err(
                        error.hint("leave out `move`, or write `pass` to hand over the turn")
                    );
                }
                if self.is("chance") && self.spelling(1) != "(" {
                    return Err(self
                        .unexpected("a position")
                        .hint("a second roll is written `roll(1d6)`, where its number is needed"));
                }
                let passes = self.eat("pass");
                self.offer(match (index, probability) {
                    (Some(name), Some(source)) => How::Draw { name, source, passes },
                    (_, probability) => How::Chance { probability, passes },
                })?
            }
            word => StmtKind::End(ending(word).expect("every other keyword is an ending")),
        })
    }

    fn offer(&mut self, how: How) -> Checked<StmtKind> {
        let position = self.expression()?;
        let score = self.eat("score").then(|| self.expression()).transpose()?;
        Ok(StmtKind::Offer { how, position, score })
    }

    fn assignment(&mut self) -> Checked<StmtKind> {
        let (start, word) = (self.token().span, self.spelling(0).to_owned());
        let not_a_statement = self.unexpected("a statement");
        if self.spelling(1) == "(" && word != "elif" {
            let mistyped =
                Diagnostic::at(start, "a call is not a statement").suggest(&word, STATEMENTS);
            // Only the checker knows what the name is, and so what to advise.
            return match self.expression().map(|call| call.kind) {
                Ok(ExprKind::Call(name, _)) => Ok(StmtKind::Call(name, mistyped.hint)),
                _ => Err(mistyped),
            };
        }
        let place = match self.row() {
            Ok(place) if is_assignment(self.spelling(0)) => place,
            _ if word == "draw" => {
                return Err(not_a_statement.hint("`end` ends the game with no winner"));
            }
            _ if YIELDING.contains(&&*word) => {
                return Err(not_a_statement.hint(format!(
                    "`{word}` is a keyword only in a file that defines no such name; rename yours"
                )));
            }
            _ => {
                let keywords = STATEMENTS.into_iter().chain(YIELDING);
                return Err(not_a_statement.suggest(&word, keywords.filter(|_| word != "elif")));
            }
        };
        let is_row = matches!(place.kind, ExprKind::List(_));
        let op = self.spelling(0).strip_suffix('=').and_then(binary).map(|(op, _)| op);
        self.advance();
        self.skip_newlines();
        let value = if is_row { self.row()? } else { self.expression()? };
        Ok(StmtKind::Assign { place, op, value })
    }

    /// One expression, or several with commas between, which are a list as in `a, b = b, a`.
    fn row(&mut self) -> Checked<Expr> {
        let (start, first) = (self.token().span, self.expression()?);
        if !self.is(",") {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(",") {
            items.push(self.expression()?);
        }
        Ok(Expr { kind: ExprKind::List(items), span: self.since(start) })
    }
}

fn is_assignment(symbol: &str) -> bool {
    symbol.strip_suffix('=').is_some_and(|op| op.is_empty() || binary(op).is_some())
}
