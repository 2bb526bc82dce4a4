//! From a file and its settings to the checked form, and from a question to a function over that.

use gunbai_game::Budget;

use crate::analysis::only_gains;
use crate::check::{self, Asked, Layout, Types};
use crate::cut::cut;
use crate::ir::{Function, Module};
use crate::lone_dice;
use crate::size::check_size;
use crate::source::{Checked, Diagnostic, Sources, Span};
use crate::syntax;
use crate::syntax::tree::{Item, Leaf, Name};

const MAX_TEXT_BYTES: usize = 1 << 20;

/// What is asked about.
#[derive(Clone, Copy, Debug)]
pub enum Question<'a> {
    /// The file's `start`.
    Start,
    /// A position or a sum, such as `heap(3) + heap(n)`.
    Position(&'a str),
    /// A position with ranges in it, such as `pile(0..=5, 0..n)`, and perhaps a formula in their names.
    Ranges(&'a str, Option<&'a str>),
    /// The same with no formula, after ranges of their own names, such as `n=1..=100`.
    Over(&'a str, &'a [String]),
}

/// A question's checked form.
pub struct Functions {
    /// It offers the position, or the two corners of a table. Ranges that are no box have none.
    pub whole: Option<Function>,
    /// For ranges, it answers each [`Selector`](check::Selector).
    pub each: Option<Function>,
    pub layout: Layout,
    /// The positions, with each range's name in its place.
    pub pattern: String,
}

/// The text of a game, with values for some of its params.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// What messages call the text.
    pub name: &'a str,
    /// The rules.
    pub text: &'a str,
    /// Each is a param's name, and an expression for its value.
    pub settings: &'a [(&'a str, &'a str)],
    /// What messages call a setting.
    pub settings_name: &'a str,
    /// The params that each case sets without compiling again.
    pub dials: &'a [Dial],
    /// Whether the text is only a die or a pool, for a game that rolls it once.
    pub is_dice: bool,
}

impl<'a> Source<'a> {
    /// With the params that the text gives.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, settings: &[], settings_name: "param", dials: &[], is_dice: false }
    }
}

/// A param that follows from an int, which each case of the input gives.
pub struct Dial {
    /// The name of the int.
    pub name: String,
    /// The name of the param.
    pub param: String,
    /// An expression for the param, in the int.
    pub value: String,
    /// What the user wrote to ask for it.
    pub typed: String,
}

pub struct File {
    pub module: Module,
    /// Whether the turn never passes, and no score is negative.
    pub only_gains: bool,
    /// If the source is only dice: their text.
    pub dice: Option<String>,
    pub items: Vec<Item>,
    types: Types,
    /// Where a missing line would go.
    end: Span,
}

impl Functions {
    pub fn all(&self) -> impl Iterator<Item = &Function> + Clone {
        self.whole.iter().chain(&self.each)
    }
}

impl File {
    pub fn check(sources: &mut Sources, source: Source, budget: &Budget) -> Checked<Self> {
        let span = add(sources, source.name, source.text, None)?;
        let mut items = match source.is_dice {
            true => lone_dice::declarations(sources, source, span)?,
            false => syntax::file(sources, span)?,
        };
        for &setting in source.settings {
            apply(sources, &mut items, source.settings_name, setting, None)?;
        }
        for Dial { param, value, typed, .. } in source.dials {
            apply(sources, &mut items, source.settings_name, (param, value), Some(typed))?;
        }
        let dial = |(Dial { name, .. }, dial): (&Dial, usize)| {
            let name = Name { text: name.clone(), span: Span { end: span.start, ..span } };
            Item::Input { name, sizes: Vec::new(), leaf: Leaf::Dial(dial), earlier_columns: 0 }
        };
        items.splice(..0, source.dials.iter().zip(0..).map(dial));
        if source.is_dice {
            lone_dice::add_state(&mut items, span, budget)
                .map_err(|error| lone_dice::with_way_to_set(error, sources, source))?;
        }
        let (mut module, start, types) = check::module(&items, budget)?;
        module.functions().try_for_each(check_size)?;
        let only_gains = module.states.iter().all(only_gains);
        cut(&mut module, start.as_ref(), sources, budget)?;
        module.states.iter().try_for_each(check_size)?;
        let dice = source.is_dice.then(|| sources.text(span).trim().into());
        let end = span.start + sources.text(span).trim_end().len() as u32;
        Ok(Self { module, only_gains, dice, items, types, end: Span { start: end, end } })
    }

    pub fn question(&self, sources: &mut Sources, question: Question) -> Checked<Functions> {
        let Self { items, types, .. } = self;
        let (formula, over) = match question {
            Question::Ranges(_, formula) => (formula, &[][..]),
            Question::Over(_, over) => (None, over),
            Question::Start | Question::Position(_) => (None, &[][..]),
        };
        let mut named = Vec::new();
        for text in over {
            let span = add(sources, "RANGE", text, None)?;
            named.push(syntax::named_range(sources, span)?);
        }
        let mut parse = |name, text| {
            let span = add(sources, name, text, None)?;
            Checked::Ok((syntax::expression(sources, span)?, span))
        };
        let (each, layout, pattern) = Default::default();
        let mut functions = Functions { whole: None, each, layout, pattern };
        let whole = |asked: Asked| check::question(items, types, &asked);
        match question {
            Question::Start => functions.whole = Some(whole(Asked::Position(self.start()?))?),
            Question::Position(text) => {
                functions.whole = Some(whole(Asked::Position(&parse("POSITION", text)?.0))?);
            }
            Question::Ranges(text, _) | Question::Over(text, _) => {
                let (positions, span) = parse("POSITION", text)?;
                let formula = formula.map(|text| parse("FORMULA", text)).transpose()?;
                let formula = formula.as_ref().map(|(formula, _)| formula);
                let (each, layout) = check::ranges(items, types, (&named, &positions), formula)?;
                let mut pattern = sources.text(span).to_owned();
                for range in layout.ranges[named.len()..].iter().rev() {
                    let [start, end] =
                        [range.span.start, range.span.end].map(|at| (at - span.start) as usize);
                    pattern.replace_range(start..end, &range.name);
                }
                let whole = whole(Asked::Table(&positions)).ok().filter(|_| named.is_empty());
                functions = Functions { whole, each: Some(each), layout, pattern };
            }
        }
        functions.all().try_for_each(check_size)?;
        Ok(functions)
    }

    fn start(&self) -> Checked<&syntax::tree::Expr> {
        let mut items = self.items.iter();
        let start =
            items.find_map(|item| if let Item::Start(start) = item { Some(start) } else { None });
        start.ok_or_else(|| {
            Diagnostic::at(self.end, "the file has no `start`, and no position was given")
                .hint("add a line such as `start heap(10)`, or name a position after the game")
        })
    }
}

fn add(sources: &mut Sources, name: &str, text: &str, typed: Option<&str>) -> Checked<Span> {
    if text.len() > MAX_TEXT_BYTES {
        let error = Diagnostic::at(sources.add(name, "", None), "this is over the limit of 1 MiB");
        return Err(error.hint("large data can be read with `input`"));
    }
    Ok(sources.add(name, text, typed))
}

/// Replaces a param's value before anything has a type.
fn apply(
    sources: &mut Sources,
    items: &mut [Item],
    origin: &str,
    (param, text): (&str, &str),
    typed: Option<&str>,
) -> Checked<()> {
    let setting = add(sources, origin, &format!("{param}={text}"), typed)?;
    let name_length = sources.text(setting).find('=').unwrap_or(0) as u32;
    let name_span = Span { end: setting.start + name_length, ..setting };
    let wanted = syntax::name(sources, name_span)?.text;
    let mut known = Vec::new();
    for item in items {
        if let Item::Value { name, is_param: true, value, .. } = item {
            if name.text == wanted {
                let parsed =
                    syntax::expression(sources, Span { start: name_span.end + 1, ..setting });
                *value = parsed.map_err(|error| match sources.text(error.span) {
                    ".." | "..=" => error.hint("a param has one value; a table can sweep several"),
                    _ => error,
                })?;
                return Ok(());
            }
            known.push(&*name.text);
        }
    }
    let listed = if known.is_empty() {
        "it has no params".into()
    } else {
        format!("its params are: {}", known.join(", "))
    };
    let error = Diagnostic::at(name_span, format!("the game has no param `{wanted}`")).hint(listed);
    Err(error.suggest(&wanted, known))
}
