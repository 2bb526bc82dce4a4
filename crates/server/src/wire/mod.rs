//! The JSON that the routes take and give. The pages' types are generated from these.

mod ceremony;
mod draw;
mod entry;
mod host;
mod list;
mod look;
mod network;
mod people;
mod results;
mod sealing;
mod seat;
mod sheets;

pub use ceremony::*;
pub use draw::*;
pub use entry::*;
pub use host::*;
pub use list::*;
pub use look::*;
pub use network::*;
pub use people::*;
pub use results::*;
pub use sealing::*;
pub use seat::*;
use serde::Deserialize;
pub use sheets::*;

/// An integer that may pass 2^53: best sent as a string, but taken as a number too.
#[derive(Deserialize)]
#[serde(untagged, expecting = "must be a whole number, or a string that holds one")]
pub enum Numeral {
    Text(String),
    Number(u64),
}

impl Numeral {
    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use ts_rs::TS;

    use super::*;
    use crate::refusal::Refusal;

    #[test]
    fn the_pages_types_are_current() {
        let config = ts_rs::Config::new().with_large_int("number");
        let declarations = [
            Acknowledged::decl,
            AdapterView::decl,
            Additions::decl,
            Addresses::decl,
            Admission::decl,
            BeatKind::decl,
            Board::decl,
            Burst::decl,
            CeremonyView::decl,
            Claim::decl,
            ColumnValues::decl,
            Correction::decl,
            CreatedDraw::decl,
            DroppedRound::decl,
            DrawView::decl,
            EntryChange::decl,
            FoundDraw::decl,
            HeldPrize::decl,
            HostToken::decl,
            Invitee::decl,
            ListSummary::decl,
            ListedSeat::decl,
            LookChange::decl,
            LookView::decl,
            NameOnList::decl,
            NamedSeat::decl,
            NetworkChoice::decl,
            NetworkView::decl,
            NewClaim::decl,
            NewCode::decl,
            NewDice::decl,
            NewDraw::decl,
            NewInvitations::decl,
            NewList::decl,
            NewOpening::decl,
            NewRemark::decl,
            NewRound::decl,
            NewSeat::decl,
            NewSource::decl,
            NewTeams::decl,
            NewValue::decl,
            News::decl,
            Only::decl,
            OwnSeat::decl,
            PastDraw::decl,
            PastDraws::decl,
            PeopleList::decl,
            PersonChange::decl,
            PersonSeat::decl,
            PersonView::decl,
            Phase::decl,
            Players::decl,
            PrizeProgress::decl,
            Record::decl,
            Refusal::decl,
            Remark::decl,
            RemarkKind::decl,
            Reveal::decl,
            RoundBrief::decl,
            ScreenView::decl,
            Sealing::decl,
            SeatList::decl,
            SeatProof::decl,
            SeatResult::decl,
            SeatView::decl,
            Seating::decl,
            Sheet::decl,
            SheetFile::decl,
            ShownOpening::decl,
            Span::decl,
            Step::decl,
            Theme::decl,
            Tie::decl,
            TieOf::decl,
            Turnout::decl,
            Welcome::decl,
            Whereabouts::decl,
            Wifi::decl,
        ];
        let mut expected = String::from(
            "// Generated from src/wire/ by `UPDATE_WIRE=1 cargo test -p gunbai-server`.\n\n\
             import type { Mode, Prize, Source } from \"../protocol/terms\";\n\n\
             export type Absence = \"replace\" | \"move_up\";\n",
        );
        for declaration in declarations {
            expected += &format!("\nexport {}\n", declaration(&config).replace(" \n", "\n"));
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/api/wire.ts");
        if std::env::var_os("UPDATE_WIRE").is_some() {
            std::fs::write(path, &expected).unwrap();
        }
        let actual = std::fs::read_to_string(path).unwrap();
        assert!(actual == expected, "run `UPDATE_WIRE=1 cargo test -p gunbai-server`");
    }
}
