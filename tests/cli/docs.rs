//! The `console` blocks of the README and the manual run in a shell, and print what they show.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use crate::{BINARY, Folder};

/// Runs the page's commands in one folder, and returns how many there were.
fn check_page(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap();
    let folder = Folder::new();
    let search_path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &search_path);
        let output = shell.current_dir(folder.path("")).stdin(Stdio::null()).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout).trim_end(),
            shown.trim_end(),
            "{}: {command}",
            page.display()
        );
    }
    examples.len()
}

#[test]
fn examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(check_page(&root.join("README.md")) >= 5);
    let mut examples = 0;
    for entry in root.join("docs").read_dir().unwrap() {
        let page = entry.unwrap().path();
        if page.is_file() {
            examples += check_page(&page);
        }
    }
    assert!(examples >= 10);
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    let folder = Folder::new();
    let pictures = [
        ("watch", "watch 47 11"),
        ("network", "net stats 64 1 14"),
        ("design", "net assess 64 1 14"),
        ("cards", "cards plan 27 3 --to 11"),
        ("balling", "balling 5040 1500"),
    ];
    for (name, query) in pictures {
        folder.run(&format!("{query} --svg {name}.svg")).answer();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/images/{name}.svg"));
        snapbox::assert_data_eq!(
            folder.read(format!("{name}.svg")),
            snapbox::Data::read_from(&path, None).raw()
        );
    }
}
