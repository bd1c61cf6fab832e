//! Reading a file: neither the size of the reads nor the records before it change a record.

use crate::record::{Field, Fields, RecordKind, SCENES, Vocabulary};
use crate::replay;

const SAMPLE_TIMES: Fields = enumset::enum_set!(Field::Time | Field::Frame);

/// For two bodies, a track or a scene.
fn vocabulary(choice: u8) -> Vocabulary {
    let (fields, kind, row_kind): (Fields, _, _) = match choice % 4 {
        0 => (SAMPLE_TIMES | Field::Position | Field::Mass, RecordKind::Sample, RecordKind::Sample),
        1 => (
            Field::Bodies | Field::Walls | Field::Pairs | Field::Box | Field::Acceleration,
            RecordKind::Scenario,
            RecordKind::Body,
        ),
        _ => (!(SCENES | SAMPLE_TIMES), RecordKind::Scenario, RecordKind::Scenario),
    };
    let takes_uncertainty = choice % 4 == 3;
    Vocabulary { fields, used: fields, kind, row_kind, takes_uncertainty, ..Vocabulary::default() }
}

pub fn run(data: &[u8]) {
    let [choice, bytes @ ..] = data else { return };
    let (vocabulary, size) = (vocabulary(*choice), usize::from(choice / 4) + 1);
    // A broken gzip stream gives more or less before it fails, as the reads fall.
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        assert_eq!(
            replay::records(bytes, &vocabulary, vec![size], true),
            replay::records(bytes, &vocabulary, vec![usize::MAX], false)
        );
    }
}
