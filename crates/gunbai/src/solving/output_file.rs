//! Files that are written after the work, and so are tried before it.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gunbai_plot::Plot;

pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Refuses a place that cannot be written, or that is one of `others`. Each file comes with what
    /// it holds. Nothing is changed yet.
    pub fn new(what: &str, path: &Path, others: &[(&str, &Path)]) -> Result<Self> {
        let cannot = || format!("cannot write {}", path.display());
        let folder = path.parent().filter(|folder| *folder != "");
        ensure!(folder.is_none_or(Path::is_dir), "{}: there is no such folder", cannot());
        let (exists, is_device) = (path.exists(), !path.is_file() && !path.is_dir());
        // Opening a pipe for a trial would end what its reader gets.
        if exists && is_device {
            return Ok(Self(path.into()));
        }
        OpenOptions::new().append(true).create(true).open(path).with_context(cannot)?;
        // Only a file that exists shows whether two spellings, or two links, are one.
        let is_same =
            |other: &Path| other.is_file() && same_file::is_same_file(path, other).unwrap_or(false);
        let overwritten = others.iter().find(|(_, other)| is_same(other));
        if !exists {
            fs::canonicalize(path).and_then(fs::remove_file).with_context(cannot)?;
        }
        match overwritten {
            Some((other, _)) => bail!("the {what} would overwrite the {other}"),
            None => Ok(Self(path.into())),
        }
    }

    pub fn write(&self, write: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
        File::create(&self.0)
            .and_then(write)
            .with_context(|| format!("cannot write {}", self.0.display()))
    }
}

pub struct PlotFile {
    file: OutputFile,
    is_png: bool,
}

impl PlotFile {
    pub fn new(path: &Path, others: &[(&str, &Path)]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            extension == "png" || extension == "svg",
            "--plot writes a .png or .svg file, and {} is neither",
            path.display()
        );
        Ok(Self { file: OutputFile::new("plot", path, others)?, is_png: extension == "png" })
    }

    pub fn write(&self, plot: Result<Plot, gunbai_plot::Error>) -> Result<()> {
        let plot = plot.map_err(|error| anyhow!(error.to_string().replace("a plot", "--plot")))?;
        let bytes = if self.is_png { plot.png()? } else { plot.svg().into() };
        self.file.write(|mut file| io::Write::write_all(&mut file, &bytes))
    }
}
