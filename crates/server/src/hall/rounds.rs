//! Creating a draw, and playing it again.

use std::sync::Arc;

use gunbai_draw::{Digest, DrawId, Label, Terms};
use rusqlite::Connection;

use super::admission::{add_invitations, require_room};
use super::{Hall, phase, require_latest};
use crate::live_draw::{LiveDraw, State};
use crate::refusal::Refusal;
use crate::secret::{SecretHash, random_bytes};
use crate::storage::draws::{self, DrawRecord, Round, RoundInSeries};
use crate::storage::{Abort, DrawKey, listed_players, seats};
use crate::wire::{Phase, Players};

/// Whom a new round's `players` speaks of.
enum Listed {
    /// Seats of earlier rounds.
    Winners(Vec<(DrawKey, Vec<Digest>)>),
    /// Seats of the last round, and the place that they share.
    Tied(Vec<Digest>, usize),
    /// A tie-break that was void leaves the tie as it stood.
    StillTied,
}

impl Hall {
    /// With `invited`, even an empty list, only invitations can take seats.
    pub async fn create(
        self: &Arc<Self>,
        terms: Terms,
        host_token: SecretHash,
        invited: Option<Vec<Label>>,
    ) -> Result<Arc<LiveDraw>, Refusal> {
        let (series, by_invitation, players) = (terms.id(), invited.is_some(), Players::Everyone);
        let round = Round { series, number: 1, players, tied_place: None, by_invitation };
        let invited = invited.unwrap_or_default();
        require_room(invited.len())?;
        self.add_round(move |sql| {
            let record = draws::insert(sql, terms, unused_code(sql)?, host_token, round)?;
            add_invitations(sql, series, 0, &invited)?;
            Ok(record)
        })
        .await
    }

    /// The round after `last`, under the same host token and with the same invitations.
    pub async fn play_again(
        self: &Arc<Self>,
        last: Arc<LiveDraw>,
        terms: Terms,
        players: Players,
        place: Option<usize>,
    ) -> Result<Arc<LiveDraw>, Refusal> {
        // Done and void are final, so memory can answer this.
        if matches!(last.state().phase(), Phase::Open | Phase::Locked) {
            return Err(Refusal::NotDone);
        }
        let listed = match players {
            Players::Everyone => Listed::Winners(Vec::new()),
            Players::ExceptWinners => self.winners(last.record.round.series).await?,
            Players::Tied => tied(&last, place).ok_or(Refusal::NoTie)?,
        };
        self.add_round(move |sql| {
            let last = &last.record;
            phase(sql, last.key).and(require_latest(sql, last))?;
            let tied_place = listed.tied_place(sql, last)?;
            let round = Round { number: last.round.number + 1, players, tied_place, ..last.round };
            let record = draws::insert(sql, terms, unused_code(sql)?, last.host_token, round)?;
            listed.store(sql, last.key, record.key)?;
            Ok(record)
        })
        .await
    }

    async fn add_round(
        self: &Arc<Self>,
        insert: impl FnOnce(&Connection) -> Result<DrawRecord, Abort> + Send + 'static,
    ) -> Result<Arc<LiveDraw>, Refusal> {
        let work = |sql: &Connection| {
            let record = insert(sql)?;
            Ok((draws::rounds(sql, record.round.series)?, record))
        };
        let hall = self.clone();
        let publish = move |(rounds, record): (Vec<RoundInSeries>, DrawRecord)| {
            let draw = hall.keep(LiveDraw::new(record, State::default()));
            hall.publish_series(draw.record.round.series, &rounds);
            draw
        };
        self.database.write(work, publish).await
    }

    async fn winners(self: &Arc<Self>, series: DrawId) -> Result<Listed, Refusal> {
        let mut winners = Vec::new();
        for round in self.database.read(move |sql| Ok(draws::rounds(sql, series)?)).await? {
            let draw = self.draw(round.id).await?;
            // To come first in a tie-break for a lower place is no win in itself.
            let is_for_nothing =
                round.tied_place > Some(1) && draw.record.terms.prizes().is_empty();
            if !is_for_nothing && let Ok(outcome) = draw.state().outcome() {
                winners.push((draw.record.key, outcome.winners()));
            }
        }
        Ok(Listed::Winners(winners))
    }
}

impl Listed {
    fn tied_place(&self, sql: &Connection, last: &DrawRecord) -> Result<Option<u32>, Abort> {
        match self {
            Self::Winners(_) => Ok(None),
            Self::StillTied => Ok(last.round.tied_place),
            Self::Tied(tied, place) => {
                for &seat in tied {
                    if seats::get(sql, last.key, seat)?.is_none_or(|seat| seat.player.is_none()) {
                        let reason = "a tied seat joined without a pass, and could not take part";
                        return Err(Refusal::bad_request(reason).into());
                    }
                }
                Ok(Some(*place as u32))
            }
        }
    }

    fn store(self, sql: &Connection, last: DrawKey, next: DrawKey) -> rusqlite::Result<()> {
        let add = |(earlier, seats): (DrawKey, Vec<Digest>)| {
            seats.into_iter().try_for_each(|seat| listed_players::add(sql, next, earlier, seat))
        };
        match self {
            Self::Winners(rounds) => rounds.into_iter().try_for_each(add),
            Self::Tied(seats, _) => add((last, seats)),
            Self::StillTied => listed_players::copy(sql, last, next),
        }
    }
}

fn tied(draw: &LiveDraw, place: Option<usize>) -> Option<Listed> {
    match draw.state().outcome() {
        Ok(outcome) => outcome.tied(place).map(|(seats, place)| Listed::Tied(seats, place)),
        Err(_) => (draw.record.round.players == Players::Tied).then_some(Listed::StillTied),
    }
}

/// Digits alone, because a phone's number pad is the same in every language.
fn unused_code(sql: &Connection) -> rusqlite::Result<String> {
    loop {
        let code = format!("{:08}", u64::from_le_bytes(random_bytes()) % 100_000_000);
        if draws::with_code(sql, &code)?.is_none() {
            return Ok(code);
        }
    }
}
