//! Reading a position, and writing the records of its offer.

use gunbai_game::Ending;
use gunbai_game::record::{Header, Kind};

use super::super::instruction::{Instruction, Register};
use super::{Lowering, Value};
use crate::analysis::{has_offer, has_statement};
use crate::ir::{Expr, Offer, Stmt};
use crate::source::Span;
use crate::types::Type;

impl Lowering<'_> {
    /// The body of a state. It returns how many words it wrote.
    pub(super) fn state(&mut self) {
        let function = self.frame.function;
        for (local, word) in self.arguments().into_iter().enumerate() {
            if function.locals[local].ty == Type::Int {
                self.bind(local, word);
            } else {
                let list =
                    self.compute(Span::default(), |to| Instruction::ListOf(to, word.register));
                self.bind(local, Value { is_owned: true, ..list.into() });
            }
        }
        self.statements(&function.body);
        if has_offer(function, |offer| offer.kind.is_chance()) {
            let can_decide = has_offer(function, |offer| !offer.kind.is_chance());
            self.emit(Instruction::Settle { width: self.module.width() as u32, can_decide });
        }
        self.leave_state();
    }

    pub(super) fn offer(&mut self, offer: &Offer) {
        let (after, none) = (self.label(), self.int(0));
        let mut chance = none;
        if offer.kind.is_chance() {
            let probability = offer.probability.as_ref();
            let probability = probability.map_or(none, |given| self.borrowed(given).register);
            chance = self.compute(offer.span, |to| Instruction::Chance(to, probability, after));
        }
        let (header, record) = match &mut self.stretch {
            Some(stretch) => {
                let record = stretch.records.pop().expect("each offer of the loop has one");
                stretch.ranges.push((record, (offer.kind != Kind::Move).then_some(chance)));
                (Header::range_of(offer.kind, offer.line), record)
            }
            None => (Header::new(offer.kind, None, offer.line, 0), self.register()),
        };
        match only_target(offer) {
            Some((before, target)) => {
                self.statements(before);
                let (field, words) = self.words_of(target);
                self.write_record(record, header.word() + field.word(), &words);
            }
            None => {
                self.write_record(record, header.word(), &[]);
                self.record = record;
                self.statements(&offer.target);
            }
        }
        if let Some(score) = &offer.score {
            self.score_branch(record, score);
        }
        self.place(after);
    }

    /// A range's count is filled in when its stretch ends.
    fn write_record(&mut self, record: Register, header: i64, parts: &[Register]) {
        let (header, count) = (self.int(header), self.stretch.is_some().then(|| self.int(0)));
        self.emit(Instruction::Write(
            record,
            [header].iter().chain(&count).chain(parts).copied().collect(),
        ));
    }

    fn write(&mut self, words: Box<[Register]>) {
        self.compute(Span::default(), |unused| Instruction::Write(unused, words));
    }

    /// Adds a part or an ending to the record that is being written.
    pub(super) fn add_to_record(&mut self, target: &Stmt) {
        let (field, words) = self.words_of(target);
        let field = self.int(field.word());
        self.write(words.into());
        self.emit(Instruction::Amend { record: self.record, field });
    }

    /// What a part or an ending adds to its record's header, and the words that it adds after that.
    fn words_of(&mut self, target: &Stmt) -> (Header, Vec<Register>) {
        let (state, args) = match target {
            Stmt::Part(state, args) => (*state, args),
            Stmt::Finish(ending) => return (Header::only_ending(*ending), Vec::new()),
            _ => unreachable!("it is a target"),
        };
        let mut words = vec![self.int(0); self.module.width()];
        let mut steps = words.clone();
        words[0] = self.int(state as i64);
        for (at, arg) in (self.module.first_argument()..).zip(args) {
            let value = self.borrowed(arg);
            steps[at] = self.slope_of(value);
            words[at] = match arg.ty {
                Type::Int => value.register,
                _ => self.compute(arg.span, |to| Instruction::Intern(to, value.register)),
            };
        }
        if self.stretch.is_some() {
            words.extend(steps);
        }
        (Header::ONE_PART, words)
    }

    fn score_branch(&mut self, record: Register, score: &Expr) {
        let Some(int) = score.widened() else {
            let amount = self.borrowed(score).register;
            return self.emit(Instruction::ScoreBranch { record, amount });
        };
        let Value { register: int, slope, .. } = self.expr(int);
        if let Some(slope) = slope {
            self.emit(Instruction::ScoreLine { record, first: int, slope });
        }
        self.emit(Instruction::ScoreBranchByInt { record, int });
    }

    pub(super) fn end(&mut self, ending: Ending, line: u32) {
        let header = self.int(Header::new(Kind::End, Some(ending), line, 0).word());
        self.emit(Instruction::Withdraw);
        self.write([header].into());
        self.leave_state();
    }

    fn leave_state(&mut self) {
        self.emit(Instruction::Written(self.frame.exit.value));
        self.jump(self.frame.exit.label);
    }
}

/// The one part or ending that an offer always has, after the statements that prepare it. Such a record
/// is written at once.
fn only_target(offer: &Offer) -> Option<(&[Stmt], &Stmt)> {
    let is_target = |statement: &Stmt| matches!(statement, Stmt::Part(..) | Stmt::Finish(_));
    let (last, before) = offer.target.split_last()?;
    (is_target(last) && !has_statement(before, is_target)).then_some((before, last))
}
