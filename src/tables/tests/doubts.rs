//! Each reading is sure, or says that it is not.

use super::*;

/// Asserts the networks, and that there is one note for each of the `causes` and no other.
fn assert_read(file: &str, networks: &[&str], causes: &[&str]) {
    let (reading, notes) = with_columns(file, None);
    assert_eq!(reading.as_deref().map(|all| all.join(" ")), Ok(networks.join(" ")), "{file}");
    assert_eq!(notes.len(), causes.len(), "{file}: {notes:?}");
    for (note, cause) in notes.iter().zip(causes) {
        assert!(note.contains(cause), "{file}: {note}");
    }
}

#[test]
fn steps_that_are_not_below_n_get_one_note_with_its_first_line() {
    let networks = ["C(64; 1, 14)", "C(3; 4, 8)", "C(5; 6, 9)"];
    assert_read("64 1 14\n3 4 8\n5 6 9", &networks, &["line 2: the step 4 is not below n = 3"]);
}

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
fn a_title_or_a_footer_is_no_network_whatever_brackets_it_holds() {
    for text in [
        "Cyclic Ramsey(4,4) colourings",
        "None has a K(3,3)",
        "2 colourings of K(3,3)",
        "Better than C(17;1,2)",
    ] {
        for table in ["n,s1,s2\n17,1,4", "graph;diameter\nC(17;1,4);3"] {
            assert_read(&format!("{text}\n{table}"), &["C(17; 1, 4)"], &["line 1: skipped"]);
            assert_read(&format!("{table}\n{text}"), &["C(17; 1, 4)"], &["line 3: skipped"]);
        }
    }
}

#[test]
fn n_and_the_degree_are_compared_with_the_network() {
    assert_read("n,degree,graph\n13,4,C(13;1;5)", &["C(13; 1, 5)"], &[]);
    assert_read("n,graph\n14,C(13;1;5)", &["C(13; 1, 5)"], &["says '14'"]);
    assert_read("n,degree,s1,s2\n13,5,1,3", &["C(13; 1, 3)"], &["has degree 4"]);
    assert_read("n,degree,s1,s2\n16,6,1,3", &["C(16; 1, 3)"], &["has degree 4"]);
    assert_read("n,degree,s1,s2\n16,5,1,3", &["C(16; 1, 3, 8)"], &["added the step n/2"]);
    assert_read("n,s1,s2,graph\n13,1,4,C(13;1;5)", &["C(13; 1, 5)"], &["give C(13; 1, 4)"]);
}

#[test]
fn digits_on_two_sides_of_a_mark_never_join() {
    let table = |row: &str| format!("\\begin{{tabular}}{{lll}}\n{row} \\\\\n\\end{{tabular}}");
    let known = [
        r"64\textsuperscript{a} & 1 & 14\tnote{2}",
        r"\textbf{64}\footnote{See 3} & $1$ & 14\cite{a2020}",
    ];
    for row in known {
        assert_read(&table(row), &["C(64; 1, 14)"], &[]);
    }
    assert_refused(graphs(table(r"64\mine{1} & 1 & 14"), false), 2, r"\mine");
    assert_refused(graphs(table(r"64\textsuperscript{1} & 1 & 14"), false), 2, "textsuperscript");
    for row in [r"6\textbf{4} & 1 & 14", r"64\tnote{a}1 & 1 & 14"] {
        assert_refused(graphs(table(row), false), 2, "6");
    }
    for number in ["101₂", "64¹", "64[1]", "6†4", "6\"4"] {
        assert_refused(pairs(format!("9 4\n{number} 1")), 2, &number[..1]);
    }
}

#[test]
fn a_number_with_a_full_stop_is_an_item_only_in_a_list_that_counts_up() {
    assert_read("1. 64 1 14\n2. 13 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    assert_read("0. 64 1 14\n1. 13 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    assert_read("64. 1 14\n13. 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
}

#[test]
fn a_lone_number_above_pairs_looks_like_a_count() {
    assert_refused(pairs("2\n9 4\n61 13"), 1, "count of queries");
    assert_refused(graphs("2\n64 1 14\n13 1 5", false), 1, "count of queries");
}

#[test]
fn a_quoted_comma_groups_digits_unless_a_decimal_would_be_whole_too() {
    assert_eq!(pairs("n,k\n\"1,250\",4"), Ok(vec![[1250, 4]]));
    assert_read("n,s1,s2\n\"1,250\",1,49", &["C(1250; 1, 49)"], &[]);
    assert_refused(pairs("n,k\n\"1,000\",4"), 2, "1,000");
}

#[test]
fn a_json_array_is_read_as_its_objects() {
    let files = [
        r#"[{"n":64,"steps":[1,14]},{"n":13,"steps":[1,5]}]"#,
        "[\n  {\n    \"n\": 64,\n    \"steps\": [\n1,\n14\n]\n  },\n  {\"graph\": \"C(13;1,5)\"}\n]\n",
    ];
    for file in files {
        assert_read(file, &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    }
    assert_eq!(pairs(r#"[{"k":4,"n":9}, {"n":61,"k":13}]"#), Ok(vec![[9, 4], [61, 13]]));
}

#[test]
fn row_names_from_r_are_not_n() {
    let file = "\"\",\"n\",\"s1\",\"s2\"\n\"1\",25,1,7\n\"2\",1e+02,1,18";
    let networks = ["C(25; 1, 7)", "C(100; 1, 18)"];
    assert_read(file, &networks, &[]);
    let unnamed = file.replace("\"n", "\"V0").replace("\"s", "\"V");
    assert_read(&unnamed, &networks, &["took 'V0' for n"]);
}

#[test]
fn a_number_of_an_item_that_does_not_count_up_gets_a_note() {
    assert_read(
        "1. 64 1 14\n70. 13 1 5",
        &["C(64; 1, 14)", "C(13; 1, 5)"],
        &["line 2: took '70.'"],
    );
    assert_read("(64) 20 1 14", &["C(20; 1, 14)"], &["took '(64)'"]);
    assert_read("[1] 64 1 14\n[2] 13 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    assert_read("7) C(64; 1, 14)", &["C(64; 1, 14)"], &[]);
}

#[test]
fn a_comment_that_gives_a_larger_n_casts_doubt_on_the_first_number() {
    assert_read("# Sets for n = 50\n12 9 3", &["C(12; 9, 3)"], &["says n = 50"]);
    assert_read("# n=12 to 50\n12 1 3\n13 1 5", &["C(12; 1, 3)", "C(13; 1, 5)"], &[]);
}

#[test]
fn a_name_that_spans_columns_takes_them_all() {
    assert_read("n,steps,,,diameter\n64,1,14,20,4", &["C(64; 1, 14, 20)"], &["took 'n'"]);
    assert_read("n,steps,\n64,1 14,6", &["C(64; 1, 14)"], &[]);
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
fn a_lone_sign_in_a_legacy_code_page_is_no_letter() {
    let files: [&[u8]; 5] = [
        b"64\xa3\xac1\xa3\xac14",
        b"C(64; \xb11, \xb114)",
        b"64\xa01 14",
        b"\xb9;n;s1;s2\n1;64;1;14",
        b"n;s1;s2\n64;\xb11;\xb114",
    ];
    for file in files {
        assert_eq!(graphs(file, false).as_deref(), Ok("C(64; 1, 14)"), "{file:?}");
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
fn a_formula_needs_no_dollars() {
    for formula in [r"Cay(\mathbb{Z}_{13}, \{1,5\})", r"C_{13}\langle 1,5\rangle"] {
        assert_read(formula, &["C(13; 1, 5)"], &[]);
    }
}

#[test]
fn a_short_row_is_noted_unless_it_lacks_only_a_remark() {
    assert_read("n,s1,s2,diameter\n64,14,6", &["C(64; 14, 6)"], &["the row is short"]);
    assert_read("n,s1,s2,diameter\n64,1,14,", &["C(64; 1, 14)"], &[]);
    assert_read("n,s1,s2,note\n64,1,14", &["C(64; 1, 14)"], &[]);
}

#[test]
fn latex_neither_loses_nor_shifts_a_cell() {
    let files = [
        "name & kind & n & s1 & s2 & D \\\\\n\\multicolumn{2}{c}{ours} & 64 & 1 & 14 & 6 \\\\",
        r"$C(64; 1, \color{red}{14})$",
        r"\hline{\bf 64} & 1 & \cellcolor[gray]{0.9}{14} \\",
        r"$2^6$ & 1 & 14$^a$ \\",
    ];
    for file in files {
        assert_read(file, &["C(64; 1, 14)"], &[]);
    }
    assert_refused(graphs(r"64 & 1 & 14 \\ 32 & 1 & 7 \\", false), 1, "not a number");
    assert_read(r"640 & 1 & $14^{2}$ \\", &["C(640; 1, 196)"], &["superscript"]);
    assert_read("R&D\nname,err%,n,s1,s2\na,1,64,1,14", &["C(64; 1, 14)"], &["title"]);
}

#[test]
fn a_direction_counts_in_any_row() {
    let file = "n,s1,s2,type\n32,1,7,\n64,1,14,directed";
    assert_eq!(graphs(file, false).as_deref(), Ok("C(32; 1, 7)C(64; 1, 14)>"));
    assert_refused(graphs("n,s1,s2,undirected\n32,1,7,\n64,1,14,no", false), 2, "true or false");
}

#[test]
fn irregular_names_of_steps_are_a_guess() {
    assert_read("n,s1,g1,g2\n64,5,1,14", &["C(64; 5, 14)"], &["took 'n'"]);
    assert_read("n,s1,s3\n64,1,14", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,first step,second step\n64,1,14", &["C(64; 1, 14)"], &[]);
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
fn no_row_is_lost_in_an_open_quote_or_object() {
    let file = "n,s1,note\n9,1,\"5\n10,1,a\n11,1,3\" wide";
    assert_refused(graphs(file, false), 2, "quote");
    assert_refused(pairs("{\"n\":9,\"k\":4\n{\"n\":9,\"k\":4}\n"), 1, "up to line 2");
}

#[test]
fn json_values_may_have_full_width_characters() {
    assert_read(r#"{"graph":"C(64;1,14）"}"#, &["C(64; 1, 14)"], &[]);
}

#[test]
fn a_key_or_a_name_that_comes_twice_is_refused() {
    assert_refused(graphs(r#"{"n":64,"steps":[1,14],"n":20}"#, false), 1, "two columns");
    assert_refused(pairs(r#"{"n":9,"k":4,"k":5}"#), 1, "two columns");
    assert_refused(graphs("n,s1,directed,is_directed\n9,1,yes,no", false), 2, "directions");
}

#[test]
fn a_second_column_for_n_or_the_steps_gets_a_note() {
    assert_read("nodes,order,s1,s2\n64,20,1,14", &["C(64; 1, 14)"], &["says '20'"]);
    assert_read("nodes,order,s1,s2\n64,64,1,14", &["C(64; 1, 14)"], &[]);
    assert_read("n,s1,s2,g1,g2\n64,1,14,3,5", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read(r#"{"n":64,"steps":[1,14],"steps":[3,5]}"#, &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,steps,generators\n64,2,1 14", &["C(64; 1, 14)"], &[]);
}

#[test]
fn a_name_with_a_space_does_not_change_the_dialect() {
    assert_read("nodes\tsteps\tMean distance\n64\t1, 14\t3,78", &["C(64; 1, 14)"], &[]);
    assert_read(" n  s1  s2 # best\n64   1  14", &["C(64; 1, 14)"], &[]);
    assert_read("\"#\",\"n\",\"Step 1\",\"Step 2\"\n1,64,1,14", &["C(64; 1, 14)"], &[]);
}

#[test]
fn any_comment_above_the_rows_may_be_their_header() {
    assert_read("# n s1 s2 diameter\n# run 2\n64 1 14 6", &["C(64; 1, 14)"], &[]);
    assert_eq!(pairs("# k n\n4 9\n# n k\n61 13"), Ok(vec![[9, 4], [61, 13]]));
    for file in ["# n s1 ...\n64 1 14", "# n s1 quality\n64 1 14"] {
        assert_read(file, &["C(64; 1, 14)"], &["remove its #"]);
    }
}

#[test]
fn a_comment_that_speaks_of_directed_networks_gets_a_note() {
    assert_read("# directed double loops\n47 1 11", &["C(47; 1, 11)"], &["add --directed"]);
    assert_read("# undirected double loops\n47 1 11", &["C(47; 1, 11)"], &[]);
}

#[test]
fn a_footer_is_no_row_though_it_has_a_word_for_each_column() {
    for footer in ["Better than C(17;1,2)", "Took 12 s"] {
        for table in ["n s1 s2\n13 1 5", "| n | s1 | s2 |\n| 13 | 1 | 5 |"] {
            assert_read(&format!("{table}\n{footer}"), &["C(13; 1, 5)"], &["as a footer"]);
        }
    }
}

#[test]
fn a_power_of_an_unknown_is_no_footnote() {
    assert_refused(graphs(r"$2^n$ & 1 & 14 \\", false), 1, "2^n");
}
