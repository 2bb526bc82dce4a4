use gunbai_game::Budget;

use crate::graph::{Graph, Label};
use crate::linear::Plan;

/// The equations that the values satisfy.
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub graph: &'a Graph,
    pub labels: &'a [Label],
    pub plan: &'a Plan,
    pub budget: &'a Budget,
}
