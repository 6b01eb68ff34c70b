//! Records the compiler and the optimisation level, which timings report.

use std::env::var;
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let version = String::from_utf8(Command::new(var("RUSTC")?).arg("--version").output()?.stdout)?;
    println!(
        "cargo::rustc-env=MAZELAB_COMPILER={}, {}, opt-level {}",
        version.trim(),
        var("TARGET")?,
        var("OPT_LEVEL")?
    );
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
