//! Dice as players write them, such as `3d6`, `4d6kh3` or `1d6!`.

/// The forms, for a word that is none of them.
pub const FORMS: &str = "dice are written as in `3d6`, `4d6kh3`, `2d20kl1`, `4d6dl1`, `1d6!` or `4d6!kh3`; \
                         with variables, as in `repeat(n, die(sides))`, `highest(3, n, 1d6)` or `die(sides)!`; \
                         a 1 is rolled again in `faces(if r == 1 { 1d6 } else { r } for r in 1d6)`";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub count: i64,
    /// `None` for Fate's die, which shows -1, 0 or 1.
    pub sides: Option<i64>,
    pub explodes: bool,
    /// How many are kept, and whether those are the highest.
    pub keep: Option<(i64, bool)>,
}

impl Notation {
    /// Whether a word starts as dice do, and so is meant as dice.
    pub fn is_meant(word: &str) -> bool {
        word.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['d', 'D'])
    }

    /// It reads the usual slips too: a missing 1, capitals, `k` for `kh`, and `d` for `dl`.
    pub fn parse(word: &str) -> Result<Self, String> {
        let unknown = || format!("`{word}` is not a way to write dice");
        let lower = word.to_ascii_lowercase();
        let (count, rest) = lower.split_once('d').ok_or_else(unknown)?;
        let number = |digits: &str| match digits {
            "" => Ok(1),
            _ => digits.parse::<i64>().map_err(|_| unknown()),
        };
        let (sides, rest) = match rest.split_at_checked(1) {
            Some(("f", rest)) => (None, rest),
            Some(("%", rest)) => (Some(100), rest),
            _ => {
                let (digits, rest) =
                    rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
                (Some(digits.parse().map_err(|_| unknown())?), rest)
            }
        };
        let (count, (explodes, rest)) =
            (number(count)?, rest.strip_prefix('!').map_or((false, rest), |rest| (true, rest)));
        let (verb, digits) =
            rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let chosen = number(digits)?;
        let keep = match verb {
            "" if digits.is_empty() => None,
            "kh" | "k" => Some((chosen, true)),
            "kl" => Some((chosen, false)),
            "dl" | "d" => Some((count - chosen, true)),
            "dh" => Some((count - chosen, false)),
            _ => return Err(unknown()),
        };
        match sides {
            _ if keep.is_some() && chosen > count => {
                Err(format!("`{word}` picks {chosen} dice out of {count}"))
            }
            Some(0) => Err("a die needs a side".into()),
            None | Some(1) if explodes => Err(format!("the dice of `{word}` cannot explode")),
            _ => Ok(Self { count, sides, explodes, keep }),
        }
    }
}
