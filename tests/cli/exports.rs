//! Each export, read back, is the network.

use std::collections::BTreeSet;

use crate::{Folder, oracle, run};

const NETWORKS: [(u64, &[u64]); 5] =
    [(1, &[1]), (12, &[1, 6, 11, 0]), (12, &[2, 4]), (64, &[1, 14]), (90, &[6, 10, 15, 97])];

fn each_network(mut check: impl FnMut(u64, &[u64], bool, &dyn Fn(&str) -> String)) {
    for ((n, steps), directed) in
        NETWORKS.into_iter().flat_map(|network| [(network, false), (network, true)])
    {
        let words: Vec<String> = steps.iter().map(u64::to_string).collect();
        let graph = format!("{n} {} {}", words.join(" "), if directed { "--directed" } else { "" });
        check(n, steps, directed, &|format| {
            run(&format!("net export {graph} --format {format}")).answer()
        });
    }
}

fn numbers(line: &str) -> Vec<u64> {
    line.split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn every_format_lists_each_link_once() {
    each_network(|n, steps, directed, export| {
        let link = |from: u64, to: u64| {
            if directed || from < to { vec![from, to] } else { vec![to, from] }
        };
        let all =
            (0..n).flat_map(|node| steps.iter().map(move |step| link(node, (node + step) % n)));
        let expected: Vec<_> =
            all.filter(|link| link[0] != link[1]).collect::<BTreeSet<_>>().into_iter().collect();
        let assert_lists = |mut links: Vec<Vec<u64>>| {
            links.sort();
            assert_eq!(links, expected, "{n} {steps:?} {directed}");
        };
        assert_lists(export("edges").lines().map(numbers).collect());
        let arrow = if directed { " -> " } else { " -- " };
        assert_lists(
            export("dot").lines().filter(|line| line.contains(arrow)).map(numbers).collect(),
        );

        let graphml = export("graphml");
        let document = roxmltree::Document::parse(&graphml).unwrap();
        let tagged =
            |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
        assert_eq!(tagged("node").count() as u64, n);
        assert_eq!(
            tagged("graph").next().unwrap().attribute("edgedefault") == Some("directed"),
            directed
        );
        assert_lists(
            tagged("edge")
                .map(|edge| {
                    ["source", "target"]
                        .map(|end| edge.attribute(end).unwrap().parse().unwrap())
                        .to_vec()
                })
                .collect(),
        );
    });
}

#[test]
fn following_the_next_hops_reaches_every_node_in_the_fewest() {
    each_network(|n, steps, directed, export| {
        let table = export("next-hop");
        assert_eq!(table.lines().next(), Some("offset,next_hop,step"));
        let step = |row: &str| row.rsplit(',').next().unwrap().parse::<i64>().ok();
        let hops: Vec<Option<i64>> = table.lines().map(step).collect();
        for (destination, distance) in (0..).zip(oracle::distances(n, steps, directed)) {
            let next = |&node: &i64| {
                Some(node + hops[(destination - node).rem_euclid(n as i64) as usize]?)
            };
            let path: Vec<i64> =
                std::iter::successors(Some(0), next).take(n as usize + 1).collect();
            let arrived = path[path.len() - 1].rem_euclid(n as i64) == destination;
            assert_eq!(arrived.then_some(path.len() as u64 - 1), distance);
        }
    });
}

#[test]
fn anynet_has_a_router_and_a_terminal_for_each_node() {
    let folder = Folder::new();
    folder.run("net export 4 1 2 --format booksim --out net").answer();
    assert_eq!(
        folder.read("net").lines().nth(3),
        Some("router 3 node 3 router 0 router 1 router 2")
    );
    folder.run("net export 4 1 --format booksim --out net").fails(2, "--force");
}
