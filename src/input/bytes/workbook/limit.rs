//! A workbook is read into memory, and a small file can unpack to any size. This bounds it first.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, anyhow, ensure};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::markup::count;

pub const MAX_BYTES: u64 = 256 << 20;

/// About what one cell of an .ods file takes in memory, empty or not.
pub const BYTES_PER_CELL: u64 = 56;

pub fn check(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_BYTES,
        "this workbook unpacks to more than the limit of {} MiB; save the sheet as CSV, which may be any size",
        MAX_BYTES >> 20
    );
    Ok(())
}

pub fn check_archive(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let damaged =
        |error: io::Error| anyhow!("this workbook is damaged ({error}); copy or save it again");
    check(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX))?;
    // The sizes that the archive states need not be true.
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(error.into()))?;
        total +=
            io::copy(&mut part.take(MAX_BYTES + 1 - total), &mut io::sink()).map_err(damaged)?;
        check(total)?;
    }
    archive
        .by_name("content.xml")
        .map_or(Ok(()), |content| check(expanded_size(BufReader::new(content))))
}

/// An .ods file says how often a row, a cell or a space repeats. This is its size with all of them
/// written out, in the rectangle that holds each sheet's values.
fn expanded_size(content: impl BufRead) -> u64 {
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    // In doubles, as the counts that a file states can overflow any integer.
    let mut total = 0.0;
    let mut area = 0.0;
    // Where the current row and cell end, how often they repeat, and the widest row with a value.
    let mut bottom = 0.0;
    let mut right = 0.0;
    let mut rows = 1.0;
    let mut columns = 1.0;
    let mut width = 0.0_f64;
    loop {
        buffer.clear();
        let text_length = match reader.read_event_into(&mut buffer) {
            // Bad XML is for the parser to report.
            Ok(Event::Eof) | Err(_) => return (total + area) as u64,
            Ok(Event::Text(text)) => text.trim_ascii().len() as f64,
            Ok(Event::GeneralRef(entity)) => entity.len() as f64,
            Ok(Event::Start(tag) | Event::Empty(tag)) => match tag.name().as_ref() {
                "table:table" => {
                    total += area;
                    area = 0.0;
                    bottom = 0.0;
                    width = 0.0;
                    continue;
                }
                "table:table-row" => {
                    rows = count(&tag, "table:number-rows-repeated");
                    bottom += rows;
                    right = 0.0;
                    continue;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = count(&tag, "table:number-columns-repeated");
                    right += columns;
                    if !tag.contains("value") && !tag.contains("formula") {
                        continue;
                    }
                    width = width.max(right);
                    area = bottom * width * BYTES_PER_CELL as f64;
                    let is_text =
                        |name: &str| name.ends_with("formula") || name.ends_with("-value");
                    tag.attributes()
                        .flatten()
                        .filter(|pair| is_text(pair.key.as_ref()))
                        .map(|pair| pair.value.len() as f64)
                        .sum()
                }
                "text:s" => count(&tag, "text:c"),
                _ => 1.0,
            },
            Ok(_) => continue,
        };
        total += text_length * rows * columns;
    }
}
