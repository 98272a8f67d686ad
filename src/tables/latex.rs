//! Takes the LaTeX off a line. Only known commands go. Any other stays, and so a number that it is
//! attached to is an error that quotes it.

use super::names::is_among;
use super::number::is_grouping;
use super::plain::bracket_length;

/// These go together with all their arguments.
const LAYOUT: &str = "begin end cline cmidrule caption label documentclass usepackage noalign setlength renewcommand";

/// These go with an optional `[…]`. A brace after them belongs to the cell.
const RULES: &str = "\\ hline toprule midrule bottomrule centering addlinespace endhead endfirsthead endfoot \
    endlastfoot tabularnewline footnotemark";

/// These go with an optional `[…]` and one argument: colours, gaps and notes.
const DECORATIONS: &str =
    "color textcolor rowcolor cellcolor hspace vspace phantom cite footnote tnote";

/// These go, and what follows them stays: styles, and the brackets of a formula.
const STYLES: &str = "textbf textit texttt textrm textsf textsc emph underline text mbox makecell thead num \
    mathbf mathit mathrm mathsf mathbb mathcal operatorname boldsymbol bm ensuremath bf it bfseries itshape \
    tiny scriptsize small footnotesize left right big ( ) [ ] !";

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
    text.matches('$').count() >= 2
        || [r"\pm", r"\(", r"\{", r"\langle"].iter().any(|command| text.contains(command))
}

/// A line of a LaTeX table without its markup and its comment, and with tabs between its cells.
pub fn row(text: &str) -> String {
    let comment = text.match_indices('%').find(|&(at, _)| !text[..at].ends_with('\\'));
    let text = text[..comment.map_or(text.len(), |(at, _)| at)].replace('\t', " ");
    let text = text.trim_end().trim_end_matches(r"\\").replace(r"\&", "and");
    let cells: Vec<&str> = text.split('&').collect();
    let mut row = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        // Two rows on one line must not pass for one, so the mark between them stays.
        let is_last = index + 1 == cells.len();
        row.push(if !is_last && ends_row(cell) {
            (*cell).to_owned()
        } else {
            without_markup(cell)
        });
        row.extend((1..span(cell)).map(|_| String::new()));
    }
    row.join("\t")
}

/// Whether a row ends after some text of the cell. Inside braces, `\\` only breaks the cell's line.
fn ends_row(cell: &str) -> bool {
    let Some((before, _)) = cell.split_once(r"\\") else { return false };
    !before.trim().is_empty() && before.matches('{').count() == before.matches('}').count()
}

/// How many columns a cell takes.
fn span(cell: &str) -> u8 {
    let Some((_, arguments)) = cell.split_once(r"\multicolumn") else { return 1 };
    argument(arguments).trim_matches(['{', '}']).parse().unwrap_or(1)
}

/// Whether a superscript is read as a power though it might be a footnote. `$2^6$` is surely a
/// power, and `14$^2$` is refused, but `2$^6$` and `$14^2$` could be either.
pub fn has_doubtful_power(text: &str) -> bool {
    text.match_indices('^').any(|(at, _)| {
        let starts_formula = text[..at].ends_with('$');
        let base = last_digits(text[..at].trim_end_matches('$'));
        !base.is_empty() && is_numbered_mark(&text[at..]) && starts_formula == is_usual_base(base)
    })
}

/// The text without known markup. If that would join two numbers into one, it is left as it is.
pub fn without_markup(latex: &str) -> String {
    let latex = latex.replace("{,}", ",");
    let mut text = String::new();
    // For each open brace, whether it is shown. Only those of a subscript or a set are.
    let mut braces = Vec::new();
    let mut rest = latex.as_str();
    let mut follows_markup = false;
    while let Some(letter) = rest.chars().next() {
        let length_before = text.len();
        let follows_digit = text.ends_with(|last: char| last.is_ascii_digit());
        rest = &rest[letter.len_utf8()..];
        match letter {
            '0'..='9' if follows_digit && follows_markup => return latex,
            '_' if follows_digit && rest.starts_with(|next: char| next.is_ascii_digit()) => {
                return latex.replace('_', "\\_");
            }
            '$' if follows_digit
                && is_numbered_mark(rest)
                && !is_usual_base(last_digits(&text)) =>
            {
                return latex;
            }
            '^' if follows_digit && !argument(rest).contains(char::is_numeric) => {
                rest = &rest[argument(rest).len()..];
            }
            '$' => {}
            '~' => text.push(' '),
            '{' => {
                let is_shown = !text.ends_with('^') && !follows_markup && !rest.starts_with("\\bf");
                braces.push(is_shown);
                if is_shown {
                    text.push('{');
                }
            }
            '}' => {
                let is_shown = braces.pop().unwrap_or(true);
                if is_shown {
                    text.push('}');
                }
            }
            '\\' => rest = take_command(rest, &mut text),
            _ => text.push(letter),
        }
        // A digit after markup joins no number, and a brace after it is that markup's argument.
        // A dollar takes no argument, so a brace after it is a set's.
        follows_markup = text.len() == length_before && (letter != '$' || !rest.starts_with('{'));
    }
    text
}

/// Whether the text starts with a raised number.
fn is_numbered_mark(text: &str) -> bool {
    text.strip_prefix('^').is_some_and(|mark| argument(mark).contains(char::is_numeric))
}

/// Tables hold powers of these. A number above any other is more often a footnote.
fn is_usual_base(base: &str) -> bool {
    base == "2" || base == "10"
}

fn last_digits(text: &str) -> &str {
    &text[text.trim_end_matches(|last: char| last.is_ascii_digit()).len()..]
}

/// Adds what the command after a backslash stands for, and returns what follows it.
fn take_command<'a>(rest: &'a str, text: &mut String) -> &'a str {
    let command = command_name(rest);
    let mut after = &rest[command.len()..];
    match command {
        "pm" | "mp" => text.push('±'),
        "times" | "cdot" => text.push('*'),
        "langle" => text.push('('),
        "rangle" => text.push(')'),
        "{" | "}" | "_" | "#" | "%" => text.push_str(command),
        "," | ";" | ":" | " " | "quad" | "qquad" => {
            // A thin space groups the digits of one number.
            let next_digits =
                after.split(|next: char| !next.is_ascii_digit()).next().unwrap_or_default();
            let is_inside_number = command == "," && is_grouping([last_digits(text), next_digits]);
            text.push(if is_inside_number { '_' } else { ' ' });
        }

        "multicolumn" | "multirow" => after = after_group(after_group(after)),
        "textsuperscript" if !argument(after).contains(char::is_numeric) => {
            after = after_group(after)
        }
        "dag" | "ddag" | "dagger" | "ddagger" => {}
        _ if is_among(command, RULES) => after = after_option(after),
        _ if is_among(command, DECORATIONS) => after = after_group(after_option(after)),
        _ if is_among(command, LAYOUT) => {
            while after_group(after).len() < after.len() {
                after = after_group(after);
            }
        }
        _ if is_among(command, STYLES) => {}
        _ => text.extend(["\\", command]),
    }
    after
}

/// The letters that start the text, or else its first character.
fn command_name(text: &str) -> &str {
    let letters =
        text.len() - text.trim_start_matches(|next: char| next.is_ascii_alphabetic()).len();
    &text[..letters.max(text.chars().next().map_or(0, char::len_utf8))]
}

/// The group, the command or the character that starts the text.
fn argument(text: &str) -> &str {
    let length = match text.strip_prefix('\\') {
        Some(command) => 1 + command_name(command).len(),
        None => bracket_length(text).or(text.chars().next().map(char::len_utf8)).unwrap_or(0),
    };
    &text[..length]
}

fn after_group(text: &str) -> &str {
    &text[bracket_length(text).unwrap_or(0)..]
}

fn after_option(text: &str) -> &str {
    if text.starts_with('[') { after_group(text) } else { text }
}
