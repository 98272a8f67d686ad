//! `--explain` and `--svg`. `SNAPSHOTS=overwrite cargo test` renews the snapshots.

use std::path::Path;

use crate::{Folder, run};

/// Each command at a small, a middling and a huge size, and at its corners.
const QUERIES: [(&str, &[&str]); 5] = [
    (
        "balling",
        &[
            "balling 5 4",
            "balling 1 9",
            "balling score 6 8",
            "balling 5040 300",
            "balling 1e18 1e18",
        ],
    ),
    (
        "watch",
        &[
            "watch 1 0",
            "watch 5 3",
            "watch 47 30",
            "watch 1e18 1e18-1",
            "watch best 1000",
            "watch route 47 11 --from 40 --to 9",
        ],
    ),
    (
        "cards",
        &[
            "cards 1 2",
            "cards 6 2",
            "cards 1e18 1000",
            "cards plan 27 3 --to 11 --reverse",
            "cards plan 52 3 --to 17",
            "cards plan 1000 7 --to 500",
            "cards plan 1e18 1e6 --to 123456789",
            "cards deal 6 2 --card 1 --deck 4,2,1,5,6,3",
            "cards deal 3 2 --card 1",
        ],
    ),
    (
        "net",
        &[
            "net stats 1 0",
            "net stats 333 1 9 73",
            "net stats 32 1 6 16",
            "net stats 40 1 6 20",
            "net stats 12 2 4 --directed",
            "net stats 1e18 2 4",
            "net stats 1e18 1 1e9 --directed",
            "net route 64 1 14 --from 3 --to 40",
            "net route 1e18 1 1e9 --from 0 --to 777777777777777777",
            "net route 20 1 6 --from 17 --to 2 --balanced",
        ],
    ),
    (
        "design",
        &[
            "net assess 1 0",
            "net assess 2 1",
            "net assess 9 1 --compare",
            "net assess 12 2 4",
            "net assess 32 1 6 16 --compare",
            "net assess 47 1 11 --directed --compare",
            "net assess 1024 1 24 457",
        ],
    ),
];

#[test]
fn explanations_match_their_snapshots() {
    for (topic, queries) in QUERIES {
        let mut transcript = String::new();
        for query in queries {
            let explained = run(&format!("{query} --explain")).answer();
            transcript += &format!("$ ringstep {query} --explain\n{explained}\n");
        }
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/snapshots/{topic}.txt"));
        snapbox::assert_data_eq!(transcript, snapbox::Data::read_from(&path, None).raw());
    }
}

#[test]
fn explaining_adds_to_the_json_and_changes_none_of_it() {
    for query in QUERIES.iter().flat_map(|(_, queries)| *queries) {
        let plain = run(&format!("{query} --json")).json();
        let explained = run(&format!("{query} --json --explain")).json();
        for (key, value) in plain[0].as_object().unwrap() {
            assert_eq!(explained[0].get(key), Some(value), "{query}: {key}");
        }
        assert!(explained[0]["explanation"][0].is_string());
    }
    let histogram = &run("net stats 13 1 2 --json --explain").json()[0]["histogram"];
    assert_eq!(histogram[2], serde_json::json!({"first": 2, "last": 2, "nodes": 4, "ideal": 8}));
}

#[test]
fn pictures_are_small_well_formed_and_titled() {
    for query in QUERIES.iter().flat_map(|(_, queries)| *queries) {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("{query} --svg picture.svg")).answer(), run(query).answer());
        let picture = folder.read("picture.svg");
        assert!(picture.len() < 1_000_000, "{query}");
        assert!(!picture.contains("NaN"), "{query}");
        assert!(!picture.contains("inf"), "{query}");
        let document = roxmltree::Document::parse(&picture).unwrap();
        assert!(document.root_element().first_element_child().unwrap().has_tag_name("title"));
    }
}

#[test]
fn only_one_minute_is_both_start_and_end() {
    let picture = |query: &str| run(&format!("{query} --svg -")).answer();
    let close = picture("watch 100000 317");
    assert!(close.starts_with("<svg"));
    assert!(close.contains("start"));
    assert!(!close.contains("start and end"));
    assert!(picture("watch route 47 11 --from 5 --to 5").contains("start and end"));
}

#[test]
fn a_picture_replaces_a_file_only_by_force() {
    let folder = Folder::new();
    folder.write("dial.svg", "mine");
    folder.run("watch 5 3 --svg dial.svg").fails(2, "--force");
    folder.run("watch 0 3 --svg dial.svg --force").fails(2, "N is 0");
    assert_eq!(folder.read("dial.svg"), "mine");
    folder.run("watch 5 3 --svg dial.svg --force").answer();
    assert!(folder.read("dial.svg").starts_with("<svg"));
    folder.run("watch 5 3 --svg nowhere/dial.svg").fails(1, "nowhere");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    folder.feed("watch --svg two.svg", "5 3\n7 2\n").fails(2, "one query");
}
