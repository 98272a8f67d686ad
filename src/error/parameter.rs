//! What an error is about, as a type, so that each front end can name it in its own words.

/// A parameter of the library that a user's input goes into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    /// The number of places on the ring: boxes, minutes, cards or nodes.
    N,
    /// The minutes that the watch's second button adds.
    K,
    /// One stride of the ball game.
    Stride,
    /// The greatest stride allowed.
    MaxStride,
    /// The number of piles.
    Piles,
    /// The chosen card.
    Card,
    /// The order of the cards.
    Deck,
    /// Where the named pile goes in each deal.
    Slots,
    /// The piles that a spectator has named.
    Named,
    /// The position that a card is brought to.
    Position,
    /// Where a route starts.
    From,
    /// Where a route ends.
    To,
    /// One step of a network.
    Step,
    /// Whether links go one way or both.
    Direction,
    /// The tiles of a placement.
    Grid,
    /// The format of an export.
    Format,
    /// The number of steps that a search chooses.
    StepCount,
    /// The links at each node.
    Degree,
    /// The most hops between two nodes.
    Diameter,
    /// The longest step allowed.
    MaxStep,
    /// The figure that ranks first.
    Ranking,
    /// The widest vector instructions to use.
    Kernel,
    /// The contest problem.
    Problem,
    /// How test cases are arranged.
    Layout,
    /// The greatest number in a test case.
    MaxN,
}

impl Parameter {
    /// What the library's own messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Parameter::N => "n",
            Parameter::K => "k",
            Parameter::Stride => "stride",
            Parameter::MaxStride => "max_stride",
            Parameter::Piles => "piles",
            Parameter::Card => "card",
            Parameter::Deck => "deck",
            Parameter::Slots => "slots",
            Parameter::Named => "named",
            Parameter::Position => "position",
            Parameter::From => "from",
            Parameter::To => "to",
            Parameter::Step => "one of steps",
            Parameter::Direction => "direction",
            Parameter::Grid => "grid",
            Parameter::Format => "format",
            Parameter::StepCount => "step_count",
            Parameter::Degree => "degree",
            Parameter::Diameter => "diameter",
            Parameter::MaxStep => "max_step",
            Parameter::Ranking => "by",
            Parameter::Kernel => "kernel",
            Parameter::Problem => "problem",
            Parameter::Layout => "layout",
            Parameter::MaxN => "max_n",
        }
    }

    /// This parameter with the circumstance that limits it, as in "n for an export".
    pub(crate) fn as_in(self, phrase: &'static str) -> Subject {
        debug_assert!(phrase.starts_with(self.name()));
        Subject { parameter: Some(self), phrase }
    }
}

/// What a message is about: the words that it starts with, and the parameter if they name one.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub parameter: Option<Parameter>,
    pub phrase: &'static str,
}

impl From<Parameter> for Subject {
    #[inline]
    fn from(parameter: Parameter) -> Self {
        Subject { parameter: Some(parameter), phrase: parameter.name() }
    }
}

/// For what is no single parameter, such as "the number of links to export".
impl From<&'static str> for Subject {
    fn from(phrase: &'static str) -> Self {
        Subject { parameter: None, phrase }
    }
}
