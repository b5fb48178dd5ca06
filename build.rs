//! Embeds every profile in `calibration/`, so that a new machine needs a TOML file and no code.

use std::fmt::Write;
use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut source = String::new();
    for (constant, folder) in [("MODELS", "calibration/models"), ("LIFTS", "calibration/lifts")] {
        println!("cargo::rerun-if-changed={folder}");
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if let Some(id) = name.strip_suffix(".toml") {
                files.push((id.to_owned(), fs::read_to_string(Path::new(folder).join(&name))?));
            }
        }
        files.sort();
        writeln!(source, "const {constant}: &[(&str, &str)] = &{files:?};")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("profiles.rs"), source)?)
}
