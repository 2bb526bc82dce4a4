//! Reading a position's offer: an option is taken in if its value is known, and otherwise waits.

use gunbai_game::amount::{Amount, Short};
use gunbai_game::record::{Entries, Entry, Kind, Target};
use gunbai_game::store::{Key, Reader, Run};
use gunbai_game::{Ending, Offer, Ratio, Turn};

use super::ranges::Terms;
use super::{Frame, Search};
use crate::direct::Halt;
use crate::direct::blocks::Fold;
use crate::direct::memory::{Node, State};
use crate::direct::numbers::Numbers;
use crate::direct::tally::{Share, Tally};

impl<A: Numbers, const N: usize> Search<'_, '_, A, N> {
    #[inline(always)]
    pub(super) fn read(&mut self, frame: &mut Frame<A, N>, offer: &Offer) -> Result<(), Halt> {
        let (records, width) = (offer.read(), Key::<N>::width(self.task.width));
        if records.is_unchecked {
            crate::explore::check_chances(offer).map_err(|_| Halt::Declined)?;
        }
        let own_score = self.sides.addend(records.score.as_ref(), Turn::Stays);
        frame.tally.score = self.share(None, own_score, Turn::Stays)?.score;
        let (mut probabilities, mut scores) = (records.probabilities.iter(), &records.scores[..]);
        let (mut entries, mut staying, mut reader) =
            (Entries::new(offer.words(), width), None::<Amount>, 0);
        while let (offset, Some((entry, header))) =
            (records.len - entries.rest().len(), entries.next())
        {
            let (kind, turn) = match entry {
                Entry::Move(_) => (Kind::Move, Turn::Passes),
                Entry::Choose(_) => (Kind::Choose, Turn::Stays),
                Entry::Chance(_, turn) => (Kind::Chance, turn),
                Entry::Range(range) if range.parts == 1 || header.ending().is_some() => {
                    match header.repeated() {
                        kind @ (Kind::Move | Kind::ChancePass) => (kind, Turn::Passes),
                        kind => (kind, Turn::Stays),
                    }
                }
                Entry::End(ending) => {
                    frame.tally.value = Some(self.ending(ending, frame.node.1.get()));
                    return Ok(());
                }
                _ => return Err(Halt::Declined),
            };
            let probability = if kind.is_chance() { probabilities.next() } else { None };
            let score = match scores {
                [(record, _), ..] if *record == offset => {
                    scores.split_off_first().map(|(_, score)| score)
                }
                _ => None,
            };
            if records.is_unchecked && probability.is_some_and(|chance| chance.sign().is_eq()) {
                continue;
            }
            frame.tally.fold = if kind.is_chance() { Fold::Sum } else { frame.tally.fold };
            let score = self.sides.addend(score, turn);
            let share = self.share(probability, score, turn)?;
            let is_second = frame.node.1.get() != (turn == Turn::Passes && !share.is_negated.get());
            let stays = probability.filter(|_| turn == Turn::Stays);
            match entry {
                Entry::Move(target)
                | Entry::Choose(Target::Position(target))
                | Entry::Chance(Target::Position(target), _) => {
                    reader = reader % 7 + 1;
                    let node = Node(Key::read(target, width), is_second.into());
                    self.option(
                        (frame.node, &mut frame.tally),
                        Reader(reader),
                        node,
                        share,
                        stays.map(|chance| (chance, &mut staying)),
                    )?;
                }
                Entry::Choose(Target::End(ending)) | Entry::Chance(Target::End(ending), _) => {
                    frame.tally.take(self.numbers, self.ending(ending, is_second), share)?;
                }
                Entry::Range(range) => {
                    let line =
                        records.score_line(offset).filter(|_| self.task.objective.counts_scores);
                    let terms = Terms { probability, score, line, turn, share, is_second };
                    frame.tally = match header.ending() {
                        Some(ending) => self.endings(frame.tally, ending, range.count, terms)?,
                        None => {
                            let run = Run::read(&range, 0, width);
                            reader = reader % 7 + 1;
                            self.range(
                                (frame.node.spilled(), frame.tally),
                                Reader(reader),
                                run,
                                terms,
                                &mut staying,
                            )?
                        }
                    };
                }
                _ => unreachable!("the others have left"),
            }
        }
        if let Some(staying) = staying {
            frame.tally.repeats = Some(
                repeats(&staying)
                    .and_then(|times| self.numbers.weight(&times))
                    .ok_or(Halt::Declined)?,
            );
        }
        Ok(())
    }

    /// A chance that `stays` with the same player comes with the total of those that repeat the position.
    #[inline(always)]
    pub(super) fn option(
        &mut self,
        (own, tally): (Node<N>, &mut Tally<A>),
        reader: Reader,
        node: Node<N>,
        share: Share<A>,
        stays: Option<(&Amount, &mut Option<Amount>)>,
    ) -> Result<(), Halt> {
        match self.memory.find(reader, node) {
            (_, State::Known(value)) => tally.take(self.numbers, value, share),
            _ if let Some((chance, staying)) = stays.filter(|_| node == own) => {
                *staying =
                    Some(staying.as_ref().map_or(chance.clone(), |earlier| earlier.add(1, chance)));
                tally.take(self.numbers, A::ZERO, share)
            }
            (place, _) => {
                self.waiting.push((node, place, share));
                Ok(())
            }
        }
    }

    #[inline(always)]
    pub(super) fn share(
        &self,
        probability: Option<&Amount>,
        score: Option<&Amount>,
        turn: Turn,
    ) -> Result<Share<A>, Halt> {
        let weight = probability.map_or(Some(A::CERTAIN), |chance| self.numbers.weight(chance));
        let score = score.map(|score| self.numbers.score(score).ok_or(Halt::Declined));
        let is_negated = self.sides.negates(turn).into();
        Ok(Share { weight: weight.ok_or(Halt::Declined)?, score: score.transpose()?, is_negated })
    }

    #[inline(always)]
    pub(super) fn ending(&self, ending: Ending, is_second: bool) -> A::Value {
        if self.sides.counts(ending, is_second) { A::ONE } else { A::ZERO }
    }
}

/// `None` if play never leaves.
#[inline]
fn repeats(staying: &Amount) -> Option<Amount> {
    match Amount::ONE.add(-1, staying) {
        Amount::Short(leaving) => Short::ONE.divide(leaving).map(Amount::Short),
        Amount::Long(leaving) => Some((Ratio::ONE / *leaving).into()),
    }
}
