//! Any text is refused or holds, and one that holds is written back to one that holds.

#![no_main]

use gunbai_draw::{AnyTranscript, Transcript};

libfuzzer_sys::fuzz_target!(|json: &str| {
    match AnyTranscript::verify(json, None) {
        Ok(transcript) => {
            let is_format1 = matches!(transcript, AnyTranscript::Format1(_));
            assert_eq!(Transcript::verify(json).is_ok(), is_format1);
            assert_eq!(AnyTranscript::verify(&transcript.to_json(), None).ok(), Some(transcript));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
