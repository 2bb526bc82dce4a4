//! A finished round's results, as phones, pages and files get them.

use gunbai_draw::Placing;
use gunbai_draw::awards::Fate;

use super::outcome::Outcome;
use super::series::RoundView;
use crate::codes;
use crate::packed::Packed;
use crate::refusal::Refusal;
use crate::storage::remarks::RemarkRecord;
use crate::wire::{Award, AwardList, Claim, HeldPrize, Phase, Record, Remark, SeatResult, Tie};

/// With few hands, a hall can have more ties than anyone would replay.
const LISTED_TIES: usize = 100;

impl<'a> RoundView<'a> {
    pub fn result(self, seat: usize) -> Result<SeatResult, Refusal> {
        let outcome = self.outcome()?;
        let Placing { place, hand, score, .. } = outcome.placing(seat);
        let (stakes, root_seat) = self.stakes(seat)?;
        let held = self.held_prize(seat);
        let has_prizes = !self.root().record.terms.prizes().is_empty();
        let replays: Vec<_> = self.replays_of(place).collect();
        let is_format1 = self.record.terms.format1().is_some();
        Ok(SeatResult {
            place,
            shared_with: outcome.sharing(place).len() - 1,
            stand_off: hand.is_some() && outcome.is_stand_off(),
            hand: hand.map(|hand| hand.to_string()),
            score: score.map(|score| score.to_string()),
            final_place: stakes.final_place(root_seat),
            passed_down: held.as_ref().is_some_and(|held| held.passed_down),
            picture: held.as_ref().and_then(|held| self.series.look.picture_of(&held.label)),
            prize: held.map(|held| held.label),
            reserve: match stakes.awards().fates[root_seat] {
                Fate::Reserve(number) if has_prizes => Some(number),
                _ => None,
            },
            absent: outcome.is_absent(seat),
            replayed: !replays.is_empty(),
            replay_under_way: replays.iter().any(|replay| replay.is_under_way()),
            won: stakes.has_won(root_seat),
            team: self.teams.as_ref().map(|teams| teams.numbers[seat]),
            opened: !is_format1 || self.seats[seat].opening.is_some(),
            unopened_count: if is_format1 { self.seats.len() - self.opened } else { 0 },
        })
    }

    /// A tie-break has none of its own.
    pub fn award_list(self) -> Result<AwardList, Refusal> {
        let holders = self.outcome()?.awards().holders.iter();
        let award = |held: HeldPrize| Award { label: held.label, seat: held.seat };
        Ok(AwardList {
            awards: holders.filter_map(|&seat| self.held_prize(seat)).map(award).collect(),
        })
    }

    /// The shared places that two or more are present to replay, best first.
    pub fn ties(self) -> impl Iterator<Item = Tie> {
        let ranking = self.round.outcome().map_or(&[][..], Outcome::ranking);
        let shared = ranking.chunk_by(|a, b| a.place == b.place).filter(|rows| rows.len() > 1);
        shared.filter_map(move |rows| self.tie(rows))
    }

    pub fn record_file(self) -> Result<Packed, Refusal> {
        let outcome = self.outcome()?;
        Ok(self.record_file.get_or_init(|| Packed::json(&self.beside_transcript(outcome))).clone())
    }

    /// Winners come first, so theirs are found at once, and no other seat's code can shadow them.
    pub fn claim(self, code: &str) -> Option<Claim> {
        let code_of =
            |seat: usize| codes::claim(self.id(), self.series.people.get(self.seats[seat].person)?);
        let mut seats = self.round.outcome().ok()?.awards().order.iter().map(|row| row.seat);
        let seat = seats.find(|&seat| code_of(seat).as_deref() == Some(code))?;
        Some(Claim {
            round: self.brief(),
            holder: self.listed(seat),
            result: self.result(seat).ok()?,
        })
    }

    fn beside_transcript(self, outcome: &Outcome) -> Record {
        let (seats, people, root) = (0..self.seats.len(), &self.series.people, self.root());
        let remark = |&RemarkRecord { person, draw, kind, made_at }| {
            let seat =
                self.seat_of(person).filter(|_| draw.is_none_or(|draw| draw == root.id()))?;
            Some(Remark { seat, kind, made_at })
        };
        let order = || outcome.awards().order.iter().map(|row| row.seat);
        let mut prizes: Vec<_> = order().filter_map(|seat| self.held_prize(seat)).collect();
        prizes.sort_by_key(|held| held.kind);
        let reserve = |seat| Some((seat, self.result(seat).ok()?.reserve?));
        let replay = self.tie_breaks().find(|replay| replay.phase() != Phase::Void);
        Record {
            remarks: self.series.remarks.iter().filter_map(remark).collect(),
            namesakes: seats.clone().filter(|&seat| self.namesakes.is_namesake(seat)).collect(),
            replayed_place: replay.and_then(|replay| Some(replay.record.round.tie?.place)),
            people: self.seats.iter().map(|seat| seat.person).collect(),
            hidden: seats.clone().filter(|&seat| people.hides(&self.seats[seat])).collect(),
            absent: seats.filter(|&seat| outcome.is_absent(seat)).collect(),
            order: outcome.awards().order.iter().map(|row| (row.seat, row.place)).collect(),
            prizes,
            reserves: order().filter_map(reserve).collect(),
            ties: self.ties().take(LISTED_TIES).collect(),
            replayed_places: self
                .tie_breaks()
                .filter(|replay| replay.phase() == Phase::Done)
                .filter_map(|replay| Some(replay.record.round.tie?.place))
                .collect(),
            teams: self.teams.as_ref().map(|teams| teams.deal.teams.clone()).unwrap_or_default(),
            turnout: self.progress.turnout,
            dropped_rounds: self.series.dropped_rounds(),
        }
    }

    fn tie(self, rows: &[Placing]) -> Option<Tie> {
        let outcome = self.outcome().ok()?;
        let present: Vec<usize> =
            rows.iter().map(|row| row.seat).filter(|&seat| !outcome.is_absent(seat)).collect();
        let stake = |&seat: &usize| {
            let has_won = self.stakes(seat).is_ok_and(|(stakes, seat)| stakes.has_won(seat));
            (self.held_prize(seat).map(|held| held.label), has_won)
        };
        let (first, others) = present.split_first().filter(|(_, others)| !others.is_empty())?;
        let first_stake = stake(first);
        // Without prizes, those who share the best place are playing for the win.
        let is_for_the_win = first_stake.0.is_none()
            && (first_stake.1 || present.len() == self.seats.len() && self.parent().is_none());
        Some(Tie {
            place: rows[0].place,
            size: present.len(),
            decides: is_for_the_win || others.iter().any(|seat| stake(seat) != first_stake),
            replayed: self.replays_of(rows[0].place).next().is_some(),
        })
    }

    /// Its tie-breaks for `place` that are under way or done.
    pub fn replays_of(self, place: usize) -> impl Iterator<Item = Self> {
        let is_of_place =
            move |replay: &Self| replay.record.round.tie.is_some_and(|tie| tie.place == place);
        self.tie_breaks().filter(is_of_place).filter(|replay| replay.phase() != Phase::Void)
    }

    /// What the seat's holder has in this round or, if it is a tie-break, in the round behind it.
    fn held_prize(self, seat: usize) -> Option<HeldPrize> {
        let (stakes, root_seat) = self.stakes(seat).ok()?;
        let Fate::Prize { kind, passed_down } = stakes.awards().fates[root_seat] else {
            return None;
        };
        let label = self.root().record.terms.prizes()[kind].label.clone();
        Some(HeldPrize { seat, kind, label, passed_down })
    }

    /// The outcome that gives this seat's holder their prize, and their seat in it.
    fn stakes(self, seat: usize) -> Result<(&'a Outcome, usize), Refusal> {
        if self.record.round.tie.is_none() {
            return Ok((self.round.outcome()?, seat));
        }
        let root = self.root().round;
        Ok((root.outcome()?, root.seat_of(self.seats[seat].person).ok_or(Refusal::NoSuchSeat)?))
    }
}
