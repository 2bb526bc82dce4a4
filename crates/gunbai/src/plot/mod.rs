//! Pictures of values. They are drawn as SVG, and rendered from that for PNG.

mod axis;
mod canvas;
mod charts;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use resvg::{tiny_skia, usvg};

pub use self::axis::Axis;
pub use self::charts::{Chart, Scale};

/// Twice the SVG's size keeps a PNG sharp on a dense screen.
const PNG_SCALE: f32 = 2.0;

pub struct PlotFile {
    path: PathBuf,
    is_png: bool,
}

impl PlotFile {
    /// Refuses an unknown format or folder, before any time is spent on the values.
    pub fn new(path: PathBuf) -> Result<Self> {
        let folder = path.parent().filter(|folder| *folder != "");
        ensure!(
            folder.is_none_or(|folder| folder.is_dir()),
            "cannot write {}: there is no such folder",
            path.display()
        );
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" || extension == "svg" => {
                Ok(Self { is_png: extension == "png", path })
            }
            _ => bail!("--plot writes a .png or .svg file, and {} is neither", path.display()),
        }
    }

    pub fn write(&self, svg: &str) -> Result<()> {
        let bytes = if self.is_png { png(svg)? } else { svg.into() };
        std::fs::write(&self.path, bytes)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn png(svg: &str) -> Result<Vec<u8>> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(notosans::REGULAR_TTF.to_vec());
    // The built-in font has no Japanese.
    if !svg.is_ascii() {
        fonts.load_system_fonts();
    }
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let size = tree.size().to_int_size().scale_by(PNG_SCALE).context("the picture is empty")?;
    let mut pixels =
        tiny_skia::Pixmap::new(size.width(), size.height()).context("the picture is empty")?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE),
        &mut pixels.as_mut(),
    );
    Ok(pixels.encode_png()?)
}
