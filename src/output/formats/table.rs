//! Rows of a table, whose columns are fixed before the first row is written.

use std::collections::HashMap;

use super::{
    json::Json,
    line::{Line, TableStyle},
};
use crate::{
    output::{
        cell::Cell,
        column::{Listing, Spread},
        layout::{
            outline::Outline,
            renaming::Renaming,
            selected::{Selected, Source},
            selection::Layout,
        },
        rows::row::{Failure, Row},
        settings::{Scale, Settings},
    },
    record::Record,
    value::{AXES, InputError, Quantity, Result, quoted},
};

const ALIGNED_DEVIATION_DIGITS: usize = 2;

pub struct Table {
    style: TableStyle,
    settings: Settings,
    outline: Outline,
    columns: Vec<Selected>,
    /// The columns that do not apply to the outline. A row that has one of them is an error.
    left_out: Vec<Selected>,
    has_vectors: bool,
    /// Whether a row's standard deviations would be due, but have no columns.
    lacks_deviations: bool,
    renaming: Renaming,
    passthrough_names: Vec<String>,
    passthrough_positions: HashMap<String, usize>,
}

impl Table {
    pub fn new(style: TableStyle, layout: &Layout, outline: Outline, settings: &Settings) -> Self {
        let results = &layout.catalogue.results;
        let is_aligned = style == TableStyle::Aligned;
        let is_wanted = |column: &&Selected| match column.source {
            Source::Result(index, _)
                if is_aligned
                    && !layout.is_chosen
                    && !column.is_named
                    && column.fallback.is_none() =>
            {
                match results[index].listing {
                    Listing::With(_) => !results[index].is_nested,
                    listing => listing == Listing::Headline,
                }
            }
            Source::Warnings if is_aligned => column.is_named,
            _ => true,
        };
        let is_echoed = |key| outline.given.has(key);
        let applies = |column: &Selected| match column.source {
            Source::Result(index, _) => {
                column.is_named
                    || column.fallback.is_some_and(is_echoed)
                    || (results[index].applies)(&outline.given) && column.is_due(&outline.given)
            }
            Source::Found(key) => outline.unknown.has(key),
            Source::Sampling => column.is_named || outline.is_uncertain && !is_aligned,
            Source::Given(key) => {
                column.is_named || is_echoed(key) && column.is_due(&outline.given)
            }
            _ => true,
        };
        let (columns, left_out): (Vec<_>, Vec<_>) =
            layout.columns.iter().filter(is_wanted).cloned().partition(applies);
        let mut columns = match outline.is_uncertain {
            // Text always shows the errors.
            true if is_aligned => layout.catalogue.with_deviations(&columns, settings),
            true => layout.if_uncertain(&columns, settings),
            false => columns,
        };
        for column in
            columns.iter_mut().filter(|column| is_aligned && column.source == Source::Deviation)
        {
            column.scale.digits = settings.precision.or(Some(ALIGNED_DEVIATION_DIGITS));
        }
        let passthrough_names: Vec<String> =
            layout.renaming.names(outline.passthrough.iter()).map(String::from).collect();
        Self {
            renaming: layout.renaming.clone(),
            style,
            settings: settings.clone(),
            lacks_deviations: !outline.is_uncertain
                && layout.if_uncertain(&columns, settings).len() > columns.len(),
            outline,
            has_vectors: columns.iter().any(|column| column.spread != Spread::One),
            columns,
            left_out,
            passthrough_positions: passthrough_names.iter().cloned().zip(0..).collect(),
            passthrough_names,
        }
    }

    pub fn is_aligned(&self) -> bool {
        self.style == TableStyle::Aligned
    }

    pub fn columns(&self) -> &[Selected] {
        &self.columns
    }

    pub fn header(&self) -> Vec<u8> {
        let mark = if matches!(self.style, TableStyle::Excel { .. }) { "\u{feff}" } else { "" };
        let mut out = Vec::from(mark);
        let mut line = Line::new(self.style, &self.settings, &mut out);
        let system = self.settings.units.system(self.outline.notation);
        for column in &self.columns {
            let Scale { quantity, unit, .. } = &column.scale;
            let base = match quantity {
                Quantity::Angle => quantity.base_unit(),
                _ => system.base_unit(*quantity),
            };
            let base = Some(base).filter(|unit| self.is_aligned() && !unit.is_empty());
            let unit = unit.as_ref().map(|unit| unit.name.as_str()).or(base);
            let unit = unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
            let names = match (column.source, self.width(column)) {
                (Source::AllPassthrough, _) => self.passthrough_names.clone(),
                (Source::Error, _) if self.is_aligned() => vec![String::new()],
                (_, count)
                    if count > 1 || column.spread == Spread::Vector && !self.is_aligned() =>
                {
                    AXES[..count].iter().map(|axis| column.component_name(*axis) + &unit).collect()
                }
                _ => vec![format!("{}{unit}", column.name)],
            };
            for name in names.iter() {
                line.text(name);
            }
        }
        line.end();
        out
    }

    #[inline(never)]
    pub fn row(&self, row: &Row<'_>, out: &mut Vec<u8>) -> Result<()> {
        let record = row.scenario.record;
        let dimension = row.scenario.dimension;
        if dimension > self.outline.dimension && self.has_vectors {
            return Err(does_not_fit(&format!(
                "is {dimension}D, but the table is {}D",
                self.outline.dimension
            )));
        }
        if row.uncertainty.is_some() && self.lacks_deviations {
            return Err("this scenario has an uncertainty, but the table has no columns for it, as the first had none; add --uncertainty".into());
        }
        if !((record.given() - self.outline.given) | record.unknown).is_empty()
            && let Some(column) = self.left_out.iter().find(|column| row.cell(column).is_some())
        {
            return Err(match column.source {
                Source::Found(_) => does_not_fit(&format!(
                    "asks for {}, but the results have no such column",
                    column.name
                )),
                _ => has_no_column(&column.name),
            });
        }
        let mut line = Line::new(self.style, &self.settings, out);
        for column in &self.columns {
            match &row.cell(column) {
                Some(cell) => self.cell(cell, column, dimension, &mut line)?,
                None if column.source == Source::AllPassthrough => {
                    self.passthrough(record, &mut line)?
                }
                None => (0..self.width(column)).for_each(|_| line.text("")),
            }
        }
        line.end();
        Ok(())
    }

    pub fn failure(&self, failure: &Failure<'_>, out: &mut Vec<u8>) {
        let place = failure.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let failure = Failure { message: &(place + failure.message), ..*failure };
        let mut line = Line::new(self.style, &self.settings, out);
        for column in &self.columns {
            match failure
                .cell(column)
                .filter(|cell| self.settings.check(cell, &column.scale).is_ok())
            {
                Some(cell) => _ = self.cell(&cell, column, 1, &mut line),
                None if column.source == Source::AllPassthrough => {
                    _ = self.passthrough(failure.record, &mut line)
                }
                None => (0..self.width(column)).for_each(|_| line.text("")),
            }
        }
        line.end();
    }

    /// How many cells a column takes.
    fn width(&self, column: &Selected) -> usize {
        match (column.spread, self.outline.dimension) {
            (Spread::Vector, dimension) | (Spread::Spin, dimension @ 3) => dimension,
            _ => 1,
        }
    }

    /// Fills every passthrough column, even if it then reports a value that has none.
    fn passthrough(&self, record: &Record, line: &mut Line<'_>) -> Result<()> {
        let is_in_order = self
            .renaming
            .values(record)
            .map(|(name, _)| name)
            .eq(self.passthrough_names.iter().map(String::as_str));
        if is_in_order {
            for (_, text) in record.passthrough().iter() {
                line.copied(text);
            }
            return Ok(());
        }
        let mut cells = vec![None; self.passthrough_names.len()];
        let mut outcome = Ok(());
        for (name, text) in
            self.renaming.values(record).filter(|(_, text)| !text.plain().is_empty())
        {
            match self.passthrough_positions.get(&*name) {
                Some(&position) if cells[position].is_none() => cells[position] = Some(text),
                _ => outcome = Err(has_no_column(&quoted(&name))),
            }
        }
        for cell in cells {
            if let Some(text) = cell { line.copied(text) } else { line.text("") }
        }
        outcome
    }

    #[inline(always)]
    fn cell(
        &self,
        cell: &Cell<'_>,
        column: &Selected,
        dimension: usize,
        line: &mut Line<'_>,
    ) -> Result<()> {
        let scale = &column.scale;
        match cell {
            Cell::Number(number) => line.number(*number, scale)?,
            Cell::Vector(vector) => {
                line.number(vector.x, scale)?;
                if dimension > 1 {
                    line.number(vector.y, scale)?;
                }
                if dimension > 2 {
                    line.number(vector.z, scale)?;
                }
                // A row with fewer dimensions leaves the other components empty.
                (dimension..self.outline.dimension).for_each(|_| line.text(""));
            }
            Cell::Text(text) => line.copied(text),
            _ => self.other_cell(cell, column, dimension, line)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn other_cell(
        &self,
        cell: &Cell<'_>,
        column: &Selected,
        dimension: usize,
        line: &mut Line<'_>,
    ) -> Result<()> {
        let scale = &column.scale;
        match cell {
            Cell::Spin(spin) => {
                for axis in 3 - self.width(column)..3 {
                    if axis == 2 || dimension == 3 {
                        line.number(spin[axis], scale)?
                    } else {
                        line.text("")
                    }
                }
            }
            Cell::Word(word) => line.text(word),
            _ => line.text(&Json { settings: &self.settings, dimension }.flatten(cell, scale)?),
        }
        Ok(())
    }
}

fn has_no_column(name: &str) -> InputError {
    does_not_fit(&format!("has {name}, but the table has no such column"))
}

fn does_not_fit(cause: &str) -> InputError {
    InputError::new(format!(
        "this scenario {cause}; columns are set by the header or the first valid record, \
         so put such a scenario first, or use --format jsonl"
    ))
}
