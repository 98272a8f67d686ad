//! Marks, quotes and encodings never change a number.

use super::*;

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
fn a_quoted_comma_groups_digits_unless_a_decimal_would_be_whole_too() {
    assert_eq!(pairs("n,k\n\"1,250\",4"), Ok(vec![[1250, 4]]));
    assert_read("n,s1,s2\n\"1,250\",1,49", &["C(1250; 1, 49)"], &[]);
    assert_refused(pairs("n,k\n\"1,000\",4"), 2, "1,000");
    assert_refused(graphs("n,s\n5000,\"1,140\"", true), 2, "ambiguous");
    assert_read("n,S\n500,\"1,140\"", &["C(500; 1, 140)"], &[]);
}

#[test]
fn a_lone_sign_in_a_legacy_code_page_is_no_letter() {
    let files: [&[u8]; 4] = [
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
fn a_formula_needs_no_dollars() {
    for formula in [r"Cay(\mathbb{Z}_{13}, \{1,5\})", r"C_{13}\langle 1,5\rangle"] {
        assert_read(formula, &["C(13; 1, 5)"], &[]);
    }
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
    for two_rows in [r"64 & 1 & 14 \\ 32 & 1 & 7 \\", r"64 & 1 & 14 \\ \cline{2-3} & 3 & 7 \\"] {
        assert_refused(graphs(two_rows, false), 1, "not a number");
    }
    assert_refused(graphs(r"C(13;1,5) & 2 \\ C(25;1,7) & 3 \\", false), 1, "two signatures");
    assert_read(r"640 & 1 & $14^{2}$ \\", &["C(640; 1, 196)"], &["superscript"]);
    assert_read("R&D\nname,err%,n,s1,s2\na,1,64,1,14", &["C(64; 1, 14)"], &["title"]);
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
fn a_power_of_an_unknown_is_no_footnote() {
    assert_refused(graphs(r"$2^n$ & 1 & 14 \\", false), 1, "2^n");
    assert_refused(graphs(r"64 & 1 & 2$^{k}$ \\", false), 1, "2^k");
    assert_refused(graphs(r"640 & 1 & 14$^{\textbf{2}}$ \\", false), 1, "'14$^");
    assert_eq!(pairs(r"10$^{\mathbf{3}}$ & 3 \\"), Ok(vec![[1000, 3]]));
    assert_refused(graphs(r"640 & 1 & 14$^2$ \\", false), 1, "'14$^2$");
}

#[test]
fn an_error_value_in_any_language_is_no_comment() {
    for value in ["#N/A", "#NV", "#BEZUG!", "#ЗНАЧ!", "#¡VALOR!", "#SPILL!", "#NOM?", "####"] {
        assert_refused(pairs(format!("n\tk\n9\t4\n{value}\t3")), 3, value);
    }
    assert_eq!(pairs("#TODO\n#n/k pairs\n9 4 #OK"), Ok(vec![[9, 4]]));
}

#[test]
fn a_first_row_with_unknown_markup_is_no_header() {
    assert_refused(graphs("\\best{64} & 1 & 14\\\\\n13 & 1 & 5\\\\", false), 1, r"\best{64}");
    assert_read("$\\mine{C}(64;1,14)$\nC(13;1,5)", &["C(13; 1, 5)"], &["as a title"]);
    assert_read("$\\mathscr{C}(64;1,14)$\nC(13;1,5)", &["C(64; 1, 14)", "C(13; 1, 5)"], &[]);
}

#[test]
fn latex_keeps_each_number_whole() {
    assert_read("n & steps\\\\\n4096 & 1, 1{,}250\\\\", &["C(4096; 1, 1250)"], &[]);
    assert_read(r"\cline{1-3}{\bf 64} & 20 & $1^{*}$\\", &["C(64; 20, 1)"], &[]);
    assert_refused(graphs(r"64 & 1 & $3^k$ \\", false), 1, "3^k");
}

#[test]
fn a_markdown_footnote_is_dropped_only_at_the_end_of_a_cell() {
    assert_read("| n | steps |\n|---|---|\n| 25[^a] | 1, 7[^1] |", &["C(25; 1, 7)"], &[]);
    for cell in ["2[^1]5", "2[^1]5[^2]", "2[^1]5[2]"] {
        assert_refused(pairs(format!("| n | k |\n|---|---|\n| {cell} | 1 |")), 3, "2[^1]5");
    }
}

/// Whether a note names the code page.
fn notes_code_page(bytes: &[u8]) -> bool {
    let mut reader = Operands::new(bytes, ["N", "K"], Options::default()).unwrap();
    let mut notes = Vec::new();
    while let Ok(Some(_)) = reader.next(&mut |note| notes.push(note)) {}
    notes.iter().any(|note| note.contains("save it as UTF-8"))
}

#[test]
fn an_error_that_a_wrong_code_page_may_have_caused_gets_a_note() {
    let assert_error = |bytes: &[u8], has_note: bool| {
        assert!(pairs(bytes).is_err(), "{bytes:?}");
        assert_eq!(notes_code_page(bytes), has_note, "{bytes:?}");
    };
    // These are `5，3` and `５ ３` in GBK.
    assert_error(b"9 4\n5\xa3\xac3\n", true);
    assert_error(b"\xa3\xb5 \xa3\xb3\n", true);
    // The fault lies in ASCII, or the encoding is sure.
    assert_error(b"name,n,k\nM\xfcller,5,3x\n", false);
    assert_error("5 3é\n".as_bytes(), false);
    assert_error(b"\xff\xfe5\0 \x003\0\xe9\0\n\0", false);
}

#[test]
fn a_word_that_is_likely_garbled_gets_a_note() {
    let in_cp1251 = |text| encoding_rs::WINDOWS_1251.encode(text).0;
    assert!(notes_code_page(&in_cp1251("name;n;k\na;5;3\nИтого;5;3\n")));
    assert!(notes_code_page(&encoding_rs::GBK.encode("n,k,直径\n5,3,\n").0));
    assert!(!notes_code_page(&in_cp1251("Название;n;k\nмалый;5;3\n")));
    assert!(!notes_code_page("name;n;k\nмалый;5;3\n".as_bytes()));
    assert!(!notes_code_page(b"name,n,k\nM\xfcller,5,3\n"));
}
