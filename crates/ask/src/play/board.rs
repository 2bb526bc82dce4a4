//! The referee of a match: a position, whose turn it is, and the ways on, which are numbered.

use gunbai_chance::Player;
use gunbai_game::{Branch, Ending, Game as _, Offer, Outcome, Play, Ratio, Turn};
use gunbai_impartial::{BestMove, Winner};
use gunbai_rules::Instance;

use crate::error::Error;

pub struct Board {
    parts: Vec<Part>,
    pub turn: Player,
    /// Of the first and the second player, without what the position itself scores.
    scores: [Ratio; 2],
    /// If the last step ended the game: how, for the player who is now to move.
    ending: Option<Ending>,
    play: Play,
}

struct Part {
    position: Vec<i64>,
    offer: Offer,
    /// How many ways on it has.
    count: u128,
}

/// One decision or chance.
pub struct Step {
    pub part: usize,
    /// The parts that take that one's place, end to end.
    pub to: Vec<i64>,
    pub turn: Turn,
    pub ending: Option<Ending>,
    pub probability: Option<Ratio>,
    /// What the player scores by it, and at the position that it leaves.
    pub score: Ratio,
    pub line: Option<u32>,
}

impl Board {
    /// `parts` stand end to end.
    pub fn new(game: &mut Instance, parts: &[i64], play: Play) -> Result<Self, Error> {
        let (parts, scores) = (expanded(game, parts)?, [Ratio::ZERO, Ratio::ZERO]);
        Ok(Self { parts, turn: Player::First, scores, ending: None, play })
    }

    pub fn parts(&self) -> impl Iterator<Item = &[i64]> {
        self.parts.iter().map(|part| &part.position[..])
    }

    /// The parts after `step`, end to end.
    pub fn parts_after(&self, step: &Step) -> Vec<i64> {
        let part = |(at, part)| if at == step.part { &step.to[..] } else { part };
        self.parts().enumerate().flat_map(part).copied().collect()
    }

    /// How many ways on there are. Ranges in a sum can have more than 64 bits' worth.
    pub fn count(&self) -> u128 {
        self.parts.iter().map(|part| part.count).sum()
    }

    /// `None` while the game goes on. `First` is the player who began.
    pub fn winner(&self) -> Option<Winner> {
        let ending = self.ending.or_else(|| self.parts.iter().find_map(|part| part.offer.ending()));
        let stuck = || (self.count() == 0).then(|| Winner::without_moves(self.play));
        let winner = ending.map(Winner::from).or_else(stuck)?;
        Some(winner.before(if self.turn == Player::First { Turn::Stays } else { Turn::Passes }))
    }

    pub fn outcome(&self, game: &mut Instance) -> Result<Option<Outcome>, Error> {
        let ended = self.parts.iter().find(|part| part.offer.ending().is_some());
        Ok(ended.map(|part| game.outcome(&part.position)).transpose()?.flatten())
    }

    /// What the player to move scores here, if the game ends here.
    pub fn last_score(&self) -> Ratio {
        let is_reached = self.ending.is_none() && self.winner().is_some();
        let scores = self.parts.iter().filter(|_| is_reached).filter_map(|part| part.offer.score());
        scores.fold(Ratio::ZERO, |sum, score| sum + score)
    }

    pub fn scores(&self) -> [Ratio; 2] {
        let mut scores = self.scores.clone();
        scores[self.turn as usize] += self.last_score();
        scores
    }

    pub fn probabilities(&self) -> impl Iterator<Item = Ratio> {
        self.branches().filter_map(|(_, branch, _)| branch.probability())
    }

    pub fn is_chance(&self) -> bool {
        self.branches().next().is_some_and(|(_, branch, _)| branch.amounts().0.is_some())
    }

    /// Whether chance decides among several ways on, at a position that the rules name.
    pub fn is_roll(&self, game: &Instance) -> bool {
        self.is_chance() && self.count() > 1 && !self.parts().any(|part| game.is_partway(part))
    }

    /// It panics unless `number` is below the count.
    pub fn step(&self, number: u128) -> Step {
        let holds = |(_, branch, first): &(_, Branch, u128)| number - first < branch.count().into();
        let (part, branch, first) = self.branches().find(holds).expect("it is below the count");
        let mut to = Vec::new();
        branch.target((number - first) as u64, &mut to);
        let scores = [self.parts[part].offer.score(), branch.score()];
        Step {
            part,
            to,
            turn: branch.turn(),
            ending: branch.ending(),
            probability: branch.probability(),
            line: branch.line(),
            score: scores.into_iter().flatten().fold(Ratio::ZERO, |sum, score| sum + score),
        }
    }

    /// The number of a move that a solver has found, if the rules write it with the same parts.
    pub fn number_of(&self, found: &BestMove, width: usize) -> Option<u128> {
        let mut wanted: Vec<&[i64]> = found.to.iter().map(Vec::as_slice).collect();
        wanted.sort_unstable();
        let mut target = Vec::new();
        let is_alike = |(part, branch, _): &(usize, Branch, _)| {
            (*part, branch.turn(), branch.ending()) == (found.part, found.turn, found.ending)
        };
        self.branches().filter(is_alike).find_map(|(_, branch, first)| {
            let index = candidates(&branch, &wanted).into_iter().find(|&index| {
                branch.target(index, &mut target);
                let mut parts: Vec<&[i64]> = target.chunks(width).collect();
                parts.sort_unstable();
                parts == wanted
            })?;
            Some(first + u128::from(index))
        })
    }

    pub fn take(&mut self, game: &mut Instance, step: Step) -> Result<(), Error> {
        self.scores[self.turn as usize] += step.score;
        if step.turn == Turn::Passes {
            self.turn = if self.turn == Player::First { Player::Second } else { Player::First };
        }
        self.ending = step.ending;
        self.parts.splice(step.part..=step.part, expanded(game, &step.to)?);
        Ok(())
    }

    /// Each with its part, and the number of its first target.
    fn branches(&self) -> impl Iterator<Item = (usize, Branch<'_>, u128)> {
        let parts = self.parts.iter().enumerate();
        let all =
            parts.flat_map(|(at, part)| part.offer.branches().map(move |branch| (at, branch)));
        all.scan(0, |next, (part, branch)| {
            Some((part, branch, std::mem::replace(next, *next + u128::from(branch.count()))))
        })
    }
}

fn expanded(game: &mut Instance, parts: &[i64]) -> Result<Vec<Part>, Error> {
    let width = game.width();
    let part = |position: &[i64]| {
        let mut offer = Offer::new(width);
        game.expand(position, &mut offer)?;
        let count = offer.branches().map(|branch| u128::from(branch.count())).sum();
        Ok(Part { position: position.into(), offer, count })
    };
    parts.chunks(width).map(part).collect()
}

/// The indices at which a branch may lead to `parts`. In a range, one integer that changes tells them.
fn candidates(branch: &Branch, parts: &[&[i64]]) -> Vec<u64> {
    let changing = branch.range().and_then(|range| {
        (0..range.parts).map(|part| range.part(part)).find_map(|(first, step)| {
            let at = step.iter().position(|&step| step != 0)?;
            Some((at, i128::from(first[at]), i128::from(step[at])))
        })
    });
    let Some((at, first, step)) = changing else { return vec![0] };
    let index = |part: &&[i64]| u64::try_from((i128::from(part[at]) - first) / step).ok();
    parts.iter().filter_map(index).filter(|&index| index < branch.count()).collect()
}
