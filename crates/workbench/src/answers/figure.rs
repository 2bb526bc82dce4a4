//! The odds or the expectation of one position.

use gunbai_ask::{Evaluate, Game, Mean, Measure};

use super::{Answered, Asking, measure};
use crate::protocol::{Answer, Evaluation, Figure, Quantity, Valued};

/// Of more, only the best is shown. Play lists them all, a page at a time.
const MOST_DECISIONS: usize = 100;

pub fn evaluate(asking: &Asking, game: &Game) -> Answered {
    let chance = asking.chance(measure(asking.question).expect("the view has one"));
    let question = Evaluate {
        position: asking.position(),
        play: asking.sheet.play(),
        with_strategy: false,
        with_moves: chance.mean == Mean::Total,
        chance,
    };
    let found = asking.ask(game, &question)?;
    let is_exact = matches!(found.figure, gunbai_ask::Figure::Exact(_));
    let is_chosen = |text: &String| Some(text) == found.decision.as_ref();
    let valued = |(text, figure): &(String, gunbai_ask::Figure)| Valued {
        text: text.clone(),
        figure: figure.into(),
        is_best: is_chosen(text) || (is_exact && *figure == found.figure),
    };
    let is_shown = |(text, _): &&_| found.moves.len() <= MOST_DECISIONS || is_chosen(text);
    let evaluation = Evaluation {
        of: question.chance.measure.into(),
        figure: (&found.figure).into(),
        decisions: found.moves.iter().filter(is_shown).map(valued).collect(),
        position: found.position.clone(),
    };
    Ok(asking.found(Answer::Figure(evaluation), found.stopped.as_ref()))
}

impl From<&gunbai_ask::Figure> for Figure {
    fn from(figure: &gunbai_ask::Figure) -> Self {
        Self {
            text: figure.to_string(),
            is_exact: matches!(figure, gunbai_ask::Figure::Exact(_)),
            value: figure.to_f64().filter(|value| value.is_finite()),
        }
    }
}

impl From<Measure> for Quantity {
    fn from(measure: Measure) -> Self {
        if measure == Measure::Odds { Self::Odds } else { Self::Expect }
    }
}
