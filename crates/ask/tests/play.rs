//! Matches against a user who plays at random. The solver must get all that `solve` and `expect` promise it.

mod random_rules;

use gunbai_ask::{
    Budget, Chance, Evaluate, Game, Input, Match, Measure, Next, Play, Player, Question, Ratio,
    Scene, Solve, Source, Winner, Worth, library,
};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use self::random_rules::random_rules;

/// A drawn game may go on for ever.
const MOST_MOVES: usize = 150;

struct Table {
    game: Game,
    input: Option<Input>,
}

impl Table {
    fn new(source: &Source) -> Self {
        Self { game: Game::new(source, &Budget::default()).unwrap(), input: None }
    }

    fn of(rules: &str) -> Self {
        Self::new(&Source::new("test.game", rules))
    }

    #[track_caller]
    fn ask<Q: Question>(&self, question: &Q) -> Q::Answer {
        self.game.ask(question, self.input.clone(), &Budget::default()).unwrap()
    }

    /// Every scene of one game.
    fn play(&self, mut asked: Match, rng: &mut SmallRng) -> Vec<Scene> {
        asked.seed = rng.random();
        let mut scenes: Vec<Scene> = Vec::new();
        while scenes.len() < MOST_MOVES {
            let scene = self.ask(&asked);
            let earlier = scenes.last().map_or(&[][..], |last| &last.log);
            assert!(scene.log.len() >= 1000 || scene.log.starts_with(earlier), "the past changed");
            let count = match scene.next {
                Next::Decide { count, .. } => count,
                Next::Roll => 1,
                Next::Over { .. } => 0,
            };
            scenes.push(scene);
            if count == 0 {
                break;
            }
            asked.moves.push(rng.random_range(0..count));
        }
        scenes
    }

    /// Plays both sides, and gives how many games the solver had to win.
    #[track_caller]
    fn holds_its_own(&self, asked: &Match, rng: &mut SmallRng) -> usize {
        let solve = Solve { play: asked.play, ..Solve::new(asked.position.as_deref()) };
        let (promised, mut owed) = (self.ask(&solve).winner, 0);
        for (user, users_win, solvers_win) in [
            (Player::First, Winner::First, Winner::Second),
            (Player::Second, Winner::Second, Winner::First),
        ] {
            let scenes = self.play(Match { user: Some(user), ..asked.clone() }, rng);
            let is = |winner| {
                let has_it = |scene: &Scene| matches!(scene.worth, Some(Worth::Winner(own, _)) if own == winner);
                scenes.iter().any(|scene| scene.turn == user && has_it(scene))
            };
            let result = match scenes.last().unwrap().next {
                Next::Over { winner, .. } => winner,
                _ => Winner::Draw,
            };
            if promised == solvers_win || is(Winner::Second) {
                assert_eq!(result, solvers_win, "{asked:?} {:?}", scenes.last());
                owed += 1;
            } else if promised == Winner::Draw || is(Winner::Draw) {
                assert_ne!(result, users_win, "{asked:?} {:?}", scenes.last());
            }
        }
        owed
    }
}

fn brief(position: Option<&str>) -> Match {
    Match { listed: 0..0, ..Match::new(position) }
}

#[test]
fn the_solver_never_loses_a_won_built_in_game() {
    let (rng, mut games) = (&mut SmallRng::seed_from_u64(1), 0);
    for built_in in library::all() {
        let mut table = Table::new(&Source::built_in(built_in.name).unwrap());
        if table.game.outline().has_chance {
            continue;
        }
        if table.game.needs_input(&brief(None), &Budget::default()).unwrap() {
            table.input = Some(Input::new("input", "2  2 1  4 3".into()));
        }
        let mut owed = 0;
        for play in [[Play::Normal; 8], [Play::Misere; 8]].concat() {
            owed += table.holds_its_own(&Match { play, ..brief(None) }, rng);
        }
        assert!(owed >= 10, "{}: {owed}", built_in.name);
        games += 1;
    }
    assert!(games >= 12);
}

#[test]
fn nor_one_with_cycles_sums_endings_and_kept_turns() {
    let games = std::env::var("NAIVE_GAMES").map_or(60, |count| count.parse().unwrap());
    let mut owed = 0;
    for seed in 0..games {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let table = Table::of(&random_rules(rng));
        let mut part = || format!("s({}, {})", rng.random_range(0..5), rng.random_range(0..14));
        let position = if seed % 2 == 0 { part() } else { format!("{} + {}", part(), part()) };
        let play = if seed % 3 == 0 { Play::Misere } else { Play::Normal };
        // Two parts that end the game in different ways are a fault of the rules.
        let solve = Solve { play, ..Solve::new(Some(&position)) };
        if table.game.ask(&solve, None, &Budget::default()).is_ok() {
            owed += table.holds_its_own(&Match { play, ..brief(Some(&position)) }, rng);
        }
    }
    assert!(owed as u64 > games / 2, "{owed}");
}

#[test]
fn it_makes_progress_where_its_first_winning_move_goes_round() {
    let rules = "state at(n) { if n == 0 { lose }; choose at(n); move back(n); move down(n) }
                 state back(n) { move at(n) }
                 state down(n) { if n > 1 { move at(n - 1) } }";
    let (table, rng) = (Table::of(rules), &mut SmallRng::seed_from_u64(2));
    for aim in [None, Some(Measure::Odds)] {
        let asked = Match { aim, user: Some(Player::Second), ..brief(Some("at(6)")) };
        let last = table.play(asked, rng).pop().unwrap();
        assert!(matches!(last.next, Next::Over { winner: Winner::First, .. }), "{last:?}");
    }
}

#[test]
fn heaps_of_any_size_are_played_a_page_of_moves_at_a_time() {
    let nim = Table::new(&Source::built_in("nim").unwrap());
    let far = 10u128.pow(18);
    let asked = Match { listed: far - 1..far + 9, ..Match::new(Some("heap(10 ** 18) + heap(5)")) };
    let Next::Decide { moves, count, best } = nim.ask(&asked).next else { panic!() };
    assert_eq!((count, moves.len(), &*best.to), (far + 5, 6, "heap(5)"));
    let after = nim.ask(&Match { moves: vec![best.number], ..asked });
    assert_eq!(after.log[0].from.as_deref(), Some("heap(1000000000000000000)"));

    let kayles = Table::new(&Source::built_in("kayles").unwrap());
    let asked = Match { user: Some(Player::Second), ..brief(Some("row(100000)")) };
    assert_eq!(kayles.ask(&asked).worth, Some(Worth::Winner(Winner::Second, Some(0))));
    let wrong = Match { moves: vec![u128::MAX], ..asked };
    assert!(kayles.game.ask(&wrong, None, &Budget::default()).is_err());
}

#[test]
fn every_worth_in_a_game_of_chance_is_the_exact_value() {
    let drawn = "state s(n) { if n <= 0 { end }; move flip(n); choose flip(n - 1); if n == 2 { choose end } }
                 state flip(n) { chance 1/4: win; chance 1/4: lose; chance else: pass s(n - 1) }
                 start s(6)";
    let built_in = |name, goal| Source::built_in(name).unwrap().set("goal", goal);
    let rng = &mut SmallRng::seed_from_u64(3);
    for (source, measure, minimise) in [
        (built_in("pig", "9"), Measure::Odds, false),
        (built_in("solitaire-pig", "15"), Measure::Expectation, false),
        (Source::built_in("blackjack").unwrap(), Measure::Expectation, true),
        (Source::new("drawn", drawn), Measure::Odds, false),
    ] {
        let (table, mut compared) = (Table::new(&source), 0);
        let asked = Match { aim: Some(measure), minimise, user: None, ..Match::new(None) };
        for scene in (0..5).flat_map(|_| table.play(asked.clone(), rng)) {
            let Next::Decide { moves, best, .. } = &scene.next else { continue };
            let chance = Chance { minimise, ..Chance::new(measure) };
            let question = Evaluate::new(Some(&scene.parts[0]), chance);
            let exact = table.ask(&Evaluate { with_moves: true, ..question });
            let figures =
                [&exact.figure; 2].into_iter().chain(exact.moves.iter().map(|own| &own.1));
            let worths = [scene.worth.unwrap(), best.worth];
            assert_eq!(moves.len(), exact.moves.len());
            for (worth, figure) in
                worths.into_iter().chain(moves.iter().map(|own| own.worth)).zip(figures)
            {
                let Worth::Figure(value) = worth else { panic!("{worth:?}") };
                assert!((value - figure.to_f64().unwrap()).abs() < 1e-5, "{scene:?} {exact:?}");
                compared += 1;
            }
        }
        assert!(compared > 15, "{compared}");
    }
}

#[test]
fn it_scores_at_least_the_value_of_a_game_of_scores() {
    let table = Table::of(
        "let coins = [3, 9, 1, 2, 8, 4, 7]
         state row(i, j) { if i < j { move row(i + 1, j) score coins[i]; move row(i, j - 1) score coins[j - 1] } }
         start row(0, 7)",
    );
    let value = table.ask(&Evaluate::new(None, Chance::new(Measure::Expectation))).figure;
    let (rng, aim) = (&mut SmallRng::seed_from_u64(4), Some(Measure::Expectation));
    for _ in 0..20 {
        let scenes = table.play(Match { aim, user: Some(Player::Second), ..brief(None) }, rng);
        let [solver, user] = &scenes.last().unwrap().scores;
        assert_eq!(solver + user, Ratio::from(34));
        assert!((solver - user).to_f64().value() >= value.to_f64().unwrap());
    }
}

#[test]
fn the_dice_are_fair() {
    let (craps, rng) =
        (Table::new(&Source::built_in("craps").unwrap()), &mut SmallRng::seed_from_u64(5));
    let asked = Match { aim: Some(Measure::Odds), ..brief(None) };
    let is_won = |_: &u32| {
        let last = craps.play(asked.clone(), rng).pop().unwrap();
        matches!(last.next, Next::Over { winner: Winner::First, .. })
    };
    // The mean is 986, and the deviation 22.
    let won = (0..2000).filter(is_won).count();
    assert!((900..1070).contains(&won), "{won}");
}

#[test]
fn a_game_whose_positions_never_run_out_is_played_too() {
    let table = Table::of(
        "state at(n) { choose flip(n); choose stop(n) }
         state stop(n) { chance min(n, 4) / 5: win; chance else: lose }
         state flip(n) { chance 9/10: at(n + 1); chance else: lose }",
    );
    let scene = table.ask(&Match { aim: Some(Measure::Odds), ..Match::new(Some("at(3)")) });
    let Next::Decide { moves, best, .. } = scene.next else { panic!() };
    assert_eq!((&*best.to, moves[1].is_best), ("flip(3)", false));
    assert!(matches!(best.worth, Worth::Figure(odds) if (odds - 0.72).abs() < 1e-6));
}

#[test]
fn play_that_never_needs_the_user_waits_now_and_then() {
    let table = Table::of("state stall(n) { choose stall(n) }");
    let scene = table.ask(&Match { user: Some(Player::Second), ..brief(Some("stall(0)")) });
    assert_eq!((scene.next, scene.log.len()), (Next::Roll, 200));
}
