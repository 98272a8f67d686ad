//! `net largest` with a range: its rows, its file and its parts.

use crate::{Folder, run};

const TABLE: &str = "net largest --degree 4..7 --diameter 2..4";

/// No proof of these cells ends within a test's time.
const HARD_TABLE: &str = "net largest --degree 18 --diameter 4..5";

fn header(text: &str) -> &str {
    text.split_inclusive('\n').next().unwrap()
}

fn rows(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').skip(1).collect()
}

/// The column at this place, without its heading.
fn column(text: &str, place: usize) -> Vec<&str> {
    rows(text).iter().map(|row| row.split(',').nth(place).unwrap()).collect()
}

fn sizes(text: &str) -> Vec<u64> {
    column(text, 3).iter().map(|n| n.parse().unwrap()).collect()
}

#[test]
fn each_row_is_what_its_cell_alone_gives() {
    for (degrees, flag) in [(2..=7, ""), (1..=3, "--directed")] {
        let mut csv = String::new();
        let mut json = String::new();
        for degree in degrees.clone() {
            for diameter in 1..=4 {
                let cell = format!("net largest --degree {degree} --diameter {diameter} {flag}");
                let stored = run(&format!("{cell} --out -")).answer();
                csv += if csv.is_empty() { &stored } else { rows(&stored)[0] };
                json += &run(&format!("{cell} --json")).answer();
            }
        }
        let (first, last) = degrees.into_inner();
        let table = format!("net largest --degree {first}..{last} --diameter 1..4 {flag}");
        let folder = Folder::new();
        for out in ["", "--out -", "--out table.csv"] {
            let printed = folder.run(&format!("{table} {out}"));
            assert_eq!(printed.err, "");
            assert_eq!(printed.answer(), csv);
        }
        assert_eq!(folder.read("table.csv"), csv);
        assert_eq!(folder.run(&format!("{table} --json")).answer(), json);
        assert_eq!(folder.run("net merge table.csv --json").answer(), json);
        folder.run("net check table.csv").answer();
    }
}

#[test]
fn a_range_of_one_makes_a_table() {
    let stored = run("net largest --degree 6 --diameter 3 --out -").answer();
    assert!(
        stored.starts_with("degree,diameter,directed,n,graph,distance_sum,proven,upper_bound,")
    );
    assert_eq!(run("net largest --degree 6..6 --diameter 3").answer(), stored);
    assert_eq!(run("net largest --degree 6 --diameter 3..3").answer(), stored);
}

#[test]
fn a_refusal_comes_before_any_work_and_names_the_cell() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--degree 2..10^18 --diameter 2", "must be from 2 to 32"),
        ("--degree 1..4 --diameter 2", "--degree is 1,"),
        ("--degree 2 --diameter 2..10^18", "limit of 10000 cells"),
        ("--degree 2..3 --diameter 1..5001", "limit of 10000 cells"),
        ("--degree 4 --diameter 0..2", "degree 4, diameter 0: --diameter is 0"),
        ("--degree 4 --diameter 3..2", "is empty"),
        ("--degree 4..6 --diameter 101 --time-limit 1", "degree 6, diameter 101: --diameter"),
        ("--degree 18 --diameter 1..9 --force", "degree 18, diameter 7: --diameter is 7, so a"),
        ("--degree 18 --diameter 1..5", "degree 18, diameter 5: this search would take"),
    ] {
        assert_eq!(folder.run(&format!("net largest {flags} --out t.csv")).fails(2, cause), "");
        assert!(folder.names().is_empty(), "{flags}");
    }
    assert_eq!(folder.run(&format!("{TABLE} --out none/t.csv")).fails(1, "cannot write"), "");
}

#[test]
fn the_greatest_table_is_stored() {
    let folder = Folder::new();
    let printed = folder.run("net largest --degree 2 --diameter 1..10000 --out t.csv").answer();
    assert_eq!(sizes(&printed), Vec::from_iter((1..=10_000).map(|diameter| 2 * diameter + 1)));
    assert_eq!(folder.read("t.csv"), printed);
}

#[test]
fn resuming_prints_the_asked_cells_and_keeps_all_others() {
    let folder = Folder::new();
    let directed = "net largest --degree 4 --diameter 2..3 --directed";
    let directed_rows = folder.run(&format!("{directed} --out t.csv")).answer();
    folder.run("net largest --degree 6..7 --diameter 3 --out t.csv").answer();
    let resumed = folder.run(&format!("{TABLE} --out t.csv"));
    assert_eq!(resumed.err, "note: t.csv: resuming, with 2 of its cells already stored\n");
    let whole = run(TABLE).answer();
    assert_eq!(resumed.answer(), whole);

    let mut all = [rows(&whole), rows(&directed_rows)].concat();
    all.sort_by_key(|row| (&row[..3], row[4..].starts_with("true")));
    assert_eq!(folder.read("t.csv"), header(&whole).to_owned() + &all.concat());
    assert_eq!(folder.run(&format!("{directed} --out t.csv")).answer(), directed_rows);
}

#[test]
fn a_released_file_opens_as_a_table_of_one_cell() {
    let folder = Folder::new();
    let released = include_str!("stored/largest-format-1.csv");
    folder.write("t.csv", released);
    let printed = folder.run("net largest --degree 8 --diameter 1..2 --out t.csv").answer();
    assert_eq!(folder.read("t.csv"), printed + rows(released)[0]);
    let resumed =
        folder.run("net largest --degree 8 --diameter 5..5 --time-limit 0.01 --out t.csv");
    assert!(resumed.err.contains("with 1 of its cells already stored"), "{resumed:?}");
    assert!(sizes(&resumed.answer())[0] >= sizes(released)[0]);
    assert_eq!(column(&folder.read("t.csv"), 1), ["1", "2", "5"]);
}

#[test]
fn one_cell_works_on_a_table_but_not_on_the_file_of_another_cell() {
    let folder = Folder::new();
    folder.run("net largest --degree 6 --diameter 2..2 --out t.csv").answer();
    let cell = "net largest --degree 6 --diameter 3";
    folder.run(&format!("{cell} --out t.csv")).fails(2, "it has --degree 6 --diameter 2;");
    folder.run("net largest --degree 6 --diameter 4..4 --out t.csv").answer();
    for is_stored in [false, true] {
        let alone = folder.run(&format!("{cell} --out t.csv"));
        assert_eq!(alone.err.contains("resuming"), is_stored);
        assert_eq!(alone.answer(), run(cell).answer());
        assert_eq!(folder.read("t.csv"), run("net largest --degree 6 --diameter 2..4").answer());
    }
    folder.run(&format!("{cell} --part 1/2 --out t.csv")).fails(2, "is from another search");
}

#[test]
fn one_cell_works_on_a_table_that_has_no_row_yet() {
    let folder = Folder::new();
    let stored = run("net largest --degree 4 --diameter 3 --out -").answer();
    folder.write("t.csv", header(&stored));
    folder.run("net largest --degree 4 --diameter 3 --out t.csv").answer();
    assert_eq!(folder.read("t.csv"), stored);
}

#[test]
fn a_share_of_one_cell_is_never_taken_for_the_whole() {
    let folder = Folder::new();
    folder.run("net largest --degree 6 --diameter 3 --part 1/2 --out t.csv").answer();
    let stored = folder.read("t.csv");
    folder.run(&format!("{TABLE} --out t.csv")).fails(2, "--diameter 3 --part 1/2");
    assert_eq!(folder.read("t.csv"), stored);
    folder.run("net largest --degree 4 --diameter 2..3 --out t.csv").answer();
    folder.run("net merge t.csv").fails(2, "lack part 2/2 for --degree 6 --diameter 3");
    folder.run("net largest --degree 6 --diameter 3 --part 2/2 --out rest.csv").answer();
    assert_eq!(sizes(&folder.run("net merge t.csv rest.csv").answer()), [13, 25, 55]);
}

#[test]
fn unproven_cells_get_one_note_and_never_shrink() {
    let folder = Folder::new();
    let mut before = vec![0, 0];
    for (seconds, copy) in [("0.2", "long.csv"), ("0.001", "again.csv")] {
        let timed = folder.run(&format!("{HARD_TABLE} --time-limit {seconds} --out t.csv"));
        assert_eq!(timed.err.matches("unproven").count(), 1, "{timed:?}");
        assert!(timed.err.contains("2 of 2 cells"), "{timed:?}");
        let printed = timed.answer();
        assert_eq!(folder.read("t.csv"), printed);
        let after = sizes(&printed);
        assert!(before[0] <= after[0] && before[1] <= after[1], "{before:?} {after:?}");
        before = after;
        folder.write(copy, printed);
    }

    let short = folder.run(&format!("{HARD_TABLE} --time-limit 0.001 --out short.csv")).answer();
    let best = Vec::from_iter(sizes(&short).iter().zip(&before).map(|(a, b)| *a.max(b)));
    for files in ["short.csv long.csv again.csv", "again.csv long.csv short.csv"] {
        assert_eq!(sizes(&folder.run(&format!("net merge {files}")).answer()), best);
    }
    let joined = folder.read("long.csv") + &short.replace("\n", "\r\n");
    folder.write("joined.csv", &joined);
    if short != folder.read("long.csv") {
        folder
            .run(&format!("{TABLE} --out joined.csv"))
            .fails(2, "has another row for --degree 18");
        assert_eq!(folder.read("joined.csv"), joined);
    }
}

#[test]
fn parts_share_out_whole_cells_and_merge_to_the_whole() {
    let whole = run(TABLE).answer();
    for parts in [4, 5, 14] {
        let folder = Folder::new();
        let mut printed = Vec::new();
        let mut files = String::new();
        for index in 1..=parts {
            let part = format!("{TABLE} --part {index}/{parts} --out {index}.csv");
            let first = folder.run(&part).answer();
            assert_eq!(folder.run(&part).answer(), first);
            if parts == 4 {
                assert_eq!(column(&first, 0), [&(index + 3).to_string(); 3]);
            }
            printed.push(rows(&first).concat());
            files = format!("{index}.csv {files}");
        }
        assert_eq!(printed.concat(), rows(&whole).concat());
        for out in ["", "--out -", "--out all.csv"] {
            assert_eq!(folder.run(&format!("net merge {files} {out}")).answer(), whole);
        }
        assert_eq!(folder.read("all.csv"), whole);
    }
}

#[test]
fn the_users_columns_stay_with_their_rows_in_any_order() {
    let folder = Folder::new();
    let stored = run("net largest --degree 5..6 --diameter 3").answer();
    let whole = run(TABLE).answer();
    let [five, six] = rows(&stored)[..] else { panic!("{stored}") };
    let header = header(&stored);
    folder.write("t.csv", format!("remark,{header}\"b, \"\"c\"\"\",{six}a,{five}a,{five}"));
    assert_eq!(folder.run(&format!("{TABLE} --out t.csv")).answer(), whole);
    let mut expected = String::new();
    for line in whole.split_inclusive('\n') {
        let remarks = [(header, "remark"), (five, "a"), (six, "\"b, \"\"c\"\"\"")];
        let remark = remarks.iter().find(|(row, _)| *row == line).map_or("", |(_, remark)| remark);
        expected += &format!("{},{remark}\n", line.trim_end());
    }
    assert_eq!(folder.read("t.csv"), expected);
}

#[test]
fn an_edit_of_any_row_is_found_before_the_work_and_a_rounded_figure_is_restored() {
    let folder = Folder::new();
    let stored = run("net largest --degree 4 --diameter 2..3").answer();
    let elsewhere = "net largest --degree 6 --diameter 2..3 --out t.csv";
    let sweep = run("net search 20 --step-count 2").answer();
    for (edited, cause) in [
        (stored.replace(",25,C", ",26,C"), "line 3: n is '26'"),
        (stored.replace(",56,", ",57,"), "line 3: distance_sum is '57'"),
        (stored.replace("true,25,", "true,26,"), "line 3: upper_bound is '26'"),
        (stored.replace("true,25,", "false,25,"), "line 3: proven is 'false'"),
        (stored.replace("4,3,false", "4,4,false"), "line 3: the checksum"),
        (format!("{stored}{sweep}"), "line 5: this row is not from"),
    ] {
        folder.write("t.csv", &edited);
        assert_eq!(folder.run(elsewhere).fails(2, cause), "");
        assert_eq!(folder.read("t.csv"), edited);
    }

    let huge = run("net largest --degree 2 --diameter 123456789..123456789").answer();
    folder.write("t.csv", huge.replace(column(&huge, 5)[0], "1.52416E+16"));
    let printed = folder.run(elsewhere).answer();
    assert_eq!(folder.read("t.csv"), huge + &rows(&printed).concat());
}

#[test]
fn a_false_row_with_a_true_checksum_is_found_when_it_is_used() {
    let folder = Folder::new();
    let stored = run("net largest --degree 4 --diameter 3..3").answer();
    let (cells, _) = rows(&stored)[0].rsplit_once(',').unwrap();
    let cells = cells.replace(",56,", ",55,");
    let mut checksum = 0xcbf2_9ce4_8422_2325_u64;
    for byte in cells.bytes() {
        checksum = (checksum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    folder.write("t.csv", format!("{}{cells},x{checksum:016x}\n", header(&stored)));
    folder.run("net largest --degree 4 --diameter 1..2 --out t.csv").answer();
    for command in ["net largest --degree 4 --diameter 3..4 --out t.csv", "net merge t.csv"] {
        assert_eq!(folder.run(command).fails(2, "line 4: its figures do not go with"), "");
    }
}

#[cfg(unix)]
#[test]
fn a_row_is_printed_when_its_cell_ends_and_an_interrupt_saves_the_cell_in_hand() {
    let folder = Folder::new();
    let mut command =
        folder.command("net largest --degree 32 --diameter 1..3 --time-limit 600 --out t.csv");
    command.stdout(std::fs::File::create(folder.path("printed")).unwrap());
    let mut table = crate::Running::start(command);
    table.wait_until("the first row is printed", || folder.read("printed").contains("C(33;"));
    folder.run(&format!("{TABLE} --out t.csv")).fails(1, "another run is writing");
    let ended = table.terminate();
    assert_eq!(sizes(&folder.read("printed")), [33]);
    let stored = sizes(&folder.read("t.csv"));
    assert_eq!(stored[0], 33);
    // On a busy machine the signal may come before the second cell has begun.
    assert_eq!(stored.len() == 2, ended.err.contains("the best so far"), "{ended:?}");
    if let Some(n) = stored.get(1) {
        let told = format!("degree 32, diameter 2: the best so far, C({n};");
        assert!(ended.err.contains(&told), "{ended:?}");
    }
}
