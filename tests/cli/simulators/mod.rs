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
#[ignore = "needs a C++ compiler"]
fn the_booksim_files_walk_every_route_side_by_side() {
    let folder = Folder::new();
    let networks =
        NETWORKS.map(|(n, steps)| Circulant::new(n, steps, Direction::Undirected).unwrap());
    for network in &networks {
        export(&folder, network, "booksim-routing", &format!("c{}.cpp", network.n()));
    }
    folder.write("walk.cpp", include_str!("walk.cpp"));
    folder.write("routefunc.hpp", include_str!("routefunc.hpp"));
    shell(&folder, "touch booksim.hpp globals.hpp && c++ -Wall -Wextra -Werror walk.cpp c*.cpp");
    for network in networks {
        let offsets: String = network.offsets().iter().map(|offset| format!(" {offset}")).collect();
        assert!(
            shell(&folder, &format!("./a.out {}{offsets}", network.n())) == all_hops(&network),
            "{network}"
        );
    }
    assert!(shell(&folder, "./a.out 9 2 7 2>&1 || true").contains("no routes were exported"));
}
