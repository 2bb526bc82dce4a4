//! Work that is worth only so many steps.

use gunbai_game::Budget;
use gunbai_impartial::Solver;
use gunbai_rules::Instance;

/// Runs `work` under a [share](Budget::share) of `budget`, which it is given.
pub fn within<T>(
    solver: &mut Solver<Instance>,
    budget: &Budget,
    steps: u64,
    work: impl FnOnce(&mut Solver<Instance>, &Budget) -> T,
) -> T {
    let share = budget.share(steps);
    set_budget(solver, &share);
    let result = work(solver, &share);
    set_budget(solver, budget);
    result
}

pub fn set_budget(solver: &mut Solver<Instance>, budget: &Budget) {
    solver.set_budget(budget.clone());
    solver.game_mut().set_budget(budget.clone());
}
