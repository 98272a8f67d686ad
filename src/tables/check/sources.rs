//! The files that a list of paths stands for, and how much of them has been read.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Each path that is no folder, and the tables in each folder in the order of their names.
pub fn files(paths: &[PathBuf]) -> impl Iterator<Item = (PathBuf, io::Result<u64>)> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let is_table = |entry: &DirEntry| {
        let has = |ending: &str| {
            entry.path().extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
        };
        entry.file_type().is_file() && ["csv", "tsv", "txt"].into_iter().any(has)
    };
    paths.iter().flat_map(move |path| -> Box<dyn Iterator<Item = _>> {
        if !path.is_dir() || path.as_os_str() == "-" {
            return Box::new(std::iter::once(sized(path.clone())));
        }
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        Box::new(walk.into_iter().filter_entry(is_visible).filter_map(move |entry| match entry {
            Ok(entry) if is_table(&entry) => Some(sized(entry.into_path())),
            Ok(_) => None,
            Err(error) => Some((error.path().unwrap_or(path).to_owned(), Err(error.into()))),
        }))
    })
}

fn sized(path: PathBuf) -> (PathBuf, io::Result<u64>) {
    let size = path.metadata().map_or(0, |found| found.len());
    (path, Ok(size))
}

/// Opens a file, or standard input for `-`, and adds what is read of it to `bytes`.
pub fn open<'a>(path: &Path, bytes: &'a Cell<u64>) -> io::Result<impl Read + use<'a>> {
    struct Counted<'a> {
        source: Box<dyn Read>,
        bytes: &'a Cell<u64>,
    }

    impl Read for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.source.read(buffer)?;
            self.bytes.set(self.bytes.get() + count as u64);
            Ok(count)
        }
    }

    let source: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(path)?)
    };
    Ok(Counted { source, bytes })
}
