//! Moving a finished round's ceremony.

use rusqlite::Connection;
use tokio::time::sleep_until;

use super::Hall;
use crate::ceremony::{Beat, Ceremony};
use crate::live::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::ceremonies;
use crate::wire::{NewStep, Phase, Step};

impl Hall {
    pub async fn reveal(&self, draw: LiveDraw, new: NewStep) -> Result<Phase, Refusal> {
        let phase = self.take_step(draw.clone(), new.from, new.step).await?;
        // A tie-break is held for as long as the round behind it.
        let root = draw.read(|round| round.is_held().then(|| round.root().id()))?;
        if let (Step::End, None, Some(root)) = (new.step, new.from, root) {
            self.take_step(draw.series.draw(root)?, None, Step::End).await?;
        }
        Ok(phase)
    }

    async fn take_step(
        &self,
        draw: LiveDraw,
        from: Option<u32>,
        step: Step,
    ) -> Result<Phase, Refusal> {
        let programme = draw.read_aside(|round| round.programme()).await??;
        let work = move |sql: &Connection, draw: &LiveDraw, _| {
            let (first, is_rolling) =
                draw.read(|round| (round.show.ceremony.clone(), round.show.is_rolling()))?;
            let mut ceremony = ceremonies::get(sql, draw.record.key)?.unwrap_or(first);
            if from.is_some_and(|from| from != ceremony.step) {
                return Ok(None);
            }
            let length = ceremony.length();
            match step {
                // A second press only ends the roll, so that it cannot skip the winners.
                Step::Next if is_rolling => ceremony.step += 1,
                _ => ceremony.take(step, &programme),
            }
            let beat = ceremony.beat(&programme);
            let rolls = ceremony.length() > length
                && !beat.named().is_empty()
                && !matches!(beat, Beat::Result { .. });
            ceremonies::put(sql, draw.record.key, &ceremony)?;
            Ok(Some((ceremony, rolls)))
        };
        let runtime = self.runtime.clone();
        let publish = move |draw: &LiveDraw, (ceremony, rolls): (Ceremony, bool)| {
            let mut roll_ends = None;
            draw.series.change(draw.in_round(|round| roll_ends = round.show.set(ceremony, rolls)));
            if let Some(time) = roll_ends {
                let series = draw.series.clone();
                runtime.spawn(async move {
                    sleep_until(time).await;
                    series.wake_phones();
                });
            }
        };
        self.change(draw, work, publish).await
    }
}
