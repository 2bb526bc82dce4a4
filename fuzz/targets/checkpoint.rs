//! Any bytes are refused or resumed, and a resumed table can be extended, saved and resumed again.

#![no_main]

use std::num::NonZero;

use gunbai_game::{Budget, HeapRule};
use gunbai_impartial::Heaps;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let named = bytes.split(|&byte| byte == b'\n').nth(1).map(String::from_utf8_lossy);
    let rule = named.and_then(|rule| rule.parse().ok()).unwrap_or_else(|| "0.77".parse().unwrap());
    resume(&rule, bytes);
    // A fuzzer would never find the checksum that lets it past the reader.
    let body = &bytes[..bytes.len().saturating_sub(4)];
    resume(&rule, &[body, &crc32fast::hash(body).to_le_bytes()].concat());
});

fn resume(rule: &HeapRule, bytes: &[u8]) {
    let Ok(heaps) = Heaps::resume(rule.clone(), bytes, Budget::default()) else { return };
    let mut heaps = heaps.with_threads(NonZero::<usize>::MIN);
    heaps.solve_to(heaps.known() + 100).expect("there is no limit");

    let mut saved = Vec::new();
    heaps.save(&mut saved).expect("writing to memory cannot fail");
    let again = Heaps::resume(rule.clone(), &saved[..], Budget::default()).expect("it was saved");
    assert!((0..heaps.known()).all(|heap| again.value(heap) == heaps.value(heap)));
}
