//! Any text is refused or holds, and one that holds is written back to one that holds.

#![no_main]

use gunbai_draw::Transcript;

libfuzzer_sys::fuzz_target!(|json: &str| {
    match Transcript::verify(json) {
        Ok(transcript) => {
            assert_eq!(Transcript::verify(&transcript.to_json()).ok(), Some(transcript))
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
