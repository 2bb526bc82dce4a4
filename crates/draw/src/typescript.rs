//! What these types are called in TypeScript. Whoever generates it declares the last three.

use ts_rs::{Config, TS};

use crate::format2::Source;
use crate::prize::Prize;
use crate::terms::Mode;
use crate::values::{Digest, DrawId, Label, Salt};

macro_rules! named {
    ($($kind:ty: $name:literal),*) => {$(
        impl TS for $kind {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                $name.into()
            }

            fn inline(_: &Config) -> String {
                $name.into()
            }
        }
    )*};
}

named!(Digest: "string", DrawId: "string", Label: "string", Salt: "string");
named!(Mode: "Mode", Prize: "Prize", Source: "Source");
