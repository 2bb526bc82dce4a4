//! The best moves of a position, from a theorem. They are the solutions of a statement, so a position may have any
//! number of other moves.

use std::collections::HashSet;

use gunbai_impartial::BestMove;
use gunbai_logic::{Expr, Prover, Undecided, Var};
use gunbai_rules::{Decision, Instance, Part};

use crate::error::Error;
use crate::proof::{DRAWN, PROOF_STEPS, Quantity, Theorem, WON, values_at, words};

/// For listing the moves of one part. About a million of them fit.
const LISTING_STEPS: u64 = 10 * PROOF_STEPS;

/// Up to `most` moves that lead to the Grundy value `wanted`, or that give the player that outcome.
pub fn best_moves(
    prover: &mut Prover,
    game: &mut Instance,
    theorem: &Theorem,
    position: &[i64],
    wanted: i64,
    most: usize,
) -> Result<Result<Vec<BestMove>, Undecided>, Error> {
    let (shape, numbers) = game.shape_of(position);
    let place =
        &theorem.reach.places[theorem.reach.place_of(&shape).expect("the theorem gave its value")];
    let given = place.given(&Vec::from_iter(numbers.into_iter().map(Expr::from)));
    let claimed = theorem.claimed();
    prover.allow(LISTING_STEPS);
    let (mut moves, mut seen) = (Vec::new(), HashSet::new());
    for decision in &place.offers.decisions {
        // Each different number of the target that is not settled gets a variable.
        let (mut vars, mut terms) = (Vec::<Var>::new(), Vec::new());
        let mut statement = place.allows(decision).substituted(&given);
        let mut named = |term: &Expr| {
            let term = term.substituted(&given);
            if term.constant().is_some() {
                return term;
            }
            let at = terms.iter().position(|own| *own == term).unwrap_or_else(|| {
                vars.push(Var::new(term.range().is_natural()));
                statement = &statement & term.equals(vars[terms.len()]);
                terms.push(term);
                terms.len() - 1
            });
            vars[at].into()
        };
        let part = |part: &Part| Part {
            shape: part.shape.clone(),
            numbers: part.numbers.iter().map(&mut named).collect(),
        };
        let settled =
            Decision { parts: decision.parts.iter().map(part).collect(), ..decision.clone() };
        let is_best = match theorem.quantity {
            Quantity::Grundy => claimed.add_up_to(&settled.parts, wanted),
            Quantity::Outcome => {
                claimed.yields(&settled, if wanted == DRAWN { DRAWN } else { WON })
            }
        };
        // A sum can come up once for each order of its parts.
        let enough = most.saturating_mul(1 + settled.parts.len());
        let members = match prover
            .solutions(&(statement & is_best), &vars)
            .and_then(|all| all.members(enough))
        {
            Ok(members) => members,
            Err(undecided) => return Ok(Err(undecided)),
        };
        for values in members.into_iter().filter_map(words) {
            let mut to = Vec::new();
            for part in &settled.parts {
                let numbers = values_at(&part.numbers, &vars, &values)
                    .ok_or_else(|| Error::new("a move overflows"))?;
                to.push(game.position_of(&part.shape, &numbers)?);
            }
            let (mut unordered, turn, ending) = (to.clone(), decision.turn, decision.ending);
            unordered.sort();
            if moves.len() < most && seen.insert((unordered, turn, ending)) {
                moves.push(BestMove { part: 0, to, turn, ending });
            }
        }
    }
    Ok(Ok(moves))
}
