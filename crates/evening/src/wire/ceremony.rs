//! The ceremony, as the host's pages move it and see it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::seat::ListedSeat;

/// When guests learn the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reveal {
    /// As the ceremony announces it.
    Held,
    AtOnce,
}

#[derive(Debug, Deserialize)]
pub struct NewStep {
    /// The step that the sender saw. If the ceremony has moved on, nothing happens.
    pub from: Option<u32>,
    #[serde(flatten)]
    pub step: Step,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum Step {
    Next,
    Back,
    /// Names all the other winners of the prize in hand.
    Rest,
    /// Announces who has the prizes of those who were named, and are not here.
    Reserve,
    End,
    /// From the start, once it has ended.
    Replay,
    /// The prize to present next.
    Choose {
        prize: usize,
    },
    Pace {
        #[ts(optional)]
        one_by_one: Option<bool>,
        #[ts(optional)]
        plays_itself: Option<bool>,
    },
    Board {
        board: Board,
        page: usize,
    },
}

/// What the result shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    Winners,
    Ranking,
    Teams,
}

/// Its size does not grow with the crowd, and it names nobody before their turn.
#[derive(Debug, Serialize, TS)]
pub struct CeremonyView {
    pub step: u32,
    /// How many beats came before this one.
    pub position: usize,
    pub beat: BeatKind,
    /// The prize on stage.
    pub prize: Option<usize>,
    /// The first of those whom this beat names, and how many it names.
    pub named: Vec<NamedSeat>,
    pub named_count: usize,
    /// The first of those whose absence it announces.
    pub absent: Vec<ListedSeat>,
    /// Until the names stop rolling, and the winners' phones are told.
    pub roll_ms_left: u64,
    /// What the next step brings.
    pub following: Option<BeatKind>,
    /// The prize that will be presented next.
    pub upcoming: Option<usize>,
    pub prizes: Vec<PrizeProgress>,
    pub one_by_one: bool,
    pub plays_itself: bool,
    /// Those that it has, and the one to show.
    pub boards: Vec<Board>,
    pub board: Board,
    /// From 0, and how many that board has.
    pub page: usize,
    pub pages: usize,
    pub has_ended: bool,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BeatKind {
    Ready,
    Thrown,
    Turned,
    Prize,
    Winners,
    Replacement,
    Result,
}

#[derive(Debug, Serialize, TS)]
pub struct NamedSeat {
    #[serde(flatten)]
    pub seat: ListedSeat,
    pub prize: usize,
    pub absent: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct PrizeProgress {
    /// In a round without prizes, the place that stands in for one.
    pub place: Option<usize>,
    pub holders: usize,
    pub unnamed: usize,
}
