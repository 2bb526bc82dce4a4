//! Which acts a room accepts, and what each one changes.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Decides, Phase, Players};

use super::{Notes, PATIENCE, Room};
use crate::act::{Act, RoundId, Settings};
use crate::model::acts::{Verdict, refuse};
use crate::model::{Person, Round};
use crate::room_act::{By, RoomAct};

impl Room {
    pub fn apply(&mut self, act: &RoomAct) -> Verdict {
        let before = self.facts();
        let verdict = self.carry_out(act);
        self.keep_up();
        if self.facts() != before {
            (self.changes, self.happened_at) = (self.changes + 1, self.now);
        }
        verdict
    }

    /// Enough to tell whether anything has happened.
    fn facts(&self) -> impl PartialEq + use<> {
        let evening = &self.evening;
        let people = evening.people.iter().map(|person| (person.name.clone(), person.removed));
        let rounds = evening.rounds.iter().zip(&self.notes).map(|(round, notes)| {
            (round.phase, round.throws.len(), notes.hands, notes.decides, notes.opened.len())
        });
        (Vec::from_iter(people), Vec::from_iter(rounds), evening.history.len())
    }

    fn carry_out(&mut self, act: &RoomAct) -> Verdict {
        match *act {
            RoomAct::Enter { ref pass, ref name, .. } => self.enter(pass, name)?,
            RoomAct::Leave(_, ref by, person) => {
                refuse(&[(self.player(by)?.is_some_and(|own| own != person), "wrong_token")])?;
                self.evening.person_mut(person).removed = true;
            }
            RoomAct::Start(round, ref by, ref without) => self.start(round, by, without)?,
            RoomAct::Continue(round, ref by) => self.go_on(round, by)?,
            RoomAct::Change { round, ref by, hands, decides } => {
                refuse(&[(self.player(by)?.is_some(), "wrong_token")])?;
                self.change(round, hands, decides)?;
            }
            RoomAct::Open(round, ref throw) => self.open_hand(round, throw)?,
            RoomAct::Restart { millis } => {
                self.now += millis;
                self.window_from = self.now;
            }
            RoomAct::Ordinary(ref act) => self.ordinary(act)?,
            RoomAct::Foreign(..) => return Err(vec!["not_in_rooms"]),
        }
        Ok(())
    }

    fn ordinary(&mut self, act: &Act) -> Verdict {
        match *act {
            Act::Wait { millis } => self.now += millis,
            Act::Throw(round, ref throw) => self.join(round, throw)?,
            Act::Lock(round) => self.lock(round)?,
            Act::Next { from, ref settings, .. } => self.next(from, settings)?,
            Act::Delete { round: 2.., .. } => return Err(vec!["not_in_rooms"]),
            Act::Remove { person, removed: false } | Act::Rename(person, _) => {
                let is_back = matches!(act, Act::Remove { .. }) && !self.is_in(person);
                refuse(&[(self.is_full_for(Some(person)), "draw_full")])?;
                refuse(&[(is_back && self.evening.awards().is_seated(person), "person_seated")])?;
                self.evening.apply(act)?;
            }
            _ => self.evening.apply(act)?,
        }
        Ok(())
    }

    /// `None` is the starter.
    fn player(&self, by: &By) -> Result<Option<PersonNumber>, Vec<&'static str>> {
        let By::Pass(pass) = by else { return Ok(None) };
        self.evening.holder(pass).map(Some).ok_or(vec!["not_in_round"])
    }

    /// Fails for whoever has left.
    fn is_meant_for_now(&self, round: RoundId, by: &By) -> Result<bool, Vec<&'static str>> {
        let has_left = self.player(by)?.is_some_and(|person| self.evening.person(person).removed);
        refuse(&[(has_left, "not_in_round")])?;
        Ok(round == self.latest().id)
    }

    fn enter(&mut self, pass: &str, name: &str) -> Verdict {
        let holder = self.evening.holder(pass);
        refuse(&[(self.is_full_for(holder), "draw_full")])?;
        let Some(number) = holder else {
            let (name, pass) = (Some(name.into()), pass.into());
            self.evening.people.push(Person { name, pass, tickets: 1, ..Person::default() });
            return Ok(());
        };
        let round = self.latest();
        let is_before_game =
            round.phase == Phase::Open && round.tie_of.is_none() && !self.has_thrown(number);
        let is_after_game = round.phase == Phase::Done && !self.game().named().is_empty();
        let may_change = is_before_game || is_after_game;
        let name = self.evening.name_of(number).filter(|_| !may_change).unwrap_or(name).to_owned();
        let person = self.evening.person_mut(number);
        (person.name, person.removed) = (Some(name), false);
        Ok(())
    }

    fn start(&mut self, id: RoundId, by: &By, without: &[PersonNumber]) -> Verdict {
        if !self.is_meant_for_now(id, by)? || self.latest().phase != Phase::Open {
            return Ok(());
        }
        let (awaited, thrown) = (self.awaited(), self.ready().len());
        let may_name = *by == By::Starter || self.now >= self.happened_at + PATIENCE;
        refuse(&[
            (awaited.iter().any(|person| !may_name || !without.contains(person)), "not_ready"),
            (thrown < 2 && self.latest().tie_of.is_none(), "not_ready"),
        ])?;
        awaited.into_iter().for_each(|person| self.evening.person_mut(person).removed = true);
        if thrown == 0 {
            // As at any lock, the throws of those who left are dropped.
            let round = self.evening.round_mut(id);
            (round.phase, round.throws) = (Phase::Void, Vec::new());
        }
        self.lock(id)
    }

    fn go_on(&mut self, id: RoundId, by: &By) -> Verdict {
        if !self.is_meant_for_now(id, by)? {
            return Ok(());
        }
        let (last, game) = (self.latest(), self.game());
        refuse(&[(last.is_under_way(), "not_done")])?;
        let tie = game.tie_to_replay();
        let players = match (tie, game.counted()) {
            (Some(_), _) => Players::Tied,
            (None, None) => last.players,
            (None, Some(_)) => Players::Everyone,
        };
        let settings = Settings { with_absent: last.with_absent, ..Settings::of(players) };
        self.evening.open(&settings, tie);
        self.keep_settings_of(id);
        Ok(())
    }

    fn next(&mut self, from: RoundId, settings: &Settings) -> Verdict {
        let is_past = self.game().throws.iter().all(|round| round.id != from);
        refuse(&[(is_past, "not_latest_round"), (self.latest().is_under_way(), "not_done")])?;
        self.evening.next(from, settings)?;
        // The host's tie-break, unlike the room's, is for all of the tied or for none.
        let (awards, round) = (self.evening.awards(), self.latest());
        let is_lost = |person| !self.has_pass(person) && awards.admits(round, person);
        if round.tie_of.is_some() && self.evening.numbers().any(is_lost) {
            self.evening.rounds.pop();
            self.evening.last_id -= 1;
            return Err(vec!["bad_request"]);
        }
        self.keep_settings_of(from);
        Ok(())
    }

    fn keep_settings_of(&mut self, round: RoundId) {
        let &Notes { hands, decides, .. } = self.notes(round);
        self.notes.push(Notes::new(hands, decides));
    }

    fn change(&mut self, id: RoundId, hands: Option<u64>, decides: Option<Decides>) -> Verdict {
        let (&Round { phase, tie_of, .. }, old) = (self.evening.round(id), self.notes(id));
        let (hands, decides) = (hands.unwrap_or(old.hands), decides.unwrap_or(old.decides));
        refuse(&[
            (
                (hands, decides) != (old.hands, old.decides) && phase != Phase::Open,
                "already_locked",
            ),
            (decides != old.decides && tie_of.is_some(), "already_locked"),
        ])?;
        if hands != old.hands {
            let throws = std::mem::take(&mut self.evening.round_mut(id).throws);
            self.notes_mut(id).outdated.extend(throws.into_iter().map(|seated| seated.1));
        }
        let notes = self.notes_mut(id);
        (notes.hands, notes.decides) = (hands, decides);
        Ok(())
    }
}
