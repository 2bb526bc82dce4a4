//! The variance of the total, from the equations of the chain. A list of totals that is cut short says
//! nothing of it, since what is not listed can be huge.
//!
//! With m the mean that is still to come, a step from a to b of reward r is a surprise of
//! r + m(b) - m(a). The surprises of a play are uncorrelated, so the variance is the expected sum of
//! their squares.

use gunbai_game::{Budget, Limit, Ratio};

use super::extremes;
use crate::graph::{Edge, Graph, Label};
use crate::linear::{Chain, Plan, Trouble, Weights};
use crate::rounded::{Double, Long, Rounded, Wide, precisions};

/// Two precisions must agree in so many bits. The finer is then good for more than a double holds.
const AGREEING_BITS: isize = 30;

/// Rounded to over 53 bits. Play from `root` must be sure to end.
pub fn variance(
    graph: &Graph,
    labels: &[Label],
    root: u32,
    budget: &Budget,
) -> Result<Ratio, Limit> {
    let mut last = Ratio::ZERO;
    for bits in precisions() {
        let task = Task { graph, labels, root, budget };
        let found = match bits {
            Double::BITS => task.solve(|| Double),
            Wide::BITS => task.solve(|| Wide),
            _ => task.solve(|| Long::new(bits, budget.clone())),
        };
        budget.check()?;
        match found {
            Ok(found) => {
                let margin = &found * Ratio::from(2).pow(-AGREEING_BITS);
                if &found - &margin < last && last < &found + margin {
                    return Ok(found);
                }
                last = found;
            }
            Err(Trouble::Unsuited) => {}
            Err(Trouble::Limit(limit)) => return Err(limit),
        }
        // No rounded number shows that the variance is 0.
        if bits == Wide::BITS && extremes(graph, labels, root, budget)?.is_point() {
            return Ok(Ratio::ZERO);
        }
    }
    unreachable!("the precisions never run out")
}

struct Task<'a> {
    graph: &'a Graph,
    labels: &'a [Label],
    root: u32,
    budget: &'a Budget,
}

impl Task<'_> {
    fn solve<A: Rounded>(self, arithmetic: impl Fn() -> A) -> Result<Ratio, Trouble> {
        let Self { graph, labels, root, budget } = self;
        let scored = Weights::new(arithmetic(), labels, budget)?;
        let plain = Weights::new(arithmetic(), &Label::without_rewards(labels), budget)?;
        let numbers = &plain.arithmetic;
        let plan = Plan::new(graph, [root], Some((labels, numbers.bits())), budget)?;
        let chain = Chain::new(graph, &plan, &plain, budget)?;
        let mut means = plain.given(graph, budget)?;
        let (mut squares, mut variances) = (means.clone(), means.clone());
        chain.solve(graph, &plan, &scored, &mut means, &[], budget)?;

        let reward = |label: &Label| match label.reward() {
            reward if reward.is_zero() => Some(numbers.zero()),
            reward => numbers.convert(&reward),
        };
        let rewards: Vec<_> =
            labels.iter().map(reward).collect::<Option<_>>().ok_or(Trouble::Unsuited)?;
        for &id in &plan.components.order {
            budget.check()?;
            let (mut sum, before) = (numbers.empty_sum(), numbers.negated(&means[id as usize]));
            for edge @ &Edge { target, label } in graph.played(id) {
                let change = numbers.plus(&means[target as usize], &before);
                let surprise = numbers.plus(&change, &rewards[label as usize]);
                let square = numbers.multiply(&surprise, &surprise);
                numbers.add_product(&mut sum, &plain.of(edge).probability, &square);
            }
            squares[id as usize] = numbers.total(sum);
        }
        chain.solve(graph, &plan, &plain, &mut variances, &squares, budget)?;
        let found = &variances[root as usize];
        numbers.is_finite(found).then(|| numbers.exactly(found)).ok_or(Trouble::Unsuited)
    }
}
