//! Reading an input in pieces of chosen sizes, for the tests and the fuzzer.

use std::io::{self, Read};

use crate::input::{Reader, Source, decode};
use crate::scenario::{
    fields::{Field, Fields},
    numbers::Decimal,
    record::Record,
    vocabulary::Vocabulary,
};

/// Gives its bytes in pieces of these sizes, over and over.
struct Dribble(io::Cursor<Vec<u8>>, std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().unwrap().min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// Each record's line and all that was read of it. Unless it `remembers`, each gets a new reader.
pub fn records(input: &[u8], pieces: Vec<usize>, remembers: bool) -> Vec<String> {
    let vocabulary = Vocabulary {
        fields: Field::all(|_| true),
        replaced: Fields::default(),
        preset: Fields::default(),
        maps: Vec::new(),
        ignored: Vec::new(),
        is_result: |_| false,
        written: Vec::new(),
    };
    let bytes = Box::new(Dribble(io::Cursor::new(input.to_vec()), pieces.into_iter().cycle()));
    let mut source = match decode(bytes)
        .map_err(Into::into)
        .and_then(|bytes| Source::open("test", bytes, &vocabulary, Some(Decimal::Point)))
    {
        Ok(source) => source,
        Err(error) => return vec![error.to_string()],
    };
    let (mut reader, mut record, mut found) =
        (Reader::new(&vocabulary), Record::default(), Vec::new());
    while let Some(chunk) = source.next_chunk().unwrap() {
        for frame in &chunk.frames {
            if !remembers {
                reader = Reader::new(&vocabulary);
            }
            record.clear();
            let outcome = reader.read(&chunk, frame, &mut record);
            let values: Vec<_> =
                record.given().iter().map(|field| (field, record.get(field))).collect();
            let carried: Vec<_> = record.carried().collect();
            found.push(format!(
                "{} {outcome:?} {values:?} {:?} {carried:?} {:?}",
                frame.line,
                record.id(),
                record.bare
            ));
        }
    }
    found
}
