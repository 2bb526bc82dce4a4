//! A body that many clients fetch, compressed once.

use std::io::Write;

use axum::body::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

#[derive(Clone, Default)]
pub struct Packed {
    pub plain: Bytes,
    pub gzip: Bytes,
}

impl Packed {
    pub fn new(body: impl Into<Bytes>) -> Self {
        let plain: Bytes = body.into();
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzip = encoder.write_all(&plain).and_then(|()| encoder.finish());
        Self { gzip: gzip.expect("writing to memory cannot fail").into(), plain }
    }

    pub fn json(body: &impl Serialize) -> Self {
        Self::new(serde_json::to_vec(body).expect("strings and integers always serialize"))
    }
}
