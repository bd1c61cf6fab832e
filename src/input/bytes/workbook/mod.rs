//! One sheet of an .xlsx or .ods workbook, as CSV that is then read like any other table.

mod limit;
mod markup;
mod text;

use std::{
    collections::BTreeMap,
    io::{BufReader, Cursor, Read},
};

use anyhow::{Result, anyhow, bail, ensure};
use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

pub use self::text::{LINE_BREAK, PERCENTAGE};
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

    let (text, names) = if is_ods {
        read_ods(file(), &mut archive, wanted)?
    } else {
        read_xlsx(file(), &mut archive, wanted)?
    };
    Ok((text.finish()?, names))
}

type File<'a> = Cursor<&'a [u8]>;

fn read_ods(
    file: File<'_>,
    archive: &mut ZipArchive<File<'_>>,
    wanted: Option<&str>,
) -> Result<(SheetText, Vec<String>)> {
    let mut workbook = Ods::new(file).map_err(damaged)?;
    let names = chosen_first(workbook.sheets_metadata(), wanted)?;
    let index = workbook.sheet_names().iter().position(|name| *name == names[0]).unwrap_or(0);
    let content = BufReader::new(archive.by_name("content.xml").map_err(damaged)?);
    let markup = markup::of_ods_sheet(content, index);
    let mut text = SheetText::new(&markup.merged);
    let values = workbook.worksheet_range(&names[0]).map_err(damaged)?;
    let uncalculated = Data::String(UNCALCULATED.into());
    let mut cells = BTreeMap::new();
    cells.extend(markup.blank_formulas.into_iter().map(|place| (place, &uncalculated)));
    let (top, left) = values.start().unwrap_or_default();
    for (row, column, value) in values.used_cells() {
        cells.insert((top + row as u32, left + column as u32), value);
    }
    for (place, value) in cells {
        text.add(place, value, markup.percentages.contains(&place))?;
    }
    Ok((text, names))
}

fn read_xlsx(
    file: File<'_>,
    archive: &mut ZipArchive<File<'_>>,
    wanted: Option<&str>,
) -> Result<(SheetText, Vec<String>)> {
    let settings = BufReader::new(archive.by_name("xl/workbook.xml").map_err(damaged)?);
    let awaits_calculation = markup::awaits_calculation(settings);
    let mut workbook = Xlsx::new(file).map_err(damaged)?;
    let names = chosen_first(workbook.sheets_metadata(), wanted)?;
    let mut text = SheetText::new(&workbook.merge_cells_by_sheet_name(&names[0]).map_err(damaged)?);
    let percentages = percentages(&mut workbook, &names[0]).map_err(damaged)?;
    // Cell by cell, as a range would also hold every empty cell between them.
    let mut cells = workbook.worksheet_cells_reader(&names[0]).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let mut value = Data::from(cell.value);
        // XlsxWriter saves 0 for a formula, and openpyxl nothing.
        let is_placeholder =
            value == Data::Empty || awaits_calculation && value == Data::Float(0.0);
        if cell.formula.is_some() && is_placeholder {
            value = Data::String(UNCALCULATED.into());
        }
        text.add(cell.pos, &value, percentages.binary_search(&cell.pos).is_ok())?;
    }
    Ok((text, names))
}

/// The cells that show a percentage, in reading order.
fn percentages(workbook: &mut Xlsx<File<'_>>, sheet: &str) -> Result<Vec<(u32, u32)>, XlsxError> {
    // A sign in quotes or after a backslash is only text, and scales nothing.
    let scales =
        |code: &str| code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'));
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
    let is_percentage = Vec::from_iter(
        formats.map(|format| format.is_some_and(|format| scales(&format.format_code))),
    );
    let mut places = Vec::new();
    if is_percentage.contains(&true) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            if is_percentage.get(style) == Some(&true) {
                places.push((row, column));
            }
        }
    }
    Ok(places)
}

fn damaged(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot read this workbook ({error}); if it opens in a spreadsheet, save it again")
}

/// The names of the worksheets. The one that is wanted, by name or else by number, is in front, or
/// else the first that is visible.
fn chosen_first(sheets: &[Sheet], wanted: Option<&str>) -> Result<Vec<String>> {
    let sheets: Vec<&Sheet> =
        sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).collect();
    let mut names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    ensure!(!names.is_empty(), "this workbook has no sheets of cells");
    let Some(wanted) = wanted else {
        let visible = sheets.iter().position(|sheet| sheet.visible == SheetVisible::Visible);
        names[..=visible.unwrap_or(0)].rotate_right(1);
        return Ok(names);
    };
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
