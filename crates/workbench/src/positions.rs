//! Positions to suggest for some rules, from a survey of play.

use std::time::Duration;

use gunbai_ask::{Budget, Declaration, Game, Limits, Outline, Role, Sighting, Survey, Terrain};

use crate::sheet::Sheet;

/// The survey only improves the suggestions, so rules that are slow or never end get no more than this.
const SURVEY_STEPS: u64 = 20_000_000;
/// Only states count their steps, and a `let` or the `start` may never end either.
const SURVEY_TIME: Duration = Duration::from_secs(2);
/// How far each range goes, in a table of one range and of two.
const WIDTHS: [i64; 2] = [100, 30];
const LAST_CONSTANT: i64 = 12;
/// For a state that has only lists.
const LIST_OF_RANGES: &str = "[0..=10, 0..=10]";
/// For rules with no `start`.
const SOME_INT: i64 = 10;
const SOME_LIST: &str = "[1, 2, 3]";

pub struct Positions {
    /// `None` if the rules have their own.
    pub start: Option<String>,
    pub table: Option<String>,
    pub decisions: Option<String>,
    /// If play is meant to go on for ever, the state that it starts in.
    pub endless: Option<String>,
    /// A position below zero, if play goes on from there with no sign of an end.
    pub runaway: Option<String>,
}

/// The values of one int argument.
#[derive(Clone, Copy)]
struct Span {
    at: usize,
    low: i64,
    high: i64,
}

impl Positions {
    pub fn survey(sheet: &Sheet, rules: &Outline, budget: &Budget) -> Self {
        let timed = Budget::new(Limits { time: Some(SURVEY_TIME), ..budget.limits() });
        let game = sheet.game(&[], &timed.share(SURVEY_STEPS)).ok();
        let survey = |position: Option<String>| {
            let share = &timed.share(SURVEY_STEPS);
            let (game, question): (&Game, _) = (game.as_ref()?, Survey(position));
            game.ask(&question, sheet.input(game, &question, share).ok()?, share).ok()
        };
        let declared = rules.declarations.iter().find_map(some_position);
        let start = declared.as_ref().filter(|_| rules.start.is_none()).map(|own| written(own, []));
        let Terrain { states, choices, is_whole, has_end, has_fault } =
            survey(start.clone()).unwrap_or_default();
        let first = states.first().or(declared.as_ref());
        // A pattern shows only in more positions than play reaches, but the rules may not work in those.
        let is_sound = |corner| survey(Some(corner)).is_none_or(|terrain| !terrain.has_fault);
        let table = first.and_then(|state| {
            let wide = (rules.is_for_wins && !rules.has_chance).then(|| from_zero(state, is_sound));
            wide.flatten().or_else(|| as_played(state, is_whole))
        });
        let commonest = choices.iter().max_by_key(|state| state.seen.len());
        // An ending that is written but never reached is a slip, which an infinite total shows.
        let is_endless = is_whole && !has_end && !rules.has_endings;
        let has_no_end =
            !(is_whole || has_end || has_fault || rules.has_endings || rules.has_chance);
        Self {
            runaway: states.iter().filter(|_| has_no_end).find_map(first_below_zero),
            start,
            table,
            decisions: commonest.or(first).and_then(|state| as_played(state, is_whole)),
            endless: states.first().filter(|_| is_endless).map(|own| own.name.clone()),
        }
    }
}

/// Only an argument that did not start below zero counts.
fn first_below_zero(state: &Sighting) -> Option<String> {
    let has_fallen =
        |own: &&Vec<i64>| state.ints.iter().any(|&at| own[at] < 0 && state.seen[0][at] >= 0);
    let fallen = state.seen.iter().find(has_fallen)?;
    let text = |at| {
        if state.ints.contains(&at) { (at, fallen[at].to_string()) } else { (at, "…".into()) }
    };
    Some(written(state, (0..fallen.len()).map(text)))
}

/// Up to two ranges of the usual sizes, unless the rules fail from the largest of those positions.
fn from_zero(state: &Sighting, is_sound: impl Fn(String) -> bool) -> Option<String> {
    let spans = Vec::from_iter(spans(state).take(2));
    if spans.is_empty() {
        return state.arguments.first().map(|_| written(state, [(0, LIST_OF_RANGES.into())]));
    }
    // An argument that play never changes is a part of the rules, such as a base, and 0 or 1 may break them.
    let has_varied = spans.iter().any(|span| span.low < span.high);
    let widened = |&Span { at, low, high }: &Span| match has_varied && low == high && low > 1 {
        true => Span { at, low: 2, high: LAST_CONSTANT },
        false => Span { at, low: 0, high: WIDTHS[spans.len() - 1] },
    };
    let corner =
        written(state, spans.iter().map(widened).map(|own| (own.at, own.high.to_string())));
    is_sound(corner).then(|| written(state, spans.iter().map(widened).map(Span::range)))
}

/// Up to two ranges, which stay as near as they can to where play has been.
fn as_played(state: &Sighting, is_whole: bool) -> Option<String> {
    // Arguments that were seen to vary come first, and flags last. Of equals, the later ones tend to
    // be what a turn changes, and so what decisions depend on.
    let mut spans = Vec::from_iter(spans(state).filter(|own| own.low < own.high || own.high > 2));
    spans.sort_by_key(|own| (own.high.abs_diff(own.low) > 1, own.low == own.high));
    spans.drain(..spans.len().saturating_sub(2));
    spans.sort_by_key(|own| own.at);
    let width = WIDTHS[spans.len().checked_sub(1)?];
    for Span { low, high, .. } in &mut spans {
        *low = if low < high { *low } else { 1 };
        *high = low.saturating_add(width).min(*high);
    }
    let mut ranges = Vec::from_iter(spans.iter().copied().map(Span::range));
    if let [first, second] = spans[..]
        && is_whole
        && let Some(range) = triangle(state, first, second)
    {
        ranges[1].1 = range;
    }
    Some(written(state, ranges))
}

/// The second range, if play keeps to one side of the diagonal, as it does with the two ends of an interval.
fn triangle(state: &Sighting, first: Span, second: Span) -> Option<String> {
    let gaps = state.seen.iter().map(|own| i128::from(own[second.at]) - i128::from(own[first.at]));
    let (least, most) = gaps.clone().min().zip(gaps.max()).filter(|(least, most)| least < most)?;
    let (name, Span { low, high, .. }) = (&state.arguments[first.at].0, second);
    match (least, most) {
        (0, _) if low < first.high => Some(format!("max({name}, {low})..={high}")),
        (1, _) if low <= first.high => Some(format!("max({name} + 1, {low})..={high}")),
        (_, 0) if high > first.low => Some(format!("{low}..=min({name}, {high})")),
        _ => None,
    }
}

fn spans(state: &Sighting) -> impl Iterator<Item = Span> {
    state.ints.iter().filter_map(|&at| {
        let values = state.seen.iter().map(|position| position[at]);
        Some(Span { at, low: values.clone().min()?, high: values.max()? })
    })
}

impl Span {
    fn range(self) -> (usize, String) {
        (self.at, format!("{}..={}", self.low, self.high))
    }
}

/// The state's first position, with other texts for some of its arguments.
fn written(state: &Sighting, others: impl IntoIterator<Item = (usize, String)>) -> String {
    let mut texts = Vec::from_iter(state.arguments.iter().map(|(_, text)| text.clone()));
    others.into_iter().for_each(|(at, text)| texts[at] = text);
    format!("{}({})", state.name, texts.join(", "))
}

fn some_position(declared: &Declaration) -> Option<Sighting> {
    let Role::State(arguments) = &declared.role else { return None };
    let text = |(name, is_int): &(String, bool)| {
        (name.clone(), if *is_int { SOME_INT.to_string() } else { SOME_LIST.into() })
    };
    Some(Sighting {
        name: declared.name.clone(),
        arguments: arguments.iter().map(text).collect(),
        ints: (0..arguments.len()).filter(|&at| arguments[at].1).collect(),
        seen: vec![vec![SOME_INT; arguments.len()]],
    })
}
