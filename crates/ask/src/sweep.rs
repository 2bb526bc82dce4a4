//! A param that takes many values in turn.

use gunbai_game::Ratio;
use gunbai_rules::{Dial, unquoted};

use crate::error::Error;

const MOST_IN_RANGE: usize = 100_000;
const MOST_LISTED: usize = 1000;
const EXAMPLES: &str = "write it as in `p=0.4..=0.6 by 0.1`, `n=1..=10` or `p=1/3,3/4`";

/// A param and its values. The rules are compiled once for all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    param: String,
    /// Numbers are reduced fractions, and all else is as it was typed.
    values: Vec<String>,
    /// The first value and the step, for a range.
    progression: Option<[Ratio; 2]>,
    /// For errors to show.
    typed: String,
}

impl Sweep {
    /// From `p=0.4..=0.6 by 0.1`, `n=1..10` or `p=1/3,3/4`. Decimals are exact.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = half_width(text);
        let (param, values) = text.split_once('=').ok_or_else(|| Error::new(EXAMPLES))?;
        // What is added at the end stands in quotes only if one is still open.
        if unquoted(&format!("{values} ")).all(|(at, _)| at < values.len()) {
            return Err(Error::new("a quote in the sweep is not closed"));
        }
        let items = items(values);
        let (progression, values) = match items[..] {
            [range] if is_range(range) => {
                let (first, step, count) = progression(range)?;
                let values = (0..count).map(|at| (&first + &step * Ratio::from(at)).to_string());
                let values = values.collect();
                (Some([first, step]), values)
            }
            _ if items.len() > MOST_LISTED => {
                return Err(Error::new(
                    "a sweep lists at most 1,000 values; a range can have more",
                ));
            }
            _ if items.iter().any(|item| item.is_empty() || is_dashed(item)) => {
                return Err(Error::new(EXAMPLES));
            }
            _ => {
                let tidied = |item: &&str| number(item).map_or((*item).into(), |x| x.to_string());
                (None, items.iter().map(tidied).collect())
            }
        };
        Ok(Self { param: param.trim().into(), values, progression, typed: text.clone() })
    }

    /// The param's name.
    pub fn param(&self) -> &str {
        &self.param
    }

    /// Each value, as the rules would write it.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Has the param follow from an index of this name.
    pub(crate) fn dial(&self, name: String) -> Dial {
        let (param, typed) = (self.param.clone(), self.typed.clone());
        Dial { value: self.expression(&name), name, param, typed }
    }

    /// An expression for the value whose index is the int called `dial`.
    fn expression(&self, dial: &str) -> String {
        // Only a decimal can be written with more than 64 bits.
        let literal = |text: &str| match number(text).filter(|number| !number.is_int()) {
            Some(number) => format!("{}.0/{}.0", number.numerator(), number.denominator()),
            None => text.into(),
        };
        match &self.progression {
            Some(ends) => {
                let [first, step] = ends.each_ref().map(|number| literal(&number.to_string()));
                format!("({first}) + ({step}) * {dial}")
            }
            None => {
                let values: Vec<String> = self.values.iter().map(|value| literal(value)).collect();
                format!("[{}][{dial}]", values.join(", "))
            }
        }
    }
}

/// Every choice of an index into each sweep. The last runs fastest.
pub fn settings(sweeps: &[Sweep]) -> impl Iterator<Item = Vec<usize>> {
    let sizes: Vec<usize> = sweeps.iter().map(|sweep| sweep.values.len()).collect();
    std::iter::successors(Some(vec![0; sizes.len()]), move |last| {
        let turning = (0..sizes.len()).rfind(|&at| last[at] + 1 < sizes[at])?;
        Some([&last[..turning], &[last[turning] + 1], &vec![0; sizes.len() - turning - 1]].concat())
    })
}

/// As in `p = 2/5, n = 3`.
pub fn described(sweeps: &[Sweep], indices: &[usize]) -> String {
    let each = sweeps
        .iter()
        .zip(indices)
        .map(|(sweep, &at)| format!("{} = {}", sweep.param, sweep.values[at]));
    each.collect::<Vec<_>>().join(", ")
}

/// As in `10-20`, which is more likely a range than a difference.
fn is_dashed(text: &str) -> bool {
    text.split_once(['-', '~', '〜'])
        .is_some_and(|(first, last)| number(first).and(number(last)).is_some())
}

/// `text` as it would be typed in half-width, but for what stands in quotes.
pub fn half_width(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let mut outside = unquoted(text).map(|(at, _)| at).peekable();
    let narrowed = |(at, character)| match (outside.next_if_eq(&at), character) {
        (Some(_), '！'..='～') => char::from_u32(character as u32 - FULL_WIDTH_OFFSET),
        (Some(_), '、') => Some(','),
        _ => Some(character),
    };
    text.char_indices().filter_map(narrowed).collect()
}

/// The characters that stand in no quotes and no brackets, with their offsets.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    unquoted(text).filter(move |&(_, character)| {
        depth += i32::from("[({".contains(character)) - i32::from("])}".contains(character));
        depth == 0
    })
}

fn is_range(text: &str) -> bool {
    outermost(text).any(|(at, _)| text[at..].starts_with(".."))
}

/// Split at the outermost commas.
fn items(text: &str) -> Vec<&str> {
    let commas = outermost(text).filter(|&(_, character)| character == ',').map(|(at, _)| at);
    let mut start = 0;
    let item = |end: usize| text[std::mem::replace(&mut start, end + 1)..end].trim();
    commas.chain([text.len()]).map(item).collect()
}

/// Its first value, its step, and how many values it has.
fn progression(text: &str) -> Result<(Ratio, Ratio, usize), Error> {
    let text = text.to_lowercase();
    let (range, step) =
        text.split_once("by").map_or((&*text, None), |(range, step)| (range, Some(step)));
    let (first, last) = range.split_once("..").ok_or_else(|| Error::new(EXAMPLES))?;
    let (last, is_inclusive) = last.strip_prefix('=').map_or((last, false), |last| (last, true));
    let parsed = |text: &str| {
        number(text)
            .ok_or_else(|| Error::new(format!("`{}` is not a number; {EXAMPLES}", text.trim())))
    };
    let (first, last) = (parsed(first)?, parsed(last)?);
    if step.is_none() && !(first.is_int() && last.is_int()) {
        return Err(Error::new("a range of fractions needs its step, as in `0.4..=0.6 by 0.1`"));
    }
    let step = step.map_or(Ok(Ratio::ONE), parsed)?;
    if step.is_zero() {
        return Err(Error::new("the step of a sweep cannot be 0"));
    }
    let steps = (last - &first) / &step;
    let count = if is_inclusive { steps.floor() + 1 } else { steps.ceil() };
    match usize::try_from(count.clone().max(0.into())) {
        Ok(0) => Err(Error::new("the sweep's range is empty")),
        Ok(count @ ..=MOST_IN_RANGE) => Ok((first, step, count)),
        _ => Err(Error::new(format!("a sweep has at most 100,000 values, and this has {count}"))),
    }
}

/// An integer, a decimal such as `0.35` or `1e-3`, or a quotient of those.
pub fn number(text: &str) -> Option<Ratio> {
    let decimal = |text: &str| {
        let text = text.trim().to_lowercase().replace('_', "");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = isize::from(exponent.parse::<i8>().ok()?) - places.len() as isize;
        let is_plain = places.bytes().all(|byte| byte.is_ascii_digit());
        let units: dashu_int::IBig =
            format!("{whole}{places}").parse().ok().filter(|_| is_plain)?;
        Some(Ratio::from(units) * Ratio::from(10).pow(exponent))
    };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Some(decimal(top)? / decimal(bottom).filter(|bottom| !bottom.is_zero())?)
}
