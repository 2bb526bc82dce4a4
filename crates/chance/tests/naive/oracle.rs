//! Answers by trying every strategy, each with dense elimination on fractions.

use gunbai_chance::Value;
use gunbai_game::{Ending, Ratio, Turn};

use crate::table::{Table, To};

#[derive(Clone)]
pub struct Step {
    pub probability: Ratio,
    /// `None` ends the game.
    pub next: Option<usize>,
    /// To the first player.
    pub reward: Ratio,
}

/// Node `2 * position + player` has options, each of which is a list of steps.
#[derive(Clone)]
pub struct Unrolled(pub Vec<Vec<Vec<Step>>>);

pub type Chain<'a> = Vec<&'a [Step]>;

impl Unrolled {
    pub fn new(table: &Table, counts_scores: bool) -> Self {
        let options = |node: usize| {
            let (row, is_second) = (&table.0[node / 2], node % 2 == 1);
            let step = |probability: Option<&Ratio>, to: To, score: &Ratio| {
                let wins = to == To::End(if is_second { Ending::Lose } else { Ending::Win });
                let total = (&row.score + score) * Ratio::from(if is_second { -1 } else { 1 });
                Step {
                    probability: probability.cloned().unwrap_or(Ratio::ONE),
                    next: match to {
                        To::Position(at, turn) => {
                            Some(2 * at + usize::from(is_second != (turn == Turn::Passes)))
                        }
                        To::End(_) => None,
                    },
                    reward: if counts_scores { total } else { u8::from(wins).into() },
                }
            };
            let steps = row.branches.iter().map(|b| step(b.probability.as_ref(), b.to, &b.score));
            match row.branches.first() {
                None => vec![vec![step(
                    None,
                    To::End(row.ending.unwrap_or(Ending::Lose)),
                    &Ratio::ZERO,
                )]],
                Some(first) if first.probability.is_some() => vec![steps.collect()],
                Some(_) => steps.map(|step| vec![step]).collect(),
            }
        };
        Self((0..2 * table.0.len()).map(options).collect())
    }

    pub fn odds(&self, start: usize, is_minimised: bool) -> Ratio {
        self.minimax(start, is_minimised, |chain| {
            // Where no win can be reached, play may as well end.
            let wins = |node: usize| chain[node].iter().any(|step| step.reward.is_one());
            let hopeful = |&node: &usize| reach(chain, node).into_iter().any(wins);
            let nodes: Vec<usize> = reach(chain, start).into_iter().filter(hopeful).collect();
            if nodes.is_empty() { Ratio::ZERO } else { total(chain, &nodes) }
        })
    }

    /// `None` for a game that is refused.
    pub fn expectation(&self, start: usize, is_minimised: bool) -> Option<Value> {
        let nodes = self.reachable(start);
        let every_chain = || self.chains(&nodes);
        let loops = |chain: &Chain| {
            Vec::from_iter(nodes.iter().copied().filter(|&node| recurs(chain, node)))
        };
        if every_chain().iter().all(|chain| loops(chain).is_empty()) {
            return Some(Value::Finite(
                self.minimax(start, is_minimised, |chain| total(chain, &reach(chain, start))),
            ));
        }
        if nodes.iter().any(|&node| node % 2 == 1) {
            return None;
        }
        let can_end = |node: usize| every_chain().iter().any(|chain| is_sure_to_end(chain, node));
        if !can_end(start) {
            let is_idle = |chain: &Chain, node| {
                reach(chain, node)
                    .iter()
                    .flat_map(|&node| chain[node])
                    .all(|step| step.reward.is_zero())
            };
            let stalls = every_chain()
                .iter()
                .any(|chain| loops(chain).into_iter().any(|node| is_idle(chain, node)));
            let loses = nodes
                .iter()
                .flat_map(|&node| self.0[node].concat())
                .any(|step| step.reward < Ratio::ZERO);
            return (!stalls && !loses).then_some(Value::Infinity);
        }

        let mut safe = self.clone();
        for &node in nodes.iter().filter(|&&node| can_end(node)) {
            safe.0[node].retain(|steps| steps.iter().flat_map(|step| step.next).all(can_end));
        }
        let (nodes, sign) = (safe.reachable(start), Ratio::from(if is_minimised { -1 } else { 1 }));
        let chains = safe.chains(&nodes);
        // The total from a node of a loop until play is back there.
        let gains =
            |chain: &Chain, node| recurs(chain, node) && lap(chain, node) * &sign > Ratio::ZERO;
        if chains.iter().any(|chain| nodes.iter().any(|&node| gains(chain, node))) {
            return Some(if is_minimised { Value::MinusInfinity } else { Value::Infinity });
        }
        let ending = chains.iter().filter(|chain| is_sure_to_end(chain, start));
        let best = ending.map(|chain| total(chain, &reach(chain, start)) * &sign).max();
        Some(Value::Finite(best.unwrap() * sign))
    }

    fn minimax(&self, start: usize, is_minimised: bool, value: impl Fn(&Chain) -> Ratio) -> Ratio {
        let (firsts, seconds): (Vec<usize>, Vec<usize>) =
            self.reachable(start).into_iter().partition(|node| node % 2 == 0);
        let sign = Ratio::from(if is_minimised { -1 } else { 1 });
        let replied = |chain| {
            self.vary(chain, &seconds).iter().map(|chain| value(chain) * &sign).min().unwrap()
        };
        self.chains(&firsts).into_iter().map(replied).max().unwrap() * &sign
    }

    pub fn chains(&self, nodes: &[usize]) -> Vec<Chain<'_>> {
        self.vary(self.0.iter().map(|options| &*options[0]).collect(), nodes)
    }

    pub fn vary<'a>(&'a self, chain: Chain<'a>, nodes: &[usize]) -> Vec<Chain<'a>> {
        nodes.iter().fold(vec![chain], |chains, &node| {
            let with = |chain: &Chain<'a>, steps: &'a [Step]| {
                [&chain[..node], &[steps], &chain[node + 1..]].concat()
            };
            chains
                .iter()
                .flat_map(|chain| self.0[node].iter().map(|steps| with(chain, steps)))
                .collect()
        })
    }

    pub fn reachable(&self, start: usize) -> Vec<usize> {
        let all: Vec<Vec<Step>> = self.0.iter().map(|options| options.concat()).collect();
        reach(&all.iter().map(Vec::as_slice).collect(), start)
    }
}

/// `start` comes first.
pub fn reach(chain: &Chain, start: usize) -> Vec<usize> {
    let (mut found, mut done) = (vec![start], 0);
    while let Some(&node) = found.get(done) {
        done += 1;
        for next in chain[node].iter().flat_map(|step| step.next) {
            found.extend((!found.contains(&next)).then_some(next));
        }
    }
    found
}

fn may_end(chain: &Chain, start: usize) -> bool {
    reach(chain, start).iter().flat_map(|&node| chain[node]).any(|step| step.next.is_none())
}

pub fn is_sure_to_end(chain: &Chain, start: usize) -> bool {
    reach(chain, start).into_iter().all(|node| may_end(chain, node))
}

pub fn recurs(chain: &Chain, start: usize) -> bool {
    !may_end(chain, start)
        && reach(chain, start).into_iter().all(|node| reach(chain, node).contains(&start))
}

pub fn lap(chain: &Chain, start: usize) -> Ratio {
    let cut = |step: &Step| Step { next: step.next.filter(|&next| next != start), ..step.clone() };
    let steps: Vec<Vec<Step>> = chain.iter().map(|steps| steps.iter().map(cut).collect()).collect();
    total(&steps.iter().map(Vec::as_slice).collect(), &reach(chain, start))
}

/// The expected reward from the first of `nodes` until play leaves them.
pub fn total(chain: &Chain, nodes: &[usize]) -> Ratio {
    let size = nodes.len();
    let mut rows = vec![vec![Ratio::ZERO; size + 1]; size];
    for (at, row) in rows.iter_mut().enumerate() {
        row[at] = Ratio::ONE;
        for step in chain[nodes[at]] {
            row[size] += &step.probability * &step.reward;
            if let Some(column) = nodes.iter().position(|&node| Some(node) == step.next) {
                row[column] -= &step.probability;
            }
        }
    }
    while let [others @ .., last] = &mut rows[..]
        && !others.is_empty()
    {
        let column = others.len();
        for row in others.iter_mut().filter(|row| !row[column].is_zero()) {
            let factor = &row[column] / &last[column];
            row.iter_mut().zip(&*last).for_each(|(entry, other)| *entry -= &factor * other);
        }
        rows.pop();
    }
    &rows[0][size] / &rows[0][0]
}
