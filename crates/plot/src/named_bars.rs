//! Bars that lie on their side, so that each has room for its name.

use crate::axis::Axis;
use crate::canvas::{Canvas, PALETTE, shortened};

const WIDTH: f64 = 560.0;
const BAR: f64 = 18.0;
const GAP: f64 = 14.0;
/// The axis goes so much past the longest bar, for its figure.
const ROOM: f64 = 1.12;
const LONGEST_NAME: usize = 36;

pub struct NamedBars<'a> {
    pub title: &'a str,
    pub axes: [&'a str; 2],
    pub series: &'a [&'a str],
    /// From the top down: a name, and a percentage for each series.
    pub rows: &'a [(String, Vec<f64>)],
}

impl NamedBars<'_> {
    /// `None` if there are no rows.
    pub fn svg(&self) -> Option<String> {
        let longest =
            self.rows.iter().flat_map(|(_, values)| values.iter().copied()).reduce(f64::max)?;
        let x = Axis::spanning(self.axes[0], [0.0, ROOM * longest].into_iter())?;
        let names = self.rows.iter().rev().map(|(name, _)| shortened(name, LONGEST_NAME));
        let (y, pitch) =
            (Axis::of_texts(self.axes[1], names.collect()), GAP + BAR * self.series.len() as f64);
        let mut canvas =
            Canvas::new(self.title, (WIDTH, pitch * self.rows.len() as f64), &x, &y, None);
        for (series, name) in self.series.iter().enumerate() {
            for (row, (_, values)) in self.rows.iter().enumerate() {
                let (value, colour) = (values[series], PALETTE[series]);
                let (length, at) = (
                    WIDTH * x.share_of(value),
                    pitch * row as f64 + GAP / 2.0 + BAR * (series as f64 + 0.5),
                );
                let figure = if 0.0 < value && value < 0.005 {
                    "<0.01".into()
                } else {
                    format!("{value:.2}")
                };
                canvas.path(
                    &format!("M0 {at:.1}H{length:.1}"),
                    &format!(r#"stroke="{colour}" stroke-width="{}""#, BAR - 2.0),
                );
                // Its white edge hides the grid's line.
                canvas.text(
                    length + 6.0,
                    at,
                    r##"stroke="#fff" stroke-width="4" paint-order="stroke""##,
                    &figure,
                );
            }
            if self.series.len() > 1 {
                canvas.key(series, PALETTE[series], name);
            }
        }
        Some(canvas.finish())
    }
}
