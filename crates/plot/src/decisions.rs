//! A strategy as a chart, with a colour and a name in each cell.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::{Canvas, INK};

/// Paul Tol's light colours, on which dark text can be read. The last is for all the rarest decisions.
const COLOURS: [&str; 9] = [
    "#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#aaaa00",
    "#dddddd",
];
const SIDE_PIXELS: f64 = 720.0;
const TIE_DIAMETER: f64 = 5.0;
/// About the width of a letter.
const CHARACTER: f64 = 6.6;

/// One position of the chart.
#[derive(Clone, Copy)]
pub struct Cell {
    /// Its offsets along the axes.
    pub column: u64,
    pub row: u64,
    /// An index into the names.
    pub name: usize,
    /// Whether another decision is as good. A dot in its corner says so.
    pub is_tied: bool,
}

pub fn chart(
    title: &str,
    [x, y]: [&Axis; 2],
    names: &[&str],
    cells: impl Iterator<Item = Cell>,
) -> String {
    let text_width =
        CHARACTER * names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as f64;
    let fitted = |axis: &Axis, wanted: f64| (SIDE_PIXELS / axis.size as f64).min(wanted);
    let (width, height) =
        (fitted(x, (text_width + 14.0).max(x.label_width() + 25.0)), fitted(y, 32.0));
    let size = (width * x.size as f64, height * y.size as f64);
    let mut canvas = Canvas::new(title, size, x, y, None);
    // Where cells are smaller than a pixel, the last one there shows.
    let corner = |column: u64, row: u64| {
        ((width * column as f64) as u32, (size.1 - height * (row + 1) as f64) as u32)
    };
    let shown: BTreeMap<_, _> = cells.map(|cell| (corner(cell.column, cell.row), cell)).collect();
    let gap = if width.min(height) >= 12.0 { 1.0 } else { 0.0 };
    let (across, down) = (width.ceil() - gap, height.ceil() - gap);
    for (index, colour) in COLOURS.into_iter().enumerate() {
        let own = shown.iter().filter(|(_, cell)| cell.name.min(COLOURS.len() - 1) == index);
        let data: String = own
            .map(|((left, top), _)| format!("M{left} {top}h{across}v{down}h-{across}z"))
            .collect();
        canvas.path(&data, &format!(r#"fill="{colour}" shape-rendering="crispEdges""#));
        let is_rest = index + 1 == COLOURS.len() && names.len() > COLOURS.len();
        names
            .get(index)
            .inspect(|name| canvas.key(index, colour, if is_rest { "others" } else { name }));
    }
    if shown.values().any(|cell| cell.is_tied) {
        let diameter = (width.min(height) / 2.0).clamp(1.0, TIE_DIAMETER);
        let dot = |(&(left, top), _): (&(u32, u32), _)| {
            (f64::from(left) + across - diameter, f64::from(top) + diameter)
        };
        canvas.dots(shown.iter().filter(|(_, cell)| cell.is_tied).map(dot), diameter, INK);
        canvas.key(names.len().min(COLOURS.len()), INK, "a tie");
    }
    if width >= text_width + 4.0 && height >= 14.0 {
        let style = format!(r#"text-anchor="middle" font-size="12" fill="{INK}""#);
        for (&(left, top), cell) in &shown {
            canvas.text(
                f64::from(left) + width / 2.0,
                f64::from(top) + height / 2.0,
                &style,
                names[cell.name],
            );
        }
    }
    canvas.finish()
}
