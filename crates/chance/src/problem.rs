//! An explored game, and the three ways of answering it. All values are as `Max` sees them.

use gunbai_game::{Budget, Limit, Ratio};

use crate::answer::{Bounds, Value};
use crate::bounds::{Claim, Enclosure, Task, enclose, iterate};
use crate::endless::{Refusal, settle_expectation, settle_odds};
use crate::exact::{System, acyclic_fractions, fractions, residues, witnesses};
use crate::graph::{Components, Edge, Graph, Label, Node, Quotient, Status};
use crate::linear::{Arithmetic, Modulus, Plan, Prime, Trouble, Weights};
use crate::objective::Objective;
use crate::precision::Precision;
use crate::rounded::{Double, Wide, precisions};
use crate::two_players;

/// From this precision on, bounds take so long that the fraction is tried first.
const MANY_BITS: usize = 1024;

pub struct Problem {
    pub graph: Graph,
    pub labels: Vec<Label>,
    pub roots: Vec<u32>,
    /// The indices of the roots that have no value, and whose answers mean nothing.
    pub undefined: Vec<usize>,
    components: Components,
    objective: Objective,
    budget: Budget,
    /// Whether the graph's choices are known to be the best.
    is_proved: bool,
    /// The roots' values, if they were found in another way.
    known: Option<Vec<Value>>,
}

impl Problem {
    pub fn new(
        graph: Graph,
        labels: Vec<Label>,
        roots: Vec<u32>,
        objective: Objective,
        budget: &Budget,
    ) -> Result<Result<Self, Refusal>, Limit> {
        Self::with_optional(graph, labels, (roots, 0), objective, budget)
    }

    /// So many of the last roots are optional: if one has no value, the others are still answered.
    pub fn with_optional(
        mut graph: Graph,
        labels: Vec<Label>,
        (roots, optional): (Vec<u32>, usize),
        objective: Objective,
        budget: &Budget,
    ) -> Result<Result<Self, Refusal>, Limit> {
        let find_components = |graph: &Graph| Components::of_all(graph, Graph::edges, budget);
        let (mut components, mut undefined) = (find_components(&graph)?, Vec::new());
        if objective.counts_scores {
            let loops = settle_expectation(&mut graph, &components, &labels, budget)?;
            let required = &roots[..roots.len() - optional];
            if let Some(refusal) = required.iter().find_map(|&root| loops.refusal(&graph, root)) {
                // One player's endless play has a rule of its own, so the two are not mixed.
                if required.iter().any(|&root| loops.is_solitary(root)) {
                    return Ok(Err(refusal));
                }
                let approximate = |graph, labels, roots, bits| {
                    let mut problem = Self::of_ending(graph, labels, roots, budget)?;
                    problem.approximate(bits).map(|values| (problem.graph, values))
                };
                let values = two_players::solve(
                    &mut graph,
                    &labels,
                    &roots,
                    optional,
                    &approximate,
                    budget,
                )?;
                return Ok(values.map(|values| Self::known(graph, labels, roots, values, budget)));
            }
            undefined
                .extend((0..roots.len()).filter(|&at| loops.reason(&graph, roots[at]).is_some()));
            loops.avoid(&mut graph);
        } else {
            settle_odds(&mut graph, &components, budget)?;
        }
        if graph.live().count() < components.order.len() {
            components =
                components.still_live(&graph).map_or_else(|| find_components(&graph), Ok)?;
        }
        let (budget, is_proved, known) = (budget.clone(), false, None);
        Ok(Ok(Self {
            graph,
            labels,
            roots,
            undefined,
            components,
            objective,
            budget,
            is_proved,
            known,
        }))
    }

    /// For a graph in which play ends, however it is played.
    pub fn of_ending(
        graph: Graph,
        labels: Vec<Label>,
        roots: Vec<u32>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let problem = Self::new(graph, labels, roots, Objective::EXPECTATION, budget)?;
        Ok(problem.unwrap_or_else(|_| unreachable!("there is no endless play to refuse")))
    }

    /// The graph's choices are the best.
    pub fn known(
        graph: Graph,
        labels: Vec<Label>,
        roots: Vec<u32>,
        values: Vec<Option<Value>>,
        budget: &Budget,
    ) -> Self {
        let undefined = (0..values.len()).filter(|&at| values[at].is_none()).collect();
        let known = values.into_iter().map(|value| value.unwrap_or(Value::Finite(Ratio::ZERO)));
        Self {
            graph,
            labels,
            roots,
            undefined,
            components: Components { order: Vec::new(), cycles: Vec::new() },
            objective: Objective::EXPECTATION,
            budget: budget.clone(),
            is_proved: true,
            known: Some(known.collect()),
        }
    }

    /// The roots' values within about `2^-bits` of their size, if all are finite.
    pub fn approximate(&mut self, bits: usize) -> Result<Vec<Ratio>, Limit> {
        let unit = Ratio::from(2).pow(-(bits as isize));
        let mut last = Vec::new();
        self.bound(&Precision::tolerance(unit).expect("it is positive"), |found| last = found)?;
        Ok(last.into_iter().filter_map(|bounds| bounds.low.finite()).collect())
    }

    pub fn exact(&mut self) -> Result<Vec<Value>, Limit> {
        let values = self.merged(|problem| problem.exact_within(usize::MAX))?;
        Ok(values.expect("it has digits enough"))
    }

    /// Makes the choices that [`Problem::exact`] makes. Other best ones can spread the scores differently.
    pub fn choose_as_exact(&mut self) -> Result<(), Limit> {
        if self.is_proved || self.graph.decisions().next().is_none() {
            return self.prove_choices();
        }
        self.merged(|problem| match problem.acyclic_fractions(&[])? {
            Some(_) => Ok(()),
            None => problem.prove_choices(),
        })
    }

    /// Has `solve` work on a smaller problem, if many nodes have the same future, and takes its choices.
    fn merged<T>(&mut self, solve: impl FnOnce(&mut Self) -> Result<T, Limit>) -> Result<T, Limit> {
        if self.known.is_some() || self.objective.is_symmetric {
            return solve(self);
        }
        let quotient = Quotient::new(&self.graph, &self.components, &self.labels, &self.budget)?;
        let Some(Quotient { graph, components, classes, decisions }) = quotient else {
            return solve(self);
        };
        let mut smaller = Self {
            graph,
            labels: self.labels.clone(),
            roots: self.roots.iter().map(|&root| classes[root as usize]).collect(),
            undefined: Vec::new(),
            components,
            budget: self.budget.clone(),
            known: None,
            ..*self
        };
        let solved = solve(&mut smaller)?;
        let class = |id: u32| smaller.graph.node(classes[id as usize]);
        for id in decisions {
            self.graph.node_mut(id).chosen = class(id).chosen;
        }
        for &id in &self.components.order {
            if class(id).status == Status::Unbounded {
                self.graph.node_mut(id).status = Status::Unbounded;
            }
        }
        self.is_proved = smaller.is_proved;
        Ok(solved)
    }

    /// `None` if the fractions take more digits of a word each than this.
    fn exact_within(&mut self, digits: usize) -> Result<Option<Vec<Value>>, Limit> {
        if self.known.is_some() {
            return Ok(self.known.clone());
        }
        let live: Vec<u32> =
            self.roots.iter().copied().filter(|&root| self.given(root).is_none()).collect();
        let mut found = self.acyclic_fractions(&live)?;
        if found.is_none() {
            self.prove_choices()?;
            // That may have shown some to be unbounded.
            let live = Vec::from_iter(live.into_iter().filter(|&root| self.given(root).is_none()));
            let plan = Plan::new(&self.graph, live.iter().copied(), None, &self.budget)?;
            found = fractions(self.system(&plan), &live, digits)?;
        }
        Ok(found.map(|found| {
            let mut found = found.into_iter().map(Value::Finite);
            self.roots
                .iter()
                .filter_map(|&root| self.given(root).or_else(|| found.next()))
                .collect()
        }))
    }

    /// If it succeeds, the choices are proved too.
    fn acyclic_fractions(&mut self, roots: &[u32]) -> Result<Option<Vec<Ratio>>, Limit> {
        let Self { graph, labels, components, budget, .. } = self;
        if !components.cycles.is_empty() {
            return Ok(None);
        }
        let found = acyclic_fractions(graph, labels, &components.order, roots, budget)?;
        self.is_proved |= found.is_some();
        Ok(found)
    }

    /// Each root's residue, or its value if it has none.
    pub fn modulo(&mut self, prime: Prime) -> Result<Vec<Result<u64, Value>>, Limit> {
        self.prove_choices()?;
        let modulus = Modulus::new(prime.get());
        let reduce = |value: Value| match &value {
            Value::Finite(ratio) => modulus.convert(ratio).ok_or(value),
            _ => Err(value),
        };
        if let Some(known) = self.known.clone() {
            return Ok(known.into_iter().map(reduce).collect());
        }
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
        let point = |value: Value| Bounds { low: value.clone(), high: value };
        if let Some(known) = self.known.clone() {
            report(known.into_iter().map(point).collect());
            return Ok(());
        }
        if !self.objective.counts_scores {
            let Self { graph, components, labels, roots, budget, .. } = self;
            let task = Task { graph, components, labels, roots, budget, claim: Claim::Game };
            if iterate(task, false, precision, &mut report)? {
                self.is_proved = false;
                return Ok(());
            }
        }
        // The first is so quick that it is worth its choices, even where it is too short.
        let mut tries =
            precisions().enumerate().filter(|&(index, bits)| index == 0 || bits > precision.bits());
        let (mut claim, mut next) = (Claim::Game, tries.next());
        let mut has_had_enough_bits = false;
        while let Some((_, bits)) = next {
            // Play that takes 2^n steps needs n bits, and so do n digits. The fraction is then often
            // the shorter way, so it gets about as much time as the next precision would.
            let words = match self.graph.decisions().next() {
                None if has_had_enough_bits && bits > Wide::BITS => Some(2000 + bits * bits / 300),
                _ if bits > MANY_BITS && !has_had_enough_bits => Some(bits / 64),
                _ => None,
            };
            if let Some(words) = words
                && let Some(values) = self.exact_within(words)?
            {
                report(values.into_iter().map(point).collect());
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
    pub fn prove_choices(&mut self) -> Result<(), Limit> {
        // A pass that failed may have marked a node unbounded, and not yet those that lead to it.
        let is_unbounded = |node: &Node| node.status == Status::Unbounded;
        self.is_proved |=
            self.graph.decisions().next().is_none() && !self.graph.nodes.iter().any(is_unbounded);
        for bits in precisions() {
            if self.is_proved || (bits == Wide::BITS && self.acyclic_fractions(&[])?.is_some()) {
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
