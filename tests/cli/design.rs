//! `net assess`, and routes for many pairs.

use serde_json::{Value, json};

use crate::{Folder, run};

#[test]
fn a_disconnected_network_is_an_answer() {
    let figures = run("net assess 12 2 4 --json").json().remove(0);
    for key in [
        "diameter",
        "link_load",
        "link_load_bound",
        "diameter_after_link_failure",
        "diameter_after_node_failure",
    ] {
        assert_eq!(figures.get(key), Some(&Value::Null), "{key}");
    }
    assert_eq!(
        [&figures["bisection_at_least"], &figures["bisection_at_most"], &figures["longest_step"]],
        [0, 0, 4]
    );
}

#[test]
fn the_winners_of_a_search_can_be_compared() {
    let folder = Folder::new();
    let winners = run("net search 32 --degree 5 --classes").answer();
    let assessed = folder.feed("net assess --compare --json", &winners).json();
    assert_eq!(
        assessed.iter().map(|figures| &figures["steps"]).collect::<Vec<_>>(),
        [&json!([1, 6, 16]), &json!([1, 10, 16])]
    );
    assert_eq!(assessed[0]["compare"][1]["sides"], json!([4, 4, 2]));
    folder.feed("net assess", "9 1\n2e6 1 2\n").fails(2, "line 2");
}

#[test]
fn neighbouring_rows_share_their_rivals() {
    let names = |table: &str| {
        let first_words = table.lines().map(|line| line.split(' ').next().unwrap());
        first_words.collect::<Vec<_>>().join(" ")
    };
    let folder = Folder::new();
    let table = folder.feed("net assess --compare", "16 1 6\n16 1 4\n15 1 4\n15 1\n").answer();
    assert_eq!(
        names(&table),
        "graph C(16;1;6) C(16;1;4) mesh torus hypercube Moore \
         C(15;1;4) mesh torus Moore C(15;1) mesh torus Moore"
    );
    let cut_short = folder.feed("net assess --compare", "9 1\n2e6 1 2\n").fails(2, "line 2");
    assert_eq!(names(&cut_short), "graph C(9;1) mesh torus Moore");
    let picture = folder.feed("net assess --compare --svg -", "9 1\n").answer();
    assert!(picture.trim_end().ends_with("</svg>"));
}

#[test]
fn the_moore_bound_fills_each_layer() {
    let bound = |graph: &str| {
        run(&format!("net assess {graph} --compare --json")).json()[0]["moore_bound"].clone()
    };
    // The Petersen graph attains it, with layers of 3 and 6.
    assert_eq!(
        bound("10 1 5"),
        json!({"degree": 3, "diameter": 2, "mean_distance": 15.0 / 9.0, "link_load": 5})
    );
    assert_eq!(bound("485 1 2")["diameter"], 5);
    assert_eq!(bound("486 1 2")["diameter"], 6);
    assert_eq!(bound("15 1 2 --directed")["diameter"], 3);
    assert_eq!(bound("16 1 2 --directed")["diameter"], 4);
    assert_eq!(bound("2 1")["diameter"], 1);
    for graph in ["1 0", "5 0", "4 2"] {
        assert_eq!(bound(graph), Value::Null, "{graph}");
    }
}

#[test]
fn a_gap_has_seven_digits_in_text() {
    let gaps =
        [("5 1 2", "1.000000"), ("4 1", "0.6666667"), ("12 2 4", "0"), ("1000 1", "1.315943e-5")];
    for (graph, gap) in gaps {
        let summary = run(&format!("net assess {graph}")).answer();
        assert!(summary.ends_with(&format!(" {gap}\n")), "{summary}");
    }
}

#[test]
fn a_route_that_passes_no_mark_has_the_class_that_its_explanation_gives() {
    for to in 1..=9 {
        let route = run(&format!("net route 20 1 --from 0 --to {to} --balanced --explain --json"));
        let route = route.json().remove(0);
        let words = format!("so that class is {}.", route["channels"][0]);
        assert!(route["explanation"].to_string().contains(&words), "{route}");
    }
}

#[test]
fn a_batch_gives_the_routes_of_single_queries() {
    let folder = Folder::new();
    let pairs = [(0, 27), (40, 3), (5, 5), (63, 31)];
    for graph in [
        "64 1 14",
        "64 1 14 20",
        "64 9 14 20 --directed",
        "64 1 14 20 --balanced",
        "64 1 32 --balanced --json",
    ] {
        let single =
            |(from, to)| run(&format!("net route {graph} --from {from} --to {to}")).answer();
        let input: String = pairs.map(|(from, to)| format!("{to},{from}\n")).concat();
        assert_eq!(
            folder.feed(&format!("net route {graph}"), &format!("to,from\n{input}")).answer(),
            pairs.map(single).concat()
        );
    }
    assert_eq!(folder.feed("net route 9 1", "0 2\n0 9\n").fails(2, "line 2"), "2\n");
    run("net route 9 1 --from 0").fails(2, "--to");
}

#[test]
fn the_table_of_routes_is_what_net_route_follows() {
    let route = run("net route 9 1 --from 7 --to 2 --balanced --json").json().remove(0);
    assert_eq!(&route["path"], &json!([7, 8, 0, 1, 2]));
    assert_eq!(&route["channels"], &json!([0, 0, 1, 1]));
    let table = run("net export 40 3 14 20 --format routes").answer();
    let pairs: String = (1..40).map(|offset| format!("0 {offset}\n")).collect();
    let routes = Folder::new().feed("net route 40 3 14 20 --balanced", &pairs).answer();
    let mut expected = String::from("offset,step_3,step_14,step_20\n");
    for (offset, counts) in (1..).zip(routes.lines()) {
        expected += &format!("{offset},{}\n", counts.replace(' ', ","));
    }
    assert_eq!(table, expected);
    assert_eq!(run("net export 4 2 --format routes").answer(), "offset,step_2\n1,\n2,1\n3,\n");
}

#[test]
fn code_needs_a_network_that_suits_it() {
    run("net export 9 1 --directed --format booksim-routing").fails(2, "two-way");
    for format in ["booksim-routing", "verilog"] {
        run(&format!("net export 12 2 4 --format {format}")).fails(2, "connected");
        run(&format!("net export 65537 1 300 --format {format}")).fails(2, "65536");
    }
}
