//! Positions as people write them. One that lies partway through a state is told by that state, its line and
//! its variables.

use gunbai_game::{Outcome, WrittenOffer};

use super::{Argument, Instance};
use crate::cut::{Piece, Segment, Variable};
use crate::runtime::read_packed;
use crate::types::Type;

impl Instance {
    /// An argument of `position`, as the rules would write it.
    pub fn describe_argument(&self, position: &[i64], argument: &Argument) -> String {
        let Some(items) = argument.items else { return position[argument.index].to_string() };
        let character =
            |&code: &i64| char::from_u32(code.try_into().ok()?).filter(|&c| can_be_typed(c));
        let text = items.iter().map(character).collect::<Option<String>>();
        match text.filter(|_| self.holds_text(position, argument)) {
            Some(text) => format!("\"{text}\""),
            None => format!("{items:?}"),
        }
    }

    /// As in `turn(5)`, or `turn(5, _) at line 4 with r = [1, 3]`. An argument that no longer matters is `_`.
    pub(super) fn in_words(&self, position: &[i64]) -> String {
        if let Some(dice) = &self.compiled.rules.file.dice {
            return dice.clone();
        }
        let (name, arguments) = self.arguments(position);
        let Some(Piece { state, line, variables, .. }) = self.piece(position) else {
            let values =
                arguments.iter().map(|argument| self.describe_argument(position, argument));
            return format!("{name}({})", Vec::from_iter(values).join(", "));
        };
        let (mut given, mut others) =
            (vec!["_".into(); self.module().states[*state].params.len()], Vec::new());
        for variable in variables {
            match (variable.argument, self.variable_in_words(position, variable)) {
                (Some(at), value) => given[at] = value,
                (None, value) => others.push(format!("{} = {value}", variable.name)),
            }
        }
        let with = if others.is_empty() { "" } else { " with " };
        format!("{name}({}) at line {line}{with}{}", given.join(", "), others.join(", "))
    }

    pub(super) fn offer_in_words(&self, position: &[i64]) -> Option<WrittenOffer> {
        let Piece { variables, offer, .. } = self.piece(position)?;
        let filled = |template: &Vec<Segment>| {
            let segment = |segment: &Segment| match segment {
                Segment::Text(text) => text.clone(),
                Segment::Variable(at) => self.variable_in_words(position, &variables[*at]),
            };
            template.iter().map(segment).collect()
        };
        let offer = offer.as_ref()?;
        Some(WrittenOffer {
            turn: offer.turn,
            target: filled(&offer.target),
            score: offer.score.as_ref().map(filled),
        })
    }

    fn variable_in_words(&self, position: &[i64], variable: &Variable) -> String {
        let argument = &self.arguments(position).1[variable.param];
        let word = position[argument.index];
        match (&variable.ty, argument.items) {
            (Type::Bool, _) => (word != 0).to_string(),
            (Type::Die, _) => self.context.heap.bag.describe(word),
            (ty, Some(items)) if *ty != Type::list(Type::Int) => {
                let as_text = read_packed(items, ty, self.holds_text(position, argument));
                let is_plain =
                    |value: &Outcome| value.quoted().chars().all(|c| c == '"' || can_be_typed(c));
                Some(as_text)
                    .filter(is_plain)
                    .unwrap_or_else(|| read_packed(items, ty, false))
                    .quoted()
            }
            _ => self.describe_argument(position, argument),
        }
    }

    fn piece(&self, position: &[i64]) -> Option<&Piece> {
        self.module().states[self.state_of(position)].piece.as_deref()
    }

    fn holds_text(&self, position: &[i64], argument: &Argument) -> bool {
        let texts = self.asked.as_ref().and_then(|asked| asked.texts.get(self.state_of(position)));
        texts.is_some_and(|texts| texts[argument.index - self.module().first_argument()])
    }
}

/// Whether it could be typed back in between quotes, and cannot upset a terminal.
fn can_be_typed(character: char) -> bool {
    character.escape_debug().len() == 1 || "'\\".contains(character)
}
