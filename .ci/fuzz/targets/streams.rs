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

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [size, bytes @ ..] = data else { return };
    // A broken gzip stream gives more or less before it fails, as the reads fall.
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        assert_eq!(
            replay::records(bytes, vec![usize::from(size % 32) + 1], true),
            replay::records(bytes, vec![usize::MAX], false)
        );
    }
});
