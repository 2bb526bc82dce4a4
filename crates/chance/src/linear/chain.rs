//! A plan, carried out in one arithmetic.

use gunbai_game::Budget;

use super::factors::Factors;
use super::plan::Method;
use super::{Arithmetic, Plan, Trouble, Weights};
use crate::graph::{Graph, Part};

/// The factors of each component that the plan eliminates.
pub struct Chain<N>(Vec<Option<Factors<N>>>);

impl<N: Clone> Chain<N> {
    pub fn new<A: Arithmetic<Number = N>>(
        graph: &Graph,
        plan: &Plan,
        weights: &Weights<A>,
        budget: &Budget,
    ) -> Result<Self, Trouble> {
        let factors = plan.methods.iter().zip(&plan.components.cycles).map(|(method, cycle)| {
            let Method::Eliminate(pattern) = method else { return Ok(None) };
            let edges = |row: usize| graph.played(plan.components.order[cycle.start + row]).iter();
            let probabilities = |row| edges(row).map(|edge| &weights.of(edge).probability);
            Factors::new(&weights.arithmetic, pattern, probabilities, budget).map(Some)
        });
        factors.collect::<Result<_, _>>().map(Self)
    }

    /// Sets the value of every node in the plan. `bonuses`, unless empty, has for each node an
    /// extra reward for every visit.
    pub fn solve<A: Arithmetic<Number = N>>(
        &self,
        graph: &Graph,
        plan: &Plan,
        weights: &Weights<A>,
        values: &mut [N],
        bonuses: &[N],
        budget: &Budget,
    ) -> Result<(), Trouble> {
        let (order, arithmetic) = (&plan.components.order, &weights.arithmetic);
        let step = |id, values: &[N]| {
            budget.check()?;
            weights.step(id, graph.played(id), values, bonuses.get(id as usize))
        };
        for part in plan.components.parts() {
            match part {
                Part::Acyclic(range) => {
                    for &id in &order[range] {
                        values[id as usize] = step(id, values)?;
                    }
                }
                Part::Cyclic(number, range) if let Method::Iterate(most) = plan.methods[number] => {
                    for _ in 0..most {
                        let mut has_converged = true;
                        for &id in &order[range.clone()] {
                            let new = step(id, values)?;
                            has_converged = has_converged
                                && arithmetic.has_converged(&values[id as usize], &new);
                            values[id as usize] = new;
                        }
                        if has_converged {
                            break;
                        }
                    }
                }
                Part::Cyclic(number, range) => {
                    let members = &order[range];
                    members.iter().for_each(|&id| values[id as usize] = arithmetic.zero());
                    let gather = |&id| {
                        weights.gather(id, graph.played(id), values, bonuses.get(id as usize))
                    };
                    let mut local: Vec<N> = members.iter().map(gather).collect();
                    self.solve_component(plan, number, arithmetic, &mut local);
                    members.iter().zip(local).for_each(|(&id, value)| values[id as usize] = value);
                }
            }
        }
        Ok(())
    }

    /// Replaces what each node of an eliminated component gathers from outside by its value.
    pub fn solve_component<A: Arithmetic<Number = N>>(
        &self,
        plan: &Plan,
        number: usize,
        arithmetic: &A,
        values: &mut [N],
    ) {
        let (Method::Eliminate(pattern), Some(factors)) = (&plan.methods[number], &self.0[number])
        else {
            unreachable!("the component is iterated")
        };
        factors.solve(arithmetic, pattern, values);
    }
}
