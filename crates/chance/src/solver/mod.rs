mod cut;
mod estimate;
mod kernel;
mod options;
mod outcomes;
mod outlook;
mod policy;
mod scores;
mod symmetric;
mod width;

use gunbai_game::kernel::Reason;
use gunbai_game::{Budget, Game, Limit, Method};

pub use self::options::Menu;
pub use self::outcomes::Outcomes;
pub use self::policy::{Appraisal, Policy};
use crate::answer::{Decision, OwnedDecision, Value};

use crate::endless::Refusal;
use crate::error::{Cause, SolveError};
use crate::expectimax::Expectimax;
use crate::explore::Explorer;
use crate::graph::{Edge, Graph, Label, Owner};
use crate::linear::Prime;
use crate::objective::Objective;
use crate::problem::Problem;
use crate::ties::Tie;

/// Which decisions will be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decisions {
    /// A game without cycles can then be solved without a graph: far sooner, and in far less memory.
    AtFirstStart,
    Everywhere,
}

/// Finds the value of one objective at some starting positions of a game.
///
/// Exact values and residues rest on checks modulo random primes. The chance that one is wrong is
/// below 2^-100. After an error, the solver is good only for [`Solver::game`].
pub struct Solver<'a> {
    explorer: Explorer<'a>,
    objective: Objective,
    budget: Budget,
    /// What was last solved: the whole game, or the part explored.
    problem: Option<Problem>,
    is_explored: bool,
    /// The decisions at the start whose values are wanted too.
    options: Vec<(Edge, OwnedDecision)>,
    may_skip_graph: bool,
    /// At the first start, if the last answer came without a graph.
    best: Option<OwnedDecision>,
    /// What does the job in hand, where the rules have no kernel.
    expectimax: Option<Box<dyn Expectimax>>,
    /// Why the last kernel declined.
    refusal: Option<Reason>,
    /// Whether long rules have been explored for as long as their kernel would take to compile.
    has_had_trial: bool,
    /// By node, once they have been looked for.
    ties: Vec<Tie>,
}

impl<'a> Solver<'a> {
    /// `game` can be a `&mut` to one. Each answer has one entry for each of `starts`, in order.
    ///
    /// # Panics
    ///
    /// If a position's length is not the game's width.
    pub fn new(
        game: impl Game + 'a,
        objective: Objective,
        starts: impl IntoIterator<Item: AsRef<[i64]>>,
        decisions: Decisions,
        budget: Budget,
    ) -> Result<Self, SolveError> {
        let mut explorer = Explorer::new(Box::new(game), objective, budget.clone());
        starts.into_iter().try_for_each(|start| explorer.add_root(start.as_ref()))?;
        Ok(Self {
            explorer,
            objective,
            budget,
            problem: None,
            is_explored: false,
            options: Vec::new(),
            may_skip_graph: decisions == Decisions::AtFirstStart,
            best: None,
            expectimax: None,
            refusal: None,
            has_had_trial: false,
            ties: Vec::new(),
        })
    }

    /// The game that it was given.
    pub fn game(&self) -> &dyn Game {
        &*self.explorer.game
    }

    /// Explores the whole game, and solves nothing yet.
    pub fn explore(&mut self) -> Result<(), SolveError> {
        self.whole().map(drop)
    }

    /// The exact values.
    pub fn exact(&mut self) -> Result<Vec<Value>, SolveError> {
        if let Some(values) = self.exact_by_kernel()? {
            return Ok(values);
        }
        let is_negated = self.objective.is_negated();
        let values = self.whole()?.exact()?;
        Ok(values.into_iter().map(|value| if is_negated { -value } else { value }).collect())
    }

    /// The values modulo a prime. It builds the fractions only if the prime divides a denominator
    /// or a pivot on the way. A value that has no residue is an error of its own.
    pub fn modulo(&mut self, prime: Prime) -> Result<Vec<Result<u64, SolveError>>, SolveError> {
        if let Some(residues) = self.residues_by_kernel(prime)? {
            return Ok(residues.into_iter().map(Ok).collect());
        }
        let (residues, prime) = (self.whole()?.modulo(prime)?, prime.get());
        let answer = |(residue, &root)| {
            let cause = match residue {
                Ok(residue) if self.objective.is_negated() => return Ok((prime - residue) % prime),
                Ok(residue) => return Ok(residue),
                Err(Value::Finite(_)) => Cause::DenominatorModulo(prime),
                Err(_) => Cause::InfiniteModulo(prime),
            };
            Err(SolveError { cause, play: vec![self.explorer.describe(root)] })
        };
        Ok(residues.into_iter().zip(self.explorer.roots.iter().cycle()).map(answer).collect())
    }

    /// The best decision at the start with this index, by the last answer, if there is one to make.
    ///
    /// After bounds that are as close as was asked, it secures the bound on its player's side. There is
    /// none where the expectation is infinite.
    pub fn decision(&self, start: usize) -> Option<Decision<'_>> {
        self.decision_by_kernel()
            .filter(|_| start == 0)
            .or_else(|| self.decision_at(self.explorer.roots[start]))
    }

    /// The best decision at every position that was explored, as for [`Solver::decision`].
    pub fn strategy(&self) -> impl Iterator<Item = Decision<'_>> {
        self.problem
            .iter()
            .flat_map(|problem| problem.graph.ids())
            .filter_map(|id| self.decision_at(id))
    }

    fn decision_at(&self, id: u32) -> Option<Decision<'_>> {
        let problem = self.problem.as_ref()?;
        self.explorer.decision(&problem.graph, &problem.labels, id)
    }

    fn whole(&mut self) -> Result<&mut Problem, SolveError> {
        if !self.is_explored {
            self.start_over(false);
            self.explorer.grow(usize::MAX, None)?;
        }
        self.explored()
    }

    fn start_over(&mut self, is_likeliest_first: bool) {
        self.problem = None;
        self.explorer.start_over(is_likeliest_first);
    }

    /// Explores the whole game, for a problem that the caller makes.
    fn take_whole(&mut self) -> Result<(Graph, Vec<Label>), SolveError> {
        self.start_over(false);
        self.explorer.grow(usize::MAX, None)?;
        self.is_explored = true;
        Ok(self.explorer.finish())
    }

    /// The problem of a game that has been explored to its end.
    fn explored(&mut self) -> Result<&mut Problem, SolveError> {
        if !self.is_explored {
            (self.problem, self.is_explored) = (None, true);
            let (graph, labels) = self.explorer.finish();
            self.problem = Some(self.problem_of(graph, labels)?);
        }
        // Without one, the graph was lost to an earlier limit.
        Ok(self
            .problem
            .as_mut()
            .ok_or_else(|| self.budget.check().err().unwrap_or(Limit::Memory))?)
    }

    /// Each option becomes a root of its own.
    fn problem_of(&self, mut graph: Graph, labels: Vec<Label>) -> Result<Problem, SolveError> {
        if self.is_explored {
            self.budget.note(Method::Graph, true, || "every position and option is stored".into());
        }
        let options = self.options.iter().map(|&(edge, _)| graph.push(Owner::Chance, [edge]));
        let roots =
            (self.explorer.roots.iter().copied().chain(options).collect(), self.options.len());
        let problem = Problem::with_optional(graph, labels, roots, self.objective, &self.budget)?;
        problem.map_err(|Refusal(reason, play)| SolveError {
            cause: Cause::Endless(reason),
            play: self.explorer.describe_play(&play),
        })
    }

    fn starts(&self) -> Vec<Vec<i64>> {
        let roots = self.explorer.roots.iter();
        roots.filter_map(|&root| self.explorer.position(root).map(Into::into)).collect()
    }

    fn part(&self) -> Result<Graph, SolveError> {
        let graph = &self.explorer.graph;
        self.budget.make_room(size_of_val(&*graph.nodes) + size_of_val(&*graph.edges))?;
        Ok(graph.clone())
    }
}
