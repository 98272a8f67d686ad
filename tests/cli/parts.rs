//! One size over several runs: parts, merges and checkpoints.

use crate::Folder;

fn split(folder: &Folder, search: &str, count: u64) -> String {
    let part = |index| {
        let file = format!("{index}-of-{count}.csv");
        folder.run(&format!("net search {search} --part {index}/{count} --out {file}")).answer();
        file + " "
    };
    (1..=count).rev().map(part).collect()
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
    for (search, count) in
        searches.into_iter().flat_map(|search| [1, 2, 5].map(|count| (search, count)))
    {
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

#[test]
fn sweeps_merge_in_any_order_with_gaps_and_overlaps() {
    let (folder, kind) = (Folder::new(), "--step-count 3 --all");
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
    let (folder, search) = (Folder::new(), "190 --step-count 5 --classes");
    let files = split(&folder, search, 2);
    folder.write("1-of-2.csv", include_str!("stored/part-format-2.csv"));
    assert_eq!(
        folder.run(&format!("net merge {files}")).answer(),
        folder.run(&format!("net search {search}")).answer()
    );
}

/// Stored when the format was new, and never changed.
#[test]
fn a_checkpoint_resumes_and_a_damaged_one_costs_only_time() {
    let (stored, search) =
        (include_str!("stored/checkpoint-1.txt"), "net search 1200 --step-count 4 --classes");
    let whole = crate::run(search).answer();
    let without_spans: String =
        stored.split_inclusive('\n').filter(|line| !line.starts_with("span 1 ")).collect();
    for (checkpoint, remark) in [(stored, "going on"), (&without_spans, "afresh"), ("", "afresh")] {
        let folder = Folder::new();
        folder.write("s.csv.1200.checkpoint", checkpoint);
        let run = folder.run(&format!("{search} --out s.csv"));
        assert!(run.err.contains(remark), "{run:?}");
        assert_eq!((folder.read("s.csv"), folder.names().len()), (whole.clone(), 1));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_work_and_tells_the_best_so_far() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    let (folder, search) =
        (Folder::new(), "net search 20 3000 --step-count 7 --force --json --out s.csv");
    let mut child = folder.command(search).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap());
    answers.read_line(&mut String::new()).unwrap();
    // The signal may come between the two sizes, when there is nothing to save.
    std::thread::sleep(std::time::Duration::from_millis(300));
    let output = crate::terminate(child);
    let told = String::from_utf8(output.stderr).unwrap().contains("the best so far, C(3000;");
    assert_eq!((output.status.signal(), folder.read("s.csv").lines().count()), (Some(15), 2));
    assert_eq!(folder.names(), ["s.csv", "s.csv.3000.checkpoint"][..1 + usize::from(told)]);
}
