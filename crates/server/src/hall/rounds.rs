//! Creating a draw, correcting it, and playing it again.

use std::sync::Arc;

use gunbai_draw::awards::Absence;
use gunbai_draw::{DrawId, Label, Prize};
use rusqlite::Connection;

use super::list::issue;
use super::{Hall, look, require_open};
use crate::aside;
use crate::live::{LiveDraw, LiveSeries, Round, RoundView, Series};
use crate::look::Look;
use crate::refusal::Refusal;
use crate::secret::{SecretHash, random_bytes};
use crate::storage::draws::{self, RoundRules, TieRecord};
use crate::storage::{people, progress, seats};
use crate::terms::Terms;
use crate::wire::{Invitee, Only, Phase, Players, Reveal, Seating};

/// What a host settles for one round.
pub struct Plan {
    pub terms: Terms,
    pub page_rolls: bool,
    pub seating: Seating,
    pub absence: Absence,
    pub reveal: Reveal,
    pub only: Option<Only>,
}

/// What only a series' first round is given.
#[derive(Default)]
pub struct Start {
    pub list: Option<FirstList>,
    pub is_rehearsal: bool,
    /// The draw whose look it copies.
    pub look_of: Option<DrawId>,
}

/// Who is invited. With one, even an empty one, only cards can take seats.
pub struct FirstList {
    pub names: Vec<Invitee>,
    pub blank_cards: u32,
}

impl Hall {
    pub async fn create(
        self: &Arc<Self>,
        plan: Plan,
        host_token: SecretHash,
        Start { list, is_rehearsal, look_of }: Start,
    ) -> Result<LiveDraw, Refusal> {
        let rules = RoundRules {
            series: plan.terms.id(),
            number: 1,
            players: Players::Everyone,
            tie: None,
            by_invitation: list.is_some(),
            seating: plan.seating,
            absence: plan.absence,
            reveal: plan.reveal,
            is_rehearsal,
            only: plan.only.clone(),
        };
        let terms = plan.terms.clone();
        let make = move || {
            let mut series = Series::default();
            if let Some(FirstList { names, blank_cards }) = list {
                issue(&series, &terms, names, blank_cards)?
                    .into_iter()
                    .for_each(|one| series.people.put(one));
            }
            Ok::<_, Refusal>(series)
        };
        let series = aside(make).await?;
        require_someone_with(&series, plan.only.as_ref())?;
        self.add_round(LiveSeries::new(series), plan, host_token, rules, look_of).await
    }

    /// A further round under the same host token, with the same people. `from` is the latest round
    /// or, for a tie-break, the round that has the tie.
    pub async fn play_again(
        self: &Arc<Self>,
        from: LiveDraw,
        plan: Plan,
        players: Players,
        place: Option<usize>,
    ) -> Result<LiveDraw, Refusal> {
        let _turn = from.series.turn.lock().await;
        let (only, &Plan { seating, absence, reveal, .. }) = (plan.only.clone(), &plan);
        let rules = from.read_aside(move |round| {
            if round.is_under_way() {
                return Err(Refusal::NotDone);
            }
            require_someone_with(round.series, only.as_ref())?;
            let tie = match players {
                Players::Tied => Some(tie_to_replay(round, place)?),
                _ => require_latest(round).map(|()| None)?,
            };
            let number = round.series.rounds.last().map_or(1, |last| last.record.round.number + 1);
            Ok(RoundRules {
                number,
                players,
                tie,
                seating,
                absence,
                reveal,
                only,
                ..round.record.round
            })
        });
        self.add_round(from.series.clone(), plan, from.record.host_token, rules.await??, None).await
    }

    /// The id stays, and with it every link and card.
    pub async fn correct(
        &self,
        draw: LiveDraw,
        title: Option<Label>,
        prizes: Option<Vec<Prize>>,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, phase| {
            let old = draws::terms(sql, record.key)?;
            let title = title.unwrap_or_else(|| old.title().clone());
            let new = old.corrected(title, prizes.unwrap_or_else(|| old.prizes().to_vec()));
            let new = new.map_err(Refusal::bad_request)?;
            if new.hash() == old.hash() {
                return Ok(None);
            }
            require_open(phase)?;
            if seats::any(sql, record.key)? {
                return Err(Refusal::AlreadyJoined.into());
            }
            let look =
                look::follow_correction(sql, record.round.series, old.prizes(), new.prizes())?;
            Ok(Some((draws::correct(sql, record.key, &new)?, look)))
        };
        let publish = |draw: &LiveDraw, (record, look)| {
            look::publish(draw, look);
            draw.series.change(draw.in_round(|round| round.record = Arc::new(record)))
        };
        self.change(draw, work, publish).await
    }

    async fn add_round(
        self: &Arc<Self>,
        series: Arc<LiveSeries>,
        plan: Plan,
        host_token: SecretHash,
        rules: RoundRules,
        look_of: Option<DrawId>,
    ) -> Result<LiveDraw, Refusal> {
        let work = move |sql: &Connection| {
            let state = series.state();
            // A request that gave up its turn may still have got here first.
            if draws::rounds(sql, rules.series)?.len() != state.rounds.len()
                || state.rounds.is_empty() && rules.number > 1
            {
                return Err(Refusal::NotLatestRound.into());
            }
            let record = draws::insert(sql, &plan.terms, unused_code(sql)?, host_token, &rules)?;
            if rules.number == 1 {
                state.people.all().try_for_each(|person| people::put(sql, rules.series, person))?;
            }
            let progress =
                progress::update(sql, record.key, |new| new.page_rolls = plan.page_rolls)?;
            drop(state);
            let copy = |from| look::copy(sql, from, rules.series, plan.terms.prizes());
            Ok((series, Round::new(record, progress), look_of.map(copy).transpose()?))
        };
        let hall = self.clone();
        let publish = move |(series, round, look): (Arc<LiveSeries>, Round, Option<Look>)| {
            let record = round.record.clone();
            series.change_results(|state| {
                state.rounds.push(round);
                look.into_iter().for_each(|look| state.look = look);
            });
            hall.keep(&series);
            hall.close_on_time(&record.terms);
            LiveDraw { series, record }
        };
        self.database.write(work, publish).await
    }
}

/// Tie-breaks that are over do not count as later rounds.
fn require_latest(round: RoundView) -> Result<(), Refusal> {
    let is_later = |other: &RoundView| other.record.round.number > round.record.round.number;
    if round
        .series
        .views()
        .filter(is_later)
        .any(|other| other.is_under_way() || other.parent().is_none())
    {
        return Err(Refusal::NotLatestRound);
    }
    if round.series.rounds.iter().any(Round::is_under_way) { Err(Refusal::NotDone) } else { Ok(()) }
}

/// Without `place`, the best tie that has not been replayed.
fn tie_to_replay(round: RoundView, place: Option<usize>) -> Result<TieRecord, Refusal> {
    // A tie-break that was void leaves the tie as it stood.
    if let (Phase::Void, Some(parent), Some(tie)) =
        (round.phase(), round.parent(), round.record.round.tie)
    {
        return tie_to_replay(parent, Some(tie.place));
    }
    let wanted = round.ties().find(|tie| place.map_or(!tie.replayed, |place| place == tie.place));
    let is_replaying = |place| round.replays_of(place).any(|replay| replay.is_under_way());
    let place = match wanted {
        Some(tie) if !is_replaying(tie.place) => tie.place,
        None if place.is_some() || !round.ties().any(|tie| is_replaying(tie.place)) => {
            return Err(Refusal::NoTie);
        }
        _ => return Err(Refusal::NotLatestRound),
    };
    let can_return = |seat: usize| {
        round.series.people.get(round.seats()[seat].person).is_some_and(|one| one.can_return())
    };
    let outcome = round.outcome()?;
    if !outcome.sharing(place).iter().all(|row| outcome.is_absent(row.seat) || can_return(row.seat))
    {
        return Err(Refusal::bad_request(
            "a tied seat joined without a pass, and could not take part",
        ));
    }
    Ok(TieRecord { parent: round.id(), place })
}

fn require_someone_with(series: &Series, only: Option<&Only>) -> Result<(), Refusal> {
    let is_had = |only: &Only| {
        series.people.all().any(|one| one.columns.get(&only.column) == Some(&only.value))
    };
    if only.is_none_or(is_had) {
        Ok(())
    } else {
        Err(Refusal::bad_request("only: nobody has that value in that column"))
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
