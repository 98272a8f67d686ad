//! Which columns of a table hold a network, its direction and its figures.

use std::cmp::Reverse;

use super::columns::Columns;
use super::error::{Fault, Reach};
use super::header::Header;
use super::lines::is_mostly_digits;
use super::names::{Figure, Role};
use super::number;
use super::steps::{Spelled, Step};
use crate::wording::{joined, quoted};

/// What the columns under one header hold.
pub struct Layout {
    /// The columns of the network, or why a row needs a signature.
    pub network: Result<NetworkColumns, Fault>,
    /// The column that says whether a network is directed.
    pub direction: Option<usize>,
    /// Each figure that the table has, with its column.
    pub figures: Vec<(Figure, usize)>,
}

/// The columns that spell a network.
pub struct NetworkColumns {
    pub n: usize,
    pub steps: Vec<usize>,
    /// Those of the steps whose cells are lists.
    pub lists: Vec<usize>,
    /// The names leave a doubt.
    pub is_guess: bool,
}

impl Layout {
    /// From the names, and where they leave a doubt, from the `cells` of the first row.
    pub fn new(
        header: &Header,
        cells: &[String],
        chosen: Option<&Columns>,
        ring: bool,
    ) -> Result<Self, Fault> {
        let mut chosen_places = Vec::new();
        let network = match chosen {
            Some(columns) => {
                chosen_places = columns.places(header)?;
                Ok(NetworkColumns::new(header, cells, &chosen_places))
            }
            None => find_network(header, cells, ring),
        };
        let mut figures = Vec::new();
        for figure in Figure::ALL {
            let role = if figure == Figure::Nodes { Role::Nodes } else { Role::Figure(figure) };
            // If the user chose one of two columns for n, the other is something else.
            if figure == Figure::Nodes
                && header.columns_with(role).any(|column| chosen_places.contains(&column))
            {
                continue;
            }
            // A lone letter gives way to a word: beside `diameter`, `d` may be the degree.
            let is_letter =
                |&column: &usize| figure != Figure::Nodes && header.names[column].len() == 1;
            let columns =
                header.columns_with(role).filter(|column| !chosen_places.contains(column));
            if let Some(column) = columns.min_by_key(is_letter) {
                figures.push((figure, column));
            }
        }
        let mut direction = None;
        if !header.is_prose {
            direction = header.column("directed")?.or(header.column("is_directed")?);
        }
        let tells_direction = |&column: &usize| {
            let role = header.roles[column];
            let is_left_empty =
                matches!(role, Role::Directed | Role::Undirected) && cells[column].is_empty();
            is_left_empty || (role != Role::Signature && role.direction(&cells[column]).is_ok())
        };
        direction = direction.or_else(|| (0..header.width()).find(tells_direction));
        Ok(Layout { network, direction, figures })
    }
}

impl NetworkColumns {
    /// `places` are the column of n, and then those of the steps.
    fn new(header: &Header, cells: &[String], places: &[usize]) -> Self {
        let is_list = |column: &usize| match header.roles[*column] {
            Role::Step(_) => false,
            Role::Steps => true,
            _ => Step::parse(&cells[*column]).is_err(),
        };
        let steps = places[1..].to_vec();
        NetworkColumns {
            n: places[0],
            lists: steps.iter().copied().filter(is_list).collect(),
            steps,
            is_guess: false,
        }
    }

    /// The network in these cells.
    pub fn read(&self, header: &Header, cells: &[String]) -> Result<Spelled, Fault> {
        if cells[self.n].is_empty() {
            return Err(Fault::new("the cell for n is empty"));
        }
        let mut spelled = Spelled { n: number::parse_cell(&cells[self.n])?, ..Spelled::default() };
        for &column in &self.steps {
            let cell = &cells[column];
            if cell.is_empty() {
                return Err(Fault::new(format!(
                    "the cell for {} is empty; an unused step is 0",
                    header.name(column)
                )));
            } else if self.lists.contains(&column) {
                spelled.steps.extend(Step::list(cell)?);
            } else if matches!(header.roles[column], Role::Step(_)) {
                spelled.steps.push(Step::parse_cell(cell)?);
            } else {
                spelled.steps.push(Step::parse(cell)?);
            }
        }
        Ok(spelled)
    }

    /// Whether the only column of steps is a list with one number, which may be their count.
    pub fn may_count_steps(&self, cells: &[String]) -> bool {
        matches!(self.steps[..], [only] if self.lists.contains(&only) && cells[only].parse::<u64>().is_ok())
    }
}

/// The words of a note on a guess, from each purpose and the columns that were taken for it.
pub fn guess(header: &Header, taken: &[(&str, &[usize])]) -> String {
    let clause = |(purpose, columns): &(&str, &[usize])| {
        format!(
            "{} for {purpose}",
            joined(columns.iter().map(|&column| quoted(&header.name(column))), ", ")
        )
    };
    format!(
        "took {}; if that is wrong, choose with --columns",
        joined(taken.iter().map(clause), " and ")
    )
}

/// The columns whose names mean nothing, and whose cell in this row could be a whole number.
pub fn unexplained(header: &Header, cells: &[String]) -> Vec<usize> {
    let may_be_whole = |cell: &str| is_mostly_digits(cell) && !number::is_fractional(cell);
    header.columns_with(Role::Unknown).filter(|&column| may_be_whole(&cells[column])).collect()
}

pub fn edge_list() -> Fault {
    Fault::new("this looks like an edge list, not a table of networks; give n and the steps, such as 64 1 14")
        .reaching(Reach::EveryRow)
}

fn find_network(header: &Header, cells: &[String], ring: bool) -> Result<NetworkColumns, Fault> {
    let line = header.line;
    let no_columns = || {
        let message = format!(
            "no signature, and the header on line {line} lacks the columns n and s1, s2, …; choose them with --columns"
        );
        Fault::new(message).reaching(Reach::EveryRow)
    };
    let NamedSteps { columns: mut steps, may_imply_one, are_irregular } =
        named_steps(header, cells)?;
    let link_ends = header.columns_with(Role::LinkEnd).count();
    let is_edge_list = link_ends >= 2 || (link_ends == 1 && header.has_column("v"));
    if steps.is_empty() && is_edge_list {
        return Err(edge_list());
    }
    if may_imply_one && !ring && !is_edge_list {
        let message = format!(
            "the header on line {line} has no column s1, so the step 1 may be implied; add --ring if it is, or else name the steps with --columns"
        );
        return Err(Fault::new(message).reaching(Reach::EveryRow));
    }

    let mut spare = unexplained(header, cells);
    let named_n = if header.is_prose {
        None
    } else {
        header.column("n")?.or(header.columns_with(Role::Nodes).next())
    };
    let n = named_n.or(spare.first().copied()).ok_or_else(no_columns)?;
    spare.retain(|&column| column > n);
    // One number under `steps`, beside that many unnamed numbers, may be their count.
    let may_count = matches!(steps[..], [only] if header.roles[only] == Role::Steps && cells[only].parse() == Ok(spare.len()));
    let mut is_guess = named_n.is_none() || steps.is_empty() || may_count || are_irregular;
    // A spreadsheet saves a name that spans several columns in the first of them.
    if let [only] = steps[..]
        && header.roles[only] == Role::Steps
        && cells[only].parse::<u64>().is_ok()
    {
        let is_spanned =
            |&column: &usize| header.names[column].is_empty() && number::is_whole(&cells[column]);
        steps.extend((only + 1..header.width()).take_while(is_spanned));
        is_guess |= steps.len() > 1;
    }
    if steps.is_empty() {
        steps = spare;
    }
    let is_list_of_rings = ring && header.width() == 1 && named_n.is_some();
    if steps.is_empty() && !is_list_of_rings {
        return Err(no_columns());
    }
    Ok(NetworkColumns {
        is_guess,
        ..NetworkColumns::new(header, cells, &[vec![n], steps].concat())
    })
}

/// The columns that are named as steps.
#[derive(Default)]
struct NamedSteps {
    columns: Vec<usize>,
    /// They may leave out the step 1.
    may_imply_one: bool,
    /// Their numbers have a gap, or their names are of two families, as `s1` and `g2` are.
    are_irregular: bool,
}

/// Numbered columns come before a list, and a list before a lone step.
fn named_steps(header: &Header, cells: &[String]) -> Result<NamedSteps, Fault> {
    let mut numbered = Vec::new();
    for (column, role) in header.roles.iter().enumerate() {
        if let Role::Step(place) = *role {
            header.column(&header.names[column])?;
            numbered.push((place, column));
        }
    }
    // Of `s2`, `s2opt` and `g2`, the plainest is the step.
    numbered.sort_by_key(|&(place, column)| {
        (place, !header.names[column].starts_with(['s', 'S']), header.names[column].len())
    });
    numbered.dedup_by_key(|&mut (place, _)| place);
    if let [(first_place, first_column), ref others @ ..] = numbered[..] {
        // A lone `s1opts` is the best step beside the step 1.
        let is_lone_best =
            others.is_empty() && header.names[first_column].ends_with(char::is_alphabetic);
        let initial = |column: usize| header.names[column].to_lowercase().chars().next();
        let are_irregular = numbered.windows(2).any(|pair| {
            let (place, column) = pair[0];
            let (next_place, next_column) = pair[1];
            let is_numbered = header.names[column].contains(char::is_numeric);
            next_place - place > 1 || (is_numbered && initial(column) != initial(next_column))
        });
        return Ok(NamedSteps {
            columns: numbered.iter().map(|&(_, column)| column).collect(),
            may_imply_one: first_place > 1 || is_lone_best,
            are_irregular,
        });
    }

    let has_several = |column: usize| Step::list(&cells[column]).is_ok_and(|steps| steps.len() > 1);
    // `steps` is the likeliest of the names to head a count.
    let merit = |&column: &usize| {
        (
            has_several(column),
            header.roles[column] == Role::Steps,
            !header.is_named(column, "steps"),
        )
    };
    let lists = header.columns_with(Role::Steps).chain(header.columns_with(Role::LoneStep));
    let Some(list) = lists.min_by_key(|column| Reverse(merit(column))) else {
        return Ok(NamedSteps::default());
    };
    let may_imply_one = header.roles[list] == Role::LoneStep && !has_several(list);
    Ok(NamedSteps { columns: vec![list], may_imply_one, are_irregular: false })
}
