//! Compression and text encodings.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use super::workbook;
use crate::input::options::ReadOptions;

pub const NOT_UTF_8: &str = "this text is not UTF-8; name its encoding, as in --encoding windows-1252, which is Excel's usual one";

pub type Bytes = Box<dyn Read + Send>;

pub struct Decoded {
    pub bytes: Bytes,
    /// If the bytes are a sheet of a workbook: its name, and then those of the others.
    pub sheets: Option<Vec<String>>,
}

/// Unpacks gzip and workbooks, and turns text into UTF-8.
pub fn decode(raw: Bytes, options: &ReadOptions) -> io::Result<Decoded> {
    let sheet = options.sheet.as_deref();
    let (start, bytes) = peek(raw)?;
    let (start, bytes) = match start[..] {
        [0x1f, 0x8b, ..] => peek(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(bytes))))))?,
        _ => (start, bytes),
    };
    let refuse = |message: &str| Err(io::Error::new(io::ErrorKind::InvalidData, message));
    match start[..] {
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
        _ => {}
    }
    let text = DecodeReaderBytesBuilder::new()
        .encoding(options.encoding)
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(options.encoding.is_none())
        .build(bytes);
    Ok(Decoded { bytes: Box::new(text), sheets: None })
}

/// The members of a gzip file, one after another. Tapes and block devices pad them with zeros.
struct Gzip(Option<GzDecoder<BufReader<Bytes>>>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer).map_err(explain_gzip)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let ended = self.0.take();
            if has_more {
                self.0 = ended.map(|member| GzDecoder::new(member.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Returns whether anything follows them.
fn skip_zeros(bytes: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = bytes.fill_buf()?;
        let zeros = ahead.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!ahead.is_empty());
        }
        bytes.consume(zeros);
    }
}

fn explain_gzip(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            io::Error::other("the gzip file is cut off; copy or write it again")
        }
        io::ErrorKind::InvalidInput => {
            io::Error::other(format!("the gzip file is damaged ({error}); copy or write it again"))
        }
        _ => error,
    }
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
