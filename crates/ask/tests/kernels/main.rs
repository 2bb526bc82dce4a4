//! Kernels against the solvers that read offers, on random rules. `KERNEL_GAMES` sets how many each test
//! tries, and `SEED` the first.

mod generate;

use gunbai_chance::{Decisions, Objective, Precision, Prime, Solver};
use gunbai_game::{Budget, Grid, Method, Play};
use gunbai_rules::{Engine, Instance, Query, Question, Rules, Source, Tuning};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use self::generate::Kind;

/// With the first, every guard fires. The second knows the game's extent, and so can sweep.
const TUNINGS: [Tuning; 3] = [
    Tuning::TINY,
    Tuning { looks_far: true, has_slack: true, long_range: 48, ..Tuning::TINY },
    Tuning { trial_positions: 0, ..Tuning::USUAL },
];

struct Case {
    text: String,
    query: Query,
    /// Its code is metered, and so has no kernels.
    plain: Query,
    tuning: Tuning,
    budget: Budget,
    random: SmallRng,
}

impl Case {
    fn instance(&self, has_kernels: bool) -> (Instance, Vec<i64>) {
        let query = if has_kernels { &self.query } else { &self.plain };
        let mut instance = Instance::new(query, self.budget.clone());
        instance.tune(self.tuning);
        let start = instance.parts(query).unwrap();
        (instance, start)
    }
}

/// Runs `test` on random games, in some of which kernels must have gone each of these `ways`.
/// The interpreter has searches that stand in for its kernels.
fn for_games(engine: Engine, kinds: &[Kind], usual: u64, ways: &[&str], test: impl Fn(&mut Case)) {
    let number = |name, usual| std::env::var(name).map_or(usual, |count| count.parse().unwrap());
    let method = if engine == Engine::Native { Method::Kernel } else { Method::Search };
    let (first, mut details) = (number("SEED", 0), String::new());
    for seed in first..first + number("KERNEL_GAMES", usual) {
        let (mut random, budget) = (SmallRng::seed_from_u64(seed), Budget::default().explaining());
        let text = generate::game(kinds[random.random_range(0..kinds.len())], &mut random);
        let rules = Rules::new(Source::new("random.game", &text), &budget)
            .unwrap_or_else(|error| panic!("{error}"))
            .with_engine(engine);
        let query = rules.query(Question::Start, &budget).unwrap();
        let plain = rules.metered_query(Question::Start, &budget).unwrap();
        let (tuning, text) = (TUNINGS[seed as usize % 3], format!("seed {seed}:\n{text}"));
        let mut case = Case { text, query, plain, tuning, budget, random };
        test(&mut case);
        let used =
            case.budget.methods().into_iter().filter(|step| step.method == method && step.is_used);
        details.extend(used.map(|step| step.detail + "\n"));
    }
    ways.iter().for_each(|way| assert!(details.contains(way), "no kernel had {way}"));
}

/// The answer, or the error with its line of play.
fn shown<T: std::fmt::Debug, E: std::fmt::Debug>(result: Result<T, E>) -> String {
    format!("{result:?}")
}

#[test]
fn grundy_values_winners_and_moves_are_the_searchs() {
    let kinds = [Kind::Moves, Kind::Moves, Kind::Decisions];
    let test = |case: &mut Case| {
        let play = if case.random.random_ratio(1, 4) { Play::Misere } else { Play::Normal };
        let solver = |has_kernels| {
            let (instance, start) = case.instance(has_kernels);
            (gunbai_impartial::Solver::new(instance, play, case.budget.clone()), start)
        };
        let ((mut quick, start), (mut plain, _)) = (solver(true), solver(false));
        let expected = plain.solve(&[&start]);
        assert_eq!(shown(quick.solve(&[&start])), shown(expected.as_ref()), "{}", case.text);
        let Ok(expected) = expected else { return };
        // Lists have the numbers that each instance gave them.
        let described = |game: &Instance, moves: Vec<gunbai_impartial::BestMove>| {
            use gunbai_game::Game;
            Vec::from_iter(
                moves.iter().map(|found| (game.describe_sum(&found.to), found.turn, found.ending)),
            )
        };
        let moves = plain.best_moves(&[&start], usize::MAX).unwrap();
        let (mut moves, (mut hasty, _)) = (described(plain.game(), moves), solver(true));
        assert_eq!(hasty.who_wins(&[&start]).unwrap(), expected.winner, "{}", case.text);
        if let Some(found) = hasty.first_win_moves(&start).unwrap() {
            // A game with cycles lists its quickest wins first.
            let mut found = described(hasty.game(), found);
            [&mut found, &mut moves]
                .into_iter()
                .for_each(|moves| moves.sort_by_key(|found| format!("{found:?}")));
            assert_eq!(found, moves, "{}", case.text);
        }
        let grid = Grid::new(&[0, 0, 0, 0], &[0, 15, 2, 0]);
        assert_eq!(shown(quick.table(&grid)), shown(plain.table(&grid)), "{}", case.text);
    };
    for_games(Engine::Native, &kinds, 45, &["Grundy values", "winners", "a box"], test);
    for_games(Engine::Interpreter, &kinds, 45, &["stops at a winning move"], test);
}

fn chance_solver<'a>(
    case: &Case,
    game: &'a mut Instance,
    starts: &[Vec<i64>],
    objective: Objective,
) -> Solver<'a> {
    Solver::new(game, objective, starts, Decisions::AtFirstStart, case.budget.clone()).unwrap()
}

fn objective(random: &mut SmallRng) -> Objective {
    let play = if random.random_ratio(1, 4) { Play::Misere } else { Play::Normal };
    [Objective::ODDS, Objective::EXPECTATION][random.random_range(0..2)]
        .minimised(random.random_ratio(1, 3))
        .in_play(play)
}

/// The game's start, and at times another.
fn starts(start: Vec<i64>, random: &mut SmallRng) -> Vec<Vec<i64>> {
    let other = [0, 6, 1].into_iter().chain(std::iter::repeat(0)).take(start.len()).collect();
    [start].into_iter().chain(random.random_ratio(1, 4).then_some(other)).collect()
}

#[test]
fn integers_and_residues_are_the_graphs() {
    let ways = [
        "integers",
        "residues",
        "a sweep",
        "as ranges",
        "on the spot",
        "one unknown",
        "forgotten",
        "packed",
        "needs no table",
        "a hash table",
    ];
    let test = |case: &mut Case| {
        let ((mut game, start), (mut plain, _)) = (case.instance(true), case.instance(false));
        let (objective, starts) = (objective(&mut case.random), starts(start, &mut case.random));
        let prime = [7, 998_244_353, 998_244_353, (1 << 63) - 25][case.random.random_range(0..4)];
        let prime = Prime::new(prime).unwrap();
        let [found, expected] = [&mut game, &mut plain]
            .map(|game| shown(chance_solver(case, game, &starts, objective).modulo(prime)));
        assert_eq!(found, expected, "{objective:?} modulo {prime:?}, {}", case.text);
    };
    for_games(Engine::Native, &[Kind::Decisions, Kind::Chances, Kind::Chances], 120, &ways, test);
    for_games(Engine::Interpreter, &[Kind::Decisions], 40, &["integers; memoised"], test);
}

#[test]
fn bounds_hold_the_exact_fraction_and_decisions_attain_it() {
    let ways =
        ["\ndoubles", "pairs of doubles", "a sweep", "as ranges", "on the spot", "for each player"];
    let kinds = [Kind::Decisions, Kind::Chances, Kind::Mixed, Kind::Mixed];
    let test = |case: &mut Case| {
        let ((mut game, start), (mut plain, _)) = (case.instance(true), case.instance(false));
        let (objective, digits) =
            (objective(&mut case.random), [4, 4, 17][case.random.random_range(0..3)]);
        let (starts, text) = ([start], format!("{objective:?} to {digits} digits, {}", case.text));
        let mut solvers =
            [&mut game, &mut plain].map(|game| chance_solver(case, game, &starts, objective));
        let named = |game: &dyn gunbai_game::Game, decision: &gunbai_chance::Decision| {
            match decision.target {
                gunbai_chance::Target::Position(target, turn) => {
                    format!("{} {turn:?} {}", game.describe(target), decision.score)
                }
                ending => format!("{ending:?} {}", decision.score),
            }
        };
        let [_, options] =
            solvers.each_mut().map(|solver| solver.add_options(named).unwrap_or_default());
        let (found, exact) = (solvers[0].bounds(&Precision::digits(digits)), solvers[1].exact());
        let (Ok(found), Ok(exact)) = (&found, &exact) else {
            // Bounds can do without a position that is at fault, if it is unlikely enough.
            return assert!(exact.is_err(), "{found:?} for {text}");
        };
        for (at, (bounds, exact)) in found.bounds.iter().zip(exact).enumerate() {
            let holds = bounds.low <= *exact && *exact <= bounds.high;
            assert!(holds || !solvers[1].is_defined(at), "{exact} is not in {bounds:?} for {text}");
        }
        if let Some(best) = solvers[0].decision(0).map(|best| named(solvers[0].game(), &best)) {
            let bounds =
                &found.bounds[1 + options.iter().position(|option| *option == best).unwrap()];
            assert!(
                bounds.low <= found.bounds[0].high && found.bounds[0].low <= bounds.high,
                "{best} for {text}"
            );
        }
    };
    for_games(Engine::Native, &kinds, 100, &ways, test);
    for_games(
        Engine::Interpreter,
        &kinds,
        100,
        &["\ndoubles; memoised", "pairs of doubles; memoised"],
        test,
    );
}
