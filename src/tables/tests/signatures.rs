//! What makes a signature sure, and what gives it a direction.

use super::*;

#[test]
fn only_a_usual_name_is_sure() {
    for name in ["C", "Ci", "Circ", "Cay", "G", "DL", "my_circulant", "nx.circulant_graph"] {
        assert_read(&format!("{name}(13;1,5)"), &["C(13; 1, 5)"], &[]);
    }
    assert_read("GP(13,2)\nGP(9,2)", &["C(13; 2)", "C(9; 2)"], &["line 1: took 'GP'"]);
}

#[test]
fn a_name_or_a_call_can_make_a_network_directed() {
    let calls = [
        "digraphs.Circulant(47, [1, 11])",
        "CirculantDigraph(47, [1, 11])",
        "directed_circulant(47, [1, 11])",
        "nx.circulant_graph(47, [1, 11], create_using=nx.DiGraph)",
        "Circulant(47, [1, 11], directed=True)",
    ];
    for call in calls {
        assert_eq!(graphs(call, false).as_deref(), Ok("C(47; 1, 11)>"), "{call}");
    }
    for call in ["undirected_circulant(47, [1, 11])", "Circulant(47, [1, 11], directed=False)"] {
        assert_eq!(graphs(call, false).as_deref(), Ok("C(47; 1, 11)"), "{call}");
    }
    assert_refused(graphs("graph;directed\nCirculantDigraph(9,[1]);no", false), 2, "directions");
}

#[test]
fn a_call_with_keywords_is_never_a_header() {
    let calls = [
        "nx.circulant_graph(n=21, offsets=[1, 6])",
        "nx.circulant_graph(offsets=[1, 6], n=21)",
        "circulant_graph(21, offsets=(1, 6))",
        "n=21, offsets=[1, 6]",
    ];
    for call in calls {
        assert_read(&format!("{call}\nC(9;1,2)"), &["C(21; 1, 6)", "C(9; 1, 2)"], &[]);
    }
}

#[test]
fn a_word_for_the_direction_may_be_denied_or_stand_in_a_column() {
    for file in ["oriented_circulant(9,[1,2])", "digraph\nC(9;1,2)", "type,n,s1,s2\ndigraph,9,1,2"]
    {
        assert_eq!(graphs(file, false).as_deref(), Ok("C(9; 1, 2)>"), "{file}");
    }
    for name in ["non-directed circulant", "NonDirectedCirculant", "bidirected_circulant"] {
        assert_eq!(graphs(format!("{name}(9;1,2)"), false).as_deref(), Ok("C(9; 1, 2)"), "{name}");
    }
}

#[test]
fn a_signature_that_sets_its_steps_apart_does_not_wait_for_the_next_line() {
    for line in ["MC(64; 1, 8)\n", "ring(64, [1, 8])\n"] {
        let mut source = trickle(line.repeat(2).as_bytes());
        let options = GraphOptions { direction: Direction::Undirected, ring: false };
        let entry = Graphs::new(&mut source, options, Options::default()).next(&mut drop);
        assert_eq!(entry.unwrap().unwrap().network.steps(), [1, 8]);
        assert_eq!(source.0.position(), line.len() as u64);
    }
}

#[test]
fn a_figure_in_a_keyword_is_compared() {
    assert_read("n=64, s1=1, s2=14, degree=6", &["C(64; 1, 14)"], &["has degree 4"]);
}

#[test]
fn a_range_or_a_second_subscript_is_refused() {
    assert_refused(graphs("C(64; 1 - 4)", false), 1, "range");
    assert_read("C(64; 1, - 4)", &["C(64; 1, 60)"], &[]);
    for signature in ["C2_64(1,14)", "C_2(64;1,14)"] {
        assert_refused(graphs(signature, false), 1, "which number");
    }
}

#[test]
fn a_count_of_steps_is_no_step() {
    assert_read("N=100, steps=2\nn,s1,s2\n64,1,14", &["C(64; 1, 14)"], &["as a title"]);
    assert_refused(graphs("n,#generators,diameter\n64,2,6", false), 2, "lacks the columns");
    assert_refused(graphs("n=64, steps=2, gens=[1,14]", false), 1, "which keyword");
}

#[test]
fn a_last_argument_may_give_the_direction() {
    for call in ["nx.circulant_graph(13, [1, 5], nx.DiGraph)", "n=13 s1=1 s2=5 directed"] {
        assert_eq!(graphs(call, false).as_deref(), Ok("C(13; 1, 5)>"), "{call}");
    }
    assert_eq!(graphs(r"$\vec{C}_{13}(1,5)$", false).as_deref(), Ok("C(13; 1, 5)>"));
}

#[test]
fn two_sets_of_steps_in_one_cell_are_refused() {
    for cell in ["1, 14; 1, 18", "1, 14\n1, 18"] {
        assert_refused(graphs(format!("n,steps\n64,\"{cell}\""), false), 2, "several sets");
    }
    assert_read("C(64; 1,-1; 14,-14)", &["C(64; 1, 63, 14, 50)"], &[]);
    assert_read("n,steps\n64,\"1, 9,\n14, 20\"", &["C(64; 1, 9, 14, 20)"], &[]);
}

#[test]
fn a_signature_that_may_mean_another_graph_gets_a_note() {
    for product in ["C(13;1,5)^2", "2*C(13;1,5)", "K2 □ C(13;1,5)", "C(13;1,5) × K2"] {
        assert_read(product, &["C(13; 1, 5)"], &["out of the text"]);
    }
    assert_read("G13(5,2)", &["C(5; 2)"], &["took 'G13'"]);
    assert_read("n,s1,s2,label\n64,1,14,G(8,8)", &["C(64; 1, 14)"], &[]);
    let networks = ["C(64; 1, 14)", "C(13; 1, 5)"];
    assert_read("|n|s1|s2|\n|64|1|14|\nC(13;1,5)", &networks, &["does not fit the header"]);
}

#[test]
fn a_power_may_be_an_order_or_a_step_but_no_group() {
    for first in ["Cay(Z_{2^6}, {1,16})", "Cay(Z_64, {1, 2^4})"] {
        assert_read(&format!("{first}\nC(9;1,2)"), &["C(64; 1, 16)", "C(9; 1, 2)"], &[]);
    }
    for group in ["Z_5^2", "Z_{5}^{2}"] {
        assert_refused(
            graphs(format!("Cay({group}, {{1,5}})\nC(9;1,2)"), false),
            1,
            "not a number",
        );
    }
}

#[test]
fn a_network_that_cannot_be_read_is_no_header() {
    for first in ["Cay(G_64, {1, 14})", "C(N=l3, 1, 5)"] {
        assert_read(&format!("{first}\nC(9;1,2)"), &["C(9; 1, 2)"], &["as a title"]);
    }
}
