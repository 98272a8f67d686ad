//! What the name of a column means.

use super::error::{Fault, fault};
use crate::circulant::Direction;
use crate::wording::quoted;

/// A figure of a network that ringstep can confirm, in the order of reporting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Figure {
    /// The number of nodes, beside a signature.
    Nodes,
    /// The links at each node.
    Degree,
    /// The greatest distance.
    Diameter,
    /// The mean distance to the other nodes.
    MeanDistance,
    /// The sum of the distances from one node.
    DistanceSum,
    /// The number of links.
    Links,
}

impl Figure {
    /// Every figure, in the order of reporting.
    pub const ALL: [Figure; 6] = [
        Figure::Nodes,
        Figure::Degree,
        Figure::Diameter,
        Figure::MeanDistance,
        Figure::DistanceSum,
        Figure::Links,
    ];

    /// The figure's name in findings and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Figure::Nodes => "nodes",
            Figure::Degree => "degree",
            Figure::Diameter => "diameter",
            Figure::MeanDistance => "mean_distance",
            Figure::DistanceSum => "distance_sum",
            Figure::Links => "links",
        }
    }

    /// Whether the spelling of a network states it, so that every reader compares it.
    pub(super) fn is_of_spelling(self) -> bool {
        matches!(self, Figure::Nodes | Figure::Degree)
    }

    /// Whether it takes the distances between the nodes to compute it.
    pub(super) fn needs_distances(self) -> bool {
        matches!(self, Figure::Diameter | Figure::MeanDistance | Figure::DistanceSum)
    }
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// The number of nodes.
    Nodes,
    /// One of the steps, by its place among them.
    Step(u64),
    /// All the steps, unless the cell is their number and another column has them.
    Steps,
    /// As `Steps`; but if the cell is one number, the table may leave out the step 1.
    LoneStep,
    /// The whole network, as in `C(64; 1, 14)`.
    Signature,
    /// A truth value that is true for a directed network.
    Directed,
    /// A truth value that is true for an undirected network.
    Undirected,
    /// A figure that can be checked.
    Figure(Figure),
    /// A figure or a remark that is never n or a step.
    Other,
    /// The number of the row.
    RowNumber,
    /// One end of a link, as in an edge list.
    LinkEnd,
    /// The name tells nothing.
    Unknown,
}

impl Role {
    /// Whether the name says anything about the column.
    pub fn is_known(self) -> bool {
        !matches!(self, Role::Unknown | Role::RowNumber)
    }

    /// Whether the column holds one step or several.
    pub fn holds_steps(self) -> bool {
        matches!(self, Role::Step(_) | Role::Steps | Role::LoneStep)
    }

    /// The direction that a cell of such a column states. A word for one counts in any column.
    pub fn direction(self, cell: &str) -> Option<Direction> {
        let (if_true, if_false) = match self {
            Role::Directed => (Direction::Directed, Direction::Undirected),
            Role::Undirected => (Direction::Undirected, Direction::Directed),
            _ => return direction_word(cell),
        };
        if is_among(cell, "true t yes y 1 1.0 wahr vrai ИСТИНА") {
            Some(if_true)
        } else if is_among(cell, "false f no n 0 0.0 falsch faux ЛОЖЬ") {
            Some(if_false)
        } else {
            direction_word(cell)
        }
    }
}

fn direction_word(cell: &str) -> Option<Direction> {
    if !cell.starts_with(char::is_alphabetic) {
        None
    } else if is_among(cell, "directed digraph one-way unidirectional") {
        Some(Direction::Directed)
    } else if is_among(cell, "undirected two-way bidirectional") {
        Some(Direction::Undirected)
    } else {
        None
    }
}

/// The fault of a cell that must state the direction, and does not.
pub fn no_direction(cell: &str) -> Fault {
    fault!("the cell for the direction is {}, but must be true or false", quoted(cell))
}

/// Words that do not change a name's meaning.
const FILLERS: &str = "a an the of is num number no nr count total opt opts optimal optimum best actual min minimal \
                       minimum network graph circulant кол во количество число графа";

/// Names without their fillers and spaces.
const NAMES: [(Role, &str); 14] = [
    (
        Role::Nodes,
        "n v nodes node vertices vertex vertexes order nnodes nvertices numnodes nodecount routers вершин узлов порядок knoten",
    ),
    (
        Role::Steps,
        "steps generators gens genset generatorset generatingset generatrices generatrixes connectionset stepset steplist jumps jumpset offsets shifts chords skips strides",
    ),
    (Role::LoneStep, "s step gen generator generatrix jump offset chord skip sopt sopts"),
    (Role::Signature, "signature topology configuration сигнатура конфигурация граф"),
    (
        Role::Directed,
        "directed isdirected dir direction oriented orientation digraph oneway gerichtet orienté dirigido ориентированный 有向",
    ),
    (Role::Undirected, "undirected bidirectional"),
    (
        Role::Figure(Figure::Degree),
        "degree deg valency valence regularity δ nodedegree vertexdegree outdegree степень grad degré grado 度",
    ),
    (
        Role::Figure(Figure::Diameter),
        "d diam dia diameter diametre diamètre diámetro durchmesser диаметр 直径 maxdistance",
    ),
    (
        Role::Figure(Figure::MeanDistance),
        "mean mpl apl aspl ad md dav meandistance meandist meanpath meanpathlength meanshortestpath meanshortestpathlength meanhops meanhop dmean meand distancemean среднеерасстояние среднийпуть mittleredistanz distancemoyenne 平均距离",
    ),
    (
        Role::Figure(Figure::DistanceSum),
        "sum distancesum distsum sumdist sumdistance sumdistances distance transmission",
    ),
    (
        Role::Figure(Figure::Links),
        "e edges edge links link connections arcs nedges nlinks соединений рёбер ребер kanten arêtes",
    ),
    (
        Role::Other,
        "k lb ub bw dlim dim dimension connected ring by all last proven note notes comment",
    ),
    (Role::RowNumber, "i id idx index row rank unnamed unnamed0"),
    (
        Role::LinkEnd,
        "source target from to src dst dest destination u tail head node1 node2 vertex1 vertex2 sourcenode targetnode fromnodeid tonodeid",
    ),
];

/// A name with one of these words is a figure, but not one that can be confirmed.
const FIGURE_WORDS: &str = "diameter diam distance dist path length mean mpl bound lb lower upper time \
                            seconds ms bisection width degree edges links cost error gap ratio year время";

const STEP_STEMS: &str = "s g step gen generator generatrix jump offset chord skip stride";

/// Whether a word is in a list of words that are parted by spaces. The case of ASCII is ignored.
pub fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// The name without its unit: `N (minutes)` names the column `N`.
pub fn bare_name(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or_default().trim()
}

/// The words in lower case, split also where camel case rises and where digits begin or end.
fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for letter in name.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == letter.is_numeric()
            && !(last.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    let spell_out = |word: String| match &*word {
        "avg" | "av" | "ave" | "aver" | "average" => "mean".into(),
        _ => word,
    };
    words.into_iter().map(spell_out).collect()
}

/// What each word of a longer name would mean alone, and each two words in a row, as in `step 2 name`.
pub fn roles_of_parts(name: &str) -> Vec<Role> {
    let words: Vec<&str> = name.split(' ').collect();
    let mut roles = Vec::new();
    for part in words.windows(1).chain(words.windows(2)) {
        if part.len() < words.len() {
            roles.push(role(&part.join(" ")));
        }
    }
    roles
}

/// What a column of this name holds.
pub fn role(name: &str) -> Role {
    // `N°` is `No`, and not n.
    let name = &name.replace(['°', 'º'], "o");
    // `s[1]` and `step (2)` are numbered, and `D (hops)` has a unit.
    let all = words_of(name);
    let mut words = words_of(bare_name(name));
    if let Some(place) = step_place(&all).or_else(|| step_place(&words)) {
        return Role::Step(place);
    }
    // Papers put the symbol after the word, as in `Degree d` and `Connection set S`.
    if name.contains(' ')
        && let [.., word, symbol] = &words[..]
        && is_among(word, "order nodes vertices degree diameter generators set")
        && is_among(symbol, "n d k s δ")
    {
        words.pop();
    }
    let has = |list: &str| words.iter().any(|word| is_among(word, list));
    let core: String =
        words.iter().filter(|word| !is_among(word, FILLERS)).map(|word| &**word).collect();
    // The bracket of `diameter (LB)` and `MPL [%]` holds no unit, but makes it another figure.
    let is_other_figure =
        name.contains('%') || all.iter().any(|word| is_among(word, "bound lb ub"));
    let is_count = name.starts_with('#') || has("num number count no nr");
    match NAMES.iter().find(|(_, names)| is_among(&core, names)) {
        Some((Role::Steps | Role::LoneStep, _)) if is_count => Role::Other,
        Some((Role::Figure(Figure::DistanceSum), _)) if core == "distance" && !has("total") => {
            Role::Other
        }
        Some((Role::Figure(_), _)) if is_other_figure => Role::Other,
        Some(&(role, _)) => role,
        None if has(FIGURE_WORDS) => Role::Other,
        None if core.is_empty() && has("graph network circulant") => Role::Signature,
        None if core.is_empty() && (words.is_empty() || has("no nr num number")) => Role::RowNumber,
        None => Role::Unknown,
    }
}

/// The 2 of `s2`, `g_2`, `s2opt`, `step b` and `second step`.
fn step_place(words: &[String]) -> Option<u64> {
    let place_in = |word: &str, list: &str| {
        list.split(' ').zip(1..).find(|&(known, _)| known == word).map(|(_, place)| place)
    };
    let is_filler = |word: &String| is_among(word, FILLERS);
    let start = words.iter().take_while(|word| is_filler(word)).count();
    let [first, second, rest @ ..] = &words[start..] else { return None };
    if !rest.iter().all(is_filler) {
        return None;
    }
    if is_among(second, STEP_STEMS) {
        return place_in(first, "first second third fourth fifth");
    }
    if !is_among(first, STEP_STEMS) {
        return None;
    }
    // A letter numbers a whole word, as in `step b`, but no `s` or `g`.
    if first.len() > 1
        && let Some(place) = place_in(second, "a b c")
    {
        return Some(place);
    }
    second.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_mean_what_tables_mean_by_them() {
        let meanings = [
            (Role::Nodes, "N|Nodes count|num_nodes|# vertices|Order (n)|$n$"),
            (Role::Step(2), "s2|S_2|g2|step 2|s2opt|s2opts|s[2]|jump_b|Second step|best s2"),
            (Role::Steps, "Gen set|generators|connection_set|Connection set S"),
            (Role::Figure(Figure::MeanDistance), "MPL|AD|averageShortestPathLength|Avg. dist."),
            (Role::Figure(Figure::DistanceSum), "distance_sum|Sum of distances|total distance"),
            (Role::Figure(Figure::Links), "edges|Number of connections"),
            (
                Role::Other,
                "lb|step_count|Generation time|torus diameter|s2 time|lower_bound|BW|diameter B|D (lower bound)|MPL (%)|Diameter (Lower Bound)|D (LB)|MPL [%]",
            ),
            (Role::RowNumber, "|#|Unnamed: 0|No.|N°|index"),
            (Role::Figure(Figure::Degree), "Degree|deg|node degree|Degree d|Degré"),
            (Role::Unknown, "a|size|quality|s2_old"),
        ];
        for (meaning, names) in meanings {
            names.split('|').for_each(|name| assert_eq!(role(name), meaning, "{name}"));
        }
    }
}
