//! Working out the positions that a question is about, once the input has been read.

use std::ops::RangeInclusive;
use std::sync::Arc;

use gunbai_game::record::{self, Entries};
use gunbai_game::{Error, Grid};

use super::{CompiledQuestion, Instance};
use crate::call::Callee;
use crate::check::Selector;
use crate::code::Code;
use crate::ir::Unit;
use crate::literal;
use crate::rules::Query;
use crate::stack::Stack;

/// Which of a question's [`Functions`](crate::front::Functions).
#[derive(Clone, Copy)]
pub enum Which {
    Whole,
    Each,
}

impl Instance {
    /// The parts of the position that `query` asks about, end to end. It panics for a table.
    pub fn parts(&mut self, query: &Query) -> Result<Vec<i64>, Error> {
        assert!(!query.asked.is_table, "the question is a table");
        Ok(self.targets(query)?.remove(0))
    }

    /// The positions of a table that [is a box](Query::is_box). It panics for any other question.
    pub fn grid(&mut self, query: &Query) -> Result<Grid, Error> {
        assert!(query.asked.is_table, "the question is not a table");
        let corners = self.targets(query)?;
        Ok(Grid::new(&corners[0], &corners[1]))
    }

    /// The range that follows those whose values are `earlier`.
    pub fn range(&mut self, query: &Query, earlier: &[i64]) -> Result<RangeInclusive<i64>, Error> {
        let first = self.select(query, Selector::First(earlier.len()), earlier)?;
        Ok(first..=self.select(query, Selector::Last(earlier.len()), earlier)?)
    }

    /// The parts of the position where the ranges have these values, end to end.
    pub fn parts_at(&mut self, query: &Query, values: &[i64]) -> Result<&[i64], Error> {
        let len = self.select(query, Selector::Position, values)?;
        Ok(self.offered(Which::Each, len).next().expect("it offers the position"))
    }

    /// The value there of the query's formula. A truth value is 1 or 0.
    pub fn formula_at(&mut self, query: &Query, values: &[i64]) -> Result<i64, Error> {
        self.select(query, Selector::Formula, values)
    }

    fn select(&mut self, query: &Query, selector: Selector, values: &[i64]) -> Result<i64, Error> {
        self.take_up(query);
        let first = self.module().first_argument();
        let arguments = &mut self.compiled_question(query, Which::Each)?.arguments;
        arguments.resize(first + 1 + query.layout().ranges.len(), 0);
        arguments[first] = selector.word();
        arguments[first + 1..][..values.len()].copy_from_slice(values);
        self.run(Which::Each)
    }

    fn take_up(&mut self, query: &Query) {
        assert!(self.serves(query) && self.is_ready, "the input must be read first");
        if !self.asked.as_ref().is_some_and(|asked| Arc::ptr_eq(asked, &query.asked)) {
            self.asked = Some(query.asked.clone());
        }
    }

    /// Where each move of the question's offer leads.
    fn targets(&mut self, query: &Query) -> Result<Vec<Vec<i64>>, Error> {
        self.take_up(query);
        let function = query.asked.functions.whole.as_ref().expect("the ranges are a box");
        if !self.has_compiled(query, Which::Whole)
            && let Some(targets) =
                literal::targets(self.compiled.rules.module(), &mut self.context, function)
        {
            return Ok(targets);
        }
        self.compiled_targets(query)
    }

    pub(crate) fn compiled_targets(&mut self, query: &Query) -> Result<Vec<Vec<i64>>, Error> {
        self.compiled_question(query, Which::Whole)?;
        let len = self.run(Which::Whole)?;
        Ok(self.offered(Which::Whole, len).map(<[i64]>::to_vec).collect())
    }

    fn has_compiled(&self, query: &Query, which: Which) -> bool {
        let asked = &query.asked;
        self.questions[which as usize].as_ref().is_some_and(
            |CompiledQuestion { asked: last, .. }| {
                Arc::ptr_eq(last, asked)
                    || (&last.typed, last.is_table) == (&asked.typed, asked.is_table)
            },
        )
    }

    fn compiled_question(
        &mut self,
        query: &Query,
        which: Which,
    ) -> Result<&mut CompiledQuestion, Error> {
        if !self.has_compiled(query, which) {
            let (rules, asked) = (&self.compiled.rules, query.asked.clone());
            let typed = asked.typed.iter().map(String::len).sum::<usize>();
            let functions = &query.asked.functions;
            let function = [&functions.whole, &functions.each][which as usize].as_ref();
            let units = [Unit::State(function.expect("the question has such a function"))];
            let mut code = Code::new(rules.module(), self.compiled.code.engine(), false)?;
            let compile = || code.compile(rules.module(), &mut self.context, &units);
            let entry = Stack::for_source(rules.source_bytes + typed).run(compile)??[0];
            let (arguments, records) = Default::default();
            self.questions[which as usize] =
                Some(CompiledQuestion { asked, code, entry, arguments, records });
        }
        Ok(self.questions[which as usize].as_mut().expect("it has been compiled"))
    }

    fn run(&mut self, which: Which) -> Result<i64, Error> {
        let CompiledQuestion { asked, code, entry, arguments, records } =
            self.questions[which as usize].as_mut().expect("it has been compiled");
        let callee = Callee { code, sources: &asked.sources, ..self.compiled.callee(*entry) };
        callee.call(&mut self.context, arguments, records)
    }

    fn offered(&self, which: Which, len: i64) -> impl Iterator<Item = &[i64]> {
        let records = &self.questions[which as usize].as_ref().expect("it has been run").records;
        Entries::new(&records.words[..len as usize], self.width).map(|(entry, _)| match entry {
            record::Entry::Move(parts) | record::Entry::Sum(parts) => parts,
            _ => unreachable!("a question offers only moves"),
        })
    }
}
