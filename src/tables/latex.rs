//! Takes the LaTeX off a line. Only known commands go. Any other stays, and so a number that it is
//! attached to is an error that quotes it.

use super::names::is_among;
use super::number::is_grouping;
use super::plain::bracket_length;

/// These go together with all their arguments: the layout of a table, and marks of footnotes.
const DROPPED: &str = "\\ begin end hline toprule midrule bottomrule cline cmidrule centering caption label \
    documentclass usepackage addlinespace rowcolor cellcolor color endhead endfirsthead endfoot endlastfoot \
    noalign tabularnewline setlength renewcommand hspace vspace phantom cite footnote footnotemark tnote";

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

/// Whether a line of another kind of file holds a formula.
pub fn has_formula(text: &str) -> bool {
    text.matches('$').count() >= 2 || text.contains("\\pm") || text.contains("\\(")
}

/// A line of a LaTeX table without its markup and its comment, and with tabs between its cells.
pub fn row(text: &str) -> String {
    let comment = text.match_indices('%').find(|&(at, _)| !text[..at].ends_with('\\'));
    let text = text[..comment.map_or(text.len(), |(at, _)| at)].replace('\t', " ");
    text.replace("\\&", "and").split('&').map(plain).collect::<Vec<_>>().join("\t")
}

/// Whether a superscript outside its base's formula is read as a power. It might be a footnote.
pub fn has_doubtful_power(text: &str) -> bool {
    text.contains("2$^") || text.contains("10$^")
}

/// The text without known markup. If that would join two numbers into one, it is left as it is.
pub fn plain(latex: &str) -> String {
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
            '$' if follows_digit && is_numbered_mark(&text, rest) => return latex,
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
            '}' if braces.pop() == Some(false) => {}
            '\\' => rest = take_command(rest, &mut text),
            _ => text.push(letter),
        }
        // A dollar opens no argument, so a brace after it is shown.
        follows_markup = text.len() == length_before && (letter != '$' || !rest.starts_with('{'));
    }
    text
}

/// Whether the formula that starts with `rest` is a number raised above the one that ends `text`,
/// as in `14$^2$`. That is a footnote as a rule, but above 2 or 10 it is a power.
fn is_numbered_mark(text: &str, rest: &str) -> bool {
    let base = &text[text.trim_end_matches(|last: char| last.is_ascii_digit()).len()..];
    let is_numbered =
        rest.strip_prefix('^').is_some_and(|mark| argument(mark).contains(char::is_numeric));
    is_numbered && base != "2" && base != "10"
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
            let groups = [
                text.rsplit(|last: char| !last.is_ascii_digit()).next(),
                after.split(|next: char| !next.is_ascii_digit()).next(),
            ];
            let is_inside_number = command == "," && is_grouping(groups.into_iter().flatten());
            text.push(if is_inside_number { '_' } else { ' ' });
        }
        "textcolor" => after = after_group(after),
        "multicolumn" | "multirow" => after = after_group(after_group(after)),
        "textsuperscript" if !argument(after).contains(char::is_numeric) => {
            after = after_group(after)
        }
        "dag" | "ddag" | "dagger" | "ddagger" => {}
        _ if is_among(command, DROPPED) => {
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
