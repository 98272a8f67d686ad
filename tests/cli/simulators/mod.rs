//! The exported code takes every pair of nodes by the library's route, in the library's classes.
//! These tests need other programs, so only `.ci/run` includes them.

use std::process::Command;

use ringstep::circulant::{Circulant, Direction};

use crate::Folder;

const NETWORKS: [(u64, &[u64]); 8] = [
    (1, &[0]),
    (2, &[1]),
    (9, &[1]),
    (12, &[7, 0, 5, 6, 15]),
    (32, &[1, 6, 16]),
    (30, &[15, 10, 6]),
    (47, &[1, 11]),
    (64, &[14, 1]),
];

fn export(folder: &Folder, network: &Circulant, format: &str, file: &str) {
    let steps: String = network.steps().iter().map(|step| format!(" {step}")).collect();
    let directed = if network.direction().is_directed() { "--directed" } else { "" };
    let graph = format!("{}{steps}", network.n());
    folder.run(&format!("net export {graph} {directed} --format {format} --out {file}")).answer();
}

fn shell(folder: &Folder, command: &str) -> String {
    let output =
        Command::new("sh").args(["-c", command]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn all_hops(network: &Circulant) -> String {
    let n = network.n();
    let routes = network.balanced_routes().unwrap();
    let hops = (0..n * n).flat_map(|pair| routes.hops(pair / n, pair % n).unwrap());
    hops.map(|hop| format!("{} {} {}\n", hop.from, hop.to, hop.channel)).collect()
}

#[test]
#[ignore = "needs Icarus Verilog"]
fn the_verilog_module_walks_every_route() {
    for (n, steps) in NETWORKS {
        for direction in [Direction::Undirected, Direction::Directed] {
            let folder = Folder::new();
            let network = Circulant::new(n, steps, direction).unwrap();
            export(&folder, &network, "verilog", "route.v");
            // The walk goes by the ports as the module's own comments give them.
            let code = folder.read("route.v");
            let mut strides = String::new();
            for comment in code.lines().filter_map(|line| line.strip_prefix("//   port ")) {
                if let Some((port, stride)) = comment.split_once(": to node ") {
                    strides += &format!("stride[{port}] = {stride};\n");
                }
            }
            folder.write("strides.vh", strides);
            folder.write("walk.v", include_str!("walk.v"));
            let module = code
                .lines()
                .find_map(|line| line.strip_prefix("module ")?.strip_suffix(" ("))
                .unwrap();
            let walked = shell(
                &folder,
                &format!(
                    "iverilog -g2005 -DROUTE={module} -DNODES={n} walk.v route.v && vvp a.out"
                ),
            );
            assert!(walked == all_hops(&network), "{network} {direction:?}");
        }
    }
}

#[test]
#[ignore = "needs Verilator"]
fn the_verilog_module_has_no_lint() {
    let larger: [(u64, &[u64]); 2] = [(256, &[1, 92]), (257, &[1, 4, 19, 67, 112])];
    for (n, steps) in NETWORKS.into_iter().chain(larger) {
        for direction in [Direction::Undirected, Direction::Directed] {
            let folder = Folder::new();
            let network = Circulant::new(n, steps, direction).unwrap();
            export(&folder, &network, "verilog", "route.v");
            let lint = shell(&folder, "verilator --lint-only -Wall route.v 2>&1 || echo failed");
            assert!(
                !lint.contains('%') && !lint.contains("failed"),
                "{network} {direction:?}: {lint}"
            );
        }
    }
}

/// Builds the stand-in for BookSim with every routing file in the folder.
fn compile_walk(folder: &Folder) {
    folder.write("walk.cpp", include_str!("walk.cpp"));
    folder.write("routefunc.hpp", include_str!("routefunc.hpp"));
    shell(folder, "touch booksim.hpp globals.hpp && c++ -Wall -Wextra -Werror walk.cpp c*.cpp");
}

/// The hops that this routing function takes on the network, or why it stopped.
fn walk(folder: &Folder, function: &str, network: &Circulant) -> String {
    let offsets: String = network.offsets().iter().map(|offset| format!(" {offset}")).collect();
    shell(folder, &format!("./a.out {function} {}{offsets} 2>&1 || true", network.n()))
}

#[test]
#[ignore = "needs a C++ compiler"]
fn two_routing_files_for_the_same_links_must_be_chosen_by_name() {
    let folder = Folder::new();
    let networks: [Circulant; 3] =
        ["C(20; 1, 6)", "C(20; 6, 19)", "C(20; 1, 8)"].map(|text| text.parse().unwrap());
    // Each file stands twice, and a copy is no rival.
    for copy in ["a", "b"] {
        for (index, network) in networks.iter().enumerate() {
            export(&folder, network, "booksim-routing", &format!("c{copy}{index}.cpp"));
        }
    }
    compile_walk(&folder);
    let refusal = walk(&folder, "balanced", &networks[0]);
    assert!(
        refusal.contains("balanced_20_1_6") && refusal.contains("balanced_20_6_19"),
        "{refusal}"
    );
    assert!(walk(&folder, "balanced", &networks[2]) == all_hops(&networks[2]));
    assert!(walk(&folder, "balanced_20_1_8", &networks[0]).contains("is not for the network"));
    for (index, network) in networks.iter().enumerate() {
        let file = format!("{index}.cfg");
        export(&folder, network, "booksim-config", &file);
        let config = folder.read(&file);
        let function = config
            .lines()
            .find_map(|line| line.strip_prefix("routing_function = ")?.strip_suffix(';'))
            .unwrap();
        assert!(walk(&folder, function, network) == all_hops(network), "{network}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_booksim_files_walk_every_route_side_by_side() {
    let folder = Folder::new();
    let networks =
        NETWORKS.map(|(n, steps)| Circulant::new(n, steps, Direction::Undirected).unwrap());
    for network in &networks {
        export(&folder, network, "booksim-routing", &format!("c{}.cpp", network.n()));
    }
    compile_walk(&folder);
    for network in networks {
        assert!(walk(&folder, "balanced", &network) == all_hops(&network), "{network}");
    }
    let stranger = "C(9; 2)".parse().unwrap();
    assert!(walk(&folder, "balanced", &stranger).contains("no routes were exported"));
}
