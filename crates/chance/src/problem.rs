//! An explored game, and the three ways of answering it. All values are as `Max` sees them.

use gunbai_game::{Budget, Limit, Ratio};

use crate::answer::{Bounds, Value};
use crate::bounds::{Claim, Enclosure, Task, enclose};
use crate::endless::{Refusal, settle_expectation, settle_odds};
use crate::exact::{System, fractions, residues, witnesses};
use crate::graph::{Components, Edge, Graph, Label, Node, Status};
use crate::linear::{Arithmetic, Modulus, Plan, Prime, Trouble, Weights};
use crate::objective::Objective;
use crate::precision::Precision;
use crate::rounded::{Double, Wide, precisions};

pub struct Problem {
    pub graph: Graph,
    pub labels: Vec<Label>,
    roots: Vec<u32>,
    components: Components,
    objective: Objective,
    budget: Budget,
    /// Whether the graph's choices are known to be the best.
    is_proved: bool,
}

impl Problem {
    pub fn new(
        mut graph: Graph,
        labels: Vec<Label>,
        roots: Vec<u32>,
        objective: Objective,
        budget: Budget,
    ) -> Result<Result<Self, Refusal>, Limit> {
        let find_components = |graph: &Graph| Components::of_all(graph, Graph::edges, &budget);
        let mut components = find_components(&graph)?;
        if !objective.counts_scores {
            settle_odds(&mut graph, &components, &budget)?;
        } else if let Some(refusal) =
            settle_expectation(&mut graph, &components, &labels, &roots, &budget)?
        {
            return Ok(Err(refusal));
        }
        let live = graph.nodes.iter().filter(|node| node.status == Status::Live).count();
        if live < components.order.len() {
            components = find_components(&graph)?;
        }
        Ok(Ok(Self { graph, labels, roots, components, objective, budget, is_proved: false }))
    }

    pub fn exact(&mut self) -> Result<Vec<Value>, Limit> {
        Ok(self.exact_within(usize::MAX)?.expect("it has digits enough"))
    }

    /// `None` if the fractions take more digits of a word each than this.
    fn exact_within(&mut self, digits: usize) -> Result<Option<Vec<Value>>, Limit> {
        self.prove_choices()?;
        let live: Vec<u32> =
            self.roots.iter().copied().filter(|&root| self.given(root).is_none()).collect();
        let plan = Plan::new(&self.graph, live.iter().copied(), None, &self.budget)?;
        Ok(fractions(self.system(&plan), &live, digits)?.map(|found| {
            let mut found = found.into_iter().map(Value::Finite);
            self.roots
                .iter()
                .filter_map(|&root| self.given(root).or_else(|| found.next()))
                .collect()
        }))
    }

    /// Each root's residue, or its value if it has none.
    pub fn modulo(&mut self, prime: Prime) -> Result<Vec<Result<u64, Value>>, Limit> {
        self.prove_choices()?;
        let modulus = Modulus::new(prime.get());
        let reduce = |value: Value| match &value {
            Value::Finite(ratio) => modulus.convert(ratio).ok_or(value),
            _ => Err(value),
        };
        let plan =
            match self.components.cycles.is_empty() && self.graph.decisions().next().is_none() {
                true => Plan { components: self.components.clone(), methods: Vec::new() },
                false => Plan::new(&self.graph, self.roots.iter().copied(), None, &self.budget)?,
            };
        match residues(self.system(&plan), prime) {
            Ok((_, values)) => {
                let residue =
                    |&root: &u32| self.given(root).map_or(Ok(values[root as usize]), reduce);
                Ok(self.roots.iter().map(residue).collect())
            }
            Err(Trouble::Limit(limit)) => Err(limit),
            // A denominator or a pivot vanished, but may yet cancel in the answer.
            Err(Trouble::Unsuited) => Ok(self.exact()?.into_iter().map(reduce).collect()),
        }
    }

    /// Takes more and more bits until the bounds are close enough. `report` gets every result.
    pub fn bound(
        &mut self,
        precision: &Precision,
        mut report: impl FnMut(Vec<Bounds>),
    ) -> Result<(), Limit> {
        // The first is so quick that it is worth its choices, even where it is too short.
        let mut tries =
            precisions().enumerate().filter(|&(index, bits)| index == 0 || bits > precision.bits());
        let (mut claim, mut next) = (Claim::Game, tries.next());
        let mut has_had_enough_bits = false;
        while let Some((_, bits)) = next {
            // Play that takes 2^n steps needs n bits. The fraction is then often the shorter way, so
            // it gets about as much time as the next precision would.
            if has_had_enough_bits
                && bits > Wide::BITS
                && self.graph.decisions().next().is_none()
                && let Some(values) = self.exact_within(2000 + bits * bits / 300)?
            {
                report(
                    values
                        .into_iter()
                        .map(|value| Bounds { low: value.clone(), high: value })
                        .collect(),
                );
                break;
            }
            match self.attempt(claim, bits) {
                Ok(None) => {
                    claim = Claim::Choices;
                    continue;
                }
                Ok(Some(ends)) => {
                    let bounds =
                        Vec::from_iter(self.roots.iter().zip(ends).map(|(&root, ends)| {
                            let [low, high] =
                                ends.map(|end| self.given(root).unwrap_or(Value::Finite(end)));
                            Bounds { low, high }
                        }));
                    let is_settled = bounds.iter().all(|bounds| precision.is_settled(bounds));
                    report(bounds);
                    if is_settled {
                        break;
                    }
                }
                Err(Trouble::Unsuited) => {}
                Err(Trouble::Limit(limit)) => return Err(limit),
            }
            (next, has_had_enough_bits) = (tries.next(), bits > precision.bits() + Double::BITS);
        }
        Ok(())
    }

    /// Decisions cannot be compared modulo a prime. So the best are found in floating point, with
    /// more and more bits, until each other one is either no better by the bounds or exactly tied.
    fn prove_choices(&mut self) -> Result<(), Limit> {
        // A pass that failed may have marked a node unbounded, and not yet those that lead to it.
        let is_unbounded = |node: &Node| node.status == Status::Unbounded;
        self.is_proved |=
            self.graph.decisions().next().is_none() && !self.graph.nodes.iter().any(is_unbounded);
        for bits in precisions() {
            if self.is_proved {
                break;
            }
            if let Err(Trouble::Limit(limit)) = self.attempt(Claim::Choices, bits) {
                return Err(limit);
            }
        }
        Ok(())
    }

    /// Bounds on the roots' true values; `None` if they can be had only by proving the choices.
    fn attempt(&mut self, claim: Claim, bits: usize) -> Result<Option<Vec<[Ratio; 2]>>, Trouble> {
        self.is_proved = false;
        let Self { graph, labels, roots, components, budget, .. } = self;
        let task = Task { graph, components, labels, roots, budget, claim };
        let Some(Enclosure { roots, doubts }) = enclose(task, bits)? else { return Ok(None) };
        if !doubts.is_empty() && !self.are_ties(&doubts)? {
            return Err(Trouble::Unsuited);
        }
        self.is_proved = claim == Claim::Choices;
        Ok(Some(roots))
    }

    fn are_ties(&self, doubts: &[(u32, Edge)]) -> Result<bool, Limit> {
        let starts = doubts.iter().flat_map(|&(id, edge)| [id, edge.target]);
        let plan = Plan::new(&self.graph, starts, None, &self.budget)?;
        let are_equal = |weights: &Weights<Modulus>, values: &[u64]| {
            doubts.iter().all(|(id, edge)| {
                let worth = values[edge.target as usize] + weights.of(edge).gain.unwrap_or(0);
                worth % weights.arithmetic.value == values[*id as usize]
            })
        };
        Ok(!witnesses(self.system(&plan), 1, are_equal)?.contains(&false))
    }

    fn system<'a>(&'a self, plan: &'a Plan) -> System<'a> {
        System { graph: &self.graph, labels: &self.labels, plan, budget: &self.budget }
    }

    /// The value of a node that is not live.
    fn given(&self, id: u32) -> Option<Value> {
        match self.graph.node(id).status {
            Status::Live => None,
            // The starting player's total grows for ever, whether they want it to or not.
            Status::Endless if self.objective.is_negated() => Some(Value::MinusInfinity),
            Status::Endless | Status::Unbounded => Some(Value::Infinity),
            _ => Some(Value::Finite(u8::from(self.graph.is_worth_one(id)).into())),
        }
    }
}
