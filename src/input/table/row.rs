//! One row of CSV or TSV to a record.

use std::borrow::Cow;

use super::{
    cells::{cell_at, cells, starts_remark},
    header::{Header, InputColumn, Role, in_column, is_row_number},
};

use crate::{
    input::{
        advice::with_way_out,
        bytes::workbook::{LINE_BREAK, PERCENTAGE, UNCALCULATED},
        plain_number::{PaddedRecord, PlainNumbers},
    },
    record::{MISSING, Record, Target},
    value::{
        Decimal, InputError, Kind, Parsed, Quantity, Result, Text, Unit, Value, ValueType,
        is_grouped_by, without_formula_guard,
    },
};

pub fn read_row(
    row: &str,
    header: &Header,
    decimal: Decimal,
    padded: &mut PaddedRecord,
    record: &mut Record,
) -> Result<()> {
    let numbers = padded.load(row, header.delimiter);
    let mark = match decimal {
        // A workbook's numbers need the checks of `read_typed_cell`.
        _ if header.is_sheet => None,
        Decimal::Point => Some(b'.'),
        Decimal::Comma if header.delimiter != b',' => Some(b','),
        _ => None,
    };
    let mut columns = &header.columns[..];
    let mut position = 0;
    let mut first_error = None;
    record.declared_dimension = header.dimension.unwrap_or(0);
    loop {
        if let Some(mark) = mark
            && let [InputColumn { role: Role::Number(_), .. }, ..] = columns
        {
            (columns, position) =
                read_plain_numbers(numbers, [mark, header.delimiter], columns, position, record);
        }
        let [column, later @ ..] = columns else { break };
        let Some((cell, next)) = cell_at(row, position, header.delimiter) else {
            if header.is_ragged
                || columns.iter().all(|column| matches!(column.role, Role::Unnamed(_)))
            {
                break;
            }
            return Err(wrong_length(header.columns.len() - columns.len(), header));
        };
        let outcome = match (header.is_sheet, row.as_bytes().get(position)) {
            (false, _) if header.has_stated_mark => {
                read_cell(&without_thousands(&cell, column, decimal), column, decimal, record)
            }
            (false, _) => read_cell(&cell, column, decimal, record),
            (true, Some(b'"')) => {
                read_cell(&cell.replace(LINE_BREAK, "\n"), column, decimal, record)
            }
            (true, _) => read_typed_cell(&cell, column, record),
        };
        if let Err(error) = outcome {
            first_error.get_or_insert_with(|| describe(error, &cell, column, header, decimal));
        }
        columns = later;
        position = next;
    }
    if let Some(rest) = row.get(position..) {
        check_surplus(rest, header)?;
    }
    first_error.map_or(Ok(()), Err)
}

/// Surplus cells may have shifted the others, even if they are empty: "1,5" for 1.5 does that.
#[cold]
fn check_surplus(rest: &str, header: &Header) -> Result<()> {
    let mut surplus = 0;
    let mut is_empty = true;
    for cell in
        cells(rest, header.delimiter).take_while(|cell| !starts_remark(cell, header.delimiter))
    {
        surplus += 1;
        is_empty &= cell.is_empty();
    }
    if surplus > 0 && !(is_empty && surplus == 1 && header.delimiter != b',') {
        return Err(wrong_length(header.columns.len() + surplus, header));
    }
    Ok(())
}

#[cold]
fn describe(
    error: InputError,
    cell: &str,
    column: &InputColumn,
    header: &Header,
    decimal: Decimal,
) -> InputError {
    // Under any other mark, the error names the option itself.
    let may_be_grouped = decimal == Decimal::Point
        && !header.has_stated_mark
        && !header.is_sheet
        && without_thousands(cell, column, decimal) != cell;
    let error = match &column.role {
        _ if may_be_grouped => {
            error.with_advice("If such commas separate thousands, add --decimal point")
        }
        Role::Number(target) | Role::Word(target) | Role::Deviation(target) => {
            with_way_out(error, &column.name, target.key, header.keys())
        }
        _ => error,
    };
    in_column(&column.name, error)
}

/// Reads cells for as long as they are plain numbers. Returns the columns left, and their position.
#[inline(never)]
fn read_plain_numbers<'c>(
    numbers: PlainNumbers<'_>,
    [mark, delimiter]: [u8; 2],
    mut columns: &'c [InputColumn],
    mut position: usize,
    record: &mut Record,
) -> (&'c [InputColumn], usize) {
    while let [InputColumn { role: Role::Number(target), .. }, later @ ..] = columns {
        let next = match numbers.cell(position, mark, delimiter) {
            Some((number, next)) => {
                let Ok(parsed) = target.value_type.number(number) else { break };
                record.set_number(&target.key, parsed).ok().map(|()| next)
            }
            None if mark == b'.' && target.value_type.kind == Kind::Vector => {
                read_plain_vector(numbers, position, delimiter, target, record)
            }
            None if mark == b'.' => read_with_unit(numbers, position, delimiter, target, record),
            None => None,
        };
        let Some(next) = next else { break };
        columns = later;
        position = next;
    }
    (columns, position)
}

#[inline(never)]
fn read_with_unit(
    numbers: PlainNumbers<'_>,
    position: usize,
    delimiter: u8,
    target: &Target,
    record: &mut Record,
) -> Option<usize> {
    let Kind::Number(_) = target.value_type.kind else { return None };
    let (number, unit, next) = numbers.cell_with_unit(position, delimiter)?;
    let unit = Some(Unit::of(target.value_type.quantity, unit).ok()?);
    let parsed = ValueType { unit, ..target.value_type }.number(number).ok()?;
    record.set_number(&target.key, parsed).ok()?;
    Some(next)
}

#[inline(never)]
fn read_plain_vector(
    numbers: PlainNumbers<'_>,
    position: usize,
    delimiter: u8,
    target: &Target,
    record: &mut Record,
) -> Option<usize> {
    let (components, count, next) = numbers.vector_cell(position, delimiter)?;
    record.set_vector(&target.key, target.value_type.vector(components, count).ok()?).ok()?;
    Some(next)
}

#[inline(always)]
fn read_cell(
    cell: &str,
    column: &InputColumn,
    decimal: Decimal,
    record: &mut Record,
) -> Result<()> {
    match &column.role {
        Role::Word(target) if matches!(target.value_type.kind, Kind::Text) && !cell.is_empty() => {
            let text = Text::Plain(without_formula_guard(cell).into());
            record.set(&target.key, Parsed::from(Value::Text(text)))
        }
        _ => read_other_cell(cell, column, decimal, record),
    }
}

#[inline(never)]
fn read_other_cell(
    cell: &str,
    column: &InputColumn,
    decimal: Decimal,
    record: &mut Record,
) -> Result<()> {
    let cell = without_formula_guard(cell);
    let is_blank = || matches!(cell.trim(), "" | MISSING);
    match &column.role {
        Role::Passthrough(passthrough) => {
            record.pass_through(passthrough, Text::Plain(cell.into()))
        }
        Role::Replaced(flag, target) => {
            record.skip_replaced(*flag, target, cell.trim());
            Ok(())
        }
        Role::Number(target) if is_blank() => {
            record.blank.insert(&target.key);
            Ok(())
        }
        _ if cell.is_empty() => Ok(()),
        Role::Number(target) | Role::Word(target) if !is_blank() => {
            let set = target
                .value_type
                .text(cell, decimal)
                .and_then(|parsed| record.set(&target.key, parsed));
            set.map_err(|error| with_likely_cause(error, cell, decimal))
        }
        Role::Deviation(target) if !is_blank() => record.read_deviation(target, cell, decimal),
        Role::Index(passthrough) if !is_row_number(cell) => {
            record.pass_through(passthrough, Text::Plain(cell.into()))
        }
        Role::Unnamed(passthrough) if !cell.trim().is_empty() => {
            record.pass_through(passthrough, Text::Plain(cell.into()))
        }
        _ => Ok(()),
    }
}

/// `1.500` as 1500 beside decimal commas. Beside points `1,500` is that too, unless it can be a vector.
fn without_thousands<'c>(cell: &'c str, column: &InputColumn, decimal: Decimal) -> Cow<'c, str> {
    let separator = match (&column.role, decimal) {
        (Role::Number(_), Decimal::Comma) => '.',
        (Role::Number(target), _) if matches!(target.value_type.kind, Kind::Number(_)) => ',',
        _ => return cell.into(),
    };
    // With an exponent it is a mantissa, and with several marks it is never in doubt.
    let is_one_number = cell.matches(['.', ',']).count() == 1 && Decimal::shown_by(cell).is_none();
    if is_one_number && is_grouped_by(cell, separator) {
        cell.replace(separator, "").into()
    } else {
        cell.into()
    }
}

/// A workbook's number or boolean, which stays one where it is copied.
fn read_typed_cell(cell: &str, column: &InputColumn, record: &mut Record) -> Result<()> {
    let shown = cell;
    let cell = cell.strip_suffix(PERCENTAGE).unwrap_or(cell);
    let typed = || Text::Json(cell.into());
    match &column.role {
        _ if cell.is_empty() => read_cell(cell, column, Decimal::Point, record),
        Role::Passthrough(passthrough) => record.pass_through(passthrough, typed()),
        // A cell that shows 80% holds 0.8, which must not be divided again.
        Role::Number(target)
            if target.key.quantity() == Quantity::Ratio && target.value_type.unit.is_some() =>
        {
            read_cell(shown, column, Decimal::Point, record)
        }
        Role::Deviation(_) => read_cell(shown, column, Decimal::Point, record),
        Role::Word(target) if target.value_type.kind == Kind::Text => {
            record.set(&target.key, Parsed::from(Value::Text(typed())))
        }
        _ => read_cell(cell, column, Decimal::Point, record),
    }
}

fn with_likely_cause(error: InputError, cell: &str, decimal: Decimal) -> InputError {
    if cell == UNCALCULATED {
        InputError::new(
            "this is an uncalculated formula; open the workbook in a spreadsheet, and save it",
        )
    } else if decimal == Decimal::Point && Decimal::shown_by(cell) == Some(Decimal::Comma) {
        error.with_advice("If the whole table has decimal commas, add --decimal comma")
    } else {
        error
    }
}

fn wrong_length(cells: usize, header: &Header) -> InputError {
    let columns = header.columns.len();
    let remedy = if cells < columns {
        "if it is not cut off, add empty cells"
    } else {
        "remove the surplus, and put quotes around a vector or any text with a separator in it"
    };
    let plural = if cells == 1 { "" } else { "s" };
    InputError::new(format!(
        "the row has {cells} cell{plural} but the header has {columns}; {remedy}"
    ))
}
