//! Lines, bars and steps over a numeric axis, for one series or several.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::{Canvas, PALETTE};
use super::charts::SCATTER_SIZE;

/// A line with more points than this has no dots.
const MOST_DOTTED: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Line,
    /// Bars from 0 for one series, and lines for several.
    Bars,
    /// Each value holds from just after the point before.
    Falling,
    /// Each value holds up to the next point.
    Rising,
}

pub struct Series {
    pub name: String,
    /// Ascending in x.
    pub points: Vec<(f64, f64)>,
}

pub struct Curves<'a> {
    pub title: &'a str,
    pub axes: [&'a str; 2],
    pub style: Style,
    pub series: &'a [Series],
}

impl Curves<'_> {
    /// `None` if there are no points.
    pub fn svg(&self) -> Option<String> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let gaps = self.series.iter().flat_map(|series| series.points.windows(2));
        let gap = gaps.map(|pair| pair[1].0 - pair[0].0).filter(|&gap| gap > 0.0).reduce(f64::min);
        let margin = if self.style == Style::Bars { 0.6 * gap.unwrap_or(1.0) } else { 0.0 };
        let x = Axis::spanning(
            self.axes[0],
            points().flat_map(|point| [point.0 - margin, point.0 + margin]),
        )?;
        let x = match points().all(|point| point.0.fract() == 0.0) {
            true => x.with_whole_ticks(),
            false => x,
        };
        let floor = (self.style != Style::Line).then_some(0.0);
        let y = Axis::spanning(self.axes[1], points().map(|point| point.1).chain(floor))?;
        let mut canvas = Canvas::new(self.title, SCATTER_SIZE, &x, &y, None);
        let (width, height) = SCATTER_SIZE;
        let pixel = |&(a, b): &(f64, f64)| (width * x.share_of(a), height * (1.0 - y.share_of(b)));
        let widest_join = pixel(&(1.5 * gap.unwrap_or(1.0), 0.0)).0 - pixel(&(0.0, 0.0)).0;
        for (index, Series { name, points }) in self.series.iter().enumerate() {
            let (colour, pixels) =
                (PALETTE[index % PALETTE.len()], thinned(points.iter().map(pixel)));
            if self.style == Style::Bars && self.series.len() == 1 {
                let bar = (pixel(&(1.4 * margin, 0.0)).0 - pixel(&(0.0, 0.0)).0).max(1.2);
                let data: String =
                    pixels.iter().map(|(x, y)| format!("M{x:.1} {height}V{y:.1}")).collect();
                canvas.path(&data, &format!(r#"stroke="{colour}" stroke-width="{bar:.1}""#));
                continue;
            }
            let segment = |(at, (x, y)): (usize, &(f64, f64))| match self.style {
                _ if at == 0 => format!("M{x:.1} {y:.1}"),
                Style::Falling => format!("V{y:.1}H{x:.1}"),
                Style::Rising => format!("H{x:.1}V{y:.1}"),
                // No total lies in a gap, so a line across it would show chances that there are not.
                Style::Bars
                    if x - pixels[at - 1].0 > widest_join && pixels.len() <= MOST_DOTTED =>
                {
                    format!("M{x:.1} {y:.1}")
                }
                _ => format!("L{x:.1} {y:.1}"),
            };
            let data: String = pixels.iter().enumerate().map(segment).collect();
            let stroke = format!(
                r#"fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round""#
            );
            canvas.path(&data, &stroke);
            if pixels.len() <= MOST_DOTTED {
                canvas.dots(pixels, 7.0, colour);
            }
            if self.series.len() > 1 {
                canvas.key(index, colour, name);
            }
        }
        Some(canvas.finish())
    }
}

/// The highest point in each column of pixels.
fn thinned(pixels: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut columns = BTreeMap::new();
    for (x, y) in pixels {
        let kept = columns.entry(x as i64).or_insert((x, y));
        *kept = if y < kept.1 { (x, y) } else { *kept };
    }
    columns.into_values().collect()
}
