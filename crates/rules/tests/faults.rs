//! What the caller is told of a fault.

use gunbai_game::{Budget, Error, Game, Offer};
use gunbai_rules::{Instance, Question, Rules, RulesError, Source};

fn compile(text: &str) -> Result<Instance, Error> {
    let budget = Budget::default();
    let rules = Rules::new(Source::new("test.game", text), &budget)?;
    Ok(Instance::new(&rules.query(Question::Start, &budget)?, budget))
}

fn explained(error: Error) -> Box<RulesError> {
    let Error::Rules(fault) = error else { panic!("{error} is no fault of the rules") };
    fault.downcast().unwrap()
}

#[test]
fn a_fault_has_its_line_and_its_message() {
    let mut game = compile("state heap(n) {\n  move heap(1 // n)\n}\nstart heap(0)").unwrap();
    let fault = explained(game.expand(&[0], &mut Offer::new(1)).unwrap_err());
    assert_eq!((fault.line(), fault.message()), (2, "division by zero"));
}

#[test]
fn a_position_with_an_unknown_list_is_an_error() {
    let mut game = compile("state row(xs: list) { }\nstart row([1])").unwrap();
    let fault = explained(game.expand(&[7], &mut Offer::new(1)).unwrap_err());
    assert!(fault.message().contains("not one of this game's"), "{fault}");
}
