//! `--plot`: pictures as SVG.

mod canvas;
mod chart;
mod impact;
mod paths;
mod plane;
mod scene;
mod sweep;

pub use self::sweep::chart as sweep_chart;
use super::{Row, row::plain, style::Style, text::show::Show};
use crate::{
    jobs::Report,
    scenario::{
        fault::{Checked, Fault},
        record::Record,
    },
};

/// Labels have little room, and a picture is read to no more digits than this.
const DIGITS: usize = 4;

/// The picture of one scenario.
pub fn diagram(row: &Row<'_>, style: &Style) -> Checked<String> {
    let show = show(style, row.dimension, row.record.has_units());
    match row.report {
        Report::Resolved(resolution) => Ok(impact::draw(resolution, row.record, &show)),
        Report::Closing(closing) => paths::draw(closing, title(row.record), &show),
        _ => Err(Fault::new(
            "--plot draws one scenario only for resolve and closing; add --sweep for a chart",
        )),
    }
}

fn show(style: &Style, dimension: usize, has_units: bool) -> Show<'_> {
    Show { digits: style.precision.unwrap_or(DIGITS), ..Show::new(style, dimension, has_units) }
}

fn title(record: &Record) -> Option<String> {
    record.id().map(|id| plain(id).into_owned())
}
