//! The one reader of queries and tables, over any `Read`. A number is used only where the reader is
//! sure what it is. Otherwise a note or an [`Error`] says so.
//!
//! | Layer | Gives |
//! |---|---|
//! | `text`, `lines` | Numbered lines of UTF-8. |
//! | `dialect`, with `plain`, `latex` and `json` | The cells of a line. |
//! | `records`, with `looks` | The rows of data, apart from the text around them. |
//! | `header`, with `names` | Which of that text is the header, and what the columns mean. |
//! | `number`, `steps`, `signature` | The value of a cell. |
//! | `columns`, `layout` | The columns that hold a query, as the user or the header chooses them. |
//! | [`Operands`], [`Graphs`] | The contest problems' queries, and networks. |
//! | [`check`] | The figures beside those networks that are wrong. |

mod arguments;
pub mod check;
mod columns;
mod dialect;
mod error;
mod graphs;
mod header;
mod json;
mod latex;
mod layout;
mod lines;
mod looks;
mod names;
pub mod number;
mod operands;
mod plain;
mod records;
mod signature;
mod steps;
#[cfg(test)]
mod tests;
pub(crate) mod text;

pub use arguments::{
    Sizes, parse_grid, parse_list, parse_part, parse_seconds, parse_sizes, parse_slots,
};
pub use columns::Columns;
pub use error::{Error, Fault};
pub use graphs::{Entry, Graphs};
pub use names::Figure;
pub use operands::Operands;
pub use records::Options;
pub use steps::GraphOptions;
