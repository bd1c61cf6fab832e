//! Reading a file: neither the size of the reads nor the records before it change a record.
#![no_main]

#[path = "../../../src/input/mod.rs"]
mod input;
#[path = "../../../src/record/mod.rs"]
mod record;
#[path = "../../../src/input/replay.rs"]
mod replay;
#[path = "../../../src/value/mod.rs"]
mod value;

use record::{Field, Fields, KeyResolver, RecordKind, SAMPLE_TIMES, SCENES};

/// For two bodies, a track or a scene.
fn resolver(choice: u8) -> KeyResolver {
    let (fields, kind, row_kind): (Fields, _, _) = match choice % 4 {
        0 => (SAMPLE_TIMES | Field::Position | Field::Mass, RecordKind::Sample, RecordKind::Sample),
        1 => (
            Field::Bodies | Field::Walls | Field::Pairs | Field::Box | Field::Acceleration,
            RecordKind::Scenario,
            RecordKind::Body,
        ),
        _ => (!(SCENES | SAMPLE_TIMES), RecordKind::Scenario, RecordKind::Scenario),
    };
    let reads_deviations = choice % 4 == 3;
    KeyResolver { fields, used: fields, kind, row_kind, reads_deviations, ..KeyResolver::default() }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, bytes @ ..] = data else { return };
    let (resolver, size) = (resolver(*choice), usize::from(choice / 4) + 1);
    // A broken gzip stream gives more or less before it fails, as the reads fall.
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        assert_eq!(
            replay::records(bytes, &resolver, vec![size], true),
            replay::records(bytes, &resolver, vec![usize::MAX], false)
        );
    }
});
