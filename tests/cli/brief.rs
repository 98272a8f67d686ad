//! `--brief`: the aligned table of `net search` and `net largest`.

use crate::{Folder, run};

const SEARCHES: [&str; 7] = [
    "net search 8..12 99..101 --step-count 2 --all",
    "net search 5 10^9 10^18 --step-count 1 --directed",
    "net search 32 64 --degree 5 --classes",
    "net largest --degree 3..6 --diameter 1..5",
    "net largest --degree 2 --diameter 999999999999..1000000000000",
    "net largest --degree 2..3 --diameter 4 --directed",
    "net largest --degree 6 --diameter 3",
];

#[test]
fn it_is_aligned_and_says_what_json_does() {
    for search in SEARCHES {
        let brief = run(&format!("{search} --brief")).answer();
        let json = run(&format!("{search} --json")).answer();
        let (headings, rows) = brief.split_once('\n').unwrap();
        assert_eq!(rows.lines().count(), json.lines().count());
        let (keys, _) = headings.split_once("graph").unwrap();
        for (row, object) in rows.lines().zip(json.lines()) {
            let record: serde_json::Value = serde_json::from_str(object).unwrap();
            assert_eq!(row.find("C("), Some(keys.len()), "{brief}");
            let steps = record["steps"].to_string().replace(',', ";");
            let graph = format!("C({};{})", record["n"], steps.trim_matches(['[', ']']));
            assert_eq!(row[keys.len()..], graph);
            for (key, cell) in keys.split_whitespace().zip(row.split_whitespace()) {
                match key {
                    "proven" => assert_eq!(cell, "yes"),
                    "mean_distance" => assert_eq!(cell.split_once('.').unwrap().1.len(), 6),
                    _ => assert!(object.contains(&format!("\"{key}\":{cell}")), "{key}: {row}"),
                }
            }
        }
    }
}

#[test]
fn an_unproven_row_says_no() {
    for search in ["net search 1024 --step-count 8", "net largest --degree 18 --diameter 5..5"] {
        let brief = run(&format!("{search} --time-limit 0.01 --brief")).answer();
        assert!(brief.contains("  no  C("), "{brief}");
    }
}

#[test]
fn the_file_is_the_usual_one_and_its_rows_are_shown_again() {
    for search in SEARCHES {
        let folder = Folder::new();
        let brief = folder.run(&format!("{search} --brief")).answer();
        for _ in 0..2 {
            assert_eq!(folder.run(&format!("{search} --brief --out s.csv")).answer(), brief);
            assert_eq!(folder.read("s.csv"), folder.run(&format!("{search} --out -")).answer());
        }
    }
}

#[test]
fn it_shares_standard_output_with_no_other_form() {
    let folder = Folder::new();
    for search in SEARCHES {
        folder.run(&format!("{search} --brief --json --out s.csv")).fails(2, "with --json");
        folder.run(&format!("{search} --brief --out -")).fails(2, "--out must name a file");
    }
    assert!(folder.names().is_empty());
}
