//! Pictures of the answers that `gunbai-ask` gives. They are drawn as SVG, and rendered from that for
//! PNG.
//!
//! ```
//! use gunbai_ask::{Budget, Game, Source, Tabulate};
//! use gunbai_plot::Plot;
//!
//! let budget = Budget::default();
//! let wythoff = Game::new(&Source::built_in("wythoff").unwrap(), &budget)?;
//! let table = wythoff.ask(&Tabulate::new("heaps(0..30, 0..30)"), None, &budget)?;
//! assert!(Plot::of_table(&table)?.svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod answers;
mod axis;
mod canvas;
mod charts;
mod curves;
mod decisions;
mod distributions;
mod named_bars;

use resvg::{tiny_skia, usvg};

pub use crate::distributions::{Curve, Look};

/// Twice the SVG's size keeps a PNG sharp on a dense screen.
const PNG_SCALE: f32 = 2.0;

/// A picture. Its size is bounded, however many values it shows.
#[derive(Clone, Debug)]
pub struct Plot {
    svg: String,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The table has no cell.
    #[error("the ranges are empty, so there is nothing to plot")]
    Empty,
    /// The table has only residues or infinities.
    #[error("a plot draws finite numbers, not residues, and this table has none")]
    NoNumbers,
    /// The table has this many ranges.
    #[error("a plot draws one range or two, and this table has {0}")]
    Ranges(usize),
    /// There are this many distributions.
    #[error("a plot draws at most 12 distributions, and there are {0}")]
    Distributions(usize),
    /// A running total was asked of outcomes that are not all numbers.
    #[error(
        "these outcomes are not numbers, so they have no order for \"at least\" or \"at most\""
    )]
    Unordered,
    /// The PNG could not be made, for this reason.
    #[error("cannot render the picture: {0}")]
    Render(String),
}

impl Plot {
    /// The text of an SVG file.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The bytes of a PNG file. Text that is not Latin needs a font on the system.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        render(&self.svg).map_err(|error| Error::Render(error.to_string()))
    }
}

fn render(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(notosans::REGULAR_TTF.to_vec());
    // The built-in font has no Japanese.
    if !svg.is_ascii() {
        fonts.load_system_fonts();
    }
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let size = tree.size().to_int_size().scale_by(PNG_SCALE).ok_or("the picture is empty")?;
    let mut pixels =
        tiny_skia::Pixmap::new(size.width(), size.height()).ok_or("the picture is empty")?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE),
        &mut pixels.as_mut(),
    );
    Ok(pixels.encode_png()?)
}
