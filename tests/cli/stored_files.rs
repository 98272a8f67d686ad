//! A stored file cannot lie unnoticed, opens however it was saved, and never costs finished work.

use crate::Folder;

/// A line of CSV as its cells. ringstep's own cells hold no comma.
fn cells(line: &str) -> Vec<String> {
    line.split(',').map(str::to_owned).collect()
}

/// The text with the cells of each line changed. `change` is also told the line's index.
fn with_lines(text: &str, change: impl Fn(usize, &mut Vec<String>)) -> String {
    let mut changed = String::new();
    for (index, line) in text.lines().enumerate() {
        let mut cells = cells(line);
        change(index, &mut cells);
        changed += &(cells.join(",") + "\n");
    }
    changed
}

/// The text with this value in that column of every row.
fn with_cell(text: &str, column: &str, value: &str) -> String {
    let header = cells(text.lines().next().unwrap());
    let place = header.iter().position(|name| name == column).unwrap();
    with_lines(text, |index, cells| {
        if index > 0 {
            cells[place] = value.to_owned();
        }
    })
}

/// The same rows as a release without checksums wrote them.
fn without_checksum(text: &str) -> String {
    with_lines(text, |_, cells| cells.truncate(22))
}

/// Stores the parts of a search as `1.csv`, `2.csv` and so on.
fn store_parts(folder: &Folder, search: &str, count: u64) {
    for index in 1..=count {
        folder.run(&format!("{search} --part {index}/{count} --out {index}.csv")).answer();
    }
}

/// Both resuming and merging must refuse these contents, and leave them as they are.
#[track_caller]
fn assert_refused(folder: &Folder, search: &str, contents: &str, cause: &str) {
    folder.write("edited.csv", contents);
    assert_eq!(folder.run("net merge edited.csv").fails(2, cause), "");
    folder.run(&format!("{search} --out edited.csv --force")).fails(2, cause);
    assert_eq!(folder.read("edited.csv"), contents);
}

#[test]
fn a_changed_network_is_found_by_measuring_it() {
    let folder = Folder::new();
    let search = "net search 312 --step-count 3";
    let whole = folder.run(search).answer();
    assert_refused(
        &folder,
        search,
        &whole.replace(";39)", ";38)"),
        "line 2: graph is 'C(312;4;28;38)', which is not connected",
    );
    assert_refused(&folder, search, &whole.replace(";39)", ";37)"), "line 2: diameter is '6', but");
    // Without its line end it is still a whole row, and no torn one.
    assert_refused(&folder, search, whole.replace(";39)", ";37)").trim_end(), "line 2");

    store_parts(&folder, search, 3);
    let third = folder.read("3.csv");
    assert!(third.contains(";39)"), "{third}");
    for part in [third.clone(), without_checksum(&third)] {
        folder.write("3.csv", part.replace(";39)", ";37)"));
        assert_eq!(
            folder.run("net merge 1.csv 2.csv 3.csv").fails(2, "3.csv is damaged at line 2"),
            ""
        );
    }
}

#[test]
fn every_figure_of_a_row_is_compared() {
    let folder = Folder::new();
    let search = "net search 62 --degree 7";
    let stored = folder.run(search).answer();
    let edits = [
        ("n", "64"),
        ("diameter", "2"),
        ("distance_sum", "146"),
        ("mean_distance", "2.5"),
        ("diameter_bound", "2"),
        ("distance_sum_bound", "144"),
        ("mean_distance_bound", "2.1"),
        ("proven", "false"),
    ];
    for (column, value) in edits {
        assert_refused(
            &folder,
            search,
            &with_cell(&stored, column, value),
            &format!("line 2: {column} is '{value}'"),
        );
    }
}

#[test]
fn the_line_that_is_named_is_right_for_any_line_end() {
    let folder = Folder::new();
    let search = "net search 11..13 --step-count 2";
    let edited = folder.run(search).answer().replace("\n13,", "\n\n14,");
    for line_end in ["\n", "\r\n", "\r"] {
        assert_refused(
            &folder,
            search,
            &format!("Title\n{edited}").replace('\n', line_end),
            "line 6: n is '14'",
        );
    }
}

#[test]
fn a_checksum_guards_what_measuring_cannot_see() {
    let folder = Folder::new();
    let search = "net search 3000 --step-count 6 --time-limit 0.01";
    store_parts(&folder, search, 2);
    let merged = folder.run("net merge 1.csv 2.csv --json");
    assert_eq!(merged.err, "");
    assert_eq!(merged.json()[0]["proven"], false);
    let first = folder.read("1.csv");
    let checksum_fails = "line 2: the checksum shows";
    assert_refused(
        &folder,
        &format!("{search} --part 1/2"),
        &with_cell(&first, "finished", "true"),
        checksum_fails,
    );
    assert_refused(
        &folder,
        &format!("{search} --part 2/2"),
        &with_cell(&first, "part", "2"),
        checksum_fails,
    );
    assert_refused(
        &folder,
        &format!("{search} --part 1/2"),
        &with_cell(&first, "checksum", ""),
        "not a checksum",
    );

    let tied = "net search 40 --step-count 5 --classes --part 1/2";
    let ties = folder.run(&format!("{tied} --out -")).answer();
    let mut lines: Vec<&str> = ties.split_inclusive('\n').collect();
    assert!(lines.len() > 2, "{ties}");
    lines.remove(1);
    assert_refused(&folder, tied, &lines.concat(), checksum_fails);
}

#[test]
fn a_part_cut_at_any_byte_resumes_to_the_same_file() {
    let folder = Folder::new();
    let part = "net search 13..14 --step-count 3 --classes --part 1/2 --out";
    let whole = folder.run(&format!("{part} -")).answer();
    for length in 0..=whole.len() {
        folder.write("part.csv", &whole[..length]);
        folder.run(&format!("{part} part.csv")).answer();
        assert_eq!(folder.read("part.csv"), whole, "cut at {length}");
    }
}

#[test]
fn a_part_without_a_checksum_merges_with_a_note_and_is_never_given_one() {
    let folder = Folder::new();
    let search = "net search 100 --step-count 3 --all";
    store_parts(&folder, search, 2);
    let old_part = without_checksum(&folder.read("1.csv"));
    folder.write("1.csv", &old_part);
    let merged = folder.run("net merge 1.csv 2.csv");
    assert!(merged.err.contains("1.csv is a part with no checksum"), "{merged:?}");
    assert_eq!(merged.answer(), folder.run(search).answer());

    folder.run("net search 100..101 --step-count 3 --all --part 1/2 --out 1.csv").answer();
    let resumed = folder.read("1.csv");
    assert!(resumed.starts_with(&old_part) && resumed.len() > old_part.len());
    assert_eq!(without_checksum(&resumed), resumed);
}

/// Stored when format 3 was new, and never changed.
#[test]
fn a_stored_part_with_a_checksum_joins_new_ones() {
    let folder = Folder::new();
    let search = "net search 190 --step-count 5 --classes";
    store_parts(&folder, search, 2);
    folder.write("1.csv", include_str!("stored/part-format-3.csv"));
    let merged = folder.run("net merge 1.csv 2.csv");
    assert_eq!(merged.err, "");
    assert_eq!(merged.answer(), folder.run(search).answer());
}

#[test]
fn a_figure_that_a_spreadsheet_rounded_is_restored() {
    let folder = Folder::new();
    let search = "net search 123456789012 --step-count 2";
    let exact = folder.run(search).answer();
    assert!(exact.contains(",20448723797845668,"), "{exact}");
    for sum in ["2.04487237978457E+16", "2.04487E+16", "20448723797845700"] {
        folder
            .write("s.csv", with_cell(&with_cell(&exact, "distance_sum", sum), "n", "1.23457E+11"));
        assert_eq!(folder.run("net merge s.csv").answer(), exact);
        folder.run(&format!("{search} --out s.csv")).answer();
        assert_eq!(folder.read("s.csv"), exact);
    }
    assert_refused(
        &folder,
        search,
        &with_cell(&exact, "distance_sum", "20448723797845670"),
        "line 2",
    );
}

/// Some ways to save a file again that lose nothing of it.
fn saved_again(text: &str) -> Vec<String> {
    let index = |row: usize| if row == 0 { String::new() } else { (row - 1).to_string() };
    let numbered = with_lines(text, |row, cells| cells.insert(0, index(row)));
    vec![
        with_lines(text, |_, cells| cells.reverse()),
        numbered.replace("true", "True").replace("false", "False"),
        format!("sep=;\n{}", text.replace(',', ";").replace(";C(", ";\"C(").replace(");", ")\";")),
        format!("My results, of Monday\n\n{}", text.replace(',', "\t")),
    ]
}

#[test]
fn columns_are_found_by_name_in_every_format() {
    let folder = Folder::new();
    let searches = [
        "net search 11..14 --step-count 2 --all",
        "net search 20..24 --degree 7",
        "net search 30..31 --step-count 3 --classes --part 2/2",
        "net largest --degree 6 --diameter 3",
    ];
    for search in searches {
        let plain = folder.run(&format!("{search} --out -")).answer();
        for saved in saved_again(&plain) {
            folder.write("s.csv", &saved);
            if !search.contains("--part") {
                assert_eq!(folder.run("net merge s.csv --out -").answer(), plain, "{saved}");
            }
            let resumed = folder.run(&format!("{search} --out s.csv"));
            assert!(resumed.err.contains("resuming"), "{resumed:?}");
            assert_eq!(resumed.err.contains("My results"), saved.contains("My results"));
            assert_eq!(folder.read("s.csv"), plain, "{saved}");
        }
    }
}

#[test]
fn rows_may_be_sorted_in_reverse() {
    let folder = Folder::new();
    let plain = folder.run("net search 11..14 --step-count 2 --all").answer();
    let mut lines: Vec<&str> = plain.split_inclusive('\n').collect();
    lines[1..].reverse();
    folder.write("s.csv", lines.concat());
    assert_eq!(folder.run("net merge s.csv").answer(), plain);
    assert!(
        folder.run("net search 11..14 --step-count 2 --all --out s.csv --json").json().is_empty()
    );
    assert_eq!(folder.run("net merge s.csv").answer(), plain);
}

#[test]
fn a_users_column_is_kept() {
    let folder = Folder::new();
    let remark =
        |row: usize| ["remark", "\"good, so \"\"far\"\"\""].get(row).unwrap_or(&"").to_string();
    let searches = [
        ("net search 11..12 --step-count 2", "net search 11..14 --step-count 2"),
        ("net largest --degree 6 --diameter 3", "net largest --degree 6 --diameter 3"),
    ];
    for (first, again) in searches {
        let stored = folder.run(&format!("{first} --out -")).answer();
        folder.write("s.csv", with_lines(&stored, |row, cells| cells.insert(1, remark(row))));
        folder.run(&format!("{again} --out s.csv")).answer();
        let plain = folder.run(&format!("{again} --out -")).answer();
        assert_eq!(folder.read("s.csv"), with_lines(&plain, |row, cells| cells.push(remark(row))));
        assert_eq!(folder.run("net merge s.csv --out -").answer(), plain);
        assert!(!folder.run(&format!("{again} --out s.csv")).err.contains("another program"));
    }
}

#[test]
fn a_missing_column_or_an_open_quote_is_named() {
    let folder = Folder::new();
    let search = "net search 20..24 --degree 7";
    let plain = folder.run(search).answer();
    let without_finished = with_lines(&plain, |_, cells| drop(cells.remove(18)));
    assert_refused(&folder, search, &without_finished, "lacks the column finished");
    let open_quote =
        with_lines(&plain, |row, cells| cells.push(["note", "\"see", "", ""][row].into()));
    assert_refused(&folder, search, &open_quote, "line 2: a quote is not closed");
}

#[test]
fn a_better_network_refutes_a_proof() {
    let folder = Folder::new();
    let best = folder.run("net search 312 --step-count 3 --time-limit 600").answer();
    let best_ring = folder.run("net search 312 --step-count 3 --ring --time-limit 600").answer();
    folder.write("claim.csv", with_cell(&best_ring, "ring", "false"));
    folder.write("timed.csv", with_cell(&with_cell(&best, "finished", "false"), "proven", "false"));
    folder.run("net merge claim.csv timed.csv").fails(2, "a better network for n = 312");
}

#[test]
fn a_stray_part_does_not_stop_the_merge_of_a_proven_largest_network() {
    let folder = Folder::new();
    let search = "net largest --degree 8 --diameter 3";
    let whole = folder.run(&format!("{search} --out whole.csv")).answer();
    folder.run(&format!("{search} --part 2/3 --out part.csv")).answer();
    assert_eq!(folder.run("net merge part.csv whole.csv").answer(), whole);
}

#[test]
fn force_does_not_overwrite_the_file_of_a_running_search() {
    let folder = Folder::new();
    folder.run("net search 20 --step-count 2 --out other.csv").answer();
    let mut search = folder.start("net search 20 3000 --step-count 7 --force --out s.csv");
    search.wait_until("its first size is stored", || {
        folder.path("s.csv").metadata().is_ok_and(|file| file.len() > 100)
    });
    folder.run("net merge other.csv --out s.csv --force").fails(1, "another run is writing");
    folder
        .run("net export 5 1 --format edges --out s.csv --force")
        .fails(1, "another run is writing");
    search.kill();
    assert!(folder.read("s.csv").contains("C(20;1;2;3;"));
}

#[test]
fn a_checkpoint_that_cannot_be_written_costs_no_result() {
    let folder = Folder::new();
    // The name of the file is allowed, and that of its checkpoint is too long.
    let name = "x".repeat(250);
    let run = folder
        .run(&format!("net search 1024 --step-count 8 --classes --time-limit 0.6 --out {name}"));
    assert!(run.err.contains("the result is stored all the same"), "{run:?}");
    run.answer();
    assert_eq!(folder.read(&name).lines().count(), 2);
    assert_eq!(folder.names(), [name]);
}

#[test]
fn a_checkpoint_that_a_kill_left_beside_a_finished_size_is_removed() {
    let folder = Folder::new();
    let search = "net search 1200 --step-count 4 --classes --out s.csv";
    folder.run(search).answer();
    folder.write("s.csv.1200.checkpoint", include_str!("stored/checkpoint-1.txt"));
    folder.write("s.csv.7.checkpoint", "not ringstep's");
    folder.run(search).answer();
    assert_eq!(folder.names(), ["s.csv", "s.csv.7.checkpoint"]);
}

#[test]
fn a_kill_after_a_better_row_was_appended_loses_neither_it_nor_its_place() {
    let folder = Folder::new();
    let search = "net search 60..62 --degree 7 --time-limit 600";
    let proven = folder.run(search).answer();
    let timed_out = with_cell(&with_cell(&proven, "finished", "false"), "proven", "false");
    let [header, first, second] = proven.split_inclusive('\n').collect::<Vec<_>>()[..] else {
        panic!("{proven}")
    };
    let first_timed_out = timed_out.split_inclusive('\n').nth(1).unwrap();
    folder.write("s.csv", [header, first_timed_out, second, first].concat());
    assert!(folder.run(&format!("{search} --out s.csv --json")).json().is_empty());
    assert_eq!(folder.read("s.csv"), proven);
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_files_leaves_no_draft() {
    let folder = Folder::new();
    let script = format!(
        "ulimit -f 1; exec '{}' net export 100000 1 --format edges --out big",
        crate::BINARY
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(folder.names().is_empty());
}

/// The same rows as a run leaves them that timed out.
fn as_timed_out(text: &str) -> String {
    with_cell(&with_cell(text, "finished", "false"), "proven", "false")
}

/// The text without its first line.
fn rows_only(text: &str) -> &str {
    text.split_once('\n').unwrap().1
}

#[test]
fn a_row_above_the_header_is_never_taken_for_a_title() {
    let folder = Folder::new();
    for search in ["net search 11..14 --step-count 2", "net largest --degree 6 --diameter 3"] {
        let plain = folder.run(&format!("{search} --out -")).answer();
        let mut lines: Vec<&str> = plain.split_inclusive('\n').collect();
        lines.sort_unstable();
        assert_refused(&folder, search, &lines.concat(), "line 1: this row is above the header");

        folder.write("s.csv", format!("Is C(13;1;5) the true optimum?\n{plain}"));
        let merged = folder.run("net merge s.csv --out -");
        assert!(merged.err.contains("left out the line 'Is C(13;1;5)"), "{merged:?}");
        assert_eq!(merged.answer(), plain);
    }
}

#[test]
fn a_short_timed_run_keeps_the_proof_that_a_long_run_began() {
    let folder = Folder::new();
    folder.write("s.csv.1200.checkpoint", include_str!("stored/checkpoint-1.txt"));
    let search = "net search 1200 --step-count 4 --classes --threads 1 --out s.csv";
    let timed = folder.run(&format!("{search} --time-limit 0.001 --json"));
    assert_eq!(timed.json()[0]["proven"], false);
    assert!(folder.read("s.csv.1200.checkpoint").contains("\nspan "));

    let resumed = folder.run(&format!("{search} --time-limit 0.002"));
    assert!(resumed.err.contains("going on with n = 1200"), "{resumed:?}");
}

#[cfg(unix)]
#[test]
fn a_result_that_the_file_cannot_take_is_shown_and_saved_beside_it() {
    let folder = Folder::new();
    // These rows pass the limit below, whether the shell counts in 512 or in 1024 bytes.
    folder.run("net search 20..50 --step-count 3 --out s.csv").answer();
    let search = "net search 312 --step-count 3 --out s.csv --json";
    let output = std::process::Command::new("sh")
        .args(["-c", &format!("ulimit -f 1; exec '{}' {search}", crate::BINARY)])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(notes.contains("not stored: it is C(312;4;28;39), with diameter 6"), "{notes}");

    let resumed = folder.run(search);
    assert!(resumed.err.contains("going on with n = 312"), "{resumed:?}");
    assert_eq!(resumed.answer().as_bytes(), output.stdout);
    assert_eq!(folder.names(), ["s.csv"]);
}

/// The superuser may write in any folder, and must get the same results.
#[cfg(unix)]
#[test]
fn a_timed_out_row_is_replaced_in_a_folder_that_takes_no_draft() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let set_mode = |mode| {
        std::fs::set_permissions(folder.path(""), std::fs::Permissions::from_mode(mode)).unwrap()
    };
    folder.write("s.csv", as_timed_out(&folder.run("net search 60 --degree 7").answer()));
    set_mode(0o555);
    let first = folder.run("net search 60 --degree 7 --out s.csv --json");
    let second = folder.run("net search 60..62 --degree 7 --out s.csv --json");
    set_mode(0o755);
    assert_eq!(first.json().len(), 1);
    assert_eq!(second.json().len(), 1);
    let unbroken = folder.run("net search 60..62 --degree 7").answer();
    assert_eq!(folder.run("net merge s.csv").answer(), unbroken);
}

#[test]
fn ties_that_a_kill_cut_short_leave_the_timed_out_row_standing() {
    let folder = Folder::new();
    let timed_out = as_timed_out(&folder.run("net search 60 --degree 7").answer());
    let timed_out = with_cell(&timed_out, "all", "true");
    let search = "net search 60 --degree 7 --all";
    let ties = folder.run(search).answer();
    let first_tie = ties.split_inclusive('\n').nth(1).unwrap();
    folder.write("s.csv", format!("{timed_out}{first_tie}"));

    let merged = folder.run("net merge s.csv");
    assert!(merged.err.contains("left out an unfinished end"), "{merged:?}");
    assert_eq!(merged.answer(), timed_out);
    folder.run(&format!("{search} --out s.csv")).answer();
    assert_eq!(folder.read("s.csv"), ties);
}

#[test]
fn a_first_column_without_a_name_is_kept_unless_it_numbers_the_rows() {
    let folder = Folder::new();
    let search = "net search 11..12 --step-count 2 --out";
    let plain = folder.run(&format!("{search} -")).answer();
    folder.write(
        "s.csv",
        with_lines(&plain, |row, cells| cells.insert(0, ["", "graph", ""][row].into())),
    );
    folder.run(&format!("{search} s.csv")).answer();
    let kept = with_lines(&plain, |row, cells| cells.push(["column 1", "graph", ""][row].into()));
    assert_eq!(folder.read("s.csv"), kept);

    folder.write(
        "s.csv",
        with_lines(&plain, |row, cells| cells.insert(0, ["", "0", "1"][row].into())),
    );
    let resumed = folder.run(&format!("{search} s.csv"));
    assert!(resumed.err.contains("dropped the row numbers"), "{resumed:?}");
    assert_eq!(folder.read("s.csv"), plain);
}

#[test]
fn joined_files_may_each_be_saved_in_another_way() {
    let folder = Folder::new();
    let ways: [fn(&str) -> String; 6] = [
        |text| text.to_owned(),
        |text| text.replace(',', "\t"),
        |text| {
            text.replace(',', ";").replace(";C(", ";\"C(").replace(");", ")\";").replace('.', ",")
        },
        |text| {
            let quoted = text.trim_end().replace(',', "\",\"").replace('\n', "\"\n\"");
            format!("\u{feff}\"{quoted}\"\n")
        },
        |text| format!("{text}\x1a"),
        |text| format!("{}\x1a\n", text.trim_end()),
    ];
    let first = folder.run("net search 11 --step-count 2").answer();
    let second = folder.run("net search 12 --step-count 2").answer();
    let third = folder.run("net search 13 --step-count 2").answer();
    let plain = [&first, rows_only(&second), rows_only(&third)].concat();
    for outer in ways {
        for inner in ways {
            let joined = outer(&first) + &inner(&second) + &outer(&third);
            folder.write("s.csv", &joined);
            assert_eq!(folder.run("net merge s.csv").answer(), plain, "{joined}");
            folder.run("net search 11 --step-count 2 --out s.csv").answer();
            assert_eq!(folder.read("s.csv"), plain, "{joined}");
        }
    }
}

#[test]
fn a_users_column_with_a_name_of_a_later_format_is_refused_with_the_cure() {
    let folder = Folder::new();
    let cases =
        [("net search 11 --step-count 2", "proven"), ("net search 11 --degree 4", "checksum")];
    for (search, name) in cases {
        let plain = folder.run(search).answer();
        let added = with_lines(&plain, |row, cells| cells.push([name, "yes"][row].into()));
        assert_refused(&folder, search, &added, "choose another name");
    }
}

#[test]
fn a_footer_and_an_open_quote_above_translated_rows_are_named() {
    let folder = Folder::new();
    let search = "net search 11..12 --step-count 2";
    let plain = folder.run(search).answer();
    assert_refused(&folder, search, &format!("{plain}Monday\n"), "line 4: 'Monday' is not a row");
    let translated = plain.replace("true", "WAHR").replace("false", "FALSCH");
    let open_quote =
        with_lines(&translated, |row, cells| cells.push(["note", "\"see", ""][row].into()));
    assert_refused(&folder, search, &open_quote, "line 2: a quote is not closed");
}
