//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::failure::{Failure, Outcome};

/// Refuses an existing file early, before the work that would fill it.
pub fn check_writable(path: &Path, force: bool) -> Outcome {
    if !force && path.symlink_metadata().is_ok() {
        return Err(Failure::Usage(format!(
            "{} exists; add --force to overwrite it",
            path.display()
        )));
    }
    Ok(())
}

/// Writes beside `path`, and moves the finished file into place.
pub fn write_whole(
    path: &Path,
    force: bool,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Outcome {
    check_writable(path, force)?;
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|()| out.flush())
    };
    let attempt = || {
        // A device or a pipe is written to, never replaced, and a link keeps pointing at its file.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return fill(&File::options().write(true).open(path)?);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut builder = tempfile::Builder::new();
        let folder = target.parent().unwrap_or(&target);
        // Made by hand so that it gets a new file's usual permissions, and errors name no draft.
        let draft =
            builder.prefix(".ringstep-").make_in(folder, |draft| File::create_new(draft))?;
        fill(draft.as_file())?;
        let placed = if force { draft.persist(&target) } else { draft.persist_noclobber(&target) };
        placed.map(drop).map_err(|failed| failed.error)
    };
    attempt().map_err(Failure::file("write", path))
}
