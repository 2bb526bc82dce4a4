//! Changing what the big screen shows beside the draw. None of it touches the terms.

use gunbai_draw::Prize;

use super::command::Decision;
use crate::event::Event;
use crate::look::{Look, MediaFile, Purpose};
use crate::refusal::{Refusal, Result};
use crate::series::RoundView;
use crate::wire::{LookChange, Wifi};

const MAX_MEGABYTES: u64 = 256;
/// Far above what Wi-Fi allows, and still a QR code that scans from across a room.
const MAX_WIFI_BYTES: usize = 200;

pub fn change(look: &Look, change: LookChange) -> Event {
    Event::Themed {
        theme: change.theme.unwrap_or(look.theme),
        is_muted: change.muted.unwrap_or(look.is_muted),
    }
}

pub fn set_file(look: &Look, purpose: Purpose, file: Option<MediaFile>) -> Decision {
    let others = look.files.iter().filter(|(other, _)| **other != purpose).map(|(_, file)| file);
    if file.is_some()
        && others.chain(&file).map(|file| file.size).sum::<u64>() > MAX_MEGABYTES << 20
    {
        return Err(Refusal::MediaFull { most_megabytes: MAX_MEGABYTES });
    }
    Ok(vec![Event::FileSet { purpose, file }])
}

pub fn set_wifi(wifi: Option<Wifi>) -> Result<Event> {
    let texts = wifi.iter().flat_map(|wifi| [&wifi.name].into_iter().chain(&wifi.password));
    if texts.map(String::len).any(|length| !(1..=MAX_WIFI_BYTES).contains(&length)) {
        return Err(Refusal::bad_request(format!(
            "wifi: a name or a password has 1 to {MAX_WIFI_BYTES} bytes"
        )));
    }
    Ok(Event::WifiSet(wifi))
}

/// Gives a new series `look`, with the pictures of only such prizes as it has.
pub fn copy_look(mut look: Look, prizes: &[Prize]) -> Vec<Event> {
    look.files.retain(|purpose, _| {
        !matches!(purpose, Purpose::Prize(_))
            || prizes.iter().any(|prize| *purpose == Purpose::picture_of(&prize.label))
    });
    let files =
        look.files.into_iter().map(|(purpose, file)| Event::FileSet { purpose, file: Some(file) });
    files.chain([Event::Themed { theme: look.theme, is_muted: look.is_muted }]).collect()
}

/// A prize whose label is corrected keeps its picture, and so does an earlier round that had it.
pub fn follow_correction(round: RoundView, new: &[Prize]) -> Vec<Event> {
    let (old, files) = (&round.terms.prizes, &round.series.look.files);
    let is_among =
        |prizes: &[Prize], one: &Prize| prizes.iter().any(|prize| prize.label == one.label);
    let mut events = Vec::new();
    for (before, after) in old.iter().zip(new) {
        let [from, to] = [before, after].map(|prize| Purpose::picture_of(&prize.label));
        if !is_among(new, before)
            && !is_among(old, after)
            && !files.contains_key(&to)
            && let Some(file) = files.get(&from)
        {
            events.push(Event::FileSet { purpose: to, file: Some(file.clone()) });
            if !round.earlier_rounds().any(|earlier| is_among(&earlier.terms.prizes, before)) {
                events.push(Event::FileSet { purpose: from, file: None });
            }
        }
    }
    events
}
