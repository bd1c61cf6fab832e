//! What the XML of a workbook says that its cells do not.

use std::{collections::HashSet, io::BufRead};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

/// Calls `visit` for each opening tag. Bad XML is for the parser of the cells to report.
fn for_each_tag(xml: impl BufRead, mut visit: impl FnMut(&BytesStart<'_>)) {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => visit(&tag),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
    }
}

/// A count is 1 where it is not stated.
pub fn count(tag: &BytesStart<'_>, name: &str) -> f64 {
    let stated = tag.try_get_attribute(name).ok().flatten();
    stated.and_then(|pair| pair.value.parse::<f64>().ok()).unwrap_or(1.0).max(1.0)
}

/// Whether an .xlsx workbook asks to be calculated when it is opened, as libraries that write
/// formulas without their values make it do.
pub fn awaits_calculation(workbook: impl BufRead) -> bool {
    let mut awaits = false;
    for_each_tag(workbook, |tag| {
        if let Ok(Some(pair)) = tag.try_get_attribute("fullCalcOnLoad") {
            awaits |= matches!(&*pair.value, "1" | "true");
        }
    });
    awaits
}

#[derive(Default)]
pub struct OdsMarkup {
    pub merged: Vec<Dimensions>,
    /// The row and the column of each formula that shows nothing, not even an empty text.
    pub blank_formulas: Vec<(u32, u32)>,
    /// The cells that show a percentage. Their repeats count toward the workbook's limit.
    pub percentages: HashSet<(u32, u32)>,
}

/// That of the sheet of this index in an .ods file.
pub fn of_ods_sheet(content: impl BufRead, sheet: usize) -> OdsMarkup {
    let mut markup = OdsMarkup::default();
    let mut is_in_formula = false;
    let mut sheets = 0;
    let mut row = 0_u32;
    let mut next_row = 0_u32;
    let mut column = 0_u32;
    for_each_tag(content, |tag| {
        let count = |name: &str| count(tag, name) as u32;
        match tag.name().as_ref() {
            "table:table" => {
                sheets += 1;
                next_row = 0;
            }
            "table:table-row" => {
                row = next_row;
                next_row = row.saturating_add(count("table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let end = (
                    row.saturating_add(count("table:number-rows-spanned") - 1),
                    column.saturating_add(count("table:number-columns-spanned") - 1),
                );
                if sheets == sheet + 1 && end != (row, column) {
                    markup.merged.push(Dimensions::new((row, column), end));
                }
                is_in_formula = sheets == sheet + 1
                    && matches!(tag.try_get_attribute("table:formula"), Ok(Some(_)));
                if is_in_formula {
                    markup.blank_formulas.push((row, column));
                }
                let next_column = column.saturating_add(count("table:number-columns-repeated"));
                let kind = tag.try_get_attribute("office:value-type").ok().flatten();
                if sheets == sheet + 1 && kind.is_some_and(|kind| kind.value == "percentage") {
                    for row in row..next_row {
                        markup
                            .percentages
                            .extend((column..next_column).map(|column| (row, column)));
                    }
                }
                column = next_column;
            }
            "text:p" if is_in_formula => {
                markup.blank_formulas.pop();
                is_in_formula = false;
            }
            _ => {}
        }
    });
    markup
}
