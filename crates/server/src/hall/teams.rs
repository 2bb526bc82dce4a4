//! Dealing a finished round into teams, once.

use gunbai_draw::teams::deal;
use rusqlite::Connection;

use super::Hall;
use crate::live::{LiveDraw, RoundView};
use crate::refusal::Refusal;
use crate::storage::teams::{self, Deal};
use crate::wire::{NewTeams, Phase};

impl Hall {
    /// The same request again changes nothing, whoever has been marked absent since.
    pub async fn deal_teams(&self, draw: LiveDraw, wish: NewTeams) -> Result<Phase, Refusal> {
        let count = wish.count;
        let new = draw.read_aside(|round| dealt(round, wish)).await??;
        let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, _| {
            let is_same = |old: &Deal| {
                (&old.spread, old.size) == (&new.spread, new.size)
                    && count.is_none_or(|count| count == old.teams.len())
            };
            match teams::get(sql, record.key)? {
                Some(old) if is_same(&old) => Ok(None),
                Some(_) => Err(Refusal::AlreadyDealt.into()),
                None => Ok(Some(teams::insert(sql, record.key, &new).map(|()| Some(new))?)),
            }
        };
        self.change(draw, work, publish).await
    }

    pub async fn dissolve_teams(&self, draw: LiveDraw) -> Result<Phase, Refusal> {
        let work = |sql: &Connection, draw: &LiveDraw, _| {
            Ok(Some(teams::delete(sql, draw.record.key).map(|()| None)?))
        };
        self.change(draw, work, publish).await
    }
}

fn publish(draw: &LiveDraw, deal: Option<Deal>) {
    draw.series.change_results(draw.in_round(|round| round.set_teams(deal)));
}

fn dealt(round: RoundView, NewTeams { count, size, spread }: NewTeams) -> Result<Deal, Refusal> {
    let outcome = round.outcome()?;
    let order = outcome.awards().order.iter().map(|row| row.seat);
    let (absent, present): (Vec<usize>, Vec<usize>) =
        order.partition(|&seat| outcome.is_absent(seat));
    let count = match (count, size) {
        (Some(count), None) => count,
        (None, Some(size @ 1..)) => present.len().div_ceil(size),
        _ => {
            return Err(Refusal::bad_request("give either the teams' count or their size, from 1"));
        }
    };
    if !(1..=round.seats().len()).contains(&count) {
        return Err(Refusal::bad_request(format!(
            "there can be from 1 to {} teams",
            round.seats().len()
        )));
    }
    let value = |seat: usize| {
        round.series.people.get(round.seats()[seat].person)?.columns.get(spread.as_ref()?)
    };
    if spread.is_some() && !(0..round.seats().len()).any(|seat| value(seat).is_some()) {
        return Err(Refusal::bad_request("nobody in this round has that column"));
    }
    Ok(Deal { teams: deal(&present, &absent, count, value), size, spread })
}
