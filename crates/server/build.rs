//! Builds the pages in `web/` into `OUT_DIR/pages` and `OUT_DIR/workbench`, from where they are embedded.
//!
//! It works on a copy, because Cargo forbids a build script to write into the source folder.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const SOURCES: [&str; 7] = [
    "package.json",
    "package-lock.json",
    "single-file.ts",
    "tsconfig.json",
    "vite.config.ts",
    "workbench.config.ts",
    "src",
];
/// What the guide's page shows of the manual.
const GUIDE: [&str; 5] = ["hosting.md", "hosting.ja.md", "server.md", "fairness.md", "pictures"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const NODE_ADVICE: &str = "gunbai's pages are built with Node.js (20.19+ or 22.12+) and npm. Install \
    them from https://nodejs.org, or leave out `gunbai serve` with \
    `--no-default-features --features solve`.";

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let work = out.join("web");
    for folder in ["src", "docs"].map(|name| work.join(name)) {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(folder)?;
    }
    // A package has a copy in the link's place. A checkout on Windows may have no links.
    let docs = Path::new(if Path::new("web/docs").is_dir() { "web/docs" } else { "../../docs" });
    let sources = SOURCES.map(|name| (Path::new("web").join(name), work.join(name)));
    let guide = GUIDE.map(|name| (docs.join(name), work.join("docs").join(name)));
    for (from, to) in sources.iter().chain(&guide) {
        println!("cargo::rerun-if-changed={}", from.display());
        copy(from, to)?;
    }

    let lock = fs::read(work.join("package-lock.json"))?;
    let installed_lock = work.join("node_modules/installed-lock.json");
    if fs::read(&installed_lock).ok().as_ref() != Some(&lock) {
        npm(&work, &["ci", "--omit=dev", "--ignore-scripts", "--engine-strict"])?;
        fs::write(installed_lock, lock)?;
    }
    npm(&work, &["run", "build", "--", "--outDir", "../../pages"])?;
    npm(&work, &["run", "build:workbench", "--", "--outDir", "../../workbench"])
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn npm(folder: &Path, args: &[&str]) -> io::Result<()> {
    let failure = match Command::new(NPM).args(args).current_dir(folder).status() {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => format!("`npm {}` failed ({status})", args.join(" ")),
        Err(error) => format!("cannot run npm: {error}"),
    };
    Err(io::Error::other(format!("{failure}\n{NODE_ADVICE}")))
}
