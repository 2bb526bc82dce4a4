//! Listing the moves that win.

use gunbai_game::{Branch, Ending, Game, Offer, Turn};
use hashbrown::{HashMap, HashSet};

use super::Solver;
use crate::error::SolveError;
use crate::value::Winner;

/// A larger heap's moves are listed from its rule, since its offer might not fit.
const LARGEST_OFFERED_HEAP: i64 = 1 << 16;

/// A decision that wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WinningMove {
    /// The index of the part to play in.
    pub part: usize,
    /// The parts that take its place.
    pub to: Vec<Vec<i64>>,
    /// Who is to move afterwards.
    pub turn: Turn,
    /// Whether it is the choice to end the game with a win.
    pub ends_game: bool,
}

impl<G: Game> Solver<G> {
    /// Up to `most` winning moves of the sum of `parts`, each once.
    ///
    /// Where play can come back to this position, a move counts only if it shortens the win or
    /// rules out coming back, so following any of them wins in the end. The quickest come first.
    pub fn winning_moves(
        &mut self,
        parts: &[impl AsRef<[i64]>],
        most: usize,
    ) -> Result<Vec<WinningMove>, SolveError> {
        let parts: &[&[i64]] = &parts.iter().map(AsRef::as_ref).collect::<Vec<_>>();
        let total = self.grundy_of_sum(parts)?;
        let is_won = match total {
            Some(total) => total != 0,
            None => self.winner(&parts.concat())? == Winner::First,
        };
        let mut offer = Offer::new(self.game.width());
        for part in parts {
            offer.clear();
            if self.as_heap(part).is_none() {
                self.game.expand(part, &mut offer)?;
            }
            if !is_won || offer.ending().is_some() {
                return Ok(Vec::new());
            }
        }
        let whole = parts.concat();
        // The position's node in the graph, if play from it can meet a cycle.
        let outcomes = self.outcomes.as_mut().filter(|_| total.is_none());
        let root = outcomes
            .and_then(|outcomes| outcomes.node(&mut self.game, &whole))
            .and_then(|(graph, root)| graph.cycles().can_be_reached_from(root).then_some(root));

        let mut moves: Vec<(u32, WinningMove)> = Vec::new();
        let mut moves_of: HashMap<&[i64], std::ops::Range<usize>> = HashMap::new();
        for (part, position) in parts.iter().enumerate() {
            let start = moves.len();
            match moves_of.get(&position[..]) {
                Some(same) => moves.extend_from_within(same.clone()),
                None => moves.extend(self.moves_in(parts, part, total, root, most)?),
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

    /// The winning moves in one part, each with the length of its win where there are cycles.
    fn moves_in(
        &mut self,
        parts: &[&[i64]],
        part: usize,
        total: Option<u32>,
        root: Option<usize>,
        most: usize,
    ) -> Result<Vec<(u32, WinningMove)>, SolveError> {
        let (position, budget) = (parts[part], self.budget.clone());
        if let Some(total) = total
            && let Some(family) = self.as_heap(position)
            && position[family.index] > LARGEST_OFFERED_HEAP
        {
            let wanted = total ^ family.value_at(position)?;
            let winning = |to| (0, WinningMove { part, to, turn: Turn::Passes, ends_game: false });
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
                    (Some(ending), _) => (ending == Ending::Win).then_some(0),
                    (None, Some(wanted)) => (self.known_grundy(&target)? == wanted).then_some(0),
                    (None, None) => {
                        self.win_after(&[&others[..], &target].concat(), branch.turn(), root)?
                    }
                };
                let Some(length) = length else { continue };
                let to: Vec<Vec<i64>> = target.chunks(width).map(<[i64]>::to_vec).collect();
                let (turn, ends_game) = (branch.turn(), branch.ending().is_some());
                let mut unordered = to.clone();
                unordered.sort();
                if seen.insert((unordered, turn, ends_game)) {
                    moves.push((length, WinningMove { part, to, turn, ends_game }));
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
            search.known_along(first, step, branch.count(), &mut values);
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

    /// The length of the win by a branch to `next`, if it wins and makes progress.
    fn win_after(
        &mut self,
        next: &[i64],
        turn: Turn,
        root: Option<usize>,
    ) -> Result<Option<u32>, SolveError> {
        let winner =
            if next.is_empty() { Winner::without_moves(self.play) } else { self.winner(next)? };
        if winner.before(turn) != Winner::First {
            return Ok(None);
        }
        let node = self.outcomes.as_mut().and_then(|outcomes| outcomes.node(&mut self.game, next));
        Ok(match node.zip(root) {
            Some(((graph, node), root)) => {
                let is_shorter = graph.length(node) < graph.length(root);
                (is_shorter || !graph.cycles().join(node, root)).then(|| graph.length(node))
            }
            None => Some(0),
        })
    }
}
