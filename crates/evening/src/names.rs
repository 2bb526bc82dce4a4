//! Which names could be taken for one another on a screen.
//!
//! A namesake is only shown with its holder's number, so a false alarm costs nothing, and the
//! folding is generous.

use std::collections::HashMap;
use std::sync::LazyLock;

use gunbai_draw::Label;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::refusal::{Result, refuse_if};

/// A screen cuts long names short. This counts ASCII as 1, and other characters as 2.
const VISIBLE_WIDTH: usize = 20;
/// Spellings of Japanese names that Unicode's list of confusable characters leaves apart.
/// Each line starts with the usual one. The pages search by a generated copy.
pub const NAME_VARIANTS: &str = include_str!("name-variants.txt");
static USUAL_FORMS: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let forms = |line: &'static str| line.chars().filter_map(|c| Some((c, line.chars().next()?)));
    NAME_VARIANTS.lines().flat_map(forms).collect()
});
/// One character can unfold into 18. Past this many more, a name costs no further work.
const MOST_ADDED: usize = 20;

/// The seats' names, folded, in the order of the seats.
#[derive(Default)]
pub struct Namesakes {
    folded: Vec<Box<str>>,
    counts: HashMap<Box<str>, u32>,
}

impl Namesakes {
    pub fn push(&mut self, name: &str) {
        let folded = fold(name);
        *self.counts.entry(visible(&folded).into()).or_default() += 1;
        self.folded.push(folded.into());
    }

    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut seats = 0..;
        for folded in self.folded.extract_if(.., |_| !seats.next().is_some_and(&is_kept)) {
            self.counts.entry(visible(&folded).into()).and_modify(|count| *count -= 1);
        }
    }

    /// A name with nothing to see needs its number too.
    pub fn is_namesake(&self, seat: usize) -> bool {
        let seen = visible(&self.folded[seat]);
        seen.is_empty() || self.counts[seen] > 1
    }

    pub fn folded(&self, seat: usize) -> &str {
        &self.folded[seat]
    }
}

/// The protocol allows names with nothing to see, so that old transcripts still verify.
pub fn require_visible(name: &Label) -> Result<()> {
    refuse_if!(
        name.as_str().chars().all(|c| is_unseen(c) || is_combining_mark(c)),
        "a name must have a character that can be seen"
    );
    Ok(())
}

pub fn fold(name: &str) -> String {
    let plain: String =
        name.nfkc().take(name.chars().count() + MOST_ADDED).map(common_form).collect();
    // "Aoi #3" imitates a numbered "Aoi".
    let unnumbered = plain.trim_end_matches(|c: char| c.is_ascii_digit() || is_unseen(c));
    let plain = unnumbered.strip_suffix('#').unwrap_or(&plain);
    // Look-alikes differ by case: Cyrillic В is like B, and rn like m but not M.
    let lower: String = skeleton(plain).flat_map(char::to_lowercase).collect();
    let seen = skeleton(&lower).filter(|&c| !is_unseen(c) && !is_combining_mark(c));
    // The skeleton has already made capital I an l.
    seen.filter(|c| !c.is_ascii_punctuation()).map(|c| if c == 'i' { 'l' } else { c }).collect()
}

fn common_form(c: char) -> char {
    const HIRAGANA_TO_KATAKANA: u32 = 0x60;
    let usual = match c {
        'ぁ'..='ゖ' => char::from_u32(u32::from(c) + HIRAGANA_TO_KATAKANA),
        _ if c.is_ascii() => None,
        _ => USUAL_FORMS.get(&c).copied(),
    };
    usual.unwrap_or(c)
}

/// Spaces, the blank Braille cell, and Unicode's default-ignorable characters.
fn is_unseen(c: char) -> bool {
    c.is_whitespace()
        || matches!(u32::from(c),
            0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180B..=0x180F
            | 0x200B..=0x200F | 0x2060..=0x206F | 0x2800 | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0
            | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}

fn visible(folded: &str) -> &str {
    let mut width = 0;
    let end = folded.find(|c: char| {
        width += if c.is_ascii() { 1 } else { 2 };
        width > VISIBLE_WIDTH
    });
    &folded[..end.unwrap_or(folded.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(names: &[&str]) -> Namesakes {
        let mut namesakes = Namesakes::default();
        names.iter().for_each(|name| namesakes.push(name));
        namesakes
    }

    #[test]
    fn look_alikes_are_namesakes() {
        for group in [
            "Aoi|Aoi|AOI|ａｏｉ| A o i |Аоі|Aol|A0i|Aoi.|Ao\u{200b}i|Aoï|Aoi #3|Aoi ＃12 ",
            "Ben|Вen|Ben\u{3164}",
            "Tom|Torn|TOM",
            "高橋 蓮|髙橋蓮|高橋\u{3000}蓮\u{e0100}",
            "タロー|ﾀﾛｰ|たろー|夕口一",
            "寿限無寿限無五劫の擦り切れ|寿限無寿限無五劫の擦り切れず",
        ] {
            let names: Vec<_> = group.split('|').collect();
            for name in &names[1..] {
                assert!(of(&[names[0], name]).is_namesake(1), "{name:?}");
            }
        }
        assert!(of(&["\u{2800}"]).is_namesake(0));
    }

    #[test]
    fn other_names_are_not() {
        let names =
            ["Aoi", "Aoi K", "Aoi 2", "Ben", "高橋", "高木", "たろう", "じろう", "🐱", "🐶"];
        let namesakes = of(&names);
        assert!(!(0..names.len()).any(|seat| namesakes.is_namesake(seat)));
    }

    #[test]
    fn a_name_that_unfolds_eighteen_times_over_is_folded_no_further_than_a_plain_one() {
        assert!(fold(&"\u{fdfa}".repeat(66)).chars().count() <= 66 + MOST_ADDED);
        assert_eq!(fold("㍿軍配"), fold("株式会社軍配"));
    }

    #[test]
    fn a_removal_frees_the_name_and_renumbers() {
        let mut namesakes = of(&["Aoi", "髙橋 蓮", "aoi"]);
        namesakes.retain(|seat| seat != 0);
        assert!(!namesakes.is_namesake(1));
        assert_eq!(namesakes.folded(0), fold("高橋蓮"));
    }
}
