//! Single files that a command writes.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use same_file::Handle;

use crate::error::{Context, Result, refuse};

/// The choice that the extension of `path` names.
pub(super) fn by_extension<T: Copy>(flag: &str, path: &Path, choices: &[(&str, T)]) -> Result<T> {
    let extension = path.extension().unwrap_or_default();
    let Some(&(_, choice)) = choices.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name))
    else {
        let endings: Vec<String> = choices.iter().map(|(name, _)| format!(".{name}")).collect();
        refuse!("{flag} {}: the name must end in {}", path.display(), endings.join(" or "));
    };
    Ok(choice)
}

/// Refuses to write over `input`, under any of its names.
pub(super) fn protect(input: &Path, flag: &str, path: &Path) -> Result<()> {
    // Opening a pipe again would block.
    let source = if input == "-" {
        Handle::stdin().ok()
    } else {
        input.is_file().then(|| Handle::from_path(input).ok()).flatten()
    };
    if path.is_file() && source.is_some() && source == Handle::from_path(path).ok() {
        refuse!("{flag} {} would overwrite the maze itself; choose another name", path.display());
    }
    Ok(())
}

/// The file appears whole or not at all.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    if crate::folder::manifest(folder)?.names().any(|name| path.ends_with(name)) {
        refuse!("{} is part of a study's results; choose another name", path.display());
    }
    fs::create_dir_all(folder).writing(path)?;
    // Made as any file is, and not with a temporary file's private permissions.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).writing(path)?;
    file.as_file_mut().write_all(bytes).writing(path)?;
    file.persist(path).map(drop).map_err(|failure| failure.error).writing(path)
}
