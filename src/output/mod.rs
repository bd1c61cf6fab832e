//! Columns to JSON, tables, text and SVG. It knows no command.

mod cell;
mod column;
mod formats;
mod layout;
pub mod plot;
mod rows;
mod settings;
mod slope;
mod text;

pub use self::{
    cell::{Cell, Member},
    column::{Column, ColumnSpec, Listing},
    formats::{
        json::InOrder,
        line::TableStyle,
        table::Table,
        writer::{Format, Sequence, Writer},
    },
    layout::{
        catalogue::Catalogue,
        outline::Outline,
        selected::{STATUS_COLUMNS, Selected, Source},
        selection::{Layout, Request, UNITS_KEY},
    },
    rows::{
        budget::Budget,
        report::{Columns, Report},
        row::{Failure, Nudged, Rerun, Row, Samples},
    },
    settings::{NamedUnit, Settings, Units},
    slope::{MOVES, combined},
    text::{
        align::Aligner,
        page::{BAD, CAUTION, FAINT, GOOD, PLAIN, Page, STRONG},
        printer::{Printer, without_rounding},
        steps::Steps,
    },
};
