//! `net check`. The figures in these tables come from the plain queue.

use crate::{Folder, oracle};

/// A row for each of these sizes, from its n, diameter and distance sum.
fn table(
    header: &str,
    sizes: std::ops::Range<u64>,
    row: impl Fn(u64, u64, u128) -> String,
) -> String {
    let line = |n| {
        let (diameter, sum) = oracle::figures(n, &[1, 5, 8], false).unwrap();
        row(n, diameter, sum) + "\n"
    };
    format!("{header}\n{}", sizes.map(line).collect::<String>())
}

fn mean(sum: u128, count: u64) -> f64 {
    sum as f64 / count as f64
}

#[test]
fn every_wrong_cell_is_named_in_order_across_batches_and_threads() {
    let folder = Folder::new();
    let row = |n: u64, diameter: u64, sum: u128| {
        let off = if n.is_multiple_of(1000) { 1 } else { 0 };
        let links = 3 * n;
        format!("{n},1 5 8,{},{:.4},{sum},{}", links + off, mean(sum, n - 1), diameter + off)
    };
    folder.write("t.csv", table("Vertices,Gen set,edges,MPL,distance_sum,D", 20..4600, row));
    for threads in [1, 3] {
        let run = folder.run(&format!("net check t.csv --json --threads {threads}"));
        assert!(run.err.contains("4580 rows"), "{run:?}");
        assert!(run.err.contains("4 wrong of 4580"), "{run:?}");
        let mut found = Vec::new();
        for line in run.fails(1, "").lines() {
            let finding: serde_json::Value = serde_json::from_str(line).unwrap();
            // Line 2 of the table has 20 nodes.
            let n = finding["line"].as_u64().unwrap() + 18;
            found.push(format!("{n} {}", finding["figure"].as_str().unwrap()));
        }
        let mut expected = Vec::new();
        for n in [1000, 2000, 3000, 4000] {
            expected.push(format!("{n} diameter"));
            expected.push(format!("{n} links"));
        }
        assert_eq!(found, expected);
    }
}

#[test]
fn a_fault_of_a_whole_column_is_said_once() {
    let folder = Folder::new();
    let row = |n, diameter, sum| {
        let listed = if n == 25 { diameter + 1 } else { diameter };
        format!("{n},1,5,8,{listed},{:.6},7", mean(sum, n))
    };
    folder.write("t.csv", table("n,s1,s2,s3,diam,AD,links", 20..30, row));
    let text = folder.run("net check t.csv").fails(1, "10 wrong of 10");
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines.len(), 3, "{text}");
    assert!(lines[0].starts_with("t.csv:7: diameter"));
    assert!(lines[1].contains("divide by n"));
    assert!(lines[2].contains("all 10 rows"));
    let json = folder.run("net check t.csv --json").fails(1, "");
    assert_eq!(json.matches("\"links\"").count(), 10);
    assert_eq!(json.matches("\"mean_distance\"").count(), 1);
}

#[test]
fn names_come_from_any_line_of_the_header_and_follow_the_signature() {
    let folder = Folder::new();
    folder.write(
        "short.csv",
        "Signature; Diameter; Average distance\nA;B;C;D\n64;C(64, 1, 14);7;3,78\n",
    );
    folder.write(
        "long.csv",
        "Nodes; Signature; Diameter; Average distance\n\"C(64; 1, 14)\";6;март.78\n",
    );
    let text = folder.run("net check short.csv long.csv").fails(1, "2 rows in 2 files");
    assert_eq!(
        text,
        "short.csv:3: diameter: C(64;1;14) has 6, not '7'\n\
         long.csv:2: mean_distance: C(64;1;14) has 3.777778, not 'март.78'\n"
    );
}

#[test]
fn a_bad_line_or_file_does_not_stop_the_rest() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("set/deep")).unwrap();
    folder.write("set/a.TSV", "n\ts1\tdiameter\n9\tx\t4\nwords\n1e15\t1\t2\n9\t3\t4\n9\t3\tinf\n");
    folder.write("set/deep/b.txt", b"\0\0\0\n\0");
    folder.write("set/deep/c.csv", "graph,diameter\nC(l0;1),5\nC(1e15;1;2;3),5\nC(9;1),5\n");
    folder.write("set/notes.md", "C(9;1) 7");
    let run = folder.run("net check missing.csv set");
    assert_eq!(run.err.matches("error:").count(), 6, "{run:?}");
    assert_eq!(run.fails(2, "4 rows in 4 files").lines().count(), 3);
    folder.feed("net check -", "64 1 14\n").fails(2, "no figure");
}

#[test]
fn what_ringstep_prints_checks_out() {
    let folder = Folder::new();
    let networks = "64 1 14\n12 2 4\n1e18 1 1e9\n";
    for printed in [
        folder.feed("net stats", networks),
        folder.feed("net stats --json --explain --directed", networks),
        folder.run("net search 20..30 --step-count 3 --directed --all"),
    ] {
        assert_eq!(folder.feed("net check -", &printed.answer()).answer(), "");
    }
}

#[test]
fn a_second_column_for_a_figure_is_checked_or_named_in_a_note() {
    let folder = Folder::new();
    let twice = folder.feed("net check -", "graph,diameter,diameter\nC(64;1;14),6,7\n");
    assert!(twice.fails(1, "1 wrong of 2").contains("has 6, not '7'"));
    let rival = folder.feed("net check -", "graph,diameter,min diameter\nC(64;1;14),6,7\n");
    assert!(rival.err.contains("did not check the column 'min diameter'"), "{rival:?}");
}

#[test]
fn a_letter_that_may_name_another_figure_gets_a_note() {
    let folder = Folder::new();
    let degree = folder.feed("net check -", "d,k,n,generators\n4,2,13,1 5\n");
    assert!(degree.err.contains("took 'd' for the diameter"), "{degree:?}");
    let difference = folder.feed("net check -", "n,s1,s2,D,Δ\n100,1,2,25,18\n");
    assert!(difference.err.contains("took 'Δ' for the degree"), "{difference:?}");
}

#[test]
fn a_lone_russian_word_in_a_legacy_code_page_names_its_column() {
    let folder = Folder::new();
    // The second name is `диаметр` in Windows-1251.
    folder.write("t.csv", b"graph;\xe4\xe8\xe0\xec\xe5\xf2\xf0\nC(64;1,14);7\n");
    folder.run("net check t.csv").fails(1, "1 wrong of 1");
}
