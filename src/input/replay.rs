//! Reading an input in pieces of chosen sizes, for the tests and the fuzzer.

use std::io::{self, Read};

use super::{Chunker, ReadOptions, RecordReader};
use crate::record::{Record, Vocabulary};

/// Returns its bytes in reads of these sizes, repeated.
struct ShortReads(io::Cursor<Vec<u8>>, std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for ShortReads {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().unwrap().min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// Each record's line and all that was read of it. Without `reuses_reader`, each gets a new one.
pub fn records(
    input: &[u8],
    vocabulary: &Vocabulary,
    pieces: Vec<usize>,
    reuses_reader: bool,
) -> Vec<String> {
    let bytes = Box::new(ShortReads(io::Cursor::new(input.to_vec()), pieces.into_iter().cycle()));
    let mut chunker = match Chunker::open("test", bytes, vocabulary, &ReadOptions::default()) {
        Ok(chunker) => chunker,
        Err(error) => return vec![error.to_string()],
    };
    let mut reader = RecordReader::new(vocabulary);
    let mut record = Record::default();
    let mut found = Vec::new();
    loop {
        let chunk = match chunker.next_chunk() {
            Ok(Some(chunk)) => chunk,
            Ok(None) => return found,
            Err(error) => return [found, vec![error.to_string()]].concat(),
        };
        for frame in &chunk.frames {
            if !reuses_reader {
                reader = RecordReader::new(vocabulary);
            }
            record.clear();
            let outcome = reader.read(&chunk, frame, &mut record);
            let values: Vec<_> = record.all_entries().collect();
            found.push(format!("{} {outcome:?} {values:?} {:?}", frame.line, record.passthrough()));
        }
    }
}
