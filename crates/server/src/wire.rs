//! The JSON that the routes take and give. The pages' types are generated from these.

use gunbai_draw::{Digest, DrawId, Label, Mode, Prize, Salt};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Phase {
    Open,
    Locked,
    Done,
    Void,
}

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

/// Unknown keys are refused, so that a misspelt option cannot silently become its default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub title: Label,
    #[cfg_attr(test, ts(type = "string", optional))]
    pub hands: Option<Numeral>,
    #[cfg_attr(test, ts(type = "Mode", optional))]
    pub mode: Option<Mode>,
    #[cfg_attr(test, ts(optional))]
    pub opening_seconds: Option<u64>,
    #[cfg_attr(test, ts(type = "Prize[]", optional))]
    pub prizes: Option<Vec<Prize>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CreatedDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    #[cfg_attr(test, ts(type = "string"))]
    pub terms: Digest,
    pub host_token: String,
    pub code: String,
    pub join_url: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawView {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
    #[cfg_attr(test, ts(type = "string"))]
    pub title: Label,
    pub hands: String,
    #[cfg_attr(test, ts(type = "Mode"))]
    pub mode: Mode,
    pub opening_seconds: u64,
    #[cfg_attr(test, ts(type = "Prize[]"))]
    pub prizes: Vec<Prize>,
    #[cfg_attr(test, ts(type = "string"))]
    pub terms: Digest,
    pub phase: Phase,
    pub seat_count: usize,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewSeat {
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Label,
    #[cfg_attr(test, ts(type = "string"))]
    pub commitment: Digest,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewOpening {
    #[cfg_attr(test, ts(type = "string"))]
    pub hand: Numeral,
    #[cfg_attr(test, ts(type = "string"))]
    pub salt: Salt,
}

/// The reply to a write: it is on disk, and the draw is now in this phase.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Acknowledged {
    pub phase: Phase,
}

#[derive(Debug, Serialize)]
#[serde(tag = "phase", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SeatView {
    Open,
    Locked(SeatProof),
    Done {
        #[serde(flatten)]
        proof: SeatProof,
        #[serde(flatten)]
        result: SeatResult,
    },
    Void(SeatProof),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatProof {
    pub seat: usize,
    pub seat_count: usize,
    #[cfg_attr(test, ts(type = "string"))]
    pub roster: Digest,
    #[cfg_attr(test, ts(type = "string[]"))]
    pub proof: Vec<Digest>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatResult {
    pub place: usize,
    /// How many other seats have the same place.
    pub shared_with: usize,
    /// The hand that counted.
    pub hand: Option<String>,
    pub score: Option<String>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub prize: Option<Label>,
    /// Whether this seat's opening was counted.
    pub opened: bool,
    pub unopened_count: usize,
}

/// What the big screen shows before the result. Its size does not grow with the crowd.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScreenView {
    /// Grows with every change to the draw.
    pub revision: usize,
    pub phase: Phase,
    pub seat_count: usize,
    pub opened_count: usize,
    /// The latest to join, oldest first.
    pub arrivals: Vec<Arrival>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub roster: Option<Digest>,
    /// Relative, because the two machines' clocks may differ.
    pub opening_ms_left: Option<u64>,
    #[serde(flatten)]
    pub invitation: Invitation,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrival {
    #[cfg_attr(test, ts(type = "string"))]
    pub name: Label,
    #[cfg_attr(test, ts(type = "string"))]
    pub commitment: Digest,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitation {
    pub code: String,
    /// Where the code is typed.
    pub code_url: String,
    pub join_url: String,
    /// False if those links lead nowhere on another device.
    pub reachable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundDraw {
    #[cfg_attr(test, ts(type = "string"))]
    pub id: DrawId,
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
            Arrival::decl,
            CreatedDraw::decl,
            DrawView::decl,
            FoundDraw::decl,
            NewDraw::decl,
            NewOpening::decl,
            NewSeat::decl,
            Phase::decl,
            Refusal::decl,
            ScreenView::decl,
            SeatProof::decl,
            SeatResult::decl,
            SeatView::decl,
        ];
        let mut expected = String::from(
            "// Generated from wire.rs by `UPDATE_WIRE=1 cargo test -p gunbai-server`.\n\n\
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
