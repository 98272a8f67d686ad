//! Which columns of a table hold a network, its direction and its figures.

use super::columns::Columns;
use super::error::{Fault, Note};
use super::header::Header;
use super::names::{Figure, Role};
use super::row::is_mostly_digits;
use super::steps::Step;
use crate::circulant::Direction;

/// Which columns of a table hold a network and its figures.
pub struct Layout {
    /// The column of n and then those of the steps, or why a row needs a signature.
    pub network: Result<Vec<usize>, Fault>,
    /// The columns of the network that hold a list of steps.
    pub lists: Vec<usize>,
    /// To be told if those columns are used.
    pub guess: Option<Note>,
    /// The column that says whether a network is directed.
    pub direction: Option<usize>,
    /// Each figure that the table has, with its column.
    pub figures: Vec<(Figure, usize)>,
}

/// What a cell says about the direction, under a name that means "directed" if it is true.
pub fn direction(cell: &str, role: Role) -> Option<Direction> {
    let directed = match cell.to_lowercase().as_str() {
        "directed" | "one-way" | "unidirectional" => true,
        "undirected" | "two-way" | "bidirectional" => false,
        _ if !matches!(role, Role::Directed | Role::Undirected) => return None,
        "true" | "t" | "yes" | "y" | "1" | "1.0" => role == Role::Directed,
        "false" | "f" | "no" | "n" | "0" | "0.0" => role != Role::Directed,
        _ => return None,
    };
    Some(if directed { Direction::Directed } else { Direction::Undirected })
}

/// The columns whose names mean nothing, and whose cell in this row could be a whole number.
pub fn unexplained(header: &Header, cells: &[String]) -> Vec<usize> {
    let may_be_whole = |cell: &str| {
        is_mostly_digits(cell) && !matches!(super::number::parse(cell), Err(Fault::Fractional(_)))
    };
    header.columns_with(Role::Unknown).filter(|&column| may_be_whole(&cells[column])).collect()
}

impl Layout {
    /// From the names, and where they leave a doubt, from the `cells` of the first row.
    pub fn new(
        header: &Header,
        cells: &[String],
        chosen: Option<&Columns>,
        ring: bool,
    ) -> Result<Self, Fault> {
        let mut guess = None;
        let network = match chosen {
            Some(columns) => Ok(columns.places(header)?),
            None => network_columns(header, cells, ring, &mut guess),
        };
        let taken = network.as_deref().unwrap_or_default();
        let is_list = |&column: &usize| {
            !matches!(header.roles[column], Role::Step(_))
                && (header.roles[column] == Role::Steps || Step::parse(&cells[column]).is_err())
        };
        let tells_direction = |&column: &usize| {
            header.roles[column] != Role::Signature
                && direction(&cells[column], header.roles[column]).is_some()
        };
        let figure = |figure| {
            // A lone letter gives way to a word: beside `diameter`, `d` may be the degree.
            let columns =
                header.columns_with(Role::Figure(figure)).filter(|column| !taken.contains(column));
            Some((figure, columns.min_by_key(|&column| header.name(column).len() == 1)?))
        };
        let plainly_named = header
            .column("directed")?
            .or(header.column("is_directed")?)
            .filter(|_| !header.is_prose);
        Ok(Layout {
            lists: taken.iter().copied().skip(1).filter(is_list).collect(),
            guess,
            direction: plainly_named.or_else(|| (0..header.width()).find(tells_direction)),
            figures: Figure::ALL.into_iter().filter_map(figure).collect(),
            network,
        })
    }
}

fn network_columns(
    header: &Header,
    cells: &[String],
    ring: bool,
    guess: &mut Option<Note>,
) -> Result<Vec<usize>, Fault> {
    let mut steps = named_steps(header, cells, ring)?;
    if steps.is_empty() && looks_like_edge_list(header) {
        return Err(Fault::EdgeList);
    }
    let mut spare = unexplained(header, cells).into_iter();
    let named_n = header
        .column("n")?
        .filter(|_| !header.is_prose)
        .or_else(|| header.columns_with(Role::Nodes).next());
    let n = named_n.or_else(|| spare.next()).ok_or(Fault::NoSteps(header.line))?;
    let spare: Vec<usize> = spare.filter(|&column| column > n).collect();
    // One number under `steps`, beside that many unnamed numbers, may be their count.
    let may_count = matches!(steps[..], [only] if header.roles[only] == Role::Steps && cells[only].parse() == Ok(spare.len()));
    let is_guess = named_n.is_none() || steps.is_empty() || may_count;
    if steps.is_empty() {
        steps = spare;
    }
    if steps.is_empty() && !(ring && header.width() == 1 && named_n.is_some()) {
        return Err(Fault::NoSteps(header.line));
    }
    let names = |columns: &[usize]| columns.iter().map(|&column| header.name(column)).collect();
    let taken = vec![("n", names(&[n])), ("the steps", names(&steps))];
    *guess = is_guess.then_some(Note::Guess { line: header.line, taken });
    Ok([vec![n], steps].concat())
}

/// Numbered columns come before a list, and a list before a lone step.
fn named_steps(header: &Header, cells: &[String], ring: bool) -> Result<Vec<usize>, Fault> {
    let place = |column: usize| match header.roles[column] {
        Role::Step(place) => Some((place, column)),
        _ => None,
    };
    let mut numbered: Vec<(u64, usize)> = (0..header.width()).filter_map(place).collect();
    // Of `s2`, `s2opt` and `g2`, the plainest is the step.
    let plainness =
        |column: usize| (!header.name(column).starts_with(['s', 'S']), header.name(column).len());
    numbered.sort_by_key(|&(place, column)| (place, plainness(column)));
    numbered.iter().try_for_each(|&(_, column)| header.column(&header.name(column)).map(drop))?;
    numbered.dedup_by_key(|&mut (place, _)| place);

    let items = |&column: &usize| Step::list(&cells[column]).map_or(0, |steps| steps.len());
    let lists = header.columns_with(Role::Steps).chain(header.columns_with(Role::LoneStep));
    let merit = |column: &usize| {
        (
            items(column) > 1,
            header.roles[*column] == Role::Steps,
            !header.is_named(*column, "steps"),
        )
    };
    let list = lists.min_by_key(|column| std::cmp::Reverse(merit(column)));
    let may_imply_one = match (&numbered[..], list) {
        // A lone `s1opts` is the best step beside the step 1.
        (&[(1, only)], _) => header.name(only).ends_with(char::is_alphabetic),
        (&[(first, _), ..], _) => first > 1,
        ([], Some(list)) => header.roles[list] == Role::LoneStep && items(&list) < 2,
        ([], None) => false,
    };
    if may_imply_one && !ring && !looks_like_edge_list(header) {
        return Err(Fault::ImpliedStep(header.line));
    }
    Ok(if numbered.is_empty() {
        Vec::from_iter(list)
    } else {
        numbered.into_iter().map(|(_, column)| column).collect()
    })
}

fn looks_like_edge_list(header: &Header) -> bool {
    header.columns_with(Role::LinkEnd).count() + usize::from(header.column("v") != Ok(None)) >= 2
}
