//! A network in the formats of other programs. Exports are streamed, and only numbers go into them.
//!
//! ```
//! use ringstep::circulant::{Circulant, export::Format};
//!
//! let network: Circulant = "C(4; 1)".parse()?;
//! let mut text = Vec::new();
//! network.export(Format::Edges)?.write(&mut text)?;
//! assert_eq!(text, b"0 1\n0 3\n1 2\n2 3\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod formats;
mod ports;
mod routes;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use super::progress::unobserved;
use super::{Circulant, Placement, Progress, routing};
use crate::error::{Error, Parameter, invalid, within_limit};
use formats::Writer;

/// The most nodes, and the most links. A file of that many takes tens of gigabytes.
const MAX_ITEMS: u64 = 1_000_000_000;

/// Code holds a row for each node, and compilers are slow beyond this.
const MAX_CODE_NODES: u64 = 1 << 16;

/// The size of the buffer. A larger one takes more memory to save calls to the system.
const BUFFER_BYTES: usize = 1 << 16;

/// What to write. `docs/networks.md` says how each is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Two nodes a line, each link once. It cannot hold a node without links.
    Edges,
    /// GraphML, for NetworkX, igraph, Gephi and yEd.
    Graphml,
    /// Graphviz, with the nodes on a circle.
    Dot,
    /// BookSim's anynet file. With a placement, a link takes a cycle for each tile of its length.
    Booksim,
    /// The table of [`next_hops`](Circulant::next_hops) as CSV, one row for each offset.
    /// Those routes are not balanced, and can deadlock.
    NextHop,
    /// The [`balanced_routes`](Circulant::balanced_routes) as CSV, one row for each offset.
    Routes,
    /// Those routes and their classes of virtual channel, as a C++ file for BookSim's anynet.
    BooksimRouting,
    /// Those routes and classes, as a synthesisable Verilog module.
    Verilog,
    /// CSV with a row for each link: its nodes, their ports in the Verilog module, and its step.
    /// With a placement, also its length.
    Cables,
    /// A whole BookSim configuration, for the anynet file and the C++ file.
    BooksimConfig,
}

#[cfg(feature = "front-end")]
impl crate::choice::Choice for Format {
    const PARAMETER: Parameter = Parameter::Format;
    const NAMES: &'static [(Self, &'static str)] = &[
        (Format::Edges, "edges"),
        (Format::Graphml, "graphml"),
        (Format::Dot, "dot"),
        (Format::Booksim, "booksim"),
        (Format::NextHop, "next-hop"),
        (Format::Routes, "routes"),
        (Format::BooksimRouting, "booksim-routing"),
        (Format::Verilog, "verilog"),
        (Format::Cables, "cables"),
        (Format::BooksimConfig, "booksim-config"),
    ];

    fn help(self) -> Option<&'static str> {
        Some(match self {
            Format::Edges => "Two nodes a line",
            Format::Graphml => "GraphML, for NetworkX, igraph, Gephi and yEd",
            Format::Dot => "Graphviz, with the nodes on a circle",
            Format::Booksim => "BookSim's anynet file",
            Format::NextHop => "A table of next hops as CSV; it is not balanced, and can deadlock",
            Format::Routes => "The balanced routes as CSV, one row per offset",
            Format::BooksimRouting => "The balanced routes as a C++ file for BookSim's anynet",
            Format::Verilog => "The balanced routes as a Verilog module",
            Format::Cables => "Each link's nodes and ports as CSV",
            Format::BooksimConfig => "A BookSim configuration for booksim and booksim-routing",
        })
    }
}

/// A network that a format can hold, ready to be written.
#[derive(Debug, Clone, Copy)]
pub struct Export<'a> {
    network: &'a Circulant,
    format: Format,
    placement: Option<&'a Placement>,
}

impl Circulant {
    /// Checks that the format can hold this network. Nothing is written yet.
    ///
    /// **Limits.** 10^9 nodes, and unless the format is the table of next hops, 10^9 links. The balanced
    /// routes have [their own](Self::balanced_routes), and as code or with a BookSim configuration 65,536
    /// nodes. Else [`Error::TooLarge`].
    /// BookSim and Verilog take only a connected network, and BookSim only an undirected one, else
    /// [`Error::Invalid`].
    pub fn export(&self, format: Format) -> Result<Export<'_>, Error> {
        let is_booksim =
            matches!(format, Format::Booksim | Format::BooksimRouting | Format::BooksimConfig);
        // A configuration is of no use without the code that it names.
        let is_code =
            matches!(format, Format::BooksimRouting | Format::BooksimConfig | Format::Verilog);
        if is_booksim && self.is_directed() {
            return Err(invalid(
                Parameter::Direction,
                "does not suit BookSim, whose anynet has only two-way links",
            ));
        }
        if (is_booksim || is_code) && self.components() > 1 {
            return Err(invalid(
                Parameter::Format,
                format!("needs a connected network, and {self} is not"),
            ));
        }
        if is_code {
            within_limit(Parameter::N.as_in("n for routes as code"), self.n(), MAX_CODE_NODES)?;
        }
        if is_code || format == Format::Routes {
            routing::check_size(self)?;
        }
        within_limit(Parameter::N.as_in("n for an export"), self.n(), MAX_ITEMS)?;
        if format != Format::NextHop {
            // Below n² ≤ 10^18.
            within_limit("the number of links to export", self.link_count() as u64, MAX_ITEMS)?;
        }
        Ok(Export { network: self, format, placement: None })
    }
}

impl<'a> Export<'a> {
    /// Checks that the format has a use for a placement, which takes time to find.
    ///
    /// **Limits.** The format is [`Format::Cables`], [`Format::Booksim`] or [`Format::BooksimConfig`],
    /// else [`Error::Invalid`].
    pub fn check_placeable(&self) -> Result<(), Error> {
        if matches!(self.format, Format::Cables | Format::Booksim | Format::BooksimConfig) {
            return Ok(());
        }
        Err(invalid(Parameter::Format, "must be cables, booksim or booksim-config to use a grid"))
    }

    /// The same export, with each link as long as its wire in this placement.
    ///
    /// **Limits.** Those of [`check_placeable`](Self::check_placeable), and the placement has a tile
    /// for each node and no more, else [`Error::Invalid`].
    ///
    /// ```
    /// use ringstep::circulant::{Circulant, Grid, export::Format};
    ///
    /// let network: Circulant = "C(2; 1)".parse()?;
    /// let placement = network.place(Grid::new(1, 2)?, 0)?;
    /// let mut text = Vec::new();
    /// network.export(Format::Cables)?.placed(&placement)?.write(&mut text)?;
    /// assert_eq!(text, b"node,port,peer,peer_port,step,length\n0,1,1,1,1,1\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placed(self, placement: &'a Placement) -> Result<Self, Error> {
        self.check_placeable()?;
        let placed_nodes = placement.tiles().len() as u64;
        if placed_nodes != self.network.n() {
            return Err(invalid(
                Parameter::N,
                format!("is {}, but the placement is for {placed_nodes}", self.network.n()),
            ));
        }
        Ok(Export { placement: Some(placement), ..self })
    }

    /// Writes the export, through a buffer of its own.
    ///
    /// **Cost.** `O(1)` a link in constant memory; a table costs as [`Circulant::next_hops`] or
    /// [`Circulant::balanced_routes`].
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.write_with(out, unobserved)
    }

    /// As [`write`](Self::write), with an observer of its [`Progress`]. An [`Error`] of this crate,
    /// such as [`Error::Cancelled`], comes back inside the I/O error.
    pub fn write_with(
        &self,
        mut out: impl Write,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> io::Result<()> {
        let out = BufWriter::with_capacity(BUFFER_BYTES, &mut out as &mut dyn Write);
        Writer::new(out, self.network, self.placement, &observer).write(self.format)
    }
}
