//! Columns to JSON, tables, text and SVG. It knows no command.

mod align;
mod block;
mod budget;
mod catalogue;
mod cell;
mod column;
mod error_bars;
mod json;
mod line;
mod nudged;
mod outline;
mod page;
pub mod plot;
mod printer;
mod renaming;
mod report;
mod selected;
mod selection;
mod settings;
mod steps;
mod table;
mod working_units;
mod writer;

pub use self::{
    align::Aligner,
    budget::Budget,
    catalogue::Catalogue,
    cell::{Cell, Member},
    column::{Column, ColumnSpec, Listing},
    json::InOrder,
    line::TableStyle,
    nudged::{MOVES, Nudged, Rerun},
    outline::Outline,
    page::{BAD, CAUTION, FAINT, GOOD, PLAIN, Page, STRONG},
    printer::{Printer, without_rounding},
    report::{Explain, Failure, Plot, Report, Row},
    selected::{STATUS_COLUMNS, Source},
    selection::{Selection, UNITS_KEY},
    settings::{Settings, Units},
    steps::Steps,
    table::Table,
    writer::{Format, Layout, Writer},
};
