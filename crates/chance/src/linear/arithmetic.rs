use gunbai_game::hints::collect_huge;
use gunbai_game::{Budget, Ratio};

use super::Trouble;
use crate::graph::{Edge, Graph, Label};

/// Residues, or floating-point numbers of some precision.
pub trait Arithmetic {
    type Number: Clone;
    /// A number that is being added up, in whatever form makes that quick.
    type Sum: Clone;

    fn zero(&self) -> Self::Number;
    fn one(&self) -> Self::Number;
    /// `None` if this arithmetic cannot stand for it.
    fn convert(&self, ratio: &Ratio) -> Option<Self::Number>;
    fn multiply(&self, a: &Self::Number, b: &Self::Number) -> Self::Number;
    fn reciprocal(&self, number: &Self::Number) -> Option<Self::Number>;

    fn empty_sum(&self) -> Self::Sum;
    fn add(&self, sum: &mut Self::Sum, term: &Self::Number);
    fn add_product(&self, sum: &mut Self::Sum, a: &Self::Number, b: &Self::Number);
    fn total(&self, sum: Self::Sum) -> Self::Number;

    /// Whether an iteration that went from `old` to `new` has nothing more to gain.
    fn has_converged(&self, old: &Self::Number, new: &Self::Number) -> bool;
}

pub struct Weight<N> {
    pub probability: N,
    /// The probability times the reward, unless that is 0.
    pub gain: Option<N>,
}

/// Every label in one arithmetic.
pub struct Weights<A: Arithmetic> {
    pub arithmetic: A,
    by_label: Vec<Weight<A::Number>>,
}

impl<A: Arithmetic> Weights<A> {
    pub fn new(arithmetic: A, labels: &[Label], budget: &Budget) -> Result<Self, Trouble> {
        let convert = |ratio: &Ratio| arithmetic.convert(ratio).ok_or(Trouble::Unsuited);
        let weigh = |label: &Label| {
            budget.check()?;
            let (probability, gain) = label.weight();
            let gain = (!gain.is_zero()).then(|| convert(&gain)).transpose()?;
            Ok(Weight { probability: convert(&probability)?, gain })
        };
        let by_label = labels.iter().map(weigh).collect::<Result<_, Trouble>>()?;
        Ok(Self { arithmetic, by_label })
    }

    #[inline]
    pub fn of(&self, edge: &Edge) -> &Weight<A::Number> {
        &self.by_label[edge.label as usize]
    }

    /// The given values of a graph, and 0 for its live nodes.
    pub fn given(&self, graph: &Graph, budget: &Budget) -> Result<Vec<A::Number>, Trouble> {
        budget.make_room(size_of::<A::Number>() * graph.nodes.len())?;
        let (zero, one) = (self.arithmetic.zero(), self.arithmetic.one());
        let value = |id| if graph.is_worth_one(id) { &one } else { &zero }.clone();
        Ok(collect_huge(graph.ids().map(value)))
    }

    /// The gains of a node's edges and its `bonus`, plus the weighted values of the other nodes.
    #[inline]
    pub fn gather(
        &self,
        id: u32,
        edges: &[Edge],
        values: &[A::Number],
        bonus: Option<&A::Number>,
    ) -> A::Number {
        let mut sum = self.arithmetic.empty_sum();
        bonus.inspect(|bonus| self.arithmetic.add(&mut sum, bonus));
        for edge in edges {
            let Weight { probability, gain } = self.of(edge);
            gain.as_ref().inspect(|gain| self.arithmetic.add(&mut sum, gain));
            if edge.target != id {
                self.arithmetic.add_product(&mut sum, probability, &values[edge.target as usize]);
            }
        }
        self.arithmetic.total(sum)
    }

    /// How often a node is played in a row, on average; `Ok(None)` if it cannot repeat. The chance
    /// of leaving is added up, since subtracting from 1 would cancel.
    #[inline]
    pub fn repeats(&self, id: u32, edges: &[Edge]) -> Result<Option<A::Number>, Trouble> {
        if edges.iter().all(|edge| edge.target != id) {
            return Ok(None);
        }
        let mut leaving = self.arithmetic.empty_sum();
        for edge in edges.iter().filter(|edge| edge.target != id) {
            self.arithmetic.add(&mut leaving, &self.of(edge).probability);
        }
        self.arithmetic
            .reciprocal(&self.arithmetic.total(leaving))
            .map(Some)
            .ok_or(Trouble::Unsuited)
    }

    /// A node's value, from those of the other nodes.
    #[inline]
    pub fn step(
        &self,
        id: u32,
        edges: &[Edge],
        values: &[A::Number],
        bonus: Option<&A::Number>,
    ) -> Result<A::Number, Trouble> {
        let once = self.gather(id, edges, values, bonus);
        Ok(match self.repeats(id, edges)? {
            Some(repeats) => self.arithmetic.multiply(&once, &repeats),
            None => once,
        })
    }
}
