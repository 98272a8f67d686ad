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
    assert_eq!(folder.feed("net assess --compare", &winners).answer().lines().count(), 1 + 2 * 4);
    folder.feed("net assess", "9 1\n2e6 1 2\n").fails(2, "line 2");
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
