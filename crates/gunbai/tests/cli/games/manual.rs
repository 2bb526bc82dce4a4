//! The manual's examples. A block marked `game NAME` or `text NAME` is saved as that file. In a
//! `console` block each `$` line is run, and must print what stands under it.

use std::path::Path;

use crate::gunbai_in;

#[test]
fn the_manuals_examples_print_what_it_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut commands = 0;
    for page in [
        "README.md",
        "README.ja.md",
        "docs/fairness.md",
        "docs/tutorial.md",
        "docs/language.md",
        "docs/solving.md",
        "docs/guessing.md",
        "docs/heaps.md",
        "docs/dice.md",
        "docs/chance.md",
        "docs/scores.md",
        "docs/cookbook.md",
    ] {
        let (text, folder) =
            (std::fs::read_to_string(root.join(page)).unwrap(), tempfile::tempdir().unwrap());
        for block in text.split("```").skip(1).step_by(2) {
            let (marker, body) = block.split_once('\n').unwrap();
            if let Some((_, file)) = marker.split_once(' ') {
                std::fs::write(folder.path().join(file), body).unwrap();
            }
            for example in body.split("$ gunbai ").skip(1).filter(|_| marker == "console") {
                let (command, expected) = example.split_once('\n').unwrap();
                let (command, input) =
                    command.split_once(" < ").map_or((command, Vec::new()), |(command, file)| {
                        (command, std::fs::read(folder.path().join(file)).unwrap())
                    });
                let args = shlex::split(command).unwrap();
                let run = gunbai_in(
                    folder.path(),
                    &args.iter().map(String::as_str).collect::<Vec<_>>(),
                    input,
                );
                assert_eq!(run.out + &run.err, expected, "gunbai {command}, in {page}");
                commands += 1;
            }
        }
    }
    assert!(commands >= 12);
}
