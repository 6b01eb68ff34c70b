//! Results go to stdout; progress, notes and warnings to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{Context, Result};

/// A reader that has gone, as `head` does, is no error.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.writing(Path::new("to standard output")),
    }
}

pub(crate) fn note(message: impl Display) {
    // With stderr gone there is nowhere left to complain.
    _ = writeln!(std::io::stderr(), "{message}");
}

pub(crate) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Shown on a terminal only.
pub(crate) fn progress(label: &str, done: u64, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} mazes, {eta} left");
    ProgressBar::new(total)
        .with_style(style.expect("the template is well formed"))
        .with_message(label.to_owned())
        .with_position(done)
        .with_finish(ProgressFinish::AndClear)
}
