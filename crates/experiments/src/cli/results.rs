//! The commands that work on result folders: `report`, `verify` and `merge`.

use std::path::PathBuf;

use search::Registry;

use super::flags::{Formats, Threads};
use crate::error::Result;
use crate::run::{merge, verify};
use crate::{console, folder, report};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazelab report results/density --formats png,pdf,tex")]
pub(super) struct Report {
    /// The result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    formats: Formats,
}

impl Report {
    pub(super) fn execute(self, registry: &Registry) -> Result<()> {
        report::rewrite(&self.folder, self.formats.formats, registry)?;
        console::print(format!("The report is {}.\n", self.folder.join("README.md").display()))
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "It exits with 1 at the first difference.\n\nExample:\n  mazelab verify results/classic"
)]
pub(super) struct Verify {
    /// The result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

impl Verify {
    pub(super) fn execute(self, registry: &Registry) -> Result<()> {
        console::print(verify::verify(&self.folder, self.threads.count(), registry)?)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazelab merge shards/* --out whole")]
pub(super) struct Merge {
    /// The folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The result folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Writes the rows, and no statistics, charts or report
    #[arg(long, conflicts_with = "formats")]
    no_report: bool,
    #[command(flatten)]
    formats: Formats,
}

impl Merge {
    pub(super) fn execute(self, registry: &Registry) -> Result<()> {
        let formats = self.formats.formats.map_or_else(|| folder::formats(&self.out), Ok)?;
        console::print(merge::merge(
            &self.shards,
            &self.out,
            (!self.no_report).then_some(&formats),
            registry,
        )?)
    }
}
