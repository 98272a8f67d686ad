"""Networks, with NetworkX as the oracle."""

import io
import pickle
import random
from pathlib import Path

import networkx
import numpy as np
import pytest
import ringstep
from ringstep import Circulant


def networks():
    draw = random.Random(16)
    for index in range(120):
        n = draw.randint(3, 70)
        steps = [draw.randint(1, n - 1) for _ in range(1 + index % 4)]
        yield Circulant(n, steps, directed=index % 3 == 0)


@pytest.mark.parametrize("network", list(networks()), ids=repr)
def test_links_distances_and_figures(network):
    kind = networkx.DiGraph if network.directed else networkx.Graph
    graph = kind()
    n = network.n
    graph.add_edges_from((node, (node + step) % n) for node in range(n) for step in network.steps)
    assert network.to_networkx().adj == graph.adj
    assert type(network.to_networkx()) is kind
    assert len(network.links()) == graph.number_of_edges() == network.to_igraph().ecount()
    lengths = networkx.single_source_shortest_path_length(graph, 0)
    assert network.distances().tolist() == [lengths.get(node, -1) for node in range(n)]
    figures = network.assess()
    assert figures.connected == (len(lengths) == n)
    if figures.connected:
        assert figures.diameter == networkx.diameter(graph) == network.to_igraph().diameter()
        assert figures.mean_distance == pytest.approx(networkx.average_shortest_path_length(graph))
        path = network.route(1, 0, balanced=True).path
        assert networkx.is_path(graph, path)
        assert len(path) == 1 + lengths[n - 1]
    averaging = (np.eye(n) + networkx.to_numpy_array(graph)) / (network.degree + 1)
    moduli = sorted(abs(np.linalg.eigvals(averaging)))
    assert figures.spectral_gap == pytest.approx(1 - moduli[-2], abs=1e-9)
    cut = figures.explain().facts["cut"]
    assert len(list(networkx.edge_boundary(graph, cut))) == figures.bisection_at_most


def test_a_network_is_a_value_with_a_picture():
    network = Circulant(64, range(1, 15, 13))
    copy = pickle.loads(pickle.dumps(network))
    parsed = Circulant.parse("C_64(±1, ±14)")
    assert {network, copy, parsed} == {network}
    assert network != Circulant(64, [1, 14], directed=True)
    assert eval(repr(network)) == network
    assert network._repr_svg_().startswith("<svg")
    assert Circulant(10**12, [1, 2, 3])._repr_svg_() is None
    assert Circulant(5, []).links().shape == (0, 2)


def test_exports_are_the_commands_and_overwrite_only_by_force(command):
    network = Circulant(32, [1, 6, 16])
    for kind in ["graphml", "routes", "verilog", "cables", "booksim-config"]:
        assert network.export(kind) == command(f"net export 32 1 6 16 --format {kind}").stdout
    network.export("edges", "links")
    with pytest.raises(FileExistsError):
        network.export("dot", Path("links"))
    network.export("dot", "links", force=True)
    assert Path("links").read_text() == network.export("dot")


def test_exports_on_a_grid_are_the_commands(command):
    network = Circulant(32, [1, 6, 16])
    for kind in ["cables", "booksim", "booksim-config"]:
        line = f"net export 32 1 6 16 --format {kind} --grid 5x7"
        assert network.export(kind, grid=(5, 7)) == command(line).stdout
        assert network.export(kind, grid=(5, 7), seed=3) == command(f"{line} --seed 3").stdout
    with pytest.raises(ValueError, match="to use a grid"):
        network.export("edges", grid=(5, 7))
    with pytest.raises(ValueError, match="needs a grid"):
        network.export("cables", seed=3)


def test_tables_are_read_and_checked(answers, caplog):
    Path("table.csv").write_text("n;s1;s2;diameter\n64;1;14;6\n47;1;11;9\nx7;1;2;3\n")
    checked = ringstep.check("table.csv")
    findings = [finding.as_dict() for finding in checked.findings]
    assert findings == answers("net check table.csv", exit_code=2)
    assert len(findings) == 1
    assert checked.compared == 2
    assert len(checked.unreadable) == 1
    with pytest.raises(ValueError, match="line 4"):
        ringstep.read("table.csv")
    reordered = ringstep.read(io.BytesIO(b"14,64\n"), ring=True, columns=[2, 1])
    assert reordered == [Circulant(64, [1, 14])]
    assert ringstep.read(io.StringIO("n,a,b\n64,1,14\n")) == [Circulant(64, [1, 14])]
    assert "columns" in caplog.text


def files_under(folder):
    return {path.relative_to(folder): path.read_text() for path in Path(folder).rglob("*.*")}


def test_cases_are_the_commands(command):
    cases = ringstep.cases("cards", seed=7, out="python", layout="kattis")
    command("cases cards --seed 7 --out command --layout kattis")
    written = files_under("python")
    assert written == files_under("command")
    assert len(written) == 2 * len(cases) > 0


def test_all_cases_are_the_commands(command):
    cases = ringstep.cases("watch", max_n=6, all=True, out="python")
    command("cases watch --max-n 6 --all --out command")
    assert [case.input for case in cases] == [(n, k) for n in range(2, 7) for k in range(1, n)]
    assert files_under("python") == files_under("command")


@pytest.mark.parametrize("max_n", [None, 142, 10**18])
def test_all_cases_need_a_small_max_n(max_n):
    with pytest.raises(ValueError, match=r"max_n .* at most 141"):
        ringstep.cases("watch", max_n=max_n, all=True)


def test_the_command_reads_its_input_and_has_its_exit_codes(command):
    assert command("watch", "5 3\n").stdout == "2\n"
    assert command("watch 0 1").returncode == 2
    assert command("net route 4 2 --from 0 --to 1").returncode == 1
    assert command("--version").stdout == f"ringstep {ringstep.__version__}\n"


def test_too_many_steps_are_refused_before_they_are_listed():
    with pytest.raises(ValueError, match=r"the limit is 10\^7"):
        ringstep.Circulant(10**9, range(1, 10**18))


def test_a_placement_has_the_wires_of_its_tiles():
    network = ringstep.Circulant(16, [1, 4])
    placement = network.place((4, 5), seed=3)
    tiles = np.array(placement.tiles)
    wires = np.abs(tiles[network.links()[:, 0]] - tiles[network.links()[:, 1]]).sum(axis=1)
    assert (placement.longest_wire, placement.total_wire) == (wires.max(), wires.sum())
    assert pickle.loads(pickle.dumps(placement)).svg() == placement.svg()
    with pytest.raises(ValueError, match="15 tiles"):
        network.place((3, 5))


def test_a_lattice_is_exact_at_the_largest_size():
    n = 10**18
    steps = [123_456_789_012_345_677, -2]
    (a, b), (c, d) = Circulant(n, steps).lattice()
    assert abs(a * d - b * c) == n
    assert (a * steps[0] + b * steps[1]) % n == (c * steps[0] + d * steps[1]) % n == 0
    assert Circulant(n, []).lattice() == []
    with pytest.raises(ValueError, match="is 33, but the limit is 32"):
        Circulant(n, range(33)).lattice()


@pytest.mark.parametrize("directed", [False, True])
def test_a_canonical_form_is_the_same_network(directed):
    network = Circulant(30, [21, 0, 10, 25, 21], directed)
    canonical = network.canonical()
    assert (canonical.steps[0], len(canonical.steps), canonical.directed) == (3, 3, directed)
    assert networkx.is_isomorphic(network.to_networkx(), canonical.to_networkx())
    with pytest.raises(ValueError, match=r"the limit is 10\^6"):
        Circulant(10**9, range(1, 1002), directed).canonical()


def test_isomorphic_networks_can_have_different_canonical_forms():
    first = Circulant(16, [1, 2, 7])
    second = Circulant(16, [2, 3, 5])
    assert networkx.is_isomorphic(first.to_networkx(), second.to_networkx())
    assert first.canonical() != second.canonical()
