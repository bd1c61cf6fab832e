//! Compression and text encodings.

use std::{
    borrow::Cow,
    io::{self, Cursor, Read},
};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::workbook;

pub type Bytes = Box<dyn Read + Send>;

pub struct Decoded {
    pub bytes: Bytes,
    /// If the bytes are a sheet of a workbook: its name, and then those of the others.
    pub sheets: Option<Vec<String>>,
}

/// Unpacks gzip and workbooks, turns UTF-16 into UTF-8, and drops a byte order mark.
pub fn decode(raw: Bytes, sheet: Option<&str>) -> io::Result<Decoded> {
    let (start, bytes) = peek(raw)?;
    let (start, bytes) = match start[..] {
        [0x1f, 0x8b, ..] => peek(Box::new(Gzip(MultiGzDecoder::new(bytes))))?,
        _ => (start, bytes),
    };
    let refuse = |message: &str| Err(io::Error::new(io::ErrorKind::InvalidData, message));
    let unmarked = match start[..] {
        [b'P', b'K', 3, 4] => {
            let (text, names) = workbook::read_sheet(bytes, sheet).map_err(io::Error::other)?;
            return Ok(Decoded { bytes: Box::new(Cursor::new(text)), sheets: Some(names) });
        }
        [0xd0, 0xcf, 0x11, 0xe0] => {
            return refuse(
                "this workbook is in the old .xls format, or has a password; save it as .xlsx or CSV, without one",
            );
        }
        _ if sheet.is_some() => {
            return refuse("this is not a workbook, so it has no sheets; drop --sheet");
        }
        [b'P', b'A', b'R', b'1'] => {
            return refuse("this is a Parquet file; export it as CSV or JSON Lines");
        }
        [0x28, 0xb5, 0x2f, 0xfd] | [0xfd, b'7', b'z', b'X'] | [b'B', b'Z', b'h', _] => {
            return refuse(
                "only gzip is unpacked; pipe this file through zstd -dc, xz -dc or bzip2 -dc",
            );
        }
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            return refuse("this is UTF-32; save it as UTF-8");
        }
        [1..=0x7f, 0, _, 0] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, _] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    let bytes = decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(Decoded { bytes: Box::new(bytes), sheets: None })
}

/// Says what the decoder's errors mean.
struct Gzip(MultiGzDecoder<Bytes>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                io::Error::other("the gzip file is cut off; copy or write it again")
            }
            io::ErrorKind::InvalidInput => io::Error::other(format!(
                "the gzip file is damaged ({error}); copy or write it again"
            )),
            _ => error,
        })
    }
}

/// Text that is not UTF-8 was most likely saved by a Western copy of Windows.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The first four bytes, and the stream with them put back.
fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    // A coprocess's first line may be shorter than four bytes, and must not be waited on.
    while start.len() < 4 && !matches!(start[..], [b'{', .., b'\n']) {
        if bytes.by_ref().take(1).read_to_end(&mut start)? == 0 {
            break;
        }
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}
