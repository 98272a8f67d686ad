//! The reader as a whole, from bytes to queries.

use std::io::{Cursor, Read};

use crate::circulant::Direction;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

mod doubts;
mod headers;
mod markup;
mod signatures;
mod sorting;

/// Hands out one byte at a time, so that every line end and character is split between reads.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn trickle(bytes: &[u8]) -> Trickle {
    Trickle(Cursor::new(bytes.to_vec()))
}

type Reading<T> = Result<T, String>;

fn collect<T>(mut next: impl FnMut() -> Result<Option<(u64, T)>, Error>) -> Reading<Vec<T>> {
    std::iter::from_fn(|| next().transpose())
        .map(|query| Ok(query.map_err(|error| error.to_string())?.1))
        .collect()
}

/// The queries. A trickle never has a whole line at hand, so it is also the twin of the quick path.
fn pairs(bytes: impl AsRef<[u8]>) -> Reading<Vec<[u64; 2]>> {
    let read = |source: &mut dyn Read| {
        let mut reader = Operands::new(source, ["N", "K"], Options::default()).unwrap();
        collect(|| reader.next(&mut drop))
    };
    let mut bytes = bytes.as_ref();
    let trickled = read(&mut trickle(bytes));
    // The guess of a code page may depend on how much text has come.
    if bytes.is_ascii() {
        assert_eq!(read(&mut bytes), trickled);
    }
    trickled
}

/// Each network as its signature, with a `>` if it is directed.
fn graphs(bytes: impl AsRef<[u8]>, ring: bool) -> Reading<String> {
    let options = GraphOptions { direction: Direction::Undirected, ring };
    let mut reader = Graphs::new(trickle(bytes.as_ref()), options, Options::default());
    let networks =
        collect(|| Ok(reader.next(&mut drop)?.map(|entry| (entry.line, entry.network))))?;
    let arrow = |direction: Direction| if direction.is_directed() { ">" } else { "" };
    Ok(networks.iter().fold(String::new(), |all, network| {
        format!("{all}{network}{}", arrow(network.direction()))
    }))
}

/// Asserts the networks, and that there is one note for each of the `causes` and no other.
fn assert_read(file: &str, networks: &[&str], causes: &[&str]) {
    let (reading, notes) = with_columns(file, None);
    assert_eq!(reading.as_deref().map(|all| all.join(" ")), Ok(networks.join(" ")), "{file}");
    assert_eq!(notes.len(), causes.len(), "{file}: {notes:?}");
    for (note, cause) in notes.iter().zip(causes) {
        assert!(note.contains(cause), "{file}: {note}");
    }
}

fn assert_refused<T: std::fmt::Debug>(reading: Reading<T>, line: u64, cause: &str) {
    let Err(message) = &reading else { panic!("{reading:?}, not {cause}") };
    assert!(message.starts_with(&format!("line {line}:")) && message.contains(cause), "{message}");
}

#[test]
fn files_as_people_save_them_give_the_clean_queries() {
    let texts = [
        "9 4\n61 13\n",
        "\u{feff}9 4\r\n61 13",
        "9\t4\r61;13\r",
        "9\n4\n\n61\n13\n",
        "９　４\n６１、１３",
        " 9\u{a0}4 # first\n#\n61, 13,\n,,\n\u{1a}",
        "\"9\",\"4\"\n'61' '13'",
        "9,0;4,0\n6,1E+01;13",
        "Sizes for week 2\nminutes,button\n9,4\n61,13",
        "Values of n and k\n9 4\n61 13",
        "Values of n and k\n\nk,n\n4,9\n13,61",
        ",K,N\n0,4.0,9.0\n1,13.0,61.0",
        "\tk\tn\n0\t4\t9\n1\t13\t61",
        "```csv\nname,n,k\na,9,4\nb,61,13\nTotal,70,17\n```",
        "label,n,k\nsmall n and k too,9,4\nb,61,13",
        "sep=;\nN (minutes);note;k\n9;a, b;4,0\n61;\"x;\n\"\"y\"\"\";13;;",
        "name,n,k,note\nWatch #1，small,9,4\n,61,13,last # comment",
        "#TYPE Object\n\"n\",\"k\"\n\"9\",\"4\"\n\"61\",\"13\"",
        "\n k  n\n -  -\n 4  9\n13 61\n",
        "| k | n |\n|---|---|\n| 4 | 9 |\n| 13 | 61 |",
        "n,k\n9 4\n\u{feff}k,n\n13,61",
        "k,n\n4,9\n13,61\n",
        "id,size,button\n1,9,4\n2,61,13\n",
        "size,name,step,score\n9,a,4,0.5\n61,b,13,0.5\n",
        "name,n,k\n#1,9,4\n#2 large,61,13\n# 3,5,3",
        "id,n,k\n1,9,4\n#2,5,3\n3,61,13",
        "#,k,n\n1,4,9\n2,13,61",
        "# k n\n4 9\n13 61",
        "\"K\n(step)\",\"N\n(minutes)\"\n4,9\n13,61",
        "\"An open quote\n9 4\n61 13",
        "k;n\nшаг;минуты\n4;9\n13;61\n(2 rows)",
        "кнопка;минуты\nk;n\n4;9\n13;61\nTime=0.5 s;",
        ",minutes,button\n0,9,4\n1,61,13",
        "\"k\" \"n\"\n\"7\" 4 9\n\"8\" 13 61",
        "    n   k\n0   9   4\n1  61  13\n\n[2 rows x 2 columns]",
        "1. 9 4\n2) 61 13",
        "9. 4.\n61. 13.",
        "\\begin{tabular}{|r|r|} \\hline\n\\textbf{K} & $N$ \\\\[2pt]\n4 & 9 \\\\ % one\n$13$ & 61\n\\end{tabular}",
        "| **K** | `n` |\n|--:|--:|\n| 4 | **9** |\n| 13 | 61 |\n\nMeasured in May.",
        "+---+---+\n| k | n |\n+===+===+\n| 4 | 9 |\n+---+---+\n| 13 | 61 |\n+---+---+",
        "{\"n\":9,\"k\":4,\"presses\":4}\n{\"k\": 13, \"n\": 61, \"best\": {\"k\": 2}}",
    ];
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        "\u{feff}9 4\r\n61，13".encode_utf16().flat_map(bytes).collect()
    };
    let legacy: [&[u8]; 3] = [
        b"\xff\xf0;n;k\nx;9;4\ny;61;13",
        b"\xc8\xec\xff;n;k\n\xfe;9;4\n\xff;61;13",
        b"9\xa04\n61 13",
    ];
    let files = texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(legacy.map(Vec::from));
    for file in files.chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(pairs(&file), Ok(vec![[9, 4], [61, 13]]), "{}", String::from_utf8_lossy(&file));
    }
    assert_eq!(pairs("100,317\n100 317"), Ok(vec![[100, 317]; 2]));
}

#[test]
fn doubtful_files_are_refused_with_the_line_and_the_cause() {
    let files = [
        ("9 4\r\n\r\n6l 13", 3, "'6l'"),
        ("6l 13\n9 4", 1, "'6l'"),
        ("9 4\ntotal 13", 2, "'total'"),
        ("9 4\n61\n13\n", 2, "missing"),
        ("2\n9 4\n61 13", 1, "missing"),
        ("9,\n4,", 1, "missing"),
        ("n\n9\n61", 2, "missing"),
        ("9\n4\n61", 3, "missing"),
        ("9\n4\n61 13\n", 3, "one number each"),
        ("9 4\n1 000\n", 2, "grouping"),
        ("n;k\n9;4\n12,345\n", 3, "columns"),
        ("9 4\n-\n61 13", 2, "'-'"),
        ("9 4 1", 1, "3 numbers"),
        ("9,,4", 1, "empty"),
        ("1,000", 1, "grouping"),
        ("12,345 6", 1, "grouping"),
        ("1 000 3", 1, "grouping"),
        ("1.000;3", 1, "grouping"),
        ("n;k\n12,345", 2, "columns"),
        ("n,k\n1,000,3", 2, "grouping"),
        ("n,k,note\n1,000", 2, "columns"),
        ("n,k\n9,", 2, "K is empty"),
        ("n,k\n9,4\nx,y", 3, "'x'"),
        ("9 4\nand then\n61 13", 2, "rows follow it"),
        ("l0 4\n9 4", 1, "'l0'"),
        ("a,b,c\n9,4,1", 2, "--columns"),
        ("{\"a\":9,\"b\":4}", 1, "must name"),
        ("id n k\n9 4", 2, "columns"),
        ("n,k,n\n1,2,3", 2, "two columns"),
        ("k,minutes\n4,9", 2, "must name"),
        ("NaN,4\n9,4", 1, "'NaN'"),
        ("9,4\n#N/A,4", 2, "'#N/A'"),
        ("n,k\n\"9,4\n", 2, "quote"),
        ("9\0 \x004\0", 1, "UTF-16"),
        ("PK\x03\x04", 1, "CSV"),
    ];
    // A full-width comma in GBK is not recognised, and it joins no digits.
    assert_refused(pairs(b"9\xa3\xac4"), 1, "not a number");
    for (file, line, cause) in files {
        assert_refused(pairs(file), line, cause);
    }
    for file in ["", "# nothing\n", "n,k\n", "a title\n"] {
        assert!(matches!(pairs(file), Err(message) if message.contains("no query")));
    }
}

#[test]
fn a_line_may_fill_the_limit_but_not_pass_it() {
    let padded = |length: usize| format!("1 1\n9 4{}\n", " ".repeat(length - 3));
    assert_eq!(pairs(padded(1 << 20)), Ok(vec![[1, 1], [9, 4]]));
    assert_refused(pairs(padded((1 << 20) + 1)), 2, "1 MiB");
}

#[test]
fn networks_are_read_in_every_spelling() {
    let files = [
        "500 1 140",
        "500,1,140",
        "C(500;1,140)",
        "c(500, 1, 140) # C(3;1)",
        "Ｃ（５００；１；１４０）",
        "С(5e2; ±1, ±140)",
        "C_{500}(1,140)",
        "Optimal C(N; 1, s) graphs\n500 1 140",
        "Best steps for each n\n500 1 140",
        "Best directed networks\nC(500;1;140)",
        "Signature; Diameter\n\"C(500; 1, 140)\";2;1,4",
        "N,K,S\n500,2,C(500; 1; 140)",
        "name,n,s1,s2\ngraph A,500,1,140",
        "name;n;s1;s2\ns1;500;1;140",
        "s2;D;N;S1\n140;9;500;1",
        "n,steps\n500,\"[1, 140]\"",
        "Cay(500;1,140)",
        "Cay(ℤ_500, {±1, ±140})",
        "Ci500(1,140)",
        "C₅₀₀⟨1, 140⟩",
        "G = nx.circulant_graph(500, [1,140])",
        "CirculantGraph[500,{1,140}]",
        "\\(\\mathrm{C}_{500}(\\pm 1, \\pm 140)\\)",
        "C(500, 1,140) beats torus(20,25)",
        "Diameters of C_n(1,5) in Table (2019, 2020)\n3) 500 1 140",
        "Nodes and steps\n500 1 140",
        "| # | Order | $s_1$ | $s_2$ |\n|--|--|--|--|\n| 1 | 500 | 1 | 140 |",
        "n\ts1\ts2\tMPL\n500\t1\t140\t3,78\nElapsed time: 12 s",
        "n,s1,s2\n500,1,140\nSource: my run, 2020",
        "Order, steps and more\n500 1 140",
        "Best directed networks\n500 1 140",
        "Notes: see [1, 2]\n500 | 1 | 140",
        "- first list\n500 1 140",
        "Best generators found\n500 1 140",
        "Small diameter networks\n500 1 140",
        "Order,Gen set,D,MPL,BW\n500,1 140,9,4.5,7",
        "vertices;steps;generators\n500;2;1,140",
        "n,generators,edges\n500,[1, 140],1000",
        "n,steps\n500,\"c(1, 140)\"",
        "Nodes  Step 1  Step 2  Mean distance\n500 1 140 4.5",
        "lb,s₂,g1,nodes\n9,140,1,500",
        "# n s1 s2 diameter\n500 1 140 9",
        "n,s1,s2,rival,note\n500,1,140,\"mesh(20,25)\",\"better than C(500;1,8)\"",
        "Unnamed: 0,size,a,b,diam,score\n7,500,1,140,9,0.5",
        "name,graph\n#1,Cay(500;1,140)",
        "#  N  s1  s2\n1  500  1  140",
        "name  N  topology\n#1  500  C_500(1,140)",
        "id, # vertices, generators\n1, 500, 1;140",
        "n;s1;s2\n500;1;140\nFound 1 network",
        " Nmin= 10, Nmax= 501\n N Dlim diam s1 s2opts\n 500, 9, 9, 1, 140\n Time=357.2 ",
        "{\"n\":500,\"steps\":[1,140],\"explanation\":[\"C(9;1)\"],\"diameter\":null}",
        "n,graph,directed\n500,C(500;1,140),FALSE",
    ];
    for file in files {
        assert_eq!(graphs(file, false).as_deref(), Ok("C(500; 1, 140)"), "{file}");
    }
    assert_eq!(graphs("N, s, D\n500,140,9", true).as_deref(), Ok("C(500; 1, 140)"));
    assert_eq!(graphs("a b c\n9 1 2\n9 1 2 3", false).as_deref(), Ok("C(9; 1, 2)C(9; 1, 2, 3)"));
    assert_eq!(
        graphs("graph,is_directed\nC(13;±5,-2),1\nC(13;±5,-2),0", false).as_deref(),
        Ok("C(13; 5, 8, 11)>C(13; 5, 11)")
    );
    assert_eq!(graphs("9 1 2\n9", true).as_deref(), Ok("C(9; 1, 2)C(9; 1)"));
    assert_eq!(
        graphs("graph directed\nC(9; 2) yes\nC(9;2) 0", false).as_deref(),
        Ok("C(9; 2)>C(9; 2)")
    );
}

#[test]
fn doubtful_networks_are_refused() {
    let files = [
        ("N, s, D\n500,140,9", 2, "--ring"),
        ("N,s2,s3\n500,9,140", 2, "--ring"),
        ("n,k\n500,140", 2, "s1"),
        ("n,s1,s2\n500,1,", 2, "'s2' is empty"),
        ("n,s1,directed\n500,1,perhaps", 2, "true or false"),
        ("C(500;1,14", 1, "bracket"),
        ("C(500;1,l4)", 1, "'l4'"),
        ("C(9;1) C(9;2)", 1, "two signatures"),
        ("C(1,024;1,14)", 1, "grouping"),
        ("12,345 1 14", 1, "grouping"),
        ("C(12,345, 1, 14)", 1, "grouping"),
        ("N lb s1opts\n500, 9, 140", 2, "--ring"),
        ("Source;Target\n1;2", 2, "edge list"),
        ("u v weight\n1 2 5", 2, "edge list"),
        ("0 1\n1 2", 1, "edge list"),
        ("64 1 14\nl00 1 18", 2, "'l00'"),
        ("l00 1 18\n64 1 14", 1, "'l00'"),
        ("C(64;1,14)\nC(l00; 1, 18)", 2, "not a number"),
        ("graph,D\nC(64;1;14),6\nC(l00;1;18),7", 3, "no signature"),
        ("Cay(47;1,l1)", 1, "'l1'"),
        ("nodes step1 step2 mean distance\n64 1 14 3.7", 2, "columns"),
        ("500", 1, "step is missing"),
        ("C(500)", 1, "step is missing"),
        ("C(500;1,,140)", 1, "empty"),
        ("C(5000;1,024)", 1, "grouping"),
        ("n,s1\n,1", 2, "n is empty"),
        ("n,s1,s1\n9,1,2", 2, "two columns"),
        ("n,s1,s2\n64,1,#REF!", 2, "#REF!"),
        ("n,s1,s2\nx,\"1,14", 2, "quote"),
        ("0 1 2", 1, "N is 0"),
    ];
    for (file, line, cause) in files {
        assert_refused(graphs(file, false), line, cause);
    }
}

/// The networks with the given `--columns`, and the notes.
fn with_columns(file: &str, columns: Option<&str>) -> (Reading<Vec<String>>, Vec<String>) {
    let options = Options { columns: columns.map(|list| list.parse().unwrap()), at_prompt: false };
    let graph = GraphOptions { direction: Direction::Undirected, ring: false };
    let (mut reader, mut notes) = (Graphs::new(file.as_bytes(), graph, options), Vec::new());
    let mut note = |note| notes.push(note);
    let networks =
        collect(|| Ok(reader.next(&mut note)?.map(|entry| (0, entry.network.to_string()))));
    (networks, notes)
}

#[test]
fn a_guess_is_told_and_chosen_columns_settle_it() {
    let file = "size,x,y,quality\n64,1,14,6";
    let (networks, notes) = with_columns(file, None);
    assert_eq!(networks.unwrap(), ["C(64; 1, 14, 6)"]);
    assert!(
        notes[0].contains("'size' for n and 'x', 'y', 'quality' for the steps")
            && notes[0].contains("--columns")
    );
    let choices = [
        (file, "SIZE,x,3"),
        (file, "1,2,3"),
        ("a 14 64 1", "3,4,2"),
        ("| rival | own |\n| C(9;1) | C(64;1,14) |", "2"),
        ("my steps,n,N\n1 14,9,64", "3,my steps"),
    ];
    for (file, columns) in choices {
        assert_eq!(
            with_columns(file, Some(columns)),
            (Ok(vec!["C(64; 1, 14)".into()]), vec![]),
            "{file}"
        );
    }
    assert_refused(with_columns(file, Some("size,z")).0, 2, "'z'");
    assert_refused(with_columns("64 1 14", Some("1,4")).0, 1, "'4'");
}

#[test]
fn skipped_text_is_always_noted() {
    let (_, notes) = with_columns("My table\nn,s1,s2\nx,y,z\n64,1,14\nDone in 3 s", None);
    let kinds = ["'My table' and 1 more line as a title", "footer"];
    assert!(
        notes.len() == 2 && notes.iter().zip(kinds).all(|(note, kind)| note.contains(kind)),
        "{notes:?}"
    );
}

/// Bytes that get deep into the reader, and some that are arbitrary.
fn messy_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "0|1|25|000|,|;| |\t|\n|\n|\r|\"|'|#|n|k|s1|directed|C(|)|^|e|-|+|.|*|_|，|\u{a0}|\u{feff}|С|&|\\|{|}|[|$|±|Cay(|₁|{\"n\":|1. |steps|graph|total|）|（|é";
    let piece = proptest::sample::select(pieces.split('|').map(Vec::from).collect::<Vec<_>>());
    let part = prop_oneof![12 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop_oneof![4 => proptest::collection::vec(part, 0..24).prop_map(|parts| parts.concat()), 1 => any::<Vec<u8>>()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(2018),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_queries_or_a_usage_error(bytes in messy_bytes()) {
        let is_located = |message: &str| message.starts_with("line ") || message.contains("no query");
        match pairs(&bytes) {
            Ok(queries) => prop_assert!(!queries.is_empty() && queries.concat().iter().all(|&value| value <= crate::MAX_OPERAND)),
            Err(failure) => prop_assert!(is_located(&failure)),
        }
        prop_assert!(graphs(&bytes, false).err().is_none_or(|failure| is_located(&failure)));
        let text = String::from_utf8_lossy(&bytes);
        prop_assert!(number::parse(&text).map_or_else(|why| why.to_string().starts_with('\''), |value| value <= crate::MAX_OPERAND));
    }

    #[test]
    fn the_quick_path_agrees_with_the_general_one(line in "[0-9]{1,4}[ ,]{1,2}[0-9]{1,20}") {
        if let Some((query, _)) = operands::bare_line::<2>(format!("{line}\n").as_bytes()) {
            prop_assert_eq!(pairs(format!(" {line}")), Ok(vec![query]));
        }
    }

    #[test]
    fn scientific_notation_is_exact(value in 1..=crate::MAX_OPERAND) {
        let digits = value.to_string();
        let spelled = format!("{}.{}E+{:02}", &digits[..1], &digits[1..], digits.len() - 1);
        prop_assert_eq!(number::parse(&spelled), Ok(value));
    }
}
