//! Which lines are rows, which are text, and which are comments.

use super::*;

const TWO: [&str; 2] = ["C(9; 1, 2)", "C(13; 1, 5)"];

#[test]
fn these_names_make_a_header_above_a_row_that_starts_with_a_label() {
    let files = [
        "run s1 s2 order\nx 1 2 9",
        "run;graph\nx;GP(9;1,2)",
        "| # vertices | steps |\n| 9 | 1 2 |",
        "No. n s1 s2\n1. 9 1 2",
        "run\tn\ts1\ts2\n1)\t9\t1\t2",
        "# k n s1\nn s1 s2\n9 1 2",
        "## Results\n| n | steps |\n| 9 | 1 2 |",
    ];
    for file in files {
        assert_eq!(graphs(file, false).as_deref(), Ok(TWO[0]), "{file}");
    }
}

#[test]
fn a_title_that_a_spreadsheet_filled_up_is_no_header() {
    assert_read("My list,,\n9,1,2", &TWO[..1], &["as a title"]);
}

#[test]
fn a_commented_header_keeps_a_figure_from_being_a_step() {
    assert_read("# n s1 s2 diameter\n9 1 2 2\n13 1 5 2", &TWO, &[]);
    assert_read("# n steps\n9 [1,2]\n13 [1,5]", &TWO, &[]);
    assert_read("# n s1 s2 diameter\nC(9;1,2)", &TWO[..1], &[]);
}

#[test]
fn a_comment_on_n_casts_no_doubt_on_a_header_or_a_signature() {
    for table in ["n,s1,s2\n9,1,2", "C(9;1,2)"] {
        assert_read(&format!("# n = 50\n{table}"), &TWO[..1], &[]);
    }
    assert_read("# 50 runs\n9 1 2", &TWO[..1], &[]);
}

#[test]
fn a_mention_is_a_row_above_a_signature_or_between_rows() {
    assert_read("old C(9;1,2)\nC(13;1,5)", &TWO, &["out of the text"]);
    let networks = [TWO[0], TWO[1], TWO[0]];
    assert_read("9 1 2\nnew C(13;1,5)\n9 1 2", &networks, &["out of the text"]);
    assert_read("old C(9;1,2)\nNew: C(13;1,5)", &TWO, &["out of the text"]);
    assert_read("Beyond C(13;1,5) here\n9 1 2", &TWO[..1], &["as a title"]);
    assert_read("Beyond C(13;1,5)\n# n s1 s2 graph\n9 1 2 C(9;1,2)", &TWO[..1], &["as a title"]);
}

#[test]
fn a_list_of_mentions_may_be_long_but_other_text_may_not() {
    assert_read(&"Best: C(9;1,2)\n".repeat(200), &[TWO[0]; 200], &["out of the text"]);
    assert_refused(graphs("some text\n".repeat(101), false), 101, "100 lines of text");
}

#[test]
fn a_sentence_with_numbers_below_a_delimited_table_is_a_footer() {
    assert_read("name,n,s1,s2,D\na,9,1,2,2\nRun 3 of 5", &TWO[..1], &["as a footer"]);
    assert_read("n,s1,s2\n9,1,2\nThanks to\nAnn,Bo,Cy", &TWO[..1], &["as a footer"]);
}

#[test]
fn a_header_may_come_again_where_files_were_joined() {
    assert_read("a,b,c\n9,1,2\na,b,c\n13,1,5", &TWO, &["took 'a' for n"]);
    assert_read("9 1 2\nn,s1,s2\n13,1,5", &TWO, &[]);
}

#[test]
fn a_family_of_networks_is_none() {
    assert_read("C_n(2,5)\n9 1 2", &TWO[..1], &["as a title"]);
}
