//! Sniffing, cutting and reading: the size of the reads, and what came before, change no record.
#![no_main]

#[path = "../../../src/input/mod.rs"]
mod input;
#[path = "../../../src/input/replay.rs"]
mod replay;
#[path = "../../../src/scenario/mod.rs"]
mod scenario;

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
