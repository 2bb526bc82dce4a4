/// About the width of a digit.
const CHARACTER: f64 = 7.6;
/// Measured values are placed in between a tenth of this many steps and this many.
const MOST_STEPS: f64 = 1e5;

/// Consecutive multiples of a power of ten, each with an equal share of the axis.
#[derive(Clone)]
pub struct Axis {
    pub name: String,
    first: i64,
    pub size: u64,
    exponent: i32,
    /// The least distance between ticks, in offsets.
    least_step: f64,
    /// What stands at each offset, in place of its number.
    texts: Option<Vec<String>>,
}

impl Axis {
    pub fn whole(name: &str, first: i64, size: u64) -> Self {
        Self { name: name.into(), first, size, exponent: 0, least_step: 1.0, texts: None }
    }

    pub fn of_texts(name: &str, texts: Vec<String>) -> Self {
        let size = texts.len() as u64;
        Self { texts: Some(texts), ..Self::whole(name, 0, size) }
    }

    /// From a round number below all of `values` to one above. `None` if there are no values.
    pub fn spanning(name: &str, values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (low, high) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
        // Values that hardly differ must still fit the integers.
        let half_span = (high / 2.0 - low / 2.0).max(1e-9 * low.abs().max(high.abs()));
        let half_span = if half_span > 1e-300 { half_span } else { 0.5 };
        let exponent = (half_span / MOST_STEPS * 2.0).log10().ceil() as i32;
        let (unit, round) = (10f64.powi(exponent), MOST_STEPS / 100.0);
        let (first, last) =
            ((low / unit / round).floor() * round, (high / unit / round).ceil() * round);
        Some(Self {
            name: name.into(),
            first: first as i64,
            size: (last - first).max(round) as u64 + 1,
            exponent,
            least_step: 1.0,
            texts: None,
        })
    }

    pub fn with_whole_ticks(self) -> Self {
        Self { least_step: 10f64.powi(-self.exponent).round(), ..self }
    }

    pub fn offset_of(&self, value: f64) -> u32 {
        ((value / 10f64.powi(self.exponent) - self.first as f64).round() as u32)
            .min(self.size as u32 - 1)
    }

    /// How far along a number lies, from 0 to 1.
    pub fn share_of(&self, value: f64) -> f64 {
        (value / 10f64.powi(self.exponent) - self.first as f64 + 0.5) / self.size as f64
    }

    pub fn label(&self, offset: u64) -> String {
        if let Some(texts) = &self.texts {
            return texts[offset as usize].clone();
        }
        let multiple = i128::from(self.first) + i128::from(offset);
        let number = || format!("{multiple}e{}", self.exponent).parse::<f64>().unwrap_or(f64::NAN);
        match self.exponent {
            0 => multiple.to_string(),
            -10..=4 => number().to_string(),
            _ => format!("{:e}", number()),
        }
    }

    /// Round values, as offsets with their labels, that have at least `room` pixels each.
    pub fn ticks(&self, pixels: f64, room: f64) -> Vec<(u64, String)> {
        let least = (self.size as f64 * room / pixels).max(self.least_step);
        let mut steps = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
        let step = steps.find(|&step| step as f64 >= least).expect("no axis is longer than 2^64");
        let offsets = (0..).map(|index| (-i128::from(self.first)).rem_euclid(step) + index * step);
        offsets
            .take_while(|&offset| offset < self.size.into())
            .map(|offset| (offset as u64, self.label(offset as u64)))
            .collect()
    }

    pub fn label_width(&self) -> f64 {
        let labels = self.ticks(20.0, 1.0).into_iter().map(|(_, label)| label.len());
        let labels = labels.chain(self.texts.iter().flatten().map(String::len));
        CHARACTER * labels.max().unwrap_or(1) as f64
    }
}
