//! What everyone in a room sees.

use std::collections::{HashMap, HashSet};

use crate::person::{Person, PersonNumber};
use crate::refusal::Result;
use crate::room::Game;
use crate::series::{RoundView, Series};
use crate::time::Now;
use crate::wire::{Decides, GameView, PlayerState, RoomPerson, RoomView, ThrowView};

impl Series {
    /// `join_url` leads to the room, from other devices too if it is `reachable`.
    pub fn room_view(
        &self,
        pass: Option<&str>,
        (join_url, reachable): (String, bool),
        now: Now,
    ) -> Result<RoomView> {
        let (round, games) = (self.room_round()?, self.games());
        let you = self.people.known_holder(pass).map(|person| person.number);
        let shown = games.iter().zip(1..).skip(games.len().saturating_sub(2));
        let shown: Vec<_> = shown.map(|(game, number)| game.view(number)).collect();
        let throws = shown.iter().flat_map(|game| &game.throws);
        let named: HashSet<_> =
            throws.flat_map(|throw| &throw.people).copied().chain(you).collect();
        let tally = tally(&games);
        let show = |person: &Person| {
            let (number, is_in) = (person.number, round.has_in_room(person));
            let [wins, losses] = tally.get(&number).copied().unwrap_or_default();
            let name = (is_in || named.contains(&number)).then(|| self.name_of(person))??.clone();
            Some(RoomPerson { number, name, is_in, state: round.state_of(person), wins, losses })
        };
        Ok(RoomView {
            revision: self.seq,
            code: round.rules.code.clone(),
            join_url,
            reachable,
            you,
            people: self.people.all().filter_map(show).collect(),
            round: round.draw_view(),
            is_replay_due: games.last().is_some_and(|game| game.replay_due().is_some()),
            games: shown,
            opening_ms_left: round.opening_ends_in(now),
            countdown_ms_left: self.rounds().map(|it| it.countdown_left(now)).max().unwrap_or(0),
            patience_ms_left: self.patience_left(now),
        })
    }
}

impl RoundView<'_> {
    fn state_of(self, person: &Person) -> PlayerState {
        match self.seat_of(person.number) {
            Some(seat) if self.seats[seat].opening.is_some() => PlayerState::Opened,
            Some(_) => PlayerState::Ready,
            None if self.awaits(person) => PlayerState::Choosing,
            None => PlayerState::Watching,
        }
    }
}

impl Game<'_> {
    fn view(&self, number: usize) -> GameView {
        let show = |round: &RoundView| {
            let seats = || round.seats.iter().filter(|_| round.lock.is_some());
            let unopened = seats().filter(|seat| seat.opening.is_none() && !round.is_under_way());
            ThrowView {
                id: round.id(),
                phase: round.phase(),
                people: seats().map(|seat| seat.person).collect(),
                unopened: unopened.map(|seat| seat.person).collect(),
            }
        };
        GameView { number, decides: self.decides(), throws: self.throws.iter().map(show).collect() }
    }
}

/// Each person's wins and losses.
fn tally(games: &[Game]) -> HashMap<PersonNumber, [u32; 2]> {
    let mut tally = HashMap::<_, [u32; 2]>::new();
    for game in games {
        for person in game.named() {
            tally.entry(person).or_default()[usize::from(game.decides() == Decides::Loser)] += 1;
        }
    }
    tally
}
