//! The table of records in `data/largest.csv`. Its networks are read and measured without the library.

use crate::oracle::rotation::ball_sizes;
use crate::{oracle, small_networks};

const TABLE: &str = include_str!("../../data/largest.csv");
const HEADER: &str = "degree,diameter,directed,n,graph,proven,command,published,held_by";

/// Every run measures the networks of up to so many nodes, which take a moment in all.
const SMALL: u64 = 1_000_000;

struct Row {
    line: &'static str,
    degree: u64,
    diameter: u64,
    directed: bool,
    n: u64,
    steps: Vec<u64>,
    proven: bool,
    command: &'static str,
    published: Option<u64>,
}

impl Row {
    fn parse(line: &'static str) -> Row {
        let fields: Vec<&str> = line.split(',').collect();
        let [degree, diameter, directed, n, graph, proven, command, published, held_by] =
            fields[..]
        else {
            panic!("the row does not have nine cells: {line}")
        };
        let number = |text: &str| text.parse::<u64>().expect(line);
        let steps = graph.strip_prefix(&format!("C({n};")).and_then(|rest| rest.strip_suffix(')'));
        assert_eq!(published.is_empty(), held_by.is_empty(), "{line}");
        Row {
            line,
            degree: number(degree),
            diameter: number(diameter),
            directed: directed.parse().expect(line),
            n: number(n),
            steps: steps.expect(line).split(';').map(number).collect(),
            proven: proven.parse().expect(line),
            command,
            published: if published.is_empty() { None } else { Some(number(published)) },
        }
    }
}

fn rows() -> Vec<Row> {
    let mut lines = TABLE.lines();
    assert_eq!(lines.next(), Some(HEADER));
    lines.map(Row::parse).collect()
}

#[test]
fn the_rows_are_sorted_and_no_cell_has_two() {
    let cell = |row: &Row| (row.directed, row.degree, row.diameter);
    for pair in rows().windows(2) {
        assert!(cell(&pair[0]) < cell(&pair[1]), "{}", pair[1].line);
    }
}

#[test]
fn each_command_names_the_degree_of_its_row() {
    for row in rows() {
        assert!(row.command.starts_with("ringstep net "), "{}", row.line);
        let mut from_flag = row.command.split(' ').skip_while(|&word| word != "--degree");
        let degrees = from_flag.nth(1).expect(row.line);
        let (first, last) = degrees.split_once("..").unwrap_or((degrees, degrees));
        let range = first.parse().expect(row.line)..=last.parse().expect(row.line);
        assert!(range.contains(&row.degree), "{}", row.line);
    }
}

#[test]
fn no_proof_contradicts_a_published_order() {
    for row in rows() {
        if row.proven
            && let Some(published) = row.published
        {
            assert!(row.n >= published, "{}", row.line);
        }
    }
}

fn assert_networks_have_their_figures(max_nodes: u64) {
    let mut measured = 0;
    for row in rows().iter().filter(|row| row.n <= max_nodes) {
        let sizes = ball_sizes(row.n, &row.steps, row.directed);
        assert_eq!(sizes.last(), Some(&row.n), "the nodes that are reached in {}", row.line);
        assert_eq!(sizes[1] - 1, row.degree, "the degree of {}", row.line);
        assert_eq!(sizes.len() as u64 - 1, row.diameter, "the diameter of {}", row.line);
        measured += 1;
    }
    assert!(measured > 90, "{measured}");
}

#[test]
fn the_small_networks_have_their_figures() {
    assert_networks_have_their_figures(SMALL);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn all_networks_have_their_figures() {
    assert_networks_have_their_figures(u64::MAX);
}

fn assert_rotation_matches_queue(n: u64, steps: &[u64], directed: bool) {
    let distances: Vec<u64> = oracle::distances(n, steps, directed).into_iter().flatten().collect();
    let farthest = *distances.iter().max().unwrap();
    let within = |hops| distances.iter().filter(|&&distance| distance <= hops).count() as u64;
    let expected: Vec<u64> = (0..=farthest).map(within).collect();
    assert_eq!(ball_sizes(n, steps, directed), expected, "{n} {steps:?} {directed}");
}

#[test]
fn the_traversal_by_rotation_matches_the_queue() {
    for network in small_networks(16) {
        let directed = network.direction().is_directed();
        assert_rotation_matches_queue(network.n(), network.steps(), directed);
    }
    // These rings end at every place in a word, and the steps start at every place.
    for n in 60..=200 {
        for step in 0..=n {
            for directed in [false, true] {
                assert_rotation_matches_queue(n, &[step, 14], directed);
            }
        }
    }
}

#[test]
#[cfg(feature = "report")]
fn the_picture_of_the_records_is_current() {
    use ringstep::circulant::Direction::{Directed, Undirected};
    use ringstep::report::{RecordCell, draw_records};

    let mut records = Vec::new();
    for Row { degree, diameter, directed, n, proven, published, .. } in rows() {
        let direction = if directed { Directed } else { Undirected };
        records.push(RecordCell { direction, degree, diameter, n, proven, published });
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/records.svg");
    let stored = snapbox::Data::read_from(path.as_ref(), None).raw();
    snapbox::assert_data_eq!(draw_records(&records), stored);
}

#[test]
#[cfg(feature = "cli")]
fn net_check_confirms_the_small_rows_without_a_note() {
    let mut lines = vec![HEADER];
    lines.extend(rows().iter().filter(|row| row.n <= SMALL).map(|row| row.line));
    // This row is directed and has empty cells, whatever the table holds.
    lines
        .push("2,3,true,8,C(8;1;3),true,ringstep net largest --degree 2 --diameter 3 --directed,,");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("largest.csv");
    std::fs::write(&path, lines.join("\n") + "\n").unwrap();

    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ringstep"));
    let output = command.args(["net", "check"]).arg(&path).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let messages = String::from_utf8_lossy(&output.stderr);
    let count = lines.len() - 1;
    assert!(!messages.contains("note:"), "{messages}");
    // The summary has a line each for n, the degree and the diameter.
    assert_eq!(messages.matches(&format!(" 0 wrong of {count}\n")).count(), 3, "{messages}");
}
