//! Bounds within one cyclic component.
//!
//! Values that no node's equation could lower are a lower bound, since `Max`'s choices end the
//! game. Values that none could raise are an upper bound. To find such values despite rounding, the
//! search solves a game that charges, or pays, a little more than the rounding error at each step.
//! It does that by strategy iteration.

use gunbai_game::Budget;

use super::extrapolate::turn_followers;
use super::improve::{Improver, Step};
use super::outward::{Side, prefers};
use crate::graph::{Label, Node, Owner, Region};
use crate::linear::{Chain, Plan, Trouble, Weights};
use crate::rounded::{Double, Rounded};

/// The allowance for rounding doubles this often, so that noise cannot keep the players switching.
const PATIENT_ROUNDS: usize = 16;
/// Keeps the allowance finite.
const MOST_DOUBLINGS: usize = 900;
/// The charge for a step, in rounding errors: one for the check, and the rest for the solver.
const CHARGE: f64 = 3.0;
const RETRIES: u32 = 3;
/// Most games have settled by this round.
const FIRST_EXTRAPOLATION: usize = 6;

#[derive(PartialEq, Eq)]
pub enum Finding {
    /// The values are a bound.
    Bound,
    /// `Max` has a loop that gains on average.
    Unbounded,
    /// `Max` has a loop that seems as good as leaving it, so rounding hides the upper bound.
    TiedLoop,
}

/// What bounds are to hold for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The game, played at its best.
    Game,
    /// The choices that are best for the lower bound.
    Choices,
}

/// How much rounding error the search allows for. It grows when the search does not settle, and when
/// it cannot grow any more, the precision is too short.
#[derive(Clone, Copy)]
struct Allowance {
    /// A multiple of the error of one step.
    slack: f64,
    /// How many rounds have switched a decision.
    round: usize,
    /// How many proposed bounds have failed their check.
    failures: u32,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { slack: 1.0, round: 0, failures: 0 }
    }
}

impl Allowance {
    fn next_round(&mut self, bits: usize) -> Result<(), Trouble> {
        self.round += 1;
        if self.round.is_multiple_of(PATIENT_ROUNDS) {
            self.slack *= 2.0;
        }
        let doublings = self.round / PATIENT_ROUNDS;
        if doublings > MOST_DOUBLINGS.min(bits / 2) { Err(Trouble::Unsuited) } else { Ok(()) }
    }

    fn retry(&mut self) -> Result<(), Trouble> {
        self.failures += 1;
        self.slack *= 8.0;
        if self.failures > RETRIES { Err(Trouble::Unsuited) } else { Ok(()) }
    }
}

pub struct Search<'a, A: Rounded> {
    pub region: Region,
    improver: Improver<'a, A>,
    weights: &'a Weights<A>,
    labels: &'a [Label],
    budget: &'a Budget,
    /// For the present choices.
    solver: Option<(Plan, Chain<A::Number>)>,
}

impl<'a, A: Rounded> Search<'a, A> {
    pub fn new(
        region: Region,
        weights: &'a Weights<A>,
        labels: &'a [Label],
        budget: &'a Budget,
    ) -> Self {
        Self {
            improver: Improver::new(&region, weights),
            region,
            weights,
            labels,
            budget,
            solver: None,
        }
    }

    /// `values` has a guess for each node of the region, and then the bounds at its exits.
    pub fn bound(
        &mut self,
        values: &mut [A::Number],
        side: Side,
        claim: Claim,
    ) -> Result<Finding, Trouble> {
        let may_switch = claim == Claim::Game || side == Side::Low;
        // The first rounds change so much that the charges do not matter yet.
        let mut is_charged = side == Side::High;
        let mut charges = Vec::new();
        let mut allowance = Allowance::default();
        let mut has_met_trap = false;
        // How many decisions the next extrapolation may turn.
        let mut reach = 4;
        // A longer precision starts from the choices that a shorter one found.
        if side == Side::Low && self.weights.arithmetic.bits() == Double::BITS {
            self.improver.guess(&mut self.region, values);
        }
        loop {
            let Allowance { round, failures, slack } = allowance;
            self.solve(values, &[])?;
            let before = (round >= FIRST_EXTRAPOLATION).then(|| self.region.graph.nodes.clone());
            let mut step = Step::Stable;
            if !is_charged {
                step = self.improver.improve(&mut self.region, values, &[], slack, round);
            }
            if step != Step::Switched {
                is_charged = true;
                self.raise_charges(&mut charges, values, side, slack, failures > 0);
                self.solve(values, &charges)?;
                if may_switch {
                    step = self.improver.improve(&mut self.region, values, &charges, slack, round);
                }
            }

            match step {
                Step::Trapped(true) => return Ok(Finding::Unbounded),
                Step::Trapped(false) => has_met_trap = true,
                Step::Stable => {}
                Step::Switched => {
                    self.solver = None;
                    if let Some(before) = before {
                        let all_kept = self.extrapolate(values, &charges, &before, reach)?;
                        reach = if all_kept { 2 * reach } else { reach / 2 + 1 };
                    }
                    allowance.next_round(self.weights.arithmetic.bits())?;
                    continue;
                }
            }

            // Nobody wants to switch, so the values are ready to be checked.
            if self.holds(values, side, claim)? {
                debug_assert!(self.improver.trap(&self.region).is_empty());
                return Ok(Finding::Bound);
            }
            if has_met_trap && side == Side::High {
                return Ok(Finding::TiedLoop);
            }
            allowance.retry()?;
        }
    }

    /// Tries the choices of [`turn_followers`], and keeps each where it makes the value better. For
    /// one player, that mixture is no worse than either. Says whether all were kept.
    fn extrapolate(
        &mut self,
        values: &mut [A::Number],
        charges: &[A::Number],
        before: &[Node],
        reach: usize,
    ) -> Result<bool, Trouble> {
        let Some(player) = self.improver.sole_player(&self.region.graph) else { return Ok(false) };
        self.solve(values, charges)?;
        let (careful, mut bold) = (self.region.graph.nodes.clone(), values.to_vec());
        let mut turned = turn_followers(&mut self.region, before, reach);
        let tried = turned.len();
        self.solver = None;
        if self.improver.trap(&self.region).is_empty() {
            self.solve(&mut bold, charges)?;
            self.solver = None;
        }
        turned.retain(|&id| {
            let is_better = prefers(player, &bold[id as usize], &values[id as usize]);
            if !is_better {
                *self.region.graph.node_mut(id) = careful[id as usize];
            }
            is_better
        });
        if !self.improver.trap(&self.region).is_empty() {
            self.region.graph.nodes = careful;
            return Ok(false);
        }
        Ok(tried >= reach && turned.len() == tried)
    }

    fn solve(&mut self, values: &mut [A::Number], charges: &[A::Number]) -> Result<(), Trouble> {
        let graph = &self.region.graph;
        let (plan, chain) = match &mut self.solver {
            Some(solver) => solver,
            absent => {
                // Play enters at the last node, and loops tend to come back to it.
                let rounding = Some((self.labels, self.weights.arithmetic.bits()));
                let plan = Plan::new(graph, graph.ids().rev(), rounding, self.budget)?;
                let chain = Chain::new(graph, &plan, self.weights, self.budget)?;
                absent.insert((plan, chain))
            }
        };
        chain.solve(graph, plan, self.weights, values, charges, self.budget)
    }

    /// Each is in proportion to its node's value, so that small odds keep their digits. If they
    /// `are_even`, all are the largest, which a solver that iterates may need. None ever falls:
    /// charges that followed the choices could send the players round in circles.
    fn raise_charges(
        &self,
        charges: &mut Vec<A::Number>,
        values: &[A::Number],
        side: Side,
        slack: f64,
        are_even: bool,
    ) {
        let (graph, arithmetic) = (&self.region.graph, &self.weights.arithmetic);
        let raise = |charge: &mut A::Number, other: &A::Number| {
            if prefers(side.challenger(), other, charge) {
                charge.clone_from(other);
            }
        };
        charges.resize(graph.nodes.len(), arithmetic.zero());
        for (id, charge) in graph.ids().zip(&mut *charges) {
            let error = self.weights.error(id, graph.played(id), values, CHARGE * slack);
            raise(charge, &if side == Side::Low { arithmetic.negated(&error) } else { error });
        }
        if are_even {
            let mut largest = arithmetic.zero();
            charges.iter().for_each(|charge| raise(&mut largest, charge));
            charges.fill(largest);
        }
    }

    /// Whether no node's equation could move its value towards `side`.
    fn holds(&self, values: &[A::Number], side: Side, claim: Claim) -> Result<bool, Trouble> {
        let (graph, challenger) = (&self.region.graph, side.challenger());
        for id in graph.ids() {
            let (value, owner) = (&values[id as usize], graph.node(id).owner);
            let mut is_broken = !self.weights.arithmetic.is_finite(value);
            let mut test = |bound: A::Number| is_broken |= prefers(challenger, &bound, value);
            if owner == Owner::Chance {
                test(self.weights.bound_chance(id, graph.edges(id), values, side)?);
            } else {
                let is_free = owner == challenger && claim == Claim::Game;
                for edge in if is_free { graph.edges(id) } else { graph.played(id) } {
                    test(self.weights.bound_decision(edge, values, side)?);
                }
            }
            if is_broken {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
