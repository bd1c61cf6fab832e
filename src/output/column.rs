//! A result of a command: its name, what it measures, and how it is got from the report.

use collide::Vector;
use enumset::EnumSet;

use super::cell::Cell;
use crate::{
    analysis::Warning,
    record::{Field, Fields, KeySet},
    value::{Kind, Part, Quantity},
};

/// One row of a command's table of results. Its function returns `None` where it does not apply.
pub struct Column<R> {
    pub spec: ColumnSpec,
    getter: Getter<R>,
    /// For a velocity: the part of it that lifts the body, where that may not be all of it.
    rising: Option<fn(&R) -> Option<Vector>>,
}

#[derive(Clone, Copy, Debug)]
pub struct ColumnSpec {
    pub name: &'static str,
    /// Another spelling, which `--fields` takes too.
    pub alias: Option<&'static str>,
    pub spread: Spread,
    pub quantity: Quantity,
    pub listing: Listing,
    /// Whether a sweep's chart draws it by default. A vector is drawn as its length.
    pub is_charted: bool,
    /// Whether it is a list or an object, which is too wide for a sweep's table for people.
    pub is_nested: bool,
    pub is_word: bool,
    /// Whether it is what became of the field of its name, which an echo then calls `input_NAME`.
    pub is_later_state: bool,
    /// The field that an echo writes it for, where it has a value.
    pub overrides: Option<Field>,
    /// For a result that should be 0: what it is the balance of, and the warning that it is off.
    pub balance: Option<(&'static str, Warning)>,
    /// Whether a scenario with these keys can have it. A table's columns are chosen by this.
    pub applies: fn(&KeySet) -> bool,
}

/// How many cells of a table a value takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    One,
    /// One for each dimension.
    Vector,
    /// One in 2D, three in 3D.
    Spin,
}

/// Where a result is written without being asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listing {
    /// Everywhere, even in a sweep's table for people.
    Headline,
    /// In JSON, CSV and TSV.
    Standard,
    /// Where a scenario has one of these fields.
    With(Fields),
    /// Nowhere: `--fields` has to name it.
    OnRequest,
}

enum Getter<R> {
    Number(fn(&R) -> Option<f64>),
    Count(fn(&R) -> Option<u64>),
    Vector(fn(&R) -> Option<Vector>),
    Spin(fn(&R) -> Option<Vector>),
    Word(fn(&R) -> Option<&str>),
    Nested(fn(&R) -> Option<Cell<'_>>),
}

impl<R> Column<R> {
    pub const fn number(
        name: &'static str,
        quantity: Quantity,
        get: fn(&R) -> Option<f64>,
    ) -> Self {
        Self::new(name, Spread::One, quantity, Getter::Number(get))
    }

    pub const fn vector(
        name: &'static str,
        quantity: Quantity,
        get: fn(&R) -> Option<Vector>,
    ) -> Self {
        Self::new(name, Spread::Vector, quantity, Getter::Vector(get))
    }

    pub const fn count(name: &'static str, get: fn(&R) -> Option<u64>) -> Self {
        Self::new(name, Spread::One, Quantity::Ratio, Getter::Count(get))
    }

    pub const fn spin(name: &'static str, get: fn(&R) -> Option<Vector>) -> Self {
        Self::new(name, Spread::Spin, Quantity::Spin, Getter::Spin(get))
    }

    pub const fn word(name: &'static str, get: fn(&R) -> Option<&str>) -> Self {
        Self::new(name, Spread::One, Quantity::Ratio, Getter::Word(get))
    }

    /// A list or an object.
    pub const fn nested(name: &'static str, get: fn(&R) -> Option<Cell<'_>>) -> Self {
        Self::new(name, Spread::One, Quantity::Ratio, Getter::Nested(get))
    }

    const fn new(
        name: &'static str,
        spread: Spread,
        quantity: Quantity,
        getter: Getter<R>,
    ) -> Self {
        let is_nested = matches!(getter, Getter::Nested(_));
        let is_word = matches!(getter, Getter::Word(_));
        Self {
            spec: ColumnSpec { is_nested, is_word, ..ColumnSpec::new(name, spread, quantity) },
            getter,
            rising: None,
        }
    }

    pub const fn overriding(mut self, field: Field) -> Self {
        self.spec.overrides = Some(field);
        self
    }

    pub const fn rising(mut self, get: fn(&R) -> Option<Vector>) -> Self {
        self.rising = Some(get);
        self
    }

    /// The cell that this part is taken of.
    pub fn get_for_part<'a>(&self, part: Part, report: &'a R) -> Option<Cell<'a>> {
        match self.rising {
            Some(rising) if part == Part::Height => rising(report).map(Cell::Vector),
            _ => self.get(report),
        }
    }

    /// What the numbers of a list measure.
    pub const fn measuring(mut self, quantity: Quantity) -> Self {
        self.spec.quantity = quantity;
        self
    }

    pub const fn headline(mut self) -> Self {
        self.spec.listing = Listing::Headline;
        self
    }

    pub const fn on_request(mut self) -> Self {
        self.spec.listing = Listing::OnRequest;
        self
    }

    pub const fn listed_with(mut self, fields: Fields) -> Self {
        self.spec.listing = Listing::With(fields);
        self
    }

    pub const fn alias(mut self, alias: &'static str) -> Self {
        self.spec.alias = Some(alias);
        self
    }

    pub const fn later_state(mut self) -> Self {
        self.spec.is_later_state = true;
        self
    }

    pub const fn charted(mut self) -> Self {
        self.spec.is_charted = true;
        self
    }

    pub const fn balance_of(mut self, label: &'static str, warning: Warning) -> Self {
        self.spec.balance = Some((label, warning));
        self
    }

    pub const fn only_if(mut self, applies: fn(&KeySet) -> bool) -> Self {
        self.spec.applies = applies;
        self
    }

    #[inline(always)]
    pub fn get<'a>(&self, report: &'a R) -> Option<Cell<'a>> {
        match self.getter {
            Getter::Number(get) => get(report).map(Cell::Number),
            Getter::Count(get) => get(report).map(Cell::Count),
            Getter::Vector(get) => get(report).map(Cell::Vector),
            Getter::Spin(get) => get(report).map(Cell::Spin),
            Getter::Word(get) => get(report).map(Cell::Word),
            Getter::Nested(get) => get(report),
        }
    }
}

impl ColumnSpec {
    pub const fn new(name: &'static str, spread: Spread, quantity: Quantity) -> Self {
        Self {
            name,
            alias: None,
            spread,
            quantity,
            listing: Listing::Standard,
            is_charted: false,
            is_nested: false,
            is_word: false,
            is_later_state: false,
            overrides: None,
            balance: None,
            applies: |_| true,
        }
    }

    pub fn parts(&self) -> EnumSet<Part> {
        match self.spread {
            Spread::One => EnumSet::empty(),
            Spread::Vector => Kind::Vector.parts(self.quantity),
            Spread::Spin => Kind::Spin.parts(self.quantity),
        }
    }
}

impl Spread {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Vector => Self::Vector,
            Kind::Spin => Self::Spin,
            _ => Self::One,
        }
    }
}
