//! Each export, read back, is the network.

use std::collections::BTreeSet;

use crate::{Folder, oracle, run};

const NETWORKS: [(u64, &[u64]); 5] =
    [(1, &[1]), (12, &[1, 6, 11, 0]), (12, &[2, 4]), (64, &[1, 14]), (90, &[6, 10, 15, 97])];

struct Network {
    n: u64,
    steps: &'static [u64],
    directed: bool,
}

impl Network {
    fn export(&self, format: &str) -> String {
        let steps: String = self.steps.iter().map(|step| format!(" {step}")).collect();
        let flag = if self.directed { "--directed" } else { "" };
        run(&format!("net export {}{steps} {flag} --format {format}", self.n)).answer()
    }

    /// Each link once and in order, as its two ends. A two-way link has the lesser end first.
    fn links(&self) -> Vec<Vec<u64>> {
        let mut links = BTreeSet::new();
        for from in 0..self.n {
            for step in self.steps {
                let to = (from + step) % self.n;
                if from == to {
                    continue;
                }
                if self.directed || from < to {
                    links.insert(vec![from, to]);
                } else {
                    links.insert(vec![to, from]);
                }
            }
        }
        links.into_iter().collect()
    }
}

fn networks() -> Vec<Network> {
    let mut networks = Vec::new();
    for (n, steps) in NETWORKS {
        for directed in [false, true] {
            networks.push(Network { n, steps, directed });
        }
    }
    networks
}

fn numbers(line: &str) -> Vec<u64> {
    line.split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn every_format_lists_each_link_once() {
    for network in networks() {
        let Network { n, steps, directed } = network;
        let assert_lists = |mut links: Vec<Vec<u64>>| {
            links.sort();
            assert_eq!(links, network.links(), "{n} {steps:?} {directed}");
        };
        assert_lists(network.export("edges").lines().map(numbers).collect());

        let arrow = if directed { " -> " } else { " -- " };
        let dot = network.export("dot");
        assert_lists(dot.lines().filter(|line| line.contains(arrow)).map(numbers).collect());

        let graphml = network.export("graphml");
        let document = roxmltree::Document::parse(&graphml).unwrap();
        let tagged =
            |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
        assert_eq!(tagged("node").count() as u64, n);
        let graph = tagged("graph").next().unwrap();
        let kind = if directed { "directed" } else { "undirected" };
        assert_eq!(graph.attribute("edgedefault"), Some(kind));
        let mut links = Vec::new();
        for edge in tagged("edge") {
            let end = |name: &str| edge.attribute(name).unwrap().parse().unwrap();
            links.push(vec![end("source"), end("target")]);
        }
        assert_lists(links);
    }
}

#[test]
fn following_the_next_hops_reaches_every_node_in_the_fewest() {
    for network in networks() {
        let Network { n, steps, directed } = network;
        let table = network.export("next-hop");
        assert_eq!(table.lines().next(), Some("offset,next_hop,step"));
        // The header stands in the place of offset 0, which has no step either.
        let step = |row: &str| row.rsplit(',').next().unwrap().parse::<i64>().ok();
        let step_by_offset: Vec<Option<i64>> = table.lines().map(step).collect();
        for (destination, distance) in (0..).zip(oracle::distances(n, steps, directed)) {
            let mut offset: i64 = destination;
            let mut hops = 0;
            while let Some(step) = step_by_offset[offset as usize] {
                offset = (offset - step).rem_euclid(n as i64);
                hops += 1;
                assert!(hops <= n, "the hops to {destination} go round in a circle");
            }
            let hops_to_arrive = if offset == 0 { Some(hops) } else { None };
            assert_eq!(hops_to_arrive, distance);
        }
    }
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

/// The rows of a CSV of numbers, without its header.
fn rows(table: &str) -> Vec<Vec<u64>> {
    table.lines().skip(1).map(numbers).collect()
}

#[test]
fn cables_list_each_link_once_and_use_each_port_once() {
    for network in networks() {
        let table = network.export("cables");
        assert_eq!(table.lines().next(), Some("node,port,peer,peer_port,step"));
        let mut links = Vec::new();
        let mut outputs = BTreeSet::new();
        let mut inputs = BTreeSet::new();
        for row in rows(&table) {
            let [node, port, peer, peer_port, step] = row[..] else { panic!("{row:?}") };
            assert_eq!((node + step) % network.n, peer);
            assert!(outputs.insert((node, port)) && inputs.insert((peer, peer_port)));
            if network.directed || node < peer {
                links.push(vec![node, peer]);
            } else {
                links.push(vec![peer, node]);
            }
        }
        assert!(network.directed || outputs.is_disjoint(&inputs));
        links.sort();
        assert_eq!(links, network.links());
    }
}

#[test]
fn cables_have_the_ports_of_the_verilog_module() {
    for directed in [false, true] {
        let network = Network { n: 12, steps: &[7, 0, 5, 6, 15], directed };
        let module = network.export("verilog");
        for row in rows(&network.export("cables")) {
            let [_, port, _, peer_port, step] = row[..] else { panic!("{row:?}") };
            assert!(module.contains(&format!("port {port}: to node + {step}\n")));
            if directed || step == 6 {
                assert_eq!(peer_port, port);
            } else {
                assert!(module.contains(&format!("port {peer_port}: to node - {step}\n")));
            }
        }
    }
}

#[test]
fn a_grid_gives_each_link_its_length_in_the_same_placement_as_net_place() {
    for flags in ["--grid 5x7", "--grid 5x7 --seed 3"] {
        let placed = run(&format!("net place 32 1 6 16 {flags} --json")).answer();
        let placed: serde_json::Value = serde_json::from_str(&placed).unwrap();
        let tiles: Vec<[u64; 2]> = serde_json::from_value(placed["tiles"].clone()).unwrap();
        let wire = |from: u64, to: u64| {
            let [from_row, from_column] = tiles[from as usize];
            let [to_row, to_column] = tiles[to as usize];
            from_row.abs_diff(to_row) + from_column.abs_diff(to_column)
        };
        let export =
            |format| run(&format!("net export 32 1 6 16 {flags} --format {format}")).answer();

        let cables = export("cables");
        assert_eq!(cables.lines().next(), Some("node,port,peer,peer_port,step,length"));
        assert_eq!(rows(&cables).len(), 80);
        for row in rows(&cables) {
            assert_eq!(row[5], wire(row[0], row[2]));
        }

        let anynet = export("booksim");
        assert_eq!(anynet.lines().count(), 32);
        for router in anynet.lines().map(numbers) {
            assert_eq!(router.len(), 2 + 2 * 5);
            for link in router[2..].chunks(2) {
                assert_eq!(link[1], wire(router[0], link[0]));
            }
        }

        let longest = format!(" {} on the longest link", placed["longest_wire"]);
        assert!(export("booksim-config").contains(&longest));
    }
}

#[test]
fn a_grid_that_cannot_be_used_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    let export = |flags: &str| folder.run(&format!("net export 32 1 6 --out net {flags}"));
    export("--format verilog --grid 6x6").fails(2, "to use a grid");
    export("--format cables --seed 1").fails(2, "--grid");
    export("--format cables --grid 5x6").fails(2, "30");
    assert!(!folder.path("net").exists());
}

#[test]
fn a_configuration_offers_a_quarter_of_what_the_network_can_carry() {
    let config = |graph: &str| run(&format!("net export {graph} --format booksim-config"));
    // The busiest link of this ring has 10 routes, so 9 nodes can each send 0.9 flits a cycle.
    let ring = config("9 1").answer();
    assert!(ring.contains("\ninjection_rate = 0.225000;\n") && ring.contains("\nk = 9;\n"));
    assert!(!ring.contains('@'));
    // Here the terminals are the limit.
    assert!(config("5 1 2").answer().contains("\ninjection_rate = 0.250000;\n"));
    config("9 3").fails(2, "connected");
    config("9 1 --directed").fails(2, "two-way");
    config("65537 1").fails(2, "routes as code");
}
