//! What a state's text says is played for.

use gunbai_game::Ending;

use super::walk::{Node, any_node};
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
