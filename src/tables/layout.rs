//! Which columns of a table hold a network, its direction and its figures. The names decide, and
//! where they leave a doubt, the cells of the first row.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::columns::Columns;
use super::error::{Fault, Reach, fault};
use super::header::Header;
use super::looks::is_mostly_digits;
use super::names::{Figure, Role, is_among, roles_of_parts};
use super::number;
use super::signature::{self, Presence};
use super::steps::{Spelled, Step};
use crate::wording::joined;

/// What the columns under one header hold.
pub struct Layout {
    pub header: Rc<Header>,
    /// The columns of the network, or why a row needs a signature.
    pub network: Result<NetworkColumns, Fault>,
    /// The names say no more than the order of a plain line does, so later rows may have any length.
    pub is_loose: bool,
    /// A name speaks of directed networks.
    pub hints_at_direction: bool,
    /// The columns that the network is compared with, in the order of their figures.
    pub figures: Vec<(Figure, usize)>,
    /// The columns that may hold one of those figures too, under another name.
    pub rivals: Vec<(Figure, usize)>,
}

/// The columns that spell a network.
pub struct NetworkColumns {
    pub n: usize,
    pub steps: Vec<usize>,
    /// Those of the steps whose cells are lists.
    pub lists: BTreeSet<usize>,
    /// The header names both n and the steps, or the user chose them.
    pub are_named: bool,
    /// The names leave no doubt about which columns to take.
    pub are_sure: bool,
}

impl Layout {
    pub fn new(
        header: Rc<Header>,
        cells: &[String],
        chosen: Option<&Columns>,
        ring: bool,
    ) -> Result<Self, Fault> {
        let chosen = chosen.map(|columns| columns.places(&header)).transpose()?;
        let mut network = match &chosen {
            Some(places) => Ok(NetworkColumns::new(&header, cells, places[0], &places[1..])),
            None => find_network(&header, cells, ring),
        };
        // If the first row has a signature, the numbers beside it are no network in any row.
        if network.as_ref().is_ok_and(|columns| !columns.are_named)
            && cells.iter().any(|cell| signature::presence(cell) != Presence::Absent)
        {
            network = Err(fault!("the row has no signature, though the first row has one"));
        }
        let chosen = chosen.unwrap_or_default();
        let mut figures = Vec::new();
        let mut rivals = Vec::new();
        for figure in Figure::ALL {
            let role = if figure == Figure::Nodes { Role::Nodes } else { Role::Figure(figure) };
            let mut columns: Vec<usize> = header.columns_with(role).collect();
            // If the user chose one of two columns for n, the other is something else.
            if figure == Figure::Nodes && columns.iter().any(|column| chosen.contains(column)) {
                continue;
            }
            columns.retain(|column| !chosen.contains(column));
            // `Δ` may also be a difference, which is mostly below any degree.
            let is_only_one = columns.len() == 1;
            columns.retain(|&column| {
                let may_be_degree =
                    is_only_one && number::parse(&cells[column]).is_ok_and(|it| it > 2);
                may_be_degree || !header.names[column].starts_with(['Δ', 'δ'])
            });
            // A lone letter gives way to a word: beside `diameter`, `d` may be the degree.
            columns.sort_by_key(|&column| header.names[column].len() == 1);
            for &column in &columns {
                if figure.is_of_spelling() || header.names[column] == header.names[columns[0]] {
                    figures.push((figure, column));
                } else {
                    rivals.push((figure, column));
                }
            }
        }
        let is_in_order = |columns: &NetworkColumns| {
            columns.n == 0
                && columns.steps.iter().copied().eq(1..header.width())
                && columns.lists.is_empty()
        };
        let is_loose = chosen.is_empty()
            && (header.known_names() == 0 || header.is_comment)
            && network.as_ref().is_ok_and(is_in_order);
        let hints_at_direction = header.roles.contains(&Role::Directed)
            || header.names.iter().any(|name| signature::hints_at_direction(name));
        Ok(Layout { header, network, is_loose, hints_at_direction, figures, rivals })
    }
}

impl NetworkColumns {
    fn new(header: &Header, cells: &[String], n: usize, steps: &[usize]) -> Self {
        let is_below_n = |cell: &str| {
            let value = number::parse_cell(cell);
            value.is_ok_and(|step| number::parse_cell(&cells[n]).is_ok_and(|n| step < n))
        };
        let is_list = |column: &usize| match header.roles[*column] {
            Role::Step(_) => false,
            Role::Steps => true,
            // Under `s`, `1,140` may be one step if n is larger, and is then refused as ambiguous.
            Role::LoneStep if is_below_n(&cells[*column]) => false,
            _ => Step::parse(&cells[*column]).is_err(),
        };
        let lists = steps.iter().copied().filter(is_list).collect();
        NetworkColumns { n, steps: steps.to_vec(), lists, are_named: true, are_sure: true }
    }

    /// The network in these cells.
    pub fn read(&self, header: &Header, cells: &[String]) -> Result<Spelled, Fault> {
        if cells[self.n].is_empty() {
            return Err(fault!("the cell for n is empty"));
        }
        let mut spelled = Spelled { n: number::parse_cell(&cells[self.n])?, ..Spelled::default() };
        for &column in &self.steps {
            let cell = &cells[column];
            if cell.is_empty() {
                let name = header.quoted_names([column]);
                return Err(fault!("the cell for {name} is empty; an unused step is 0"));
            } else if self.lists.contains(&column) {
                spelled.steps.extend(Step::list(cell)?);
            } else if matches!(header.roles[column], Role::Step(_)) {
                spelled.steps.push(Step::parse(&number::ungrouped(cell))?);
            } else {
                spelled.steps.push(Step::parse(cell)?);
            }
        }
        Ok(spelled)
    }

    /// The number in the only column of steps, if that is a list with one number. It may be their count.
    pub fn possible_count(&self, cells: &[String]) -> Option<usize> {
        match self.steps[..] {
            [only] if self.lists.contains(&only) => cells[only].parse().ok(),
            _ => None,
        }
    }
}

/// The words of a note on a guess, from each purpose and the columns that were taken for it.
pub fn guess(header: &Header, taken: &[(&str, &[usize])]) -> String {
    let mut clauses = Vec::new();
    for (purpose, columns) in taken {
        clauses.push(format!("{} for {purpose}", header.quoted_names(columns.iter().copied())));
    }
    format!("took {}; if that is wrong, choose with --columns", joined(clauses, " and "))
}

/// The columns whose names mean nothing, and whose cell in this row could be a whole number.
pub fn unexplained(header: &Header, cells: &[String]) -> Vec<usize> {
    let may_be_whole = |cell: &str| is_mostly_digits(cell) && !number::is_fractional(cell);
    header.columns_with(Role::Unknown).filter(|&column| may_be_whole(&cells[column])).collect()
}

pub fn edge_list() -> Fault {
    fault!("this looks like an edge list, not a table of networks; give n and the steps, such as 64 1 14")
        .reaching(Reach::EveryRow)
}

fn find_network(header: &Header, cells: &[String], ring: bool) -> Result<NetworkColumns, Fault> {
    let line = header.line.number;
    let mut steps = named_steps(header, cells)?;
    let link_ends = header.columns_with(Role::LinkEnd).count();
    let is_edge_list = link_ends >= 2 || (link_ends == 1 && header.has_column("v"));
    if steps.is_empty() && is_edge_list {
        return Err(edge_list());
    }
    if !ring && !is_edge_list && may_imply_step_one(header, cells, &steps) {
        let doubt =
            format!("the header on line {line} has no column s1, so the step 1 may be implied");
        let fault = fault!("{doubt}; add --ring if it is, or else name the steps with --columns");
        return Err(fault.reaching(Reach::EveryRow));
    }
    let are_regular = are_regular(header, cells, &steps);

    let mut spare = unexplained(header, cells);
    let named_n = header.operand("N")?;
    let n = named_n.or(spare.first().copied());
    spare.retain(|&column| Some(column) > n);
    let mut are_named = named_n.is_some() && !steps.is_empty();
    if let [only] = steps[..]
        && header.roles[only] == Role::Steps
        && let Ok(number) = cells[only].parse::<usize>()
    {
        // A name that spans several columns is saved in the first of them, or in each.
        let is_spanned = |&column: &usize| {
            let name = &header.names[column];
            (name.is_empty() || *name == header.names[only]) && number::is_whole(&cells[column])
        };
        steps.extend((only + 1..header.width()).take_while(is_spanned));
        // One number under `steps`, beside that many unnamed numbers, may be their count.
        are_named &= steps.len() == 1 && number != spare.len();
    }
    if steps.is_empty() {
        steps = spare;
    }
    let is_list_of_rings = ring && header.width() == 1 && named_n.is_some();
    let Some(n) = n.filter(|_| !steps.is_empty() || is_list_of_rings) else {
        let lack = format!("the header on line {line} lacks the columns n and s1, s2, …");
        return Err(fault!("no signature, and {lack}; choose them with --columns")
            .reaching(Reach::EveryRow));
    };
    let are_sure = are_named && are_regular && !header.has_twin(n);
    Ok(NetworkColumns { are_named, are_sure, ..NetworkColumns::new(header, cells, n, &steps) })
}

/// The columns that are named as steps. Numbered ones come before a list, and a list before a lone step.
fn named_steps(header: &Header, cells: &[String]) -> Result<Vec<usize>, Fault> {
    // Of `s2`, `s2opt` and `g2`, the plainest is the step.
    let plainness = |column: usize| {
        let name = &header.names[column];
        (name.starts_with(['s', 'S']), Reverse(name.len()))
    };
    let mut numbered = BTreeMap::new();
    for (column, role) in header.roles.iter().enumerate() {
        let Role::Step(place) = *role else { continue };
        let taken = numbered.entry(place).or_insert(column);
        if *taken != column && header.names[*taken].eq_ignore_ascii_case(&header.names[column]) {
            return Err(header.two_columns(&header.names[column]));
        }
        if plainness(column) > plainness(*taken) {
            *taken = column;
        }
    }
    if !numbered.is_empty() {
        return Ok(numbered.into_values().collect());
    }
    let merit = |&column: &usize| {
        let is_plural = header.roles[column] == Role::Steps;
        // `steps` is the likeliest of the names to head a count.
        let may_be_count = is_among(&header.names[column], "steps");
        Reverse((has_several_steps(&cells[column]), is_plural, !may_be_count))
    };
    let lists = (0..header.width()).filter(|&column| header.roles[column].holds_steps());
    Ok(lists.min_by_key(merit).into_iter().collect())
}

fn has_several_steps(cell: &str) -> bool {
    Step::list(cell).is_ok_and(|steps| steps.len() > 1)
}

/// Whether the steps start at `s2`, or are a lone `s` or `s1opts`, which is the best step beside 1.
fn may_imply_step_one(header: &Header, cells: &[String], steps: &[usize]) -> bool {
    let Some(&first) = steps.first() else { return false };
    match header.roles[first] {
        Role::Step(place) => {
            place > 1 || (steps.len() == 1 && header.names[first].ends_with(char::is_alphabetic))
        }
        Role::LoneStep => Step::parse(&cells[first]).is_ok() || !has_several_steps(&cells[first]),
        _ => false,
    }
}

/// Whether the steps are numbered without a gap and named alike, unlike `s1` and `g2`, and no other
/// column may hold steps.
fn are_regular(header: &Header, cells: &[String], steps: &[usize]) -> bool {
    let Some(&last) = steps.last() else { return true };
    let initial = |column: usize| header.names[column].to_lowercase().chars().next();
    for pair in steps.windows(2) {
        if let Role::Step(place) = header.roles[pair[0]]
            && header.roles[pair[1]] != Role::Step(place + 1)
        {
            return false;
        }
        let has_digit = header.names[pair[0]].contains(char::is_numeric);
        if has_digit && initial(pair[0]) != initial(pair[1]) {
            return false;
        }
    }
    let is_step = |role: &Role| matches!(role, Role::Step(_));
    let is_numbered = is_step(&header.roles[last]);
    // Beside numbered steps or a true list, a list of one number is their count.
    let may_be_counted = is_numbered || has_several_steps(&cells[last]);
    let may_hold_steps = |&column: &usize| match header.roles[column] {
        Role::Step(_) => true,
        Role::Steps => !may_be_counted || has_several_steps(&cells[column]),
        Role::LoneStep => Step::list(&cells[column]).is_ok_and(|steps| !steps.is_empty()),
        // A tab may be missing between `s2` and the next name.
        Role::Unknown if roles_of_parts(&header.names[column]).iter().any(is_step) => true,
        // The header may have been written for fewer steps.
        _ => {
            let is_next = is_numbered && column == last + 1;
            is_next && header.names[column].is_empty() && number::is_whole(&cells[column])
        }
    };
    let taken: BTreeSet<usize> = steps.iter().copied().collect();
    (0..header.width()).filter(may_hold_steps).all(|column| taken.contains(&column))
}
