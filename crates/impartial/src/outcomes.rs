//! Win, loss or draw, by the cheapest search that the positions reached so far allow.

use gunbai_game::{Budget, Game, Play};

use crate::acyclic::{Rule, Tiered};
use crate::error::{Irregularity, Kind, SolveError};
use crate::retrograde::Graph;
use crate::stop::Stop;
use crate::sums::{SumGame, Sums};
use crate::value::Winner;

enum Method {
    Acyclic(Box<Tiered>),
    Cyclic(Option<Box<Graph>>),
}

pub struct Outcomes {
    play: Play,
    budget: Budget,
    /// Present once a sum has been met; positions are then numbers of sums.
    sums: Option<Sums>,
    method: Method,
}

impl Outcomes {
    pub fn new(width: usize, play: Play, budget: Budget) -> Self {
        let method =
            Method::Acyclic(Box::new(Tiered::new(width, Rule::Winner(play), true, budget.clone())));
        Self { play, budget, sums: None, method }
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
        self.sums.iter_mut().for_each(|sums| sums.budget = budget.clone());
        if let Method::Acyclic(search) = &mut self.method {
            search.set_budget(budget);
        }
    }

    /// The winners of `count` sums. `sum` writes the parts of one, end to end.
    pub fn winners(
        &mut self,
        game: &mut dyn Game,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Vec<Winner>, SolveError> {
        loop {
            match self.search(game, count, sum) {
                Ok(winners) => return Ok(winners),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Irregular(Irregularity { kind: Kind::Split, .. })) => {
                    let sums = Some(Sums::new(game.width(), self.budget.clone()));
                    *self = Self { sums, ..Self::new(1, self.play, self.budget.clone()) };
                }
                Err(_) => self.method = Method::Cyclic(None),
            }
        }
    }

    pub fn has_met_cycle(&self) -> bool {
        matches!(self.method, Method::Cyclic(_))
    }

    /// The graph, if the game has cycles, and the node there of a sum that has been solved.
    pub fn node(&mut self, game: &mut dyn Game, parts: &[i64]) -> Option<(&Graph, usize)> {
        let Method::Cyclic(Some(graph)) = &self.method else { return None };
        let node = match &mut self.sums {
            Some(sums) => graph.node(&[sums.number(game, parts).ok()?]),
            None => graph.node(parts),
        };
        Some((graph, node?))
    }

    fn search(
        &mut self,
        game: &mut dyn Game,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Vec<Winner>, Stop> {
        let (mut roots, mut parts) = (Vec::new(), Vec::new());
        for index in 0..count {
            self.budget.check()?;
            sum(index, &mut parts);
            match &mut self.sums {
                Some(sums) => roots.push(sums.number(game, &parts)?),
                None if parts.len() == game.width() => roots.extend(&parts),
                None => return Err(Stop::irregular(Kind::Split, None)),
            }
        }
        let game: &mut dyn Game = match &mut self.sums {
            Some(sums) => &mut SumGame { sums, game },
            None => game,
        };
        let each_root = roots.chunks(game.width());
        match &mut self.method {
            Method::Acyclic(search) => {
                each_root.map(|root| search.value(game, root).map(Winner::from_code)).collect()
            }
            Method::Cyclic(graph) => loop {
                let winner =
                    |root| graph.as_deref().and_then(|g: &Graph| Some(g.winner(g.node(root)?)));
                if let Some(winners) = each_root.clone().map(winner).collect() {
                    return Ok(winners);
                }
                *graph = None;
                self.budget.note(gunbai_game::Method::Retrograde, true, || {
                    "winners, backward from the endings".into()
                });
                *graph = Some(Box::new(Graph::solve(game, &roots, self.play, &self.budget)?));
            },
        }
    }
}
