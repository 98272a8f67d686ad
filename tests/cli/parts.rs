//! One size over several runs: parts, merges and checkpoints.

use crate::Folder;

/// Runs every part, and gives the names of their files, the last part first.
fn split(folder: &Folder, search: &str, count: u64) -> String {
    let mut files = Vec::new();
    for index in (1..=count).rev() {
        let file = format!("{index}-of-{count}.csv");
        folder.run(&format!("net search {search} --part {index}/{count} --out {file}")).answer();
        files.push(file);
    }
    files.join(" ")
}

#[test]
fn merged_parts_print_what_one_run_prints() {
    let searches = [
        "100..104 --step-count 3 --all",
        "90 --step-count 4 --directed",
        "60..70 200 --degree 7 --classes",
        "50..60 --step-count 2",
        "128 --degree 8 --max-step 20 --all",
        "128 --degree 6 --time-limit 600",
    ];
    for search in searches {
        for count in [1, 2, 5] {
            let folder = Folder::new();
            let files = split(&folder, search, count);
            for flag in ["", "--json"] {
                let whole = folder.run(&format!("net search {search} {flag}")).answer();
                assert_eq!(
                    folder.run(&format!("net merge {files} {flag}")).answer(),
                    whole,
                    "{search}"
                );
            }
        }
    }
}

#[test]
fn sweeps_merge_in_any_order_with_gaps_and_overlaps() {
    let folder = Folder::new();
    let kind = "--step-count 3 --all";
    for (file, sizes) in [("a", "40..44"), ("b", "20..22"), ("c", "43..46")] {
        folder.run(&format!("net search {sizes} {kind} --out {file}")).answer();
    }
    let parts = split(&folder, &format!("30 44 {kind}"), 2);
    folder.run(&format!("net merge a {parts} c b a --out all")).answer();
    assert_eq!(
        folder.read("all"),
        folder.run(&format!("net search 20..22 30 40..46 {kind}")).answer()
    );
    folder.run("net merge a b --out all").fails(2, "--force");
    folder.run("net merge a b --out a --force").fails(2, "is the input");
}

#[test]
fn a_missing_part_or_another_search_is_named() {
    let folder = Folder::new();
    split(&folder, "100 --step-count 3", 3);
    folder.run("net search 100 --step-count 3 --ring --out other.csv").answer();
    assert_eq!(
        folder.run("net merge 1-of-3.csv 3-of-3.csv --out all").fails(2, "part 2/3 for n = 100"),
        ""
    );
    folder.run("net merge 1-of-3.csv other.csv").fails(2, "other.csv is from another search");
    folder.run("net search 100 --step-count 3 --part 2/3 --out 1-of-3.csv").fails(2, "--part 1/3");
    assert_eq!(folder.names().len(), 4);
}

/// Stored when format 2 was new, and never changed. Part 1 must stay the same share, or it would
/// not join the parts of a later release.
#[test]
fn a_stored_part_joins_new_ones() {
    let folder = Folder::new();
    let search = "190 --step-count 5 --classes";
    let files = split(&folder, search, 2);
    folder.write("1-of-2.csv", include_str!("stored/part-format-2.csv"));
    assert_eq!(
        folder.run(&format!("net merge {files}")).answer(),
        folder.run(&format!("net search {search}")).answer()
    );
}

/// Stored when the format was new, and never changed.
const STORED_CHECKPOINT: &str = include_str!("stored/checkpoint-1.txt");

/// Searches `n` with each of the checkpoints beside the sweep, and expects the note that goes with it.
fn assert_checkpoints_change_no_result(n: u64, checkpoints_and_notes: &[(&str, &str)]) {
    let search = format!("net search {n} --step-count 4 --classes");
    let whole = crate::run(&search).answer();
    for (checkpoint, note) in checkpoints_and_notes {
        let folder = Folder::new();
        folder.write(&format!("s.csv.{n}.checkpoint"), checkpoint);
        let run = folder.run(&format!("{search} --out s.csv"));
        assert!(run.err.contains(note), "{run:?}");
        run.answer();
        assert_eq!(folder.read("s.csv"), whole);
        assert_eq!(folder.names(), ["s.csv"]);
    }
}

#[test]
fn a_stored_checkpoint_resumes() {
    assert_checkpoints_change_no_result(1200, &[(STORED_CHECKPOINT, "going on")]);
}

#[test]
fn an_empty_checkpoint_or_that_of_another_size_costs_only_time() {
    assert_checkpoints_change_no_result(200, &[("", "afresh"), (STORED_CHECKPOINT, "afresh")]);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn a_damaged_checkpoint_costs_only_time() {
    let lines = STORED_CHECKPOINT.split_inclusive('\n');
    let without_spans: String = lines.filter(|line| !line.starts_with("span 1 ")).collect();
    assert_checkpoints_change_no_result(1200, &[(&without_spans, "afresh"), ("", "afresh")]);
}

/// A checkpoint of format 1, from the first moments of a search that no machine will finish.
#[cfg(unix)]
const ENDLESS_CHECKPOINT: &str = "\
ringstep checkpoint 1
search 3000 --step-count 7
spent 0
round 1099511627776
begun true
lost-ties false
class 1 240 338 550 849 856 938
span 1 2 3 4 6 341
span 1 2 3 4 7 310
span 1 2 3 4 8
span 1 2 3 5
span 1 2 4
span 1 3
span 2 3
span 3 4
span 4 5
span 5 6
span 6 7
span 8 9
span 10 11
span 12 13
span 15 16
span 20 21
span 24 25
checksum d858be6b4b436204
";

/// The note that a checkpoint is resumed is the sign that its size is under way. The second run
/// goes on from what the first one saved.
#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_work_and_tells_the_best_so_far() {
    use std::fs::File;
    use std::os::unix::process::ExitStatusExt;
    use std::time::{Duration, SystemTime};

    let folder = Folder::new();
    let name = "s.csv.3000.checkpoint";
    let checkpoint = folder.path(name);
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    folder.write(name, ENDLESS_CHECKPOINT);
    for _ in 0..2 {
        // With an old date the new file differs, however little work comes before the signal.
        File::options().write(true).open(&checkpoint).unwrap().set_modified(long_ago).unwrap();

        let mut search =
            folder.start("net search 20 3000 --step-count 7 --force --json --out s.csv");
        search.wait_for_note("going on with n = 3000");
        let ended = search.terminate();

        assert_eq!(ended.status.signal(), Some(15), "{ended:?}");
        assert!(ended.err.contains("the best so far, C(3000;"), "{ended:?}");
        assert_eq!(folder.names(), ["s.csv", name]);
        assert!(checkpoint.metadata().unwrap().modified().unwrap() > long_ago, "nothing was saved");
        // The header and the row for 20 nodes.
        assert_eq!(folder.read("s.csv").lines().count(), 2);
    }
}
