//! Solving a position by a proved formula, where a search would not reach it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gunbai_game::{Budget, Limit, Play};
use gunbai_guess::Patience;
use gunbai_impartial::{BestMove, Solver, Winner};
use gunbai_rules::{Instance, LARGEST_ARGUMENT, Part, Shape};

use super::distance::{Distance, FarParts, Probes};
use super::family::Family;
use super::moves::best_moves;
use super::theorems::{Proved, Theorems, Wanted};
use crate::error::Error;
use crate::parts::{DESCRIBED_PARTS, describe};
use crate::proof::{DRAWN, LOST, PROOF_STEPS, Quantity, Theorem};
use crate::solve::{Move, Solution};

/// The theorems for so many different inputs are kept.
const MOST_INPUTS: usize = 64;

pub const MISERE_SUM: &str = "a sum in misère play does not follow from its parts; write it as one state that has all the heaps";

/// What a question wants to know of a position.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub parts: &'a [&'a [i64]],
    pub play: Play,
    pub wants_grundy: bool,
    /// If a guess will do, the long search for a formula is left to that.
    pub may_guess: bool,
    pub most_moves: usize,
    pub budget: &'a Budget,
}

/// The theorems of a question, and where it has needed none.
#[derive(Default)]
pub struct Proofs {
    /// For each input that the states have read.
    theorems: BTreeMap<Vec<i64>, Theorems>,
    /// That of the test case in hand, once it has been looked at.
    input: Option<Vec<i64>>,
    probes: Probes,
}

/// Where a part's value comes from.
enum Source {
    Search,
    Theorem(Arc<(Theorem, Proved)>),
}

impl Proofs {
    /// The rules may have changed with the input. What is near stays so, as far as anyone can tell.
    pub fn forget(&mut self) {
        self.input = None;
    }

    /// Those for the test case in hand.
    pub fn theorems(&mut self, game: &Instance) -> &mut Theorems {
        let input = self.input.get_or_insert_with(|| game.input_of_states());
        if !self.theorems.contains_key(input) {
            if self.theorems.len() == MOST_INPUTS {
                self.theorems.clear();
            }
            self.theorems.insert(input.clone(), Theorems::default());
        }
        self.theorems.get_mut(input).expect("it has been put there")
    }

    pub fn far_parts(
        &mut self,
        solver: &mut Solver<Instance>,
        parts: &[&[i64]],
        budget: &Budget,
    ) -> FarParts {
        if self.theorems.is_empty() {
            return self.probes.far_parts(solver, parts, None, budget);
        }
        let known =
            self.theorems.get(self.input.get_or_insert_with(|| solver.game().input_of_states()));
        self.probes.far_parts(solver, parts, Some(&|family| known?.has(family)), budget)
    }

    /// By a theorem if the position is far and there is one, and otherwise by `search`.
    pub fn solve<T>(
        &mut self,
        solver: &mut Solver<Instance>,
        request: Request,
        search: impl FnOnce(&mut Solver<Instance>) -> Result<T, Error>,
        from: impl FnOnce(Solution) -> T,
    ) -> Result<T, Error> {
        self.solve_with_moves(solver, request, search, |(solution, _)| from(solution))
    }

    /// The same, and `from` also gets the solution's moves as positions.
    pub fn solve_with_moves<T>(
        &mut self,
        solver: &mut Solver<Instance>,
        request: Request,
        search: impl FnOnce(&mut Solver<Instance>) -> Result<T, Error>,
        from: impl FnOnce((Solution, Vec<BestMove>)) -> T,
    ) -> Result<T, Error> {
        let FarParts { families: far, distance, obstacle } =
            self.far_parts(solver, request.parts, request.budget);
        let noted = |error: Error, reason: Option<String>| {
            let reason = reason.filter(|_| error.limit().is_some());
            error
                .with_note(reason.map(|reason| format!("there is no proof of a formula: {reason}")))
        };
        let Some(distance) = distance else {
            return search(solver)
                .map_err(|error| noted(error, obstacle.map(|own| own.to_string())));
        };
        let mut reason = match self.by_theorems(solver, request, &far, distance)? {
            Ok(solution) => return Ok(from(solution)),
            Err(reason) => reason,
        };
        let error = match search(solver) {
            Err(error) if error.limit().is_some() => error,
            answer => return answer,
        };
        if matches!(error.limit(), Some(Limit::States | Limit::Memory))
            && request.budget.check().is_ok()
        {
            solver.forget();
            match self.by_theorems(solver, request, &far, Distance::Hopeless) {
                Ok(Ok(solution)) => return Ok(from(solution)),
                Ok(Err(later)) => reason = later,
                Err(_) => {}
            }
        }
        Err(noted(error, Some(reason)))
    }

    /// The solution, or else why there is none.
    fn by_theorems(
        &mut self,
        solver: &mut Solver<Instance>,
        request: Request,
        far: &[Option<Family>],
        distance: Distance,
    ) -> Result<Result<(Solution, Vec<BestMove>), String>, Error> {
        let Request { parts, play, budget, .. } = request;
        let quantities: &[Quantity] = match (parts.len(), play, request.wants_grundy) {
            (1, Play::Misere, _) => &[Quantity::Outcome],
            (1, _, false) => &[Quantity::Outcome, Quantity::Grundy],
            // A search that is only slow gives the Grundy value too.
            (1, _, true) if distance > Distance::Slow => &[Quantity::Grundy, Quantity::Outcome],
            (_, Play::Normal, _) => &[Quantity::Grundy],
            (_, Play::Misere, _) => {
                return Ok(Err(MISERE_SUM.into()));
            }
        };
        let patience = if distance == Distance::Hopeless && !request.may_guess {
            Patience::Full
        } else {
            Patience::Brief
        };
        let (mut sources, mut values, mut formulas) =
            (Vec::new(), Vec::new(), Vec::<Arc<(Theorem, Proved)>>::new());
        for (part, far) in parts.iter().zip(far) {
            let Some(family) = far else {
                sources.push(Source::Search);
                values.push(0);
                continue;
            };
            let theorem = match self.theorems(solver.game()).find(
                solver.game(),
                family,
                Wanted { quantities, patience },
                play,
                budget,
            )? {
                Ok(theorem) => theorem,
                Err(reason) => return Ok(Err(reason)),
            };
            let (shape, numbers) = solver.game().shape_of(part);
            if self.may_overflow(solver.game(), &shape, &numbers) {
                return Ok(Err("the rules may overflow at numbers above 10^18".into()));
            }
            let Some(value) = theorem.0.value(&shape, &numbers) else {
                return Ok(Err("the value does not fit in 64 bits".into()));
            };
            formulas.extend(
                (!formulas.iter().any(|own| Arc::ptr_eq(own, &theorem))).then(|| theorem.clone()),
            );
            sources.push(Source::Theorem(theorem));
            values.push(value as u64);
        }
        for at in (0..parts.len()).filter(|&at| far[at].is_none()) {
            let Ok(value) = solver.solve(&parts[at..=at])?.grundy else {
                return Ok(Err("a sum needs the Grundy value of each part".into()));
            };
            values[at] = value.into();
        }

        let (total, is_grundy) = (
            values.iter().fold(0, |all, own| all ^ own),
            formulas[0].0.quantity == Quantity::Grundy,
        );
        let winner = match total as i64 {
            LOST => Winner::Second,
            DRAWN if !is_grundy => Winner::Draw,
            _ => Winner::First,
        };
        let (mut moves, mut is_complete) = (Vec::new(), true);
        for (at, source) in sources.iter().enumerate().filter(|_| winner != Winner::Second) {
            let most = request.most_moves.saturating_add(1) - moves.len();
            if request.most_moves == 0 || most == 0 {
                is_complete = false;
                break;
            }
            let found = match (source, u32::try_from(total)) {
                (Source::Search, Ok(change)) => solver.moves_changing(parts[at], change, most)?,
                (Source::Search, Err(_)) => Vec::new(),
                (Source::Theorem(theorem), _) => {
                    let wanted = if is_grundy { values[at] ^ total } else { total };
                    let prover = &mut self.theorems(solver.game()).proving().prover;
                    let found = best_moves(
                        prover,
                        solver.game_mut(),
                        &theorem.0,
                        parts[at],
                        wanted as i64,
                        most,
                    )?;
                    budget.check()?;
                    if found.is_err() && request.most_moves == usize::MAX {
                        return Err(Error::out_of_reach(
                            "the winner is proved, but the moves are too many or too hard to list",
                        ));
                    }
                    is_complete &= found.is_ok();
                    found.unwrap_or_default()
                }
            };
            moves.extend(found.into_iter().map(|found| BestMove { part: at, ..found }));
        }
        let moves_complete = is_complete && moves.len() <= request.most_moves;
        moves.truncate(request.most_moves);
        let solution = Solution {
            position: describe(solver.game(), parts),
            winner,
            grundy: is_grundy.then_some(total),
            no_grundy_because: None,
            part_count: parts.len(),
            part_values: if is_grundy && parts.len() <= DESCRIBED_PARTS {
                values
            } else {
                Vec::new()
            },
            period: None,
            period_in: None,
            formulas: formulas.iter().map(|own| own.1.clone()).collect(),
            moves: moves.iter().map(|found| Move::new(solver.game(), parts, found)).collect(),
            moves_complete,
        };
        Ok(Ok((solution, moves)))
    }

    /// A theorem has ruled that out only for smaller numbers.
    fn may_overflow(&mut self, game: &Instance, shape: &Shape, numbers: &[i64]) -> bool {
        if numbers.iter().all(|number| number.unsigned_abs() <= LARGEST_ARGUMENT.unsigned_abs()) {
            return false;
        }
        let (part, prover) = (
            Part { shape: shape.clone(), numbers: numbers.iter().map(|&own| own.into()).collect() },
            &mut self.theorems(game).proving().prover,
        );
        prover.allow(PROOF_STEPS);
        !game.translate(&part).is_ok_and(|offers| {
            offers.hazards.iter().all(|own| prover.example(&own.when, &[]) == Ok(None))
        })
    }
}
