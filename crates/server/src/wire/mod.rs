//! The JSON that the routes take and give. The pages' types are generated from these.

mod draw;
mod host;
mod seat;

pub use draw::*;
pub use host::*;
pub use seat::*;
use serde::Deserialize;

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
            Addresses::decl,
            Admission::decl,
            CreatedDraw::decl,
            DrawView::decl,
            FoundDraw::decl,
            HostToken::decl,
            Invitation::decl,
            Invitations::decl,
            ListedSeat::decl,
            NewDraw::decl,
            NewInvitations::decl,
            NewOpening::decl,
            NewRemark::decl,
            NewRound::decl,
            NewSeat::decl,
            News::decl,
            PastDraw::decl,
            PastDraws::decl,
            Phase::decl,
            Players::decl,
            Record::decl,
            Refusal::decl,
            Remark::decl,
            RemarkKind::decl,
            ScreenView::decl,
            SeatList::decl,
            SeatProof::decl,
            SeatResult::decl,
            SeatView::decl,
        ];
        let mut expected = String::from(
            "// Generated from src/wire/ by `UPDATE_WIRE=1 cargo test -p gunbai-server`.\n\n\
             import type { Mode, Prize } from \"../protocol/terms\";\n",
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
