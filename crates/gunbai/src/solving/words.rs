//! The flag for other words than `first`, `second` and `draw`.

use anyhow::{Result, ensure};
use gunbai_ask::Winner;

#[derive(clap::Args)]
pub struct SayArg {
    /// Words for the result, in place of first, second and draw
    #[arg(long, value_name = "FIRST,SECOND[,DRAW]", value_parser = words, allow_hyphen_values = true)]
    say: Option<Words>,
}

#[derive(Clone)]
struct Words(Vec<String>);

fn words(text: &str) -> Result<Words> {
    let words: Vec<String> = text.split([',', '、', '，']).map(|word| word.trim().into()).collect();
    ensure!(
        (2..=3).contains(&words.len()) && !words.contains(&String::new()),
        "give two or three words, with commas between"
    );
    Ok(Words(words))
}

impl SayArg {
    pub fn is_given(&self) -> bool {
        self.say.is_some()
    }

    pub fn word(&self, winner: Winner) -> &str {
        let index = match winner {
            Winner::First => 0,
            Winner::Second => 1,
            Winner::Draw => 2,
        };
        self.say
            .as_ref()
            .and_then(|Words(words)| words.get(index))
            .map_or(winner.word(), |word| word)
    }
}
