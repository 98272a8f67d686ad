//! What kind of thing a path names.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// More links in a row than this are a loop.
const MAX_LINKS: usize = 40;

/// What a path names, as far as writing to it goes.
#[derive(PartialEq)]
pub(crate) enum Place {
    /// The standard output of this process.
    Stdout,
    /// A device, a pipe or an open descriptor, which is written in place and never replaced.
    Stream,
    /// A regular file, which need not exist yet.
    File,
}

impl Place {
    pub fn of(path: &Path) -> io::Result<Self> {
        // A descriptor's name is a link to whatever it is redirected to, so names come before kinds.
        for name in links(path) {
            if ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&&*name)
            {
                return Ok(Place::Stdout);
            }
            if ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| name.starts_with(start)) {
                return Ok(Place::Stream);
            }
        }
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        match path.metadata() {
            Ok(found) if found.is_file() => Ok(Place::File),
            Ok(found) if !found.is_dir() => Ok(Place::Stream),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if !names_folder => Ok(Place::File),
            _ => Err(ErrorKind::IsADirectory.into()),
        }
    }
}

/// The path, and each path that it leads to as a symbolic link.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

/// Whether `input`, with `-` for standard input, is the regular file at `output`.
pub(super) fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a pipe to compare it could wait for ever.
    let input = if input.as_os_str() == "-" {
        Handle::stdin()
    } else if input.is_file() {
        Handle::from_path(input)
    } else {
        return false;
    };
    match (input, Handle::from_path(output)) {
        (Ok(input), Ok(output)) => input == output,
        _ => false,
    }
}
