//! Listing the moves that win or, in a drawn position, that keep the draw.

use gunbai_game::{Branch, Game, Offer, Turn};
use hashbrown::{HashMap, HashSet};

use super::Solver;
use crate::error::SolveError;
use crate::value::{BestMove, Winner};

/// A larger heap's moves are listed from its rule, since its offer might not fit.
const LARGEST_OFFERED_HEAP: i64 = 1 << 16;

/// What a move must keep.
#[derive(Clone, Copy)]
struct Goal {
    winner: Winner,
    /// The sum's Grundy value, if it has one.
    total: Option<u32>,
    root: Option<usize>,
}

impl<G: Game> Solver<G> {
    /// Up to `most` best moves of the sum of `parts`, each once. A lost position has none.
    ///
    /// Where play can come back to this position, a winning move counts only if it shortens the win or
    /// rules out coming back, so following any of them wins in the end. The quickest come first.
    pub fn best_moves(
        &mut self,
        parts: &[impl AsRef<[i64]>],
        most: usize,
    ) -> Result<Vec<BestMove>, SolveError> {
        let parts: &[&[i64]] = &parts.iter().map(AsRef::as_ref).collect::<Vec<_>>();
        let total = self.grundy_of_sum(parts)?;
        let winner = match total {
            Some(total) => Winner::from_grundy(total),
            None => self.winner(&parts.concat())?,
        };
        let mut offer = Offer::new(self.game.width());
        for part in parts {
            offer.clear();
            if self.as_heap(part).is_none() {
                self.game.expand(part, &mut offer)?;
            }
            if winner == Winner::Second || offer.ending().is_some() {
                return Ok(Vec::new());
            }
        }
        let whole = parts.concat();
        // The position's node in the graph, if it is won and play from it can meet a cycle.
        let outcomes =
            self.outcomes.as_mut().filter(|_| total.is_none() && winner == Winner::First);
        let root = outcomes
            .and_then(|outcomes| outcomes.node(&mut self.game, &whole))
            .and_then(|(graph, root)| graph.cycles().can_be_reached_from(root).then_some(root));

        let goal = Goal { winner, total, root };

        let mut moves: Vec<(u32, BestMove)> = Vec::new();
        let mut moves_of: HashMap<&[i64], std::ops::Range<usize>> = HashMap::new();
        for (part, position) in parts.iter().enumerate() {
            let start = moves.len();
            match moves_of.get(&position[..]) {
                Some(same) => moves.extend_from_within(same.clone()),
                None => moves.extend(self.moves_in(parts, part, goal, most)?),
            }
            moves[start..].iter_mut().for_each(|(_, found)| found.part = part);
            moves_of.insert(position, start..moves.len());
            if root.is_none() && moves.len() >= most {
                break;
            }
        }
        moves.sort_by_key(|&(length, _)| length);
        Ok(moves.into_iter().take(most).map(|(_, found)| found).collect())
    }

    /// Up to `most` moves that change a position's Grundy value by xor with `change`. It must have one.
    pub fn moves_changing(
        &mut self,
        position: &[i64],
        change: u32,
        most: usize,
    ) -> Result<Vec<BestMove>, SolveError> {
        self.grundy_of_sum(&[position])?;
        let goal = Goal { winner: Winner::First, total: Some(change), root: None };
        let moves = self.moves_in(&[position], 0, goal, most)?;
        Ok(moves.into_iter().take(most).map(|(_, found)| found).collect())
    }

    /// The best moves in one part, each with the length of its win where there are cycles.
    fn moves_in(
        &mut self,
        parts: &[&[i64]],
        part: usize,
        goal @ Goal { total, .. }: Goal,
        most: usize,
    ) -> Result<Vec<(u32, BestMove)>, SolveError> {
        let (position, budget) = (parts[part], self.budget.clone());
        if let Some(total) = total
            && let Some(family) = self.as_heap(position)
            && position[family.index] > LARGEST_OFFERED_HEAP
        {
            let wanted = total ^ family.value_at(position)?;
            let winning = |to| (0, BestMove { part, to, turn: Turn::Passes, ending: None });
            return Ok(family
                .moves_to(position, wanted, most, &budget)?
                .into_iter()
                .map(winning)
                .collect());
        }
        let width = self.game.width();
        let mut offer = Offer::new(width);
        self.game.expand(parts[part], &mut offer)?;
        let (wanted, others) = match total {
            Some(total) => (Some(total ^ self.known_grundy(parts[part])?), Vec::new()),
            None => (None, [&parts[..part], &parts[part + 1..]].concat().concat()),
        };
        let (mut moves, mut seen, mut target) = (Vec::new(), HashSet::new(), Vec::new());
        for branch in offer.branches() {
            for index in self.candidates(&branch, wanted) {
                self.budget.check()?;
                branch.target(index, &mut target);
                let length = match (branch.ending(), wanted) {
                    (Some(ending), _) => (Winner::from(ending) == goal.winner).then_some(0),
                    (None, Some(wanted)) => (self.known_grundy(&target)? == wanted).then_some(0),
                    (None, None) => {
                        self.length_after(&[&others[..], &target].concat(), branch.turn(), goal)?
                    }
                };
                let Some(length) = length else { continue };
                let to: Vec<Vec<i64>> = target.chunks(width).map(<[i64]>::to_vec).collect();
                let (turn, ending) = (branch.turn(), branch.ending());
                let mut unordered = to.clone();
                unordered.sort();
                if seen.insert((unordered, turn, ending)) {
                    moves.push((length, BestMove { part, to, turn, ending }));
                }
            }
        }
        Ok(moves)
    }

    /// The targets of a branch that may have the Grundy value `wanted`. A long range is sifted straight
    /// from the stored values, which is far quicker than asking for each.
    fn candidates(
        &mut self,
        branch: &Branch,
        wanted: Option<u32>,
    ) -> impl Iterator<Item = u64> + use<G> {
        const BLOCK: usize = 64;
        let (mut values, mut matches) = (Vec::new(), Vec::new());
        if let (Some(range), Some(wanted), Some(search)) =
            (branch.range(), wanted, &mut self.grundy)
            && range.parts == 1
        {
            let (first, step) = range.part(0);
            search.search.known_along(first, step, branch.count(), &mut values);
            for (block, start) in values.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
                if block.contains(&wanted) {
                    let indexed = block.iter().zip(start..);
                    matches
                        .extend(indexed.filter(|&(&value, _)| value == wanted).map(|(_, at)| at));
                }
            }
        }
        matches.into_iter().chain(values.len() as u64..branch.count())
    }

    /// The length of the win by a branch to `next`, if it wins and makes progress; 0 if it keeps a draw.
    fn length_after(
        &mut self,
        next: &[i64],
        turn: Turn,
        goal: Goal,
    ) -> Result<Option<u32>, SolveError> {
        let winner =
            if next.is_empty() { Winner::without_moves(self.play) } else { self.winner(next)? };
        if winner.before(turn) != goal.winner {
            return Ok(None);
        }
        let node = self.outcomes.as_mut().and_then(|outcomes| outcomes.node(&mut self.game, next));
        Ok(match node.zip(goal.root) {
            Some(((graph, node), root)) => {
                let is_shorter = graph.length(node) < graph.length(root);
                (is_shorter || !graph.cycles().join(node, root)).then(|| graph.length(node))
            }
            None => Some(0),
        })
    }
}
