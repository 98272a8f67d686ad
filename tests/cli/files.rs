//! Writing loses nothing, and leaves nothing behind.
#![cfg(unix)]

use std::fs::{File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;

use crate::Folder;

const EXPORT: &str = "net export 3 1 --format edges --out";
const EDGES: &str = "0 1\n0 2\n1 2\n";

#[test]
fn standard_output_and_devices_are_written_in_place() {
    let folder = Folder::new();
    for target in ["-", "/dev/stdout", "/dev/stdout --force", "/dev/fd/1"] {
        folder.write("log", "earlier\n");
        let log = File::options().append(true).open(folder.path("log")).unwrap();
        assert!(
            folder.command(&format!("{EXPORT} {target}")).stdout(log).status().unwrap().success()
        );
        assert_eq!(folder.read("log"), format!("earlier\n{EDGES}"));
    }
    assert_eq!(folder.run(&format!("{EXPORT} /dev/null")).answer(), "");
    assert_eq!(folder.run(&format!("{EXPORT} /dev/stderr")).err, EDGES);
    folder.run("cases watch --out -").fails(2, "folder");
    assert_eq!(folder.names(), ["log"]);
}

#[test]
fn force_keeps_the_mode_and_the_link_and_spares_the_input() {
    let folder = Folder::new();
    folder.write("private", "5 3\n");
    std::fs::set_permissions(folder.path("private"), Permissions::from_mode(0o600)).unwrap();
    symlink("private", folder.path("link")).unwrap();
    folder.run("watch --input private --svg link --force").fails(2, "is the input");
    let mut redirected = folder.command("watch --svg private --force");
    let output = redirected.stdin(File::open(folder.path("private")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(folder.read("private"), "5 3\n");

    folder.run(&format!("{EXPORT} link --force")).answer();
    assert_eq!(folder.read("private"), EDGES);
    assert_eq!(folder.path("private").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(folder.path("link").is_symlink());
}

#[test]
fn a_bad_target_is_found_before_the_work() {
    let folder = Folder::new();
    for target in ["nowhere/a.svg", ". --force", "new/", &"x".repeat(300)] {
        assert_eq!(folder.run(&format!("watch 5 3 --svg {target}")).fails(1, "cannot write"), "");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn an_interrupt_leaves_no_draft() {
    let folder = Folder::new();
    let mut export = folder.start("net export 1e9 1 --format dot --out big");
    export.wait_until("the draft exists", || !folder.names().is_empty());
    assert_eq!(export.terminate().status.signal(), Some(15));
    assert!(folder.names().is_empty());
}

#[test]
fn an_edge_list_says_when_it_drops_nodes() {
    assert!(Folder::new().run("net export 5 0 --format edges").err.contains("drops all 5 nodes"));
}
