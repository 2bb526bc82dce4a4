use super::expression::binary;
use super::parser::Parser;
use super::tree::{How, Pattern, Stmt, StmtKind, ending};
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

    fn statement(&mut self) -> Checked<Stmt> {
        let (start, line) = (self.token().span, self.token().line);
        let word = self.spelling(0).to_owned();
        // `score` and `end` are fine names for variables.
        let kind = if !STATEMENTS.contains(&&*word) || is_assignment(self.spelling(1)) {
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
            "choose" => self.offer(How::Choose)?,
            "chance" => {
                if self.spelling(1) == "%" && self.spelling(2) == ":" {
                    let error =
                        Diagnostic::at(self.token().span, "a probability is not in per cent");
                    return Err(error.hint("write it as in `1/2` or `0.5`"));
                }
                let probability = if self.eat("else") { None } else { Some(self.expression()?) };
                self.expect(":")?;
                self.skip_newlines();
                if self.is("move") && self.spelling(2) == "(" {
                    let error = self.unexpected("a position");
                    return Err(
                        error.hint("leave out `move`, or write `pass` to hand over the turn")
                    );
                }
                let passes = self.eat("pass");
                self.offer(How::Chance { probability, passes })?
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
            let error = Diagnostic::at(start, "a call is not a statement")
                .hint(format!("to go to a position, write `move {word}(...)`"));
            return Err(error.suggest(&word, STATEMENTS));
        }
        let place = match self.expression() {
            Ok(place) if is_assignment(self.spelling(0)) => place,
            _ if word == "draw" => {
                return Err(not_a_statement.hint("`end` ends the game with no winner"));
            }
            _ => {
                return Err(not_a_statement
                    .suggest(&word, STATEMENTS.into_iter().filter(|_| word != "elif")));
            }
        };
        let op = self.spelling(0).strip_suffix('=').and_then(binary).map(|(op, _)| op);
        self.advance();
        self.skip_newlines();
        Ok(StmtKind::Assign { place, op, value: self.expression()? })
    }
}

fn is_assignment(symbol: &str) -> bool {
    symbol.strip_suffix('=').is_some_and(|op| op.is_empty() || binary(op).is_some())
}
