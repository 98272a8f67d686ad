//! Takes the LaTeX off a line. Only known commands go. Any other stays, and so a number that it is
//! attached to is an error that quotes it.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Each pattern with what it becomes, in the order that they apply. `~` is a *seam*: it ends the name
/// of each command, and stays where markup was. `OPTION` is a `[…]`, and `GROUP` is a `{…}`.
const KNOWN_MARKUP: [(&str, &str); 21] = [
    (r"~", " "),
    // A superscript that is a mark goes. Inside a formula, and above 2 or 10, a letter may be an exponent.
    (r"\b(2|10)\$\^(\{?[d-z])", "$1^$2"),
    (r"(\d\}?)\$\^(\{[^0-9$]*\}|\\[a-zA-Z]+|[^{0-9])", "$1$$"),
    (
        r"(\d\}?)\^(\{?([*,]|\\(S|d?dag(ger)?|ast|star)\b)+\}?|\{?\\(text|mathrm)\{[a-z]\}\}?)",
        "$1~",
    ),
    (r"\\\\OPTION|\\[a-zA-Z]+", "$0~"),
    // Layout, with all its arguments.
    (
        r"\\(begin|end|caption|label|documentclass|usepackage|noalign|setlength|renewcommand)~(OPTIONGROUP)*OPTION",
        "~",
    ),
    (r"\\(cline|cmidrule)~OPTION(\(\w*\))?GROUP", "~"),
    // Rules and the end of a row. The spaces go too, so that two rows on one line meet at a seam.
    (
        r" *\\(\\OPTION|hline|toprule|midrule|bottomrule|centering|addlinespace|endhead|endfirsthead|endfoot|endlastfoot|tabularnewline|footnotemark)~OPTION *",
        "~",
    ),
    // Colours, gaps and notes.
    (
        r"\\(color|textcolor|rowcolor|cellcolor|hspace|vspace|phantom|cite|footnote|tnote)~OPTIONGROUP",
        "~",
    ),
    (r"\\textsuperscript~\{[^{}0-9]*\}|\\(d?dag|d?dagger)~", "~"),
    // Styles, spans and the brackets of a formula. What they hold stays.
    (
        r"\\(text(bf|it|tt|rm|sf|sc)?|math(bf|it|rm|sf|bb|cal|scr|frak)|emph|underline|hl|mbox|makecell|thead|num)~OPTION",
        "~",
    ),
    (
        r"\\(operatorname|boldsymbol|bm|ensuremath|bf|it|bfseries|itshape|tiny|scriptsize|small|footnotesize|left|right|big)~",
        "~",
    ),
    (r"\\multi(column|row)~GROUPGROUP|\\[()\[\]!]|\$", "~"),
    // Signs. An arrow above the name of a network makes it directed.
    (r"\\(vec|overrightarrow)~ *(\{?C)", "directed $2"),
    (r"\\(pm|mp)~", "±"),
    (r"\\(times|cdot)~", "*"),
    (r"\\langle~", "("),
    (r"\\rangle~", ")"),
    // A subscript to a number stays apart from it, while a thin space groups the digits of one.
    (r"(\d)~*_\{?(\d+)\}?", r"${1}_($2)"),
    (r"\b\\,(\d{3})\b", "_$1"),
    (r"\\([,;: ]|q?quad~)", " "),
];

/// A pattern in the notation of `KNOWN_MARKUP`. A group may hold two more levels of braces.
fn pattern(notation: &str) -> Regex {
    let group = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}";
    let pattern = notation.replace("GROUP", group).replace("OPTION", r"(?:\[[^\[\]]*\])?");
    Regex::new(&pattern).expect("the patterns are valid")
}

/// Whether a line shows that its file is a LaTeX table.
pub fn starts_table(text: &str) -> bool {
    let is_tight = |cell: &str| !cell.trim().contains([' ', ',', ';', '\t']);
    text.trim_start().starts_with('\\')
        || (text.contains('&') && (text.contains("\\\\") || text.split('&').all(is_tight)))
}

/// Whether a line of a LaTeX file has any markup. If not, its `%` and its tabs are its own.
pub fn has_markup(text: &str) -> bool {
    text.contains(['&', '\\', '$', '{', '}', '~']) || text.trim_start().starts_with('%')
}

/// Whether a line of another kind of file holds a formula.
pub fn has_formula(text: &str) -> bool {
    let has_command =
        || [r"\pm", r"\(", r"\{", r"\_", r"\langle"].iter().any(|name| text.contains(name));
    text.matches('$').count() >= 2 || (text.contains('\\') && has_command())
}

/// A line of a LaTeX table without its markup and its comment, and with tabs between its cells.
pub fn row(text: &str) -> String {
    static SPAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\multicolumn\{(\d\d?)\}"));
    let comment = text.match_indices('%').find(|&(at, _)| !text[..at].ends_with('\\'));
    let text = text[..comment.map_or(text.len(), |(at, _)| at)].replace('\t', " ");
    let text = text.replace(r"\&", "and");
    let mut written = text.split('&').peekable();
    let mut cells = Vec::new();
    while let Some(cell) = written.next() {
        let span = SPAN.captures(cell).and_then(|span| span[1].parse().ok()).unwrap_or(1);
        let plain = without_markup(cell);
        // A number keeps its markup if a second row follows on the line, and so is an error.
        let starts_second_row = written.peek().is_some() && ends_row(cell);
        let has_number = plain.trim().starts_with(char::is_numeric) || plain.contains('(');
        cells.push(if starts_second_row && has_number { cell.to_owned() } else { plain });
        cells.extend((1..span).map(|_| String::new()));
    }
    cells.join("\t")
}

/// Whether a cell has a `\\` outside all braces. Inside them, it only breaks the cell's text.
fn ends_row(cell: &str) -> bool {
    let Some((before, _)) = cell.split_once(r"\\") else { return false };
    before.matches('{').count() == before.matches('}').count()
}

/// How many reasons there are to take a number above another for a footnote: 0 for `$2^6$`, 1 for
/// `2$^6$` and for `$14^2$`, and 2 for `14$^2$`. Tables hold powers of 2 and 10, in one formula.
fn signs_of_footnote(text: &str) -> usize {
    static POWER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\d+\}?)(\$?)\^(\d|\{[^}$]*\d)"));
    let mut most = 0;
    for power in POWER.captures_iter(text) {
        let has_unusual_base = !matches!(&power[1], "2" | "10");
        let has_formula_apart = !power[2].is_empty();
        if has_unusual_base && has_formula_apart {
            return 2;
        }
        if has_unusual_base || has_formula_apart {
            most = 1;
        }
    }
    most
}

/// Whether a superscript is read as a power though it might be a footnote.
pub fn has_doubtful_power(text: &str) -> bool {
    text.split('&').any(|cell| signs_of_footnote(cell) == 1)
}

/// The text without known markup. If that would join two numbers into one, or drop a numbered
/// footnote unseen, it is left as it is.
pub fn without_markup(latex: &str) -> String {
    static MARKUP: LazyLock<[(Regex, &str); KNOWN_MARKUP.len()]> =
        LazyLock::new(|| KNOWN_MARKUP.map(|(notation, plain)| (pattern(notation), plain)));
    static BRACE_OR_ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([{}_#%])|[{}]"));
    static UNKNOWN_COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[a-zA-Z]"));
    static JOINED_DIGITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d~+\d"));

    let mut text = latex.to_owned();
    if signs_of_footnote(latex) > 1 {
        return text;
    }
    // In a list, the comma of `1{,}250` must not part two steps.
    if text.replace("{,}", "").contains([',', ';']) {
        text = text.replace("{,}", r"\,");
    }
    for (markup, plain) in MARKUP.iter() {
        text = markup.replace_all(&text, *plain).into_owned();
    }
    // An unknown command keeps its braces, so that the error shows it whole.
    if !UNKNOWN_COMMAND.is_match(&text) {
        text = BRACE_OR_ESCAPE.replace_all(&text, "$1~").into_owned();
    }
    if JOINED_DIGITS.is_match(&text) { latex.to_owned() } else { text.replace('~', "") }
}
