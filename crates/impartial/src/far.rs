//! Periods of games whose moves lower one integer by bounded steps.
//!
//! The tracks that play can reach are solved level by level. The values on a level follow from those
//! on the few levels below it, so once such a window of levels comes back, all that follows repeats.
//! A far position then has the value of a near one.
//!
//! The tracks hold positions that play never reaches, so having no Grundy value counts as a value
//! too. It follows from the levels below just as the others do.

use std::sync::Arc;

use gunbai_game::amount::gcd;
use gunbai_game::shifts::{Obstacle, Track};
use gunbai_game::{Budget, Game, Interner, Play, saturating_size};
use hashbrown::{HashMap, HashSet};

use crate::acyclic::{self, Acyclic, Rule};
use crate::error::Irregularity;
use crate::heaps::ProvedPeriod;
use crate::outcomes::Outcomes;
use crate::period::prefix_matches;
use crate::stop::Stop;

/// The plain search is done with a smaller integer before a proof would be.
pub const FAR: i64 = 1 << 16;
/// From here on the plain search takes seconds at best.
pub const OUT_OF_REACH: i64 = 1 << 24;
/// After so many failed proofs, only positions that are out of reach get another try.
const FREE_FAILURES: usize = 8;
const MOST_TRACKS: usize = 1 << 14;
/// The most values that a proof may take.
const MOST_VALUES: i64 = 1 << 26;
/// For reading the rules: a few seconds' worth.
const MOST_FUEL: usize = 100_000_000;
const FIRST_LEVELS: i64 = 64;

/// The code of a position that can reach a `lose`, an `end`, a `choose` or a cycle.
const NO_GRUNDY: i64 = -1;
/// Added to the value of a position that can reach a `win`. Such a value still decides who wins a sum.
const REACHES_WIN: i64 = 1 << 32;
/// What one unit of the fuel for reading the rules costs the budget.
const FUEL_STEPS: u64 = 100;

/// What the values are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quantity {
    Grundy,
    Winner,
}

#[derive(Clone, Copy)]
pub enum Failure {
    Obstacle(Obstacle),
    /// No period was proved, and some positions of the tracks have no Grundy values.
    Irregular(Irregularity),
    /// A limit or a fault, which the plain search will report if it meets it too.
    Stopped,
}

impl From<Obstacle> for Failure {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

pub struct Proof {
    origin: Track,
    /// What holds for every track at once.
    start: i64,
    length: i64,
    /// That of the origin alone, which can be shorter and start sooner.
    pub period: ProvedPeriod,
    /// Whether the origin's values in that period say who wins.
    pub decides_winners: bool,
}

impl Proof {
    fn fold(&self, n: i64) -> i64 {
        if n < self.start { n } else { self.start + (n - self.start) % self.length }
    }
}

pub struct Periods {
    play: Play,
    proofs: HashMap<(Quantity, Track), Arc<Proof>>,
    /// With the size for which each was tried.
    failures: HashMap<(Quantity, Track), (Failure, i64)>,
}

/// The largest integer of a position, and its index.
pub fn largest(position: &[i64]) -> (i64, usize) {
    position.iter().copied().zip(0..).max().expect("a position has an integer")
}

impl Periods {
    pub fn new(play: Play) -> Self {
        Self { play, proofs: HashMap::new(), failures: HashMap::new() }
    }

    /// Makes a far position the near one of the same value, if a period can be proved.
    pub fn fold(
        &mut self,
        game: &mut dyn Game,
        quantity: Quantity,
        position: &mut [i64],
        budget: &Budget,
    ) -> Result<(), Failure> {
        let (size, axis) = largest(position);
        if size >= FAR {
            let key = (quantity, Track::through(position, axis));
            let is_worthwhile = size >= OUT_OF_REACH || self.failures.len() < FREE_FAILURES;
            position[axis] = match self.proofs.get(&key) {
                Some(proof) => proof.fold(size),
                None if is_worthwhile => self.prove(game, key, size, budget)?.fold(size),
                None => size,
            };
        }
        Ok(())
    }

    /// The same by the proofs so far, for the options of a position that has been folded.
    pub fn fold_known(&self, quantity: Quantity, position: &mut [i64]) {
        for axis in (0..position.len()).filter(|_| !self.proofs.is_empty()) {
            if let Some(proof) = self.proofs.get(&(quantity, Track::through(position, axis))) {
                return position[axis] = proof.fold(position[axis]);
            }
        }
    }

    /// The proof that starts from this very track. It may take as long as a position of `size` would.
    pub fn prove(
        &mut self,
        game: &mut dyn Game,
        key: (Quantity, Track),
        size: i64,
        budget: &Budget,
    ) -> Result<Arc<Proof>, Failure> {
        match (self.proofs.get(&key), self.failures.get(&key)) {
            (Some(proof), _) if proof.origin == key.1 => return Ok(proof.clone()),
            (_, Some(&(failure, tried))) if size / 2 <= tried => return Err(failure),
            _ => {}
        }
        let proved = Reach::of(game, &key.1, size, budget).and_then(|reach| {
            let mut levels = Levels::new(game, key.0, self.play, &reach.tracks, budget);
            let proof = levels.prove(&reach, size);
            let proof =
                proof.map_err(|failure| levels.irregularity.map_or(failure, Failure::Irregular))?;
            Ok((Arc::new(proof), reach.tracks.clone()))
        });
        match proved {
            Ok((proof, tracks)) => {
                for track in tracks {
                    self.proofs.entry((key.0, track)).or_insert_with(|| proof.clone());
                }
                self.proofs.insert(key, proof.clone());
                Ok(proof)
            }
            Err(_) if budget.check().is_err() => Err(Failure::Stopped),
            Err(failure) => {
                self.failures.insert(key, (failure, size));
                Err(failure)
            }
        }
    }

    /// Why the last try at a position's track failed.
    pub fn failure(&self, quantity: Quantity, position: &[i64]) -> Option<Failure> {
        let key = (quantity, Track::through(position, largest(position).1));
        self.failures
            .get(&key)
            .map(|&(failure, _)| failure)
            .filter(|_| !self.proofs.contains_key(&key))
    }
}

/// The tracks that play can reach from the first, and what the game promises of all of them.
struct Reach {
    tracks: Vec<Track>,
    from: i64,
    period: i64,
    shortest_step: i64,
    longest_step: i64,
    has_sums: bool,
}

impl Reach {
    fn of(
        game: &mut dyn Game,
        origin: &Track,
        size: i64,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let tracks = vec![origin.clone()];
        let mut reach = Self {
            tracks,
            from: 0,
            period: 1,
            shortest_step: i64::MAX,
            longest_step: 1,
            has_sums: false,
        };
        let mut seen: HashSet<Track> = reach.tracks.iter().cloned().collect();
        // With one unit more than the steps pay for, running out of fuel stops the budget too.
        let affordable =
            budget.steps_left().map_or(MOST_FUEL, |steps| saturating_size(steps / FUEL_STEPS + 1));
        let (mut fuel, mut next) =
            (saturating_size(size as u64).saturating_mul(4).min(MOST_FUEL).min(affordable), 0);
        while let Some(track) = reach.tracks.get(next) {
            budget.check().map_err(|_| Failure::Stopped)?;
            let (before, shifts) = (fuel, game.shifts(track, &mut fuel));
            budget.spend((before - fuel) as u64 * FUEL_STEPS);
            let shifts = shifts?;
            next += 1;
            if shifts.from > (size / 2).min(MOST_VALUES / next as i64) {
                return Err(Obstacle::LateChange(shifts.line, shifts.from).into());
            }
            reach.from = reach.from.max(shifts.from);
            let common = gcd(reach.period as u64, shifts.period as u64) as i64;
            reach.period = reach.period.saturating_mul(shifts.period / common);
            reach.has_sums |= shifts.has_sums;
            for shift in shifts.targets {
                if shift.most > 0 {
                    reach.shortest_step = reach.shortest_step.min(shift.least.max(1));
                }
                reach.longest_step = reach.longest_step.max(shift.most);
                reach.tracks.extend(seen.insert(shift.track.clone()).then_some(shift.track));
            }
            if reach.tracks.len() > MOST_TRACKS {
                return Err(Obstacle::ManyTracks.into());
            }
        }
        Ok(reach)
    }
}

/// It has a search of its own, since the tracks hold positions that play may never reach.
struct Levels<'a> {
    game: &'a mut dyn Game,
    tracks: &'a [Track],
    search: Search,
    /// The first reason why a position had no Grundy value.
    irregularity: Option<Irregularity>,
    budget: &'a Budget,
}

enum Search {
    /// The second stops at a `win`, and so tells which positions can reach one.
    Grundy([Box<dyn Acyclic>; 2]),
    Winner(Box<Outcomes>),
}

impl<'a> Levels<'a> {
    fn new(
        game: &'a mut dyn Game,
        quantity: Quantity,
        play: Play,
        tracks: &'a [Track],
        budget: &'a Budget,
    ) -> Self {
        let search = match quantity {
            Quantity::Grundy => {
                let mut searches =
                    [(); 2].map(|()| acyclic::general(game.width(), Rule::Grundy, budget.clone()));
                searches[1].stop_at_wins();
                Search::Grundy(searches)
            }
            Quantity::Winner => {
                Search::Winner(Outcomes::new(game.width(), play, budget.clone()).into())
            }
        };
        Self { game, tracks, search, irregularity: None, budget }
    }

    fn prove(&mut self, reach: &Reach, size: i64) -> Result<Proof, Failure> {
        if reach.has_sums && matches!(self.search, Search::Winner(_)) {
            return Err(Obstacle::Sum.into());
        }
        // The plain search visits at least so many positions, and a proof is to take no more.
        let plain = size / reach.shortest_step.min(reach.longest_step);
        let most = plain.min(MOST_VALUES / self.tracks.len() as i64);
        let (mut numbers, mut levels, mut own) = (Interner::default(), Vec::new(), Vec::new());
        let mut count = FIRST_LEVELS.max(2 * reach.longest_step).max(reach.period);
        while count <= most {
            for n in reach.from + levels.len() as i64..reach.from + count {
                let values = self.level(self.tracks, n)?;
                own.push(values[0]);
                levels.push(
                    numbers.number(&values, self.budget).map_err(|_| Failure::Stopped)? as u32
                );
            }
            let matches = prefix_matches(&Vec::from_iter(levels.iter().rev().copied()));
            let mut lengths = (0..levels.len()).step_by(reach.period as usize).skip(1);
            if let Some(length) =
                lengths.find(|&length| matches[length] as i64 >= reach.longest_step)
            {
                let start = levels.len() - length - matches[length];
                let evidence = reach.from + (start + length) as i64 + reach.longest_step;
                let period =
                    self.least_period(&own[..start + length], reach.from, length, evidence);
                let decides_winners = !own[start..].contains(&NO_GRUNDY);
                let (start, length) = (reach.from + start as i64, length as i64);
                let origin = self.tracks[0].clone();
                return Ok(Proof { origin, start, length, period, decides_winners });
            }
            count *= 2;
        }
        Err(Obstacle::NoRepeat(reach.from + levels.len() as i64).into())
    }

    /// `values` are the origin's from `from` on, and end with a whole period of `length`.
    fn least_period(
        &mut self,
        values: &[i64],
        from: i64,
        length: usize,
        evidence: i64,
    ) -> ProvedPeriod {
        let cycle = &values[values.len() - length..];
        let repeats = |&shorter: &usize| {
            length.is_multiple_of(shorter) && cycle[shorter..] == cycle[..length - shorter]
        };
        let least = (1..=length).find(repeats).expect("the whole length repeats") as i64;
        let first = from + (values.len() - length) as i64;
        let follows = |&n: &i64| {
            let value = match usize::try_from(n - from) {
                Ok(at) => Some(values[at]),
                Err(_) => self.level(&self.tracks[..1], n).ok().map(|values| values[0]),
            };
            value == Some(cycle[(n - first).rem_euclid(least) as usize])
        };
        let start = (0..first).rev().take_while(follows).last().unwrap_or(first);
        ProvedPeriod { start: start as u64, length: least as u64, evidence: evidence as u64 }
    }

    fn level(&mut self, tracks: &[Track], n: i64) -> Result<Vec<i64>, Failure> {
        let locate = |index: u64, position: &mut Vec<i64>| {
            let track = &tracks[index as usize];
            position.clone_from(&track.position);
            position[track.axis] = n;
        };
        match &mut self.search {
            Search::Grundy([search, search_for_wins]) => {
                let mut position = Vec::new();
                let value = |index| {
                    locate(index, &mut position);
                    let value = match search.value(self.game, &position) {
                        Ok(value) if search.first_win().is_none() => return Ok(value.into()),
                        Ok(value) => i64::from(value),
                        Err(Stop::Irregular(reason)) => {
                            self.irregularity.get_or_insert(reason);
                            return Ok(NO_GRUNDY);
                        }
                        Err(Stop::Failed(_) | Stop::Large) => return Err(Failure::Stopped),
                    };
                    match search_for_wins.value(self.game, &position) {
                        Ok(_) => Ok(value),
                        Err(Stop::Irregular(_)) => Ok(value + REACHES_WIN),
                        Err(Stop::Failed(_) | Stop::Large) => Err(Failure::Stopped),
                    }
                };
                (0..tracks.len() as u64).map(value).collect()
            }
            Search::Winner(outcomes) => {
                match outcomes.winners(self.game, tracks.len() as u64, &locate) {
                    _ if outcomes.has_met_cycle() => Err(Obstacle::Cycle.into()),
                    Ok(winners) => Ok(winners.into_iter().map(|winner| winner as i64).collect()),
                    Err(_) => Err(Failure::Stopped),
                }
            }
        }
    }
}
