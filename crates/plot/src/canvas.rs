//! An SVG with a title, a plotting area and labelled axes.

use std::fmt::Write;

use super::axis::Axis;

pub const INK: &str = "#231a17";
const TOP: f64 = 56.0;
const BOTTOM: f64 = 60.0;
const LEGEND_WIDTH: f64 = 190.0;
const LONGEST_KEY: usize = 22;
/// Paul Tol's bright and light colours, which the colour-blind can tell apart.
pub const PALETTE: [&str; 12] = [
    "#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377", "#ee8866", "#44bb99",
    "#99ddff", "#ffaabb", "#aaaa00", "#bbbbbb",
];

/// Coordinates are pixels from the top left corner of the plotting area.
pub struct Canvas {
    svg: String,
    pub width: f64,
    pub height: f64,
}

impl Canvas {
    /// `y_labels` replaces the numbers of the vertical axis.
    pub fn new(
        title: &str,
        (width, height): (f64, f64),
        x: &Axis,
        y: &Axis,
        y_labels: Option<&[&str]>,
    ) -> Self {
        let left = 48.0 + y.label_width().max(if y_labels.is_some() { 36.0 } else { 0.0 });
        let right = (width + LEGEND_WIDTH).max(10.0 * title.chars().count() as f64).min(2000.0);
        let (whole_width, whole_height) = (left + right, TOP + height + BOTTOM);
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{whole_width:.0}" height="{whole_height:.0}" viewBox="0 0 {whole_width:.0} {whole_height:.0}" font-family="'Noto Sans', sans-serif" font-size="13" fill="{INK}">
<title>{}</title>
<rect width="100%" height="100%" fill="#fff"/>
<g transform="translate({left:.0} {TOP})">
"##,
            escaped(title)
        );
        let mut canvas = Self { svg, width, height };
        canvas.text(0.0, -28.0, r#"font-size="18""#, title);
        for (offset, label) in x.ticks(width, x.label_width() + 24.0) {
            let at = (offset as f64 + 0.5) * width / x.size as f64;
            canvas.path(&format!("M{at:.1} {height}v5"), &format!(r#"stroke="{INK}""#));
            canvas.text(at, height + 16.0, r#"text-anchor="middle""#, &label);
        }
        for (offset, label) in y.ticks(height, 30.0) {
            let at = height - (offset as f64 + 0.5) * height / y.size as f64;
            canvas.path(&format!("M0 {at:.1}h{width}"), r##"stroke="#e8e4dc""##);
            canvas.path(&format!("M0 {at:.1}h-5"), &format!(r#"stroke="{INK}""#));
            canvas.text(
                -9.0,
                at,
                r#"text-anchor="end""#,
                y_labels.map_or(&label, |labels| labels[offset as usize]),
            );
        }
        canvas.text(width / 2.0, height + 42.0, r#"text-anchor="middle" font-size="15""#, &x.name);
        canvas.text(
            -height / 2.0,
            20.0 - left,
            r#"text-anchor="middle" font-size="15" transform="rotate(-90)""#,
            &y.name,
        );
        canvas
    }

    /// Centred on `y`.
    pub fn text(&mut self, x: f64, y: f64, attributes: &str, text: &str) {
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" dy="0.35em" {attributes}>{}</text>"#,
            escaped(text)
        ));
    }

    pub fn path(&mut self, data: &str, attributes: &str) {
        if !data.is_empty() {
            self.add(format_args!(r#"<path d="{data}" {attributes}/>"#));
        }
    }

    pub fn dots(
        &mut self,
        centres: impl IntoIterator<Item = (f64, f64)>,
        diameter: f64,
        colour: &str,
    ) {
        let data: String =
            centres.into_iter().map(|(x, y)| format!("M{x:.1} {y:.1}h.01")).collect();
        self.path(
            &data,
            &format!(r#"stroke="{colour}" stroke-width="{diameter:.1}" stroke-linecap="round""#),
        );
    }

    /// An entry of the legend, beside the plotting area.
    pub fn key(&mut self, row: usize, colour: &str, label: &str) {
        let y = 10.0 + 24.0 * row as f64;
        self.dots([(self.width + 27.0, y)], 9.0, colour);
        self.text(self.width + 39.0, y, "", &shortened(label, LONGEST_KEY));
    }

    pub fn finish(mut self) -> String {
        self.path(
            &format!("M0 0v{}h{}", self.height, self.width),
            &format!(r#"fill="none" stroke="{INK}""#),
        );
        self.svg + "</g>\n</svg>\n"
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        writeln!(self.svg, "{element}").expect("writing to a string cannot fail");
    }
}

/// With at most so many characters.
pub fn shortened(text: &str, most: usize) -> String {
    let is_long = text.chars().count() > most;
    text.chars().take(most - usize::from(is_long)).chain(is_long.then_some('…')).collect()
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unwritable, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
