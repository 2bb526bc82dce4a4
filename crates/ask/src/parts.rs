//! Words for the parts of a sum.

use gunbai_game::Game as _;
use gunbai_game::shifts::Obstacle;
use gunbai_impartial::Solver;
use gunbai_rules::Instance;

/// Of a sum with more parts than this, only so many are described.
pub const DESCRIBED_PARTS: usize = 10;

pub fn describe(game: &Instance, parts: &[&[i64]]) -> String {
    let described: Vec<_> = parts.iter().take(DESCRIBED_PARTS).map(|part| part.to_vec()).collect();
    game.describe_sum(&described) + if parts.len() > DESCRIBED_PARTS { " + …" } else { "" }
}

/// The name of the argument that is the integer at `index` of a position.
pub fn name_of(game: &Instance, position: &[i64], index: usize) -> Option<String> {
    let arguments = game.arguments(position).1;
    let argument =
        arguments.iter().find(|argument| argument.index == index && argument.items.is_none())?;
    Some(argument.name.into())
}

/// Why no period was proved for a far part.
pub fn obstacle(solver: &mut Solver<Instance>, parts: &[&[i64]]) -> Option<String> {
    let (part, axis, obstacle) = solver.obstacle(parts)?;
    let reason = match obstacle {
        Obstacle::Rule(line) => format!(
            "line {} stands in the way: for that, moves must lower it only by bounded steps, and depend on it only near 0",
            line?
        ),
        Obstacle::LateChange(line, size) => {
            format!(
                "line {} stands in the way: its moves do not settle until that is {size}, which is too far to search",
                line?
            )
        }
        Obstacle::ManyTracks => "the other arguments take too many values".into(),
        Obstacle::Cycle => "play can come back to a position".into(),
        Obstacle::Sum => "a sum needs Grundy values for that".into(),
        Obstacle::NoRepeat(size) => format!("the values have not repeated by {size}"),
    };
    Some(format!(
        "no period in `{}` is proved, since {reason}",
        name_of(solver.game(), part, axis)?
    ))
}
