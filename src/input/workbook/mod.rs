//! One sheet of an .xlsx or .ods workbook, as CSV that is then read like any other table.

mod limit;
mod text;

use std::io::{Cursor, Read};

use anyhow::{Result, anyhow, bail, ensure};
use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

pub use self::text::LINE_BREAK;
use self::{limit::MAX_BYTES, text::SheetText};
use crate::value::{is_same_name, listed, quoted};

/// Stands for a formula that has no saved result.
pub const UNCALCULATED: &str = "#UNCALCULATED";

/// The sheet's text, and its name followed by those of the other sheets.
pub fn read_sheet(packed: impl Read, wanted: Option<&str>) -> Result<(Vec<u8>, Vec<String>)> {
    let mut bytes = Vec::new();
    packed.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    limit::check(bytes.len() as u64)?;
    let file = || Cursor::new(&bytes[..]);
    let mut archive = ZipArchive::new(file()).map_err(|_| {
        anyhow!("this workbook or zip file is cut off or damaged; copy or save it again")
    })?;
    let is_ods = archive.index_for_name("content.xml").is_some();
    ensure!(
        is_ods || archive.index_for_name("xl/workbook.xml").is_some(),
        "this zip file is not an .xlsx or .ods workbook; unpack it, or save the sheet as one of those or as CSV"
    );
    limit::check_archive(&mut archive)?;

    let mut text = SheetText::default();
    let names;
    if is_ods {
        let mut workbook = Ods::new(file()).map_err(damaged)?;
        names = chosen_first(workbook.sheet_names(), wanted)?;
        let range = workbook.worksheet_range(&names[0]).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            text.add((top as usize + row, left as usize + column), value)?;
        }
    } else {
        let mut workbook = Xlsx::new(file()).map_err(damaged)?;
        names = chosen_first(workbook.sheet_names(), wanted)?;
        // Cell by cell, as a range would also hold every empty cell between them.
        let mut cells = workbook.worksheet_cells_reader(&names[0]).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            // A formula that no spreadsheet has calculated must not pass for an empty cell.
            let value = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => Data::String(UNCALCULATED.into()),
                value => value,
            };
            text.add((cell.pos.0 as usize, cell.pos.1 as usize), &value)?;
        }
    }
    Ok((text.finish()?, names))
}

fn damaged(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot read this workbook ({error}); if it opens in a spreadsheet, save it again")
}

/// Moves the sheet that is wanted, by name or else by number, to the front.
fn chosen_first(mut names: Vec<String>, wanted: Option<&str>) -> Result<Vec<String>> {
    ensure!(!names.is_empty(), "this workbook has no sheets");
    let Some(wanted) = wanted else { return Ok(names) };
    let by_number =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    let found = names
        .iter()
        .position(|name| name == wanted)
        .or_else(|| names.iter().position(|name| is_same_name(name, wanted)))
        .or_else(by_number);
    let Some(index) = found else {
        let names = listed(names.iter().map(|name| quoted(name)), "or");
        bail!("there is no sheet {}; give --sheet {names}", quoted(wanted));
    };
    names[..=index].rotate_right(1);
    Ok(names)
}
