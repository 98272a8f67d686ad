//! A row is compared with what stands beside it, and the text around the rows is never one.

use super::*;

#[test]
fn steps_that_are_not_below_n_get_one_note_with_its_first_line() {
    let networks = ["C(64; 1, 14)", "C(3; 4, 8)", "C(5; 6, 9)"];
    assert_read("64 1 14\n3 4 8\n5 6 9", &networks, &["line 2: the step 4 is not below n = 3"]);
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
fn a_number_with_a_full_stop_is_an_item_only_in_a_list_that_counts_up() {
    assert_read("1. 64 1 14\n2. 13 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    assert_read("0. 64 1 14\n1. 13 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
    assert_read("64. 1 14\n13. 1 5", &["C(64; 1, 14)", "C(13; 1, 5)"], &["took '64.' for n"]);
}

#[test]
fn a_lone_number_above_pairs_looks_like_a_count() {
    assert_refused(pairs("2\n9 4\n61 13"), 1, "count of queries");
    assert_refused(pairs("2,\n9,4\n61,13"), 1, "count of queries");
    assert_refused(graphs("2\n64 1 14\n13 1 5", false), 1, "count of queries");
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
fn a_direction_counts_in_any_row() {
    let file = "n,s1,s2,type\n32,1,7,\n64,1,14,directed";
    assert_eq!(graphs(file, false).as_deref(), Ok("C(32; 1, 7)C(64; 1, 14)>"));
    assert_refused(graphs("n,s1,s2,undirected\n32,1,7,\n64,1,14,no", false), 2, "true or false");
}

#[test]
fn a_comment_that_speaks_of_directed_networks_gets_a_note() {
    assert_read("# directed double loops\n47 1 11", &["C(47; 1, 11)"], &["add --directed"]);
    for word in ["undirected", "ungerichtet", "non orienté", "nicht gerichtet", "неориентированные"]
    {
        assert_read(&format!("# {word}\n47 1 11"), &["C(47; 1, 11)"], &[]);
    }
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
fn a_sentence_with_a_word_for_each_column_is_a_footer() {
    assert_eq!(pairs("a|b|n|c|k|d\n1|x|9|2|4|3\nDone in 3 s, 2 threads"), Ok(vec![[9, 4]]));
    let table = "time  note  graph\n 0.1  new   C(9;1,2)";
    assert_read(&format!("{table}\nBetter than C(17;1,2)"), &["C(9; 1, 2)"], &["as a footer"]);
    assert_eq!(
        pairs("a  b  n  c  k  d\n1  x  9  2  4  3\nDone in 3 s, 2 threads"),
        Ok(vec![[9, 4]])
    );
}

#[test]
fn a_list_that_may_go_on_from_another_page_gets_a_note() {
    assert_read("51. 32 1 7", &["C(51; 32, 1, 7)"], &["took '51.' for n"]);
}

#[test]
fn a_direction_that_is_not_taken_gets_a_note() {
    let files = [
        "64 1 14 # directed",
        "n,s1,s2\n64,1,14 # directed",
        "% directed\n64 1 14",
        "64 & 1 & 14\\\\\n\\caption{Directed circulants}",
        "# gerichtete Ringe\n64 1 14",
        "N;s1;s2;Тип\n64;1;14;ориентированный",
        "n,s1,s2,kind\n64,1,14,directed circulant",
        "n;s1;s2;gerichtet\n64;1;14;ja",
        r#"{"n":64,"steps":[1,14],"meta":{"directed":true}}"#,
        "\\caption{Directed circulants}\n64 & 1 & 14\\\\",
    ];
    for file in files {
        assert_read(file, &["C(64; 1, 14)"], &["add --directed"]);
    }
    assert_read("n,s1,s2,isDirected\n64,1,14,Ja", &["C(64; 1, 14)"], &["add --directed"]);
}

#[test]
fn a_comment_may_give_n_in_other_words_but_a_bound_is_no_n() {
    for comment in ["# n: 64", "# on 64 vertices", "% order 64"] {
        assert_read(&format!("{comment}\n20 1 4"), &["C(20; 1, 4)"], &["says n = 64"]);
    }
    for comment in [
        "# n <= 64",
        "# max order 64",
        "# 20 and 64 nodes",
        "# up to 64 nodes",
        "% best networks",
        "// run 64",
    ] {
        assert_read(&format!("{comment}\n20 1 4"), &["C(20; 1, 4)"], &[]);
    }
}

#[test]
fn a_last_row_with_a_remark_is_no_footer() {
    let files = [
        "name,graph\na,C(9;1,2)\nb,C(13;1,5) (new)",
        "graph D\nC(9;1,2) 2\nC(13;1,5) 2 new",
        "graph,D\nC(9;1,2),2\nC(13;1,5),2,new",
    ];
    for file in files {
        assert_read(file, &["C(9; 1, 2)", "C(13; 1, 5)"], &["out of the text"]);
    }
    for file in
        ["graph,D\nC(9;1,2),2\nSource: C(13;1,5), 2020", "name graph\na C(9;1,2)\nOld: C(13;1,5)"]
    {
        assert_read(file, &["C(9; 1, 2)"], &["as a footer"]);
    }
    let file = format!("graph type\n{}Old: C(13;1,5)", "C(9;1,2) ring\n".repeat(3));
    assert_read(&file, &["C(9; 1, 2)"; 3], &["as a footer"]);
    assert_read("n s1 s2\n9 1 2\nC(13;1,5) 2024 results", &["C(9; 1, 2)"], &["as a footer"]);
    assert_read("name graph note\na C(9;1,2) b\nNo K(3,3) here", &["C(9; 1, 2)"], &["as a footer"]);
    assert_read("name graph\na GP(9,2)\nb GP(13,2)", &["C(9; 2)", "C(13; 2)"], &["took 'GP'"]);
    assert_read("graph,D\nC(9;1,2),2\nC(13;1,5) is better,", &["C(9; 1, 2)"], &["as a footer"]);
}

#[test]
fn a_signature_above_a_header_gets_a_note() {
    let networks = ["C(13; 1, 5)", "C(64; 1, 14)"];
    assert_read("C(13;1,5)\nn,s1,s2\n64,1,14", &networks, &["line 1: took 'C(13;1,5)' for a row"]);
    assert_read("Beyond C(13;1,5)\nMy list\nC(64;1,14)", &networks[1..], &["as a title"]);
}

#[test]
fn a_total_under_any_usual_label_is_no_network() {
    for label in ["Grand Total", "GRAND TOTAL", "Summe", "Итого"] {
        let file = format!("name,n,s1,s2\nGrand Place,64,1,14\n{label},64,1,14");
        assert_read(&file, &["C(64; 1, 14)"], &["totals"]);
    }
}

#[test]
fn an_average_is_skipped_only_if_it_is_unlike_a_row() {
    let networks = ["C(9; 2)", "C(13; 5)"];
    for average in ["Average,9.5,2", "Moyenne,9,"] {
        assert_read(&format!("name,n,s1\na,9,2\n{average}"), &networks[..1], &["totals"]);
    }
    assert_read("name,n,s1\neasy,9,2\naverage,13,5", &networks, &["took this for a row"]);
    assert_read("name,n,s1,D\na,9,2,4\nmedian,13,5,", &networks, &["took this for a row"]);
    assert_read("name,n,s1,D\na,9,2,4\nmean field,13,5,", &networks, &[]);
    assert_read("n,s1\n9,2\nmean,s1,n\n1.5,5,13", &networks, &[]);
    assert_read("graph,MPL\nC(9;2),2.5\nAverage,2.5", &networks[..1], &["totals"]);
}

#[test]
fn a_title_or_a_footer_may_start_with_a_number() {
    for text in
        ["4-regular circulants,,", "(3,4)-Ramsey graphs", "[1] Smith, J. (2019)", "3 best graphs"]
    {
        assert_read(&format!("{text}\nn,s1,s2\n17,1,4"), &["C(17; 1, 4)"], &["as a title"]);
        assert_read(&format!("n,s1,s2\n17,1,4\n{text}"), &["C(17; 1, 4)"], &["as a footer"]);
    }
    assert_read("Degree 4 networks\n64 1 14", &["C(64; 1, 14)"], &["took 'column 1' for n"]);
    assert_read("64 nodes generators\n20 1 4", &["C(20; 1, 4)"], &["took 'column 1' for n"]);
    assert_eq!(pairs("9 4\nTable 1 (continued)"), Ok(vec![[9, 4]]));
    assert_refused(pairs("5 abc\n9 4"), 1, "'abc'");
    assert_refused(graphs("64 1 14\nl00 1 18 (new)", false), 2, "'l00'");
    assert_eq!(pairs("n,k,note,remark\n9,4,my first try"), Ok(vec![[9, 4]]));
    assert_eq!(pairs("size name author step\n9 ring Smith 4"), Ok(vec![[9, 4]]));
}

#[test]
fn a_footer_has_words_or_brackets_where_the_first_row_has_numbers() {
    let files = [
        "best n label\nC(9;1,2) 9 ours\nBetter than C(17;1,2)",
        "id time graph\n1 0.2 C(9;1,2)\nBetter than C(17;1,2)",
        "n,s1,s2\n9,1,2\nshape: (2, 3)",
        "n s1 s2\n9 1 2\nSee [14, 3]",
        "graph,D\nC(9;1,2),2\nSee also,C(17;1,2)",
        "name    graph\na       C(9;1,2)\nAll beat C(17;1,2).  See the paper.",
    ];
    for file in files {
        assert_read(file, &["C(9; 1, 2)"], &["as a footer"]);
    }
}

#[test]
fn a_ring_above_pairs_may_be_their_count() {
    let notes_on = |file: &str| {
        let options = GraphOptions { direction: Direction::Undirected, ring: true };
        let mut reader = Graphs::new(file.as_bytes(), options, Options::default());
        let mut notes = String::new();
        while reader.next(&mut |note| notes += &note).unwrap().is_some() {}
        notes
    };
    assert!(notes_on("2\n64 14\n100 18").starts_with("line 1: took the lone number for a ring"));
    assert_eq!(notes_on("8\n9\n64 14"), "");
}

#[test]
fn n_and_the_degree_are_compared_as_papers_write_them() {
    assert_read(
        "Degree d,Diameter k,Order n,Generators\n5,2,16,1 3",
        &["C(16; 1, 3, 8)"],
        &["added"],
    );
    assert_read("d,k,Order,Generators\n5,2,16,1 3", &["C(16; 1, 3)"], &["if it is the degree"]);
    assert_read("graph,degree\nC(7;1;2),4-regular", &["C(7; 1, 2)"], &[]);
    assert_read("graph,n\nC(64;1;8),64 nodes (8x8)", &["C(64; 1, 8)"], &[]);
    assert_read("graph,degree\nC(7;1;2),4 or 6", &["C(7; 1, 2)"], &["says '4 or 6'"]);
    assert_read("graph,degree\nC(7;1;2),6-regular", &["C(7; 1, 2)"], &["has degree 4"]);
    assert_read("graph,nodes\nC(7;1;2),7k", &["C(7; 1, 2)"], &["says '7k'"]);
    assert_read("d,k,diameter,n,s1,s2\n4,2,5,50,1,4", &["C(50; 1, 4)"], &[]);
    assert_read("n=65 C(64;1,14)", &["C(64; 1, 14)"], &["says n = 65"]);
    assert_read("n=64 C(64;1,14)", &["C(64; 1, 14)"], &[]);
}

#[test]
fn a_tournament_may_be_directed() {
    assert_read("# Paley tournament\n7 1 2 4", &["C(7; 1, 2, 4)"], &["add --directed"]);
    assert_read("method,graph\nTournament,C(7;1;2)", &["C(7; 1, 2)"], &["add --directed"]);
}

#[test]
fn dir_gives_the_direction_as_a_name_and_only_a_note_as_a_cell() {
    let file = "n,s1,s2,dir\n47,1,11,1\n13,1,5,0";
    assert_eq!(graphs(file, false).as_deref(), Ok("C(47; 1, 11)>C(13; 1, 5)"));
    assert_read("n,s1,s2,type\n47,1,11,dir", &["C(47; 1, 11)"], &["add --directed"]);
    assert_read("n,s1,s2,type\n47,1,11,undir", &["C(47; 1, 11)"], &[]);
}

#[test]
fn only_a_word_of_its_own_phrase_denies_a_direction() {
    for file in ["No,directed diameter,n,s1,s2\n1,10,47,1,11", "# Run directed loops\n47 1 11"] {
        assert_read(file, &["C(47; 1, 11)"], &["add --directed"]);
    }
    for comment in ["isUndirected", "not directed", "bi-directed", "неорграф"] {
        assert_read(&format!("# {comment}\n47 1 11"), &["C(47; 1, 11)"], &[]);
    }
}

#[test]
fn a_comment_with_an_odd_degree_gets_a_note_if_the_half_step_is_missing() {
    assert_read("# degree 5\n16 1 3", &["C(16; 1, 3)"], &["leave out the step n/2"]);
    assert_read("# degree 5\n16 1 3 8", &["C(16; 1, 3, 8)"], &[]);
    assert_read("# up to degree 5\n16 1 3", &["C(16; 1, 3)"], &[]);
}
