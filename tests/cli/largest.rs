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
    folder.run("net largest --degree 8 --diameter 2 --out other.csv").answer();
    for other in ["sweep.csv", "other.csv"] {
        folder
            .run(&format!("net merge whole.csv {other}"))
            .fails(2, &format!("{other} is from another search"));
    }
}

#[test]
fn another_file_is_left_untouched() {
    let folder = Folder::new();
    folder.run(&format!("{SEARCH} --out own.csv")).answer();
    let own = folder.read("own.csv");
    for (contents, flags, cause) in [
        ("notes\n", "", "is not from a search for the largest"),
        (&own[..], "--directed", "it has --degree 8 --diameter 4;"),
        (&own.replace("248", "249"), "", "is damaged"),
    ] {
        folder.write("file", contents);
        folder.run(&format!("{SEARCH} {flags} --out file --force")).fails(2, cause);
        assert_eq!(folder.read("file"), contents);
    }
    folder.write(
        "file",
        format!(
            "\u{feff}{}",
            own.replace('\n', "\r\n").replace("true", "\"WAHR\"").replace(',', "\t")
        ),
    );
    folder.run(&format!("{SEARCH} --out file")).answer();
    assert_eq!(folder.read("file"), own);
}

/// Stored when the format was new, and never changed.
#[test]
fn a_stored_search_resumes() {
    let folder = Folder::new();
    folder.write("own.csv", include_str!("stored/largest-format-1.csv"));
    let resumed = folder.run("net largest --degree 8 --diameter 5 --out own.csv");
    assert!(resumed.err.contains("resuming"), "{resumed:?}");
    assert_eq!(resumed.answer(), run("net largest --degree 8 --diameter 5").answer());
}

#[test]
fn a_hopeless_proof_is_refused_and_a_time_limit_gives_both_ends() {
    let (folder, search) = (Folder::new(), "net largest --degree 18 --diameter 5");
    folder.run(&format!("{search} --out own.csv")).fails(2, "--time-limit");
    folder.run("net largest --degree 18 --diameter 9 --force").fails(2, "without a time limit");
    folder
        .run("net largest --degree 6 --diameter 101 --time-limit 1")
        .fails(2, "--diameter is 101");
    assert!(folder.names().is_empty());
    let timed =
        || folder.run(&format!("{search} --time-limit 0.05 --out own.csv --json")).json().remove(0);
    let (first, second) = (timed(), timed());
    assert_eq!((&second["proven"], &second["upper_bound"]), (&false.into(), &22363.into()));
    assert!(first["n"].as_u64() <= second["n"].as_u64());
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_work_and_tells_the_best_so_far() {
    let folder = Folder::new();
    let child = folder
        .command("net largest --degree 14 --diameter 5 --time-limit 600 --out own.csv")
        .spawn()
        .unwrap();
    while !std::fs::read_to_string(folder.path("own.csv")).is_ok_and(|text| text.contains("C(")) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let output = crate::terminate(child);
    assert!(String::from_utf8(output.stderr).unwrap().contains("is unproven"));
    assert_eq!((output.stdout.len(), output.status.code(), folder.names().len()), (0, None, 1));
}
