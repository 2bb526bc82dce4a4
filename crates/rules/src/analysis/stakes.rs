//! What a state's text says is played for.

use gunbai_game::Ending;
use gunbai_game::kernel::Features;
use gunbai_game::record::Kind;

use super::walk::{Node, any_node, has_statement};
use crate::ir::{Function, Stmt};

pub fn mentions_score(state: &Function) -> bool {
    any_node(&state.body, &mut |node| match node {
        Node::Stmt(Stmt::Offer(offer)) => offer.score.is_some(),
        node => matches!(node, Node::Stmt(Stmt::Score(_))),
    })
}

pub fn mentions_winner(state: &Function) -> bool {
    any_node(&state.body, &mut |node| match node {
        Node::Stmt(Stmt::Finish(ending) | Stmt::End(ending, _)) => *ending != Ending::Draw,
        _ => false,
    })
}

/// Whether the rules have chances, but neither a `win` nor a turn that passes.
pub fn is_hopeless(states: &[Function]) -> bool {
    let has = |test: fn(&Stmt) -> bool| states.iter().any(|state| has_statement(&state.body, test));
    let gives_hope = |statement: &Stmt| match statement {
        Stmt::Offer(offer) => !matches!(offer.kind, Kind::Choose | Kind::Chance),
        _ => matches!(statement, Stmt::Finish(Ending::Win) | Stmt::End(Ending::Win, _)),
    };
    has(|statement| matches!(statement, Stmt::Offer(offer) if offer.kind.is_chance()))
        && !has(gives_hope)
}

/// In nodes of the tree. For each, compiling a kernel takes about as long as exploring so many positions.
const LONG_RULES: u64 = 500;
const POSITIONS_A_NODE: u64 = 300;

pub fn features<'a>(states: impl Iterator<Item = &'a Function>) -> Features {
    let (mut all, mut nodes) = (Features::default(), 0);
    for state in states {
        any_node(&state.body, &mut |node| {
            nodes += 1;
            match node {
                Node::Stmt(Stmt::Offer(offer)) => {
                    all.has_chance |= offer.kind.is_chance();
                    all.has_decisions |= !offer.kind.is_chance();
                    all.has_passes |= matches!(offer.kind, Kind::Move | Kind::ChancePass);
                }
                Node::Stmt(Stmt::Finish(ending) | Stmt::End(ending, _)) => {
                    all.has_draws |= *ending == Ending::Draw
                }
                _ => {}
            }
            false
        });
    }
    Features { is_long: nodes > LONG_RULES, trial_positions: nodes * POSITIONS_A_NODE, ..all }
}
