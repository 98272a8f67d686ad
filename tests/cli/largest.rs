//! `net largest`, its file and its parts.

use crate::{Folder, run};

const SEARCH: &str = "net largest --degree 8 --diameter 4";

#[test]
fn merged_parts_print_and_store_what_one_run_does() {
    let folder = Folder::new();
    for index in 1..=3 {
        let part =
            folder.run(&format!("{SEARCH} --part {index}/3 --out {index}.csv --json")).json();
        assert_eq!(part[0]["proven"], false);
    }
    for flag in ["", "--json"] {
        let whole = folder.run(&format!("{SEARCH} --out whole.csv {flag}")).answer();
        assert_eq!(
            folder
                .run(&format!("net merge 3.csv 1.csv 2.csv --out all.csv --force {flag}"))
                .answer(),
            whole
        );
        assert_eq!(folder.read("all.csv"), folder.read("whole.csv"));
    }
    assert_eq!(folder.run(&format!("{SEARCH} --out -")).answer(), folder.read("whole.csv"));
    folder.run("net merge 1.csv 3.csv").fails(2, "lack part 2/3");
    folder.run("net search 20 --degree 6 --out sweep.csv").answer();
    folder.run("net merge whole.csv sweep.csv").fails(2, "sweep.csv is from another search");
}

#[test]
fn another_file_is_left_untouched() {
    let folder = Folder::new();
    folder.run(&format!("{SEARCH} --out largest.csv")).answer();
    let stored = folder.read("largest.csv");
    for (contents, flags, cause) in [
        ("notes\n", "", "is not from a search for the largest"),
        (&stored[..], "--directed", "it has --degree 8 --diameter 4;"),
        (&stored.replace("248", "249"), "", "is damaged"),
    ] {
        folder.write("file", contents);
        folder.run(&format!("{SEARCH} {flags} --out file --force")).fails(2, cause);
        assert_eq!(folder.read("file"), contents);
    }
    let from_a_spreadsheet =
        stored.replace('\n', "\r\n").replace("true", "\"WAHR\"").replace(',', "\t");
    folder.write("file", format!("\u{feff}{from_a_spreadsheet}"));
    folder.run(&format!("{SEARCH} --out file")).answer();
    assert_eq!(folder.read("file"), stored);
}

/// Ends the search in a file that was stored when the format was new, and gives the answer.
fn resume_stored_search(flags: &str) -> crate::Run {
    let folder = Folder::new();
    folder.write("largest.csv", include_str!("stored/largest-format-1.csv"));
    let resumed =
        folder.run(&format!("net largest --degree 8 --diameter 5 --out largest.csv {flags}"));
    assert!(resumed.err.contains("resuming"), "{resumed:?}");
    resumed
}

#[test]
fn a_stored_search_resumes() {
    let found = resume_stored_search("--json").json().remove(0);
    assert_eq!(found["n"], 528);
    assert_eq!(found["steps"], serde_json::json!([1, 89, 156, 162]));
    assert_eq!(found["proven"], true);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn a_stored_search_ends_as_an_unbroken_one() {
    let unbroken = run("net largest --degree 8 --diameter 5").answer();
    assert_eq!(resume_stored_search("").answer(), unbroken);
}

#[test]
fn a_hopeless_proof_is_refused_and_a_time_limit_gives_both_ends() {
    let folder = Folder::new();
    let search = "net largest --degree 18 --diameter 5";
    folder.run(&format!("{search} --out largest.csv")).fails(2, "--time-limit");
    folder.run("net largest --degree 18 --diameter 9 --force").fails(2, "without a time limit");
    folder
        .run("net largest --degree 6 --diameter 101 --time-limit 1")
        .fails(2, "--diameter is 101");
    assert!(folder.names().is_empty());
    let timed = || {
        folder.run(&format!("{search} --time-limit 0.05 --out largest.csv --json")).json().remove(0)
    };
    let first = timed();
    let second = timed();
    assert_eq!(second["proven"], false);
    assert_eq!(second["upper_bound"], 22363);
    assert!(first["n"].as_u64().unwrap() <= second["n"].as_u64().unwrap());
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_work_and_tells_the_best_so_far() {
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::new();
    let question = "net largest --degree 14 --diameter 5 --out largest.csv";
    let mut search = folder.start(&format!("{question} --time-limit 600"));
    search.wait_until("the file holds a network", || {
        std::fs::read_to_string(folder.path("largest.csv")).is_ok_and(|text| text.contains("C("))
    });
    let ended = search.terminate();
    assert_eq!(ended.status.signal(), Some(15), "{ended:?}");
    assert!(ended.err.contains("is unproven"), "{ended:?}");
    assert_eq!(ended.out, "");
    assert_eq!(folder.names(), ["largest.csv"]);

    // The network that was told is the one that was saved, and the next run starts from it.
    let stored = folder.read("largest.csv");
    let row: Vec<&str> = stored.lines().nth(1).unwrap().split(',').collect();
    let nodes = row[3];
    assert!(ended.err.contains(&format!("C({nodes};")), "{ended:?} {stored}");
    let resumed = folder.run(&format!("{question} --time-limit 0.01"));
    assert!(resumed.err.contains(&format!("resuming, with {nodes} nodes")), "{resumed:?}");
    resumed.answer();
}
