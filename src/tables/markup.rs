//! Takes off what only lays a table out: LaTeX, Markdown, rules and the numbers of a list.

use super::fields::is_separator;
use super::names::is_among;

/// LaTeX commands that go together with their arguments.
const LAYOUT: &str = "begin end hline toprule midrule bottomrule cline cmidrule centering caption label \
                      documentclass usepackage addlinespace rowcolor cellcolor cite footnote endhead \
                      endfirsthead endfoot endlastfoot small footnotesize noalign tabularnewline";

/// Takes the markup out of lines, and remembers whether they are in LaTeX.
#[derive(Default)]
pub struct Markup {
    in_latex: bool,
}

impl Markup {
    /// The line without LaTeX, its cells parted by tabs. `None` if it has none.
    pub fn without_latex(&mut self, text: &str) -> Option<String> {
        let start = text.trim_start();
        self.in_latex |=
            start.starts_with("\\begin") || (text.contains('&') && text.contains("\\\\"));
        let is_cells =
            || text.contains('&') && text.split('&').all(|cell| !cell.trim().contains(' '));
        if self.in_latex
            || start.starts_with('\\')
            || (is_cells() && !text.contains([',', ';', '\t']))
        {
            let uncommented = text.match_indices('%').find(|&(at, _)| !text[..at].ends_with('\\'));
            let text = text[..uncommented.map_or(text.len(), |(at, _)| at)].replace('\t', " ");
            return Some(plain(&text).replace('&', "\t"));
        }
        (text.matches('$').count() >= 2 || text.contains("\\pm") || text.contains("\\("))
            .then(|| plain(text))
    }
}

/// The text without commands and dollars. Braces stay only where they group a subscript or a set.
pub fn plain(latex: &str) -> String {
    let latex = latex.replace("{,}", ",");
    let (mut text, mut rest, mut kept_braces) = (String::new(), &*latex, Vec::new());
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '$' => {}
            '~' => text.push(' '),
            '{' => {
                kept_braces.push(!text.ends_with('^'));
                text.extend((!text.ends_with('^')).then_some('{'));
            }
            '}' => text.extend(kept_braces.pop().unwrap_or(true).then_some('}')),
            '\\' => {
                let letters =
                    rest.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(rest.len());
                let command;
                (command, rest) =
                    rest.split_at(letters.max(rest.chars().next().map_or(0, char::len_utf8)));
                match command {
                    "pm" | "mp" => text.push('±'),
                    "times" | "cdot" => text.push('*'),
                    "langle" => text.push('('),
                    "rangle" => text.push(')'),
                    "{" | "}" | "_" | "#" | "%" | " " => text += command,
                    "multicolumn" | "multirow" => rest = after_group(after_group(rest)),
                    _ if command == "\\" || is_among(command, LAYOUT) => {
                        while after_group(rest).len() < rest.len() {
                            rest = after_group(rest);
                        }
                    }
                    _ => {}
                }
                if let Some(argument) = rest.strip_prefix('{').filter(|_| letters > 0) {
                    kept_braces.push(false);
                    rest = argument;
                }
            }
            _ => text.push(letter),
        }
    }
    text
}

fn after_group(text: &str) -> &str {
    &text[super::fields::bracket_length(text).unwrap_or(0)..]
}

/// A cell without the marks of bold, italics or code.
pub fn unemphasised(cell: &str) -> &str {
    let inside = |mark| cell.strip_prefix(mark)?.strip_suffix(mark).filter(|text| !text.is_empty());
    ["**", "__", "*", "`"].into_iter().find_map(inside).map_or(cell, str::trim)
}

/// Whether the line is only drawn. Among rows, a lone dash is a missing value.
pub fn is_rule(text: &str, among_rows: bool) -> bool {
    let is_ink =
        |letter: char| "-=:+".contains(letter) || ('\u{2500}'..='\u{257f}').contains(&letter);
    text.starts_with("```")
        || (text.chars().all(|letter| is_ink(letter) || is_separator(letter))
            && (!among_rows || ["---", "===", "──", "══"].iter().any(|run| text.contains(run))))
}

/// What follows `1.`, `1)`, `(1)`, `[1]` or a bullet at the start of an item of a list.
pub fn list_item(text: &str) -> Option<&str> {
    let (mark, item) = text.trim_start().split_once([' ', '\t'])?;
    let digits = mark.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']);
    let is_numbered = digits.is_some_and(|digits| digits.parse::<u32>().is_ok());
    // `5. 3.` is two numbers as NumPy and Mathematica print them.
    let is_float = mark.ends_with('.')
        && item.split(is_separator).all(|field| field.is_empty() || field.ends_with('.'));
    ((is_numbered && !is_float) || ["-", "*", "•"].contains(&mark)).then_some(item)
}
