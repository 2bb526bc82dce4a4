//! The scatter and the heat map. Their size is bounded, however many values there are.

use super::axis::Axis;
use super::canvas::{Canvas, INK};

const LOSING: &str = "#e0301a";
const POINT: &str = "#31588e";
pub const SCATTER_SIZE: (f64, f64) = (840.0, 440.0);
const MAP_PIXELS: u64 = 640;
/// Beyond this many along an axis, cells are merged.
const MOST_BINS: u64 = 320;
const SHADES: usize = 48;
/// Points of viridis (van der Walt and Smith), whose order survives colour blindness and grey.
const RAMP: [[f64; 3]; 5] =
    [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];

/// What the levels mean. Level 0 is a losing position, unless the values are measured.
pub enum Scale {
    Grundy {
        largest: u32,
    },
    Named(&'static [&'static str]),
    /// A level is an offset along this.
    Measured(Axis),
}

pub struct Chart<'a> {
    pub title: String,
    pub scale: Scale,
    /// How many cells there are.
    pub count: usize,
    /// Of each cell. One without a level is left blank.
    pub level: &'a dyn Fn(usize) -> Option<u32>,
}

impl Chart<'_> {
    /// `place` gives a cell's offset along the axis.
    pub fn scatter(&self, x: &Axis, place: &dyn Fn(usize) -> u64) -> String {
        let y = self.value_axis();
        let labels = if let Scale::Named(labels) = self.scale { Some(labels) } else { None };
        let mut canvas = Canvas::new(&self.title, SCATTER_SIZE, x, &y, labels);
        let (width, height) = SCATTER_SIZE;
        let pixel = |offset: u64, size: u64, pixels: f64| {
            ((offset as f64 + 0.5) * pixels / size as f64 + 0.5) as usize
        };
        // For each pixel, whether it has a point that is not losing, and one that is.
        let rows = height as usize + 1;
        let mut marks = vec![[false; 2]; (width as usize + 1) * rows];
        for cell in 0..self.count {
            let Some(level) = (self.level)(cell) else { continue };
            let at = pixel(place(cell), x.size, width) * rows + pixel(level.into(), y.size, height);
            marks[at][usize::from(self.is_losing(level))] = true;
        }
        let diameter = (90.0 / (x.size as f64).sqrt()).clamp(1.6, 8.0);
        let series =
            [(POINT, diameter, "not losing"), (LOSING, diameter.max(3.5), "losing position")];
        for (row, (colour, diameter, label)) in series.into_iter().enumerate() {
            let points = (0..marks.len()).filter(|&at| marks[at][row]);
            canvas.dots(
                points.map(|at| ((at / rows) as f64, height - (at % rows) as f64)),
                diameter,
                colour,
            );
            if self.is_losing(0) {
                canvas.key(row, colour, label);
            }
        }
        canvas.finish()
    }

    pub fn heat_map(&self, x: &Axis, y: &Axis, place: &dyn Fn(usize) -> (u64, u64)) -> String {
        let (columns, rows) = (x.size.min(MOST_BINS), y.size.min(MOST_BINS));
        // Whole pixels, and square cells unless the shorter side would be a sliver.
        let square = (MAP_PIXELS / columns.max(rows)).min(40);
        let (cell_width, cell_height) =
            (square.max(240 / columns) as f64, square.max(240 / rows) as f64);
        let size = (cell_width * columns as f64, cell_height * rows as f64);
        let mut canvas = Canvas::new(&self.title, size, x, y, None);

        // Each bin's sum of levels, its count of cells, and whether any is losing.
        let mut bins = vec![(0u64, 0u64, false); (columns * rows) as usize];
        let binned = |offset: u64, bins: u64, size: u64| {
            (u128::from(offset) * u128::from(bins) / u128::from(size)) as u64
        };
        for cell in 0..self.count {
            let Some(level) = (self.level)(cell) else { continue };
            let (column, row) = place(cell);
            let bin = &mut bins
                [(binned(row, rows, y.size) * columns + binned(column, columns, x.size)) as usize];
            let (is_losing, level) = (bin.2 || self.is_losing(level), u64::from(level));
            *bin = match self.scale {
                // The mean of a win and a loss is no draw.
                Scale::Named(_) if bin.1 > 0 => (bin.0.min(level), 1, is_losing),
                _ => (bin.0 + level, bin.1 + 1, is_losing),
            };
        }
        let corner = |bin: usize| {
            (
                cell_width * (bin as u64 % columns) as f64,
                size.1 - cell_height * (bin as u64 / columns + 1) as f64,
            )
        };
        let centre =
            |bin: usize| (corner(bin).0 + cell_width / 2.0, corner(bin).1 + cell_height / 2.0);
        let fraction =
            |bin: usize| bins[bin].0 as f64 / bins[bin].1 as f64 / f64::from(self.largest());

        let mut shades = vec![String::new(); SHADES + 1];
        for bin in (0..bins.len()).filter(|&bin| bins[bin].1 > 0) {
            let (left, top) = corner(bin);
            shades[(fraction(bin) * SHADES as f64).round() as usize] +=
                &format!("M{left} {top}h{cell_width}v{cell_height}h-{cell_width}z");
        }
        for (shade, cells) in shades.iter().enumerate() {
            canvas.path(cells, &fill(shade as f64 / SHADES as f64));
        }
        let losing = || (0..bins.len()).filter(|&bin| bins[bin].2).map(centre);
        let diameter = (0.62 * cell_width.min(cell_height)).max(if losing().count() > 3000 {
            1.2
        } else {
            3.0
        });
        canvas.dots(losing(), diameter * 1.25, "#fff");
        canvas.dots(losing(), diameter, LOSING);
        if cell_width.min(cell_height) >= 22.0
            && matches!(self.scale, Scale::Grundy { largest: ..1000 })
        {
            for bin in (0..bins.len()).filter(|&bin| bins[bin].1 > 0 && !bins[bin].2) {
                let attributes = format!(
                    r#"text-anchor="middle" font-size="11" fill="{}""#,
                    if fraction(bin) < 0.6 { "#fff" } else { INK }
                );
                canvas.text(centre(bin).0, centre(bin).1, &attributes, &bins[bin].0.to_string());
            }
        }
        self.colour_legend(&mut canvas);
        canvas.finish()
    }

    fn is_losing(&self, level: u32) -> bool {
        level == 0 && !matches!(self.scale, Scale::Measured(_))
    }

    fn largest(&self) -> u32 {
        match &self.scale {
            Scale::Grundy { largest } => (*largest).max(1),
            Scale::Named(labels) => labels.len() as u32 - 1,
            Scale::Measured(axis) => axis.size as u32 - 1,
        }
    }

    fn value_axis(&self) -> Axis {
        let size = u64::from(self.largest()) + 1;
        match &self.scale {
            Scale::Grundy { .. } => Axis::whole("Grundy value", 0, size),
            Scale::Named(_) => Axis::whole("The player to move", 0, size),
            Scale::Measured(axis) => axis.clone(),
        }
    }

    fn colour_legend(&self, canvas: &mut Canvas) {
        const BAR_TOP: f64 = 62.0;
        const STRIP: f64 = 3.0;
        if self.is_losing(0) {
            canvas.key(0, LOSING, "losing position");
        }
        let (left, largest, axis) = (canvas.width + 22.0, self.largest(), self.value_axis());
        let labels = match self.scale {
            Scale::Grundy { .. } => vec![axis.label(0), axis.label(largest.into())],
            Scale::Named(labels) => labels.iter().map(|&label| label.into()).collect(),
            Scale::Measured(_) => {
                [0, largest / 2, largest].map(|level| axis.label(level.into())).into()
            }
        };
        canvas.text(left, BAR_TOP - 18.0, "", &axis.name);
        let steps = (largest as usize).min(SHADES) as f64;
        for strip in 0..=SHADES {
            let step = (strip as f64 / (SHADES + 1) as f64 * (steps + 1.0)).floor();
            let top = BAR_TOP + STRIP * (SHADES - strip) as f64;
            canvas.path(&format!("M{left} {top}h18v{STRIP}h-18z"), &fill(step / steps));
        }
        for (index, label) in labels.iter().rev().enumerate() {
            let down = index as f64 / (labels.len() - 1) as f64;
            canvas.text(
                left + 26.0,
                BAR_TOP + 7.0 + down * (STRIP * SHADES as f64 - 11.0),
                "",
                label,
            );
        }
    }
}

/// The attributes of a cell that is this far up the ramp.
fn fill(fraction: f64) -> String {
    let along = fraction * (RAMP.len() - 1) as f64;
    let below = (along as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|at| {
        (RAMP[below][at] + (RAMP[below + 1][at] - RAMP[below][at]) * (along - below as f64)) as u8
    });
    format!(r##"fill="#{red:02x}{green:02x}{blue:02x}" shape-rendering="crispEdges""##)
}
