//! What is stored of a ceremony, so no name here can change.

use serde::{Deserialize, Serialize};

use crate::wire::{BeatKind, Board};

/// A seat, and the prize that it is named for.
pub type Call = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Beat {
    /// In place of the hands, if nobody threw.
    Ready,
    Thrown,
    Turned,
    Prize {
        prize: usize,
    },
    Winners {
        prize: usize,
        named: Vec<Call>,
    },
    /// Prizes that were announced have changed hands.
    Replacement {
        lost: Vec<Call>,
        named: Vec<Call>,
    },
    /// It names whoever was left.
    Result {
        named: Vec<Call>,
    },
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    /// Counts every move.
    pub step: u32,
    /// How far the host has gone back. Nothing that was announced is taken back.
    pub rewound: usize,
    /// The prize to present next, if the host chose one.
    pub chosen: Option<usize>,
    pub one_by_one: bool,
    pub plays_itself: bool,
    /// What the result shows, if the host chose.
    pub board: Option<Board>,
    pub page: usize,
    /// It has reached its result once.
    pub has_ended: bool,
}

/// What one of the host's steps changes.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Move {
    /// How many beats stay: all, none, or all but a last one that named nobody.
    pub kept: usize,
    /// Those that follow them.
    pub beats: Vec<Beat>,
    /// Whether the names of the last roll before they stop.
    pub rolls: bool,
    #[serde(flatten)]
    pub controls: Controls,
}

impl Beat {
    pub(crate) fn named(&self) -> &[Call] {
        match self {
            Self::Winners { named, .. }
            | Self::Replacement { named, .. }
            | Self::Result { named } => named,
            _ => &[],
        }
    }

    pub(crate) fn lost(&self) -> &[Call] {
        if let Self::Replacement { lost, .. } = self { lost } else { &[] }
    }

    pub(crate) fn is_result(&self) -> bool {
        matches!(self, Self::Result { .. })
    }

    pub(crate) fn kind(&self) -> BeatKind {
        match self {
            Self::Ready => BeatKind::Ready,
            Self::Thrown => BeatKind::Thrown,
            Self::Turned => BeatKind::Turned,
            Self::Prize { .. } => BeatKind::Prize,
            Self::Winners { .. } => BeatKind::Winners,
            Self::Replacement { .. } => BeatKind::Replacement,
            Self::Result { .. } => BeatKind::Result,
        }
    }
}

impl Move {
    pub(super) fn stage(&mut self, beat: Option<Beat>) {
        let Some(beat) = beat else { return };
        if beat.is_result() {
            (self.controls.has_ended, self.controls.page) = (true, 0);
        }
        self.rolls = !beat.is_result() && !beat.named().is_empty();
        self.controls.rewound = 0;
        self.beats.push(beat);
    }
}
