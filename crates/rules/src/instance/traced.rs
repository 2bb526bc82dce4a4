//! A second copy of the states' code, which notes the arguments that it looks at. Few games need it, and
//! the first copy stays as quick as it can be.

use gunbai_game::Error;
use gunbai_game::carrying::{Carrying, Guard};
use gunbai_game::record::Records;

use super::Instance;
use crate::call::Callee;
use crate::native::{Code, Entry, Unit};

/// Its constants are in the instance's heap.
pub struct Traced {
    code: Code,
    /// For each state, once it has been compiled.
    entries: Vec<Option<Entry>>,
    records: Records,
}

impl Instance {
    /// It fails at once if one of the `expected` guards comes out otherwise.
    pub(super) fn trace(
        &mut self,
        position: &[i64],
        expected: &[Guard],
    ) -> Result<Carrying, Error> {
        assert!(self.is_ready && position.len() == self.width, "no input yet, or not a position");
        let (state, rules) = (self.state_of(position), &self.compiled.rules);
        let module = rules.module();
        let Traced { code, entries, records } = match &mut self.traced {
            Some(traced) => traced,
            none => none.insert(Traced {
                code: Code::new(module)?,
                entries: vec![None; module.states.len()],
                records: Records::default(),
            }),
        };
        let entry = match entries[state] {
            Some(entry) => entry,
            None => {
                assert!(self.compiled.states[state].is_some(), "the question can reach this state");
                let units = [Unit::TracedState(&module.states[state])];
                let compile = || code.compile(module, &mut self.context, &units);
                // Code that was cut short is not to be added to.
                match rules.stack().run(compile).map_err(Error::from).flatten() {
                    Ok(compiled) => *entries[state].insert(compiled[0]),
                    Err(error) => {
                        self.traced = None;
                        return Err(error);
                    }
                }
            }
        };
        records.drop_ratios();
        self.context.guards = expected.to_vec();
        self.context.heeded = (1 << module.first_argument()) - 1;
        Callee { code, ..self.compiled.callee(entry) }.call(
            &mut self.context,
            position,
            records,
        )?;
        let carried = !self.context.heeded as u32 & ((1 << self.width) - 1);
        Ok(Carrying { carried, guards: std::mem::take(&mut self.context.guards) })
    }
}
