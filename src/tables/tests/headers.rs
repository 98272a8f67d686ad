//! Which line is the header, and which cell belongs to which column.

use super::*;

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
    assert_read("id,n,s1,s2\n1,7,25,1,7", &networks[..1], &[]);
    let unnamed = file.replace("\"n", "\"V0").replace("\"s", "\"V");
    assert_read(&unnamed, &networks, &["took 'V0' for n"]);
}

#[test]
fn a_name_that_spans_columns_takes_them_all() {
    assert_read("n,steps,,,diameter\n64,1,14,20,4", &["C(64; 1, 14, 20)"], &["took 'n'"]);
    assert_read("n,steps,\n64,1 14,6", &["C(64; 1, 14)"], &[]);
}

#[test]
fn a_short_row_is_noted_unless_it_lacks_only_a_remark() {
    assert_read("n,s1,s2,diameter\n64,14,6", &["C(64; 14, 6)"], &["the row is short"]);
    assert_read("n,s1,s2,diameter\n64,1,14,", &["C(64; 1, 14)"], &[]);
    assert_read("n,s1,s2,note\n64,1,14", &["C(64; 1, 14)"], &[]);
}

#[test]
fn irregular_names_of_steps_are_a_guess() {
    assert_read("n,s1,g1,g2\n64,5,1,14", &["C(64; 5, 14)"], &["took 'n'"]);
    assert_read("n,s1,s3\n64,1,14", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,first step,second step\n64,1,14", &["C(64; 1, 14)"], &[]);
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
    for file in ["# n s1 ...\n64 1 14", "# n s1 quality\n64 1 14", "# n s1 s2 diameter\n64 1 14"] {
        assert_read(file, &["C(64; 1, 14)"], &["remove its #"]);
    }
}

#[test]
fn a_row_that_lost_its_first_cell_is_not_shifted() {
    for file in ["64,1,14\n,20,3", "64\t1\t14\n\t20\t3", "64 & 1 & 14\\\\\n & 20 & 3\\\\"] {
        assert_refused(graphs(file, false), 2, "the cell for n is empty");
    }
    assert_read("64 1 14\n\t20 3", &["C(64; 1, 14)", "C(20; 3)"], &[]);
    assert_read(",64,1,14\n,20,3", &["C(64; 1, 14)", "C(20; 3)"], &[]);
    assert_read("64 1 14\n- 20 3", &["C(64; 1, 14)", "C(20; 3)"], &["took '-'"]);
    assert_read("- 64 1 14\n- 20 3", &["C(64; 1, 14)", "C(20; 3)"], &[]);
}

#[test]
fn no_column_that_may_hold_a_query_is_dropped_unseen() {
    assert_read("n,s1,s2,n.1,s1.1,s2.1\n64,1,14,13,1,5", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,s1,s2,\n64,1,14,20", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,steps,steps\n64,1,14", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,s1,s2,chord\n64,1,14,21", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n\ts1\ts2  D\n64\t1\t14  6", &["C(64; 1)"], &["took 'n'"]);
    assert_read("n,jump,offsets\n64,1,14", &["C(64; 14)"], &["took 'n'"]);
    assert_read("n,Δ,s1,s2\n16,5,1,3", &["C(16; 1, 3, 8)"], &["added the step n/2"]);
    assert_read("n,s1,s2,Δ\n16,1,3,0", &["C(16; 1, 3)"], &[]);
    for file in ["k,nodes,vertices\n4,9,47", "n,k,n.1,k.1\n9,4,47,11"] {
        let mut notes = Vec::new();
        let mut reader = Operands::new(file.as_bytes(), ["N", "K"], Options::default()).unwrap();
        assert_eq!(reader.next(&mut |note| notes.push(note)).unwrap(), Some((2, [9, 4])));
        assert!(notes.concat().contains("choose with --columns"), "{file}");
    }
}

#[test]
fn the_numbers_that_pandas_gives_to_columns_are_a_header() {
    for file in ["0,1,2\n64,1,14", "0\t1\t2\n64\t1\t14", ",0,1,2\n0,64,1,14"] {
        assert_read(file, &["C(64; 1, 14)"], &["took '0' for n"]);
    }
    assert_eq!(pairs(",0,1\n0,9,4"), Ok(vec![[9, 4]]));
}

#[test]
fn spare_tabs_and_a_missing_bar_shift_no_cell() {
    assert_read("n\ts1\ts2\n64\t\t1\t14", &["C(64; 1, 14)"], &["spare tabs"]);
    assert_refused(graphs("|n|s1|s2|D|\n|20|1||10|ring|", false), 2, "number of columns");
    for file in ["k\tn\n4\t\t9", "k\tn\n\t4\t9", "| k | n |\n| 4 | 9", "k,n,width\n4,9,2\"3"] {
        assert_eq!(pairs(file), Ok(vec![[9, 4]]), "{file}");
    }
}

#[test]
fn a_header_with_no_name_binds_no_line() {
    assert_eq!(pairs("**  **\n#1 5 3\n9 4"), Ok(vec![[9, 4]]));
    let options = GraphOptions { direction: Direction::Undirected, ring: false };
    let mut reader = Graphs::new(&b"{\"n\":5,\"s1\":1}\n{}\n#1 x"[..], options, Options::default());
    assert!(reader.next(&mut drop).is_ok() && reader.next(&mut drop).is_err());
    assert!(reader.next(&mut drop).is_ok_and(|entry| entry.is_none()));
}

#[test]
fn a_cell_of_an_aligned_table_may_have_several_words() {
    let file =
        "    name  # vertices  s1  s2\nbest one          64   1  14\n    ours          13   1   5";
    assert_read(file, &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    assert_read("       name   n  s1\n0  best one  64   1", &["C(64; 1)"], &[]);
    assert_refused(graphs("n steps D\n64  1  14 6", false), 2, "number of columns");
    assert_refused(graphs("n steps name note\n60 1,24 ours", false), 2, "number of columns");
    assert_read("n   steps  name  note\n60  1, 24  ours", &["C(60; 1, 24)"], &["a blank"]);
    assert_eq!(pairs("    N   K\n1 103   2"), Ok(vec![[103, 2]]));
}

#[test]
fn a_printed_data_frame_may_have_any_row_names() {
    assert_read("      n  s1  s2\n383  64   1  14", &["C(64; 1, 14)"], &[]);
    assert_refused(graphs("  n s1 s2\n383 64 1 14", false), 2, "number of columns");
}

#[test]
fn a_second_line_may_number_the_steps_of_the_first() {
    assert_read("N,Generators,,Diameter\n,s1,s2,\n64,1,14,6", &["C(64; 1, 14)"], &[]);
}

#[test]
fn a_comment_that_puts_n_last_is_not_ignored() {
    assert_read("# s1 s2 n\n14 3 5 7", &["C(14; 3, 5, 7)"], &["remove its #"]);
}

#[test]
fn a_phrase_does_not_fill_an_empty_cell() {
    assert_eq!(pairs("label    n  note   k\nrun 1  106        31"), Ok(vec![[106, 31]]));
    assert_eq!(pairs("minutes  button\n5 3"), Ok(vec![[5, 3]]));
    assert_refused(pairs("n    k    D\n106       5"), 2, "K is empty");
    assert_eq!(pairs("label    n   k\nlonger 106  31"), Ok(vec![[106, 31]]));
}

#[test]
fn a_hash_may_be_part_of_a_label_in_a_row_with_a_comment() {
    let files = [
        "source n k\n#1 9 4",
        "n,label,k\n9,#1,4 # was 3, 4",
        "id label n k\n1 #1 9 4",
        "name;k;# vertices\nrun #1;4;9",
    ];
    for file in files {
        assert_eq!(pairs(file), Ok(vec![[9, 4]]), "{file}");
    }
}

#[test]
fn pandas_may_print_one_space_between_two_names() {
    let files = [
        " n  s1  s2 name\n64   1  14 ring",
        "name          n    s1    s2    MPL\nsmall ring   64     1    14   3.7",
    ];
    for file in files {
        assert_read(file, &["C(64; 1, 14)"], &[]);
    }
}

#[test]
fn a_name_that_may_hide_a_step_is_not_taken() {
    assert_refused(
        graphs("n   step 1  step 2 run label\n64       1      14", false),
        2,
        "--columns",
    );
}

#[test]
fn a_number_among_the_remarks_may_be_the_end_of_a_list() {
    assert_read("n steps note\n49 1 21", &["C(49; 1)"], &["took '21' for a remark"]);
    assert_read("n,steps,note\n49,1,21", &["C(49; 1)"], &[]);
}

#[test]
fn a_blank_cell_gets_a_note_if_the_words_would_fit_too() {
    let files = [
        "     n  s1  s2 note\n70  64   1  14     ",
        "      s2    name    N    s1\n 0    14           64     1",
    ];
    for file in files {
        assert_read(file, &["C(64; 1, 14)"], &["a blank for an empty cell"]);
    }
}

#[test]
fn a_ragged_row_is_read_by_its_words() {
    for file in ["n  steps  D\n64  1,14 6", "name   n     steps\nring 64  1,14"] {
        assert_read(file, &["C(64; 1, 14)"], &[]);
    }
    for file in ["id   n  steps\n  1 340   1 19", "n\t\tsteps\n64 1 14"] {
        assert_refused(graphs(file, false), 2, "number of columns");
    }
}

#[test]
fn a_comment_may_use_the_name_of_a_column() {
    let files = [
        "C(64;1,14)  # nodes",
        "name n s1 s2\na 64 1 14  # diameter",
        "n s1 s2  # steps\n64 1 14",
        "n,s1,s2  # nodes, steps\n64,1,14",
        "n,# runs,s1,s2\n64,3,1,14",
    ];
    for file in files {
        assert_read(file, &["C(64; 1, 14)"], &[]);
    }
}

#[test]
fn a_commented_header_below_a_true_one_gets_a_note() {
    let networks = ["C(9; 2)", "C(13; 5)"];
    assert_read("s1 n\n2 9\n# n s1\n5 13", &networks, &["line 3: took this for a comment"]);
    assert_read("s1 n\n2 9\n# s1 n\n5 13", &networks, &[]);
}

#[test]
fn a_report_on_one_network_is_that_network() {
    let file = "graph     C(64; 1, 14)\ndirected  no\ndegree    4";
    assert_eq!(graphs(file, false).as_deref(), Ok("C(64; 1, 14)"));
}

#[test]
fn the_figures_of_another_graph_are_no_network() {
    let file = "|name|n|x|y|\n|C(7;1,2)|7|3|1|\n|Petersen|10|4|2|";
    assert_refused(graphs(file, false), 3, "no signature, though the first row has one");
}

#[test]
fn a_row_may_have_words_beside_its_signature() {
    let networks = ["C(8; 1, 4)", "C(9; 1, 2)"];
    let file = "|pattern|n|\n|Wagner C8(1,4)|8|\n|our C9(1,2)|9|";
    assert_read(file, &networks, &["out of the text"]);
    assert_read("note signature\nold C (8; 1, 4)\nnew C (9; 1, 2)", &networks, &[]);
    assert_read(
        "name    graph\na       C(8;1,4)\n2 p. b  C(9;1,2)",
        &networks,
        &["out of the text"],
    );
    assert_read("Sizes\nC(8;1,4)\nC(9;1,2) new", &networks, &["out of the text"]);
}

#[test]
fn a_hash_in_an_aligned_row_is_a_label_if_more_cells_follow() {
    assert_read(" n  s1  rank  s2\n64   1    #1  14", &["C(64; 1, 14)"], &[]);
}

#[test]
fn the_plainest_name_of_a_step_is_taken() {
    assert_read("n,s1,s2opt,s2\n64,1,9,14", &["C(64; 1, 14)"], &["took 'n'"]);
    assert_read("n,s1,g2\n64,1,14", &["C(64; 1, 14)"], &["took 'n'"]);
}

#[test]
fn columns_that_agree_with_the_signature_raise_no_doubt() {
    assert_read("n,s1,s2,graph\n13,1,5,G(13;1;5)", &["C(13; 1, 5)"], &[]);
    assert_read("n,s1,s2,graph\n13,1,4,G(13;1;5)", &["C(13; 1, 5)"], &["give C(13; 1, 4)"]);
    assert_read("n,degree,s1,s2\n16,4,1,8", &["C(16; 1, 8)"], &["has degree 3"]);
}

#[test]
fn a_name_that_speaks_of_directed_networks_gets_a_note() {
    assert_read("n,s1,s2,directed diameter\n47,1,11,10", &["C(47; 1, 11)"], &["add --directed"]);
}
