//! One row of CSV or TSV to a record.

use super::{
    cells::{Cells, Unquoter},
    header::{Column, Header, Role},
};
use crate::scenario::{
    fault::{Checked, Fault, quoted},
    fields::{Field, Fields},
    guard::unguarded,
    numbers::Decimal,
    record::{Record, Text},
    vocabulary::Other,
};

#[derive(Default)]
pub struct TableReader {
    unquoter: Option<Unquoter>,
}

impl TableReader {
    #[inline(never)]
    pub fn read(
        &mut self,
        row: &str,
        header: &Header,
        decimal: Decimal,
        record: &mut Record,
    ) -> Checked<()> {
        self.unquoter.take_if(|unquoter| unquoter.delimiter() != header.delimiter);
        let mut cells =
            self.unquoter.get_or_insert_with(|| Unquoter::new(header.delimiter)).cells(row);
        let (mut first_fault, mut bare) = (None, Fields::default());
        // The decimal mark, if it is known and cannot be taken for the delimiter.
        let mark = match decimal {
            Decimal::Point => Some(b'.'),
            Decimal::Comma => Some(b',').filter(|&comma| comma != header.delimiter),
            Decimal::Unsettled => None,
        };
        record.values.reserve(&header.reservation);
        for column in &header.columns {
            if let (Some((target, field)), Some(mark)) = (&column.direct, mark)
                && let Some(number) = cells.next_number(mark)
            {
                record.values.put_reserved(target, number);
                bare |= if number != 0.0 { *field } else { Fields::default() };
            } else if let Err(fault) = read_cell(&mut cells, column, decimal, record) {
                first_fault.get_or_insert(fault);
            }
        }
        record.bare |= bare;
        record.room = header.dimension.unwrap_or(0);
        if let Some(count) = cells.shortfall()
            && header.columns.iter().rev().take(count).any(|column| column.role != Role::Unnamed)
        {
            return Err(wrong_length(header.columns.len() - count, header));
        }
        // Surplus cells may have shifted the others, even if they are empty: "1,5" for 1.5 does that.
        let (surplus, is_empty) = cells
            .fold((0, true), |(count, is_empty), cell| (count + 1, is_empty && cell.is_empty()));
        if surplus > 0 && !(is_empty && surplus == 1 && header.delimiter != b',') {
            return Err(wrong_length(header.columns.len() + surplus, header));
        }
        first_fault.map_or(Ok(()), Err)
    }
}

#[inline(never)]
fn read_cell(
    cells: &mut Cells<'_>,
    column: &Column,
    decimal: Decimal,
    record: &mut Record,
) -> Checked<()> {
    column.direct.inspect(|(target, _)| record.values.release(target));
    let read = if let (Role::Numeric(target), Decimal::Point) = (&column.role, decimal)
        && let Some(number) = cells.next_number(b'.')
    {
        record.set_number(target, number)
    } else {
        cells.next_due().map_or(Ok(()), |cell| read_text(unguarded(&cell), column, decimal, record))
    };
    read.map_err(|fault| fault.placed(format!("column {}", quoted(&column.name))))
}

#[inline]
fn read_text(cell: &str, column: &Column, decimal: Decimal, record: &mut Record) -> Checked<()> {
    match &column.role {
        Role::Carried(other) => record.carry(&column.name, Text::Plain(cell), *other)?,
        _ if cell.is_empty() => {}
        Role::Worded(target) if target.field == Field::Id => {
            return record.set_id(Text::Plain(cell));
        }
        _ if cell.trim().is_empty() => {}
        Role::Numeric(target) | Role::Worded(target) => {
            return record
                .set_text(target, cell, decimal)
                .map_err(|fault| explained(fault, cell, column, decimal));
        }
        Role::Replaced(field) => record.replaced.add(*field),
        Role::Unnamed => record.carry(
            &column.name,
            Text::Plain(cell),
            Other { is_unexpected: true, ..Other::default() },
        )?,
        Role::Index => {}
    }
    Ok(())
}

#[cold]
fn explained(fault: Fault, cell: &str, column: &Column, decimal: Decimal) -> Fault {
    if cell == column.name {
        Fault::new("this row repeats the header; remove it, or give each file as its own argument")
    } else if decimal == Decimal::Point && Decimal::shown_by(cell) == Some(Decimal::Comma) {
        fault.advising("If the whole table has decimal commas, add --decimal comma")
    } else {
        fault
    }
}

#[cold]
fn wrong_length(cells: usize, header: &Header) -> Fault {
    let columns = header.columns.len();
    let remedy = if cells < columns {
        "if it is not cut off, add empty cells"
    } else {
        "remove the surplus, and put quotes around a vector or any text with a separator in it"
    };
    let plural = if cells == 1 { "" } else { "s" };
    Fault::new(format!("the row has {cells} cell{plural} but the header has {columns}; {remedy}"))
}
