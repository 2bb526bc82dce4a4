//! Choosing between the general search and the game's own kernel.
//!
//! Compiling takes a millisecond or two, so the search goes first, for about that long. It stays if it meets
//! a long range of moves, and it comes back whenever the kernel declines: it finds the same values, and can
//! say what is irregular.

use gunbai_game::kernel::{Arithmetic, Features, Halt, Job, Number, Reason};
use gunbai_game::store::WON;
use gunbai_game::{Budget, Game, Method, Offer, Play};

use super::{Acyclic, Rule, general};
use crate::error::{Irregularity, Kind};
use crate::stop::Stop;
use crate::value::Winner;

#[derive(Clone, Copy, PartialEq)]
enum Tier {
    Trial,
    Kernel,
    /// The search stops at a winning move, in place of a kernel that the interpreter cannot make.
    Pruning,
    Search,
}

pub struct Tiered {
    pub search: Box<dyn Acyclic>,
    rule: Rule,
    job: Job,
    tier: Tier,
    /// The first `win` that the kernel's positions lead to.
    first_win: Option<Irregularity>,
    budget: Budget,
}

impl Tiered {
    /// One that is not exhaustive stops at a winning move. It gives up where its kernel does.
    pub fn new(width: usize, rule: Rule, is_exhaustive: bool, budget: Budget) -> Self {
        let job = match rule {
            Rule::Grundy => Job::new(Arithmetic::Grundy, Play::Normal),
            Rule::Winner(play) => Job { is_exhaustive, ..Job::new(Arithmetic::Winner, play) },
        };
        let search = general(width, rule, budget.clone());
        Self { search, rule, job, tier: Tier::Trial, first_win: None, budget }
    }

    /// A search for Grundy values that gives up at a `win`, instead of going round it.
    pub fn stopping_at_wins(width: usize, budget: Budget) -> Self {
        let mut this = Self { tier: Tier::Search, ..Self::new(width, Rule::Grundy, true, budget) };
        this.search.stop_at_wins();
        this
    }

    /// The Grundy value or `WON`; or, under [`Rule::Winner`], the winner's code.
    #[inline]
    pub fn value(&mut self, game: &mut dyn Game, position: &[i64]) -> Result<u32, Stop> {
        if self.tier == Tier::Trial {
            let allowed =
                |features: Features| if features.is_warm { 0 } else { features.trial_positions };
            self.search.allow(game.features().map_or(u64::MAX, allowed));
            match self.search.value(game, position) {
                Err(Stop::Large) if self.search.has_long_range() => self.tier = Tier::Search,
                Err(Stop::Large) => self.take_up_kernel(game),
                value => return self.noted(value),
            }
        }
        if self.tier == Tier::Kernel
            && let Some(value) = self.by_kernel(game, position)?
        {
            return Ok(value);
        } else if self.job.is_exhaustive {
            self.tier = Tier::Search;
        } else if self.tier == Tier::Pruning {
            self.search.prune();
        } else {
            return Err(Stop::irregular(Kind::Split, None));
        }
        self.search.allow(u64::MAX);
        let value = self.search.value(game, position);
        self.noted(value)
    }

    /// Leaves the rest to the kernel. False if it has had its turn already.
    pub fn skip_trial(&mut self, game: &mut dyn Game) -> bool {
        let is_trial = self.tier == Tier::Trial && game.features().is_some();
        if is_trial {
            self.take_up_kernel(game);
        }
        is_trial
    }

    fn take_up_kernel(&mut self, game: &mut dyn Game) {
        // Values from an earlier search would hide the wins that they lead to.
        game.forget(self.job.arithmetic);
        self.tier = Tier::Kernel;
    }

    fn noted(&self, value: Result<u32, Stop>) -> Result<u32, Stop> {
        let (what, windows) = (self.job.arithmetic, self.search.has_long_range());
        match &value {
            Err(Stop::Irregular(reason)) => {
                self.budget.note(Method::Search, false, || format!("for {what}, it met {reason}"))
            }
            _ if self.tier == Tier::Pruning => self
                .budget
                .note(Method::Search, true, || format!("{what}; it stops at a winning move")),
            _ if windows => self.budget.note(Method::Search, true, || {
                format!("{what}; long ranges of moves in sliding windows")
            }),
            _ => self.budget.note(Method::Search, true, || what.to_string()),
        }
        value
    }

    /// `None` if it declines.
    fn by_kernel(&mut self, game: &mut dyn Game, position: &[i64]) -> Result<Option<u32>, Stop> {
        let value = match game.evaluate(&self.job, position, false) {
            Ok(Number::Int(value)) => value,
            Err(Halt::Limit(limit, at)) => {
                return Err(Stop::from(limit).reached_by(&[at], |at| game.describe(at)));
            }
            Err(Halt::Fault(play)) if !self.job.is_exhaustive => {
                let last = play.last().expect("some position is at fault");
                let Err(fault) = game.expand(last, &mut Offer::new(last.len())) else {
                    return Ok(None);
                };
                return Err(Stop::from(fault).reached_by(&play, |at| game.describe(at)));
            }
            Err(Halt::Declined(Reason::Interpreted, _)) if !self.job.is_exhaustive => {
                self.tier = Tier::Pruning;
                return Ok(None);
            }
            _ => return Ok(None),
        };
        if self.rule == Rule::Grundy && self.first_win().is_none() && game.has_met_win() {
            let mut search = general(position.len(), Rule::Grundy, self.budget.clone());
            search.stop_at_wins();
            match search.value(game, position) {
                Err(Stop::Irregular(win)) => self.first_win = Some(win),
                other => _ = other?,
            }
        }
        Ok(Some(match (self.rule, value) {
            (Rule::Grundy, ..0) => WON,
            (Rule::Grundy, _) => value as u32,
            (_, ..0) => Winner::Second as u32,
            (_, 0) => Winner::Draw as u32,
            (_, 1..) => Winner::First as u32,
        }))
    }

    /// The first `win` that a Grundy search met.
    pub fn first_win(&self) -> Option<Irregularity> {
        self.first_win.or(self.search.first_win())
    }

    /// Frees the values, but remembers where searches were given up.
    pub fn forget_values(&mut self, game: &mut dyn Game) {
        self.search.forget_values();
        game.forget(self.job.arithmetic);
        self.first_win = None;
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.search.set_budget(budget);
        self.budget = budget.clone();
    }
}
